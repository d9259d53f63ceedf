//! Roads, drawn as strokes: true to their width close up, and as thin lines from afar.

use super::sprites::Sprite;
use crate::math::position::Position;
use crate::tiles::view::View;
use crate::world::roads::Road;
use glam::DVec2;

/// The edge and the surface of a road, and of a bridge.
const COLORS: [[[u8; 3]; 2]; 2] =
    [[[132, 102, 70], [238, 216, 168]], [[58, 50, 46], [206, 190, 164]]];
/// From this width a road is a main one, which is wider on the map and of a warmer colour.
const MAIN_WIDTH: f64 = 5.0;
const MAIN_SURFACE: [u8; 3] = [244, 196, 116];
/// Points that are closer together on screen are left out.
const STEP_PX: f64 = 3.0;

/// Each road comes with its opacity. All edges lie under all surfaces, so that roads join.
pub fn strokes(roads: &[(Road, f32)], view: &View, pixels_per_point: f64) -> Vec<Sprite> {
    let (px_per_block, size_px) = (view.blocks_per_px().recip(), view.size_px.as_dvec2());
    let mut layers: [Vec<Sprite>; 2] = Default::default();
    for (road, opacity) in roads {
        let is_main = road.width >= MAIN_WIDTH;
        let width_px =
            (road.width * px_per_block).max(if is_main { 1.8 } else { 1.0 } * pixels_per_point);
        let edge_px = (0.3 * px_per_block).max(0.7 * pixels_per_point);
        let origin_px = view.px_of(Position::corner(road.from.at));
        let px_of =
            |index: usize| origin_px + DVec2::from_slice(&road.points()[index]) * px_per_block;
        // Points lie about 3 m apart.
        let (last, stride) = (road.points().len() - 1, (STEP_PX / 3.0 / px_per_block) as usize + 1);
        let plain = (0..last).step_by(stride).map(|first| ([first, (first + stride).min(last)], 0));
        for (ends, sort) in plain.chain(road.bridges().iter().map(|ends| (*ends, 1))) {
            let ends_px = ends.map(px_of);
            let [low, high] =
                [ends_px[0].min(ends_px[1]) - width_px, ends_px[0].max(ends_px[1]) + width_px];
            if low.cmple(size_px).all() && high.cmpge(DVec2::ZERO).all() {
                let [edge, surface] = COLORS[sort];
                let surface = if is_main && sort == 0 { MAIN_SURFACE } else { surface };
                let outer_px = width_px + 2.0 * edge_px * (1 + sort) as f64;
                layers[0].push(Sprite::stroke(view, ends_px, outer_px, edge, *opacity));
                layers[1].push(Sprite::stroke(view, ends_px, width_px, surface, *opacity));
            }
        }
    }
    layers.concat()
}
