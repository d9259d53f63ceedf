//! Roads, drawn as strokes: true to their width close up, and by their class from afar.

use super::sprites::Sprite;
use crate::math::position::Position;
use crate::road::way::Way;
use crate::tiles::view::View;
use glam::DVec2;

/// How a road looks.
#[derive(Clone, Copy)]
pub struct Class {
    pub edge: [u8; 3],
    pub surface: [u8; 3],
    /// The least widths of its surface and of each edge, in points.
    pub points: [f64; 2],
}

const MAIN: Class = Class { edge: [128, 74, 44], surface: [246, 190, 104], points: [1.9, 0.7] };
const MINOR: Class = Class { edge: [124, 102, 78], surface: [244, 232, 200], points: [1.1, 0.55] };
const TRAIL: Class = Class { edge: [150, 128, 96], surface: [112, 80, 52], points: [1.1, 0.0] };
const BRIDGE: Class = Class { edge: [58, 50, 46], surface: [206, 190, 164], points: [1.5, 1.1] };
/// A trail that is wide enough on screen is bare earth, and no longer dashes.
const EARTH: [u8; 3] = [196, 172, 130];
const TRACK: Class = Class { edge: [134, 124, 80], surface: [172, 150, 112], points: [1.0, 0.01] };
/// Points that are closer together on screen are left out.
const STEP_PX: f64 = 3.0;

impl Class {
    /// That of a road so many metres wide.
    pub fn of(width: f64) -> Self {
        match width {
            5.0.. => MAIN,
            3.0.. => MINOR,
            _ => TRAIL,
        }
    }

    pub fn is_dashed(&self) -> bool {
        self.points[1] == 0.0
    }
}

/// What differs where roads are painted on the ground of a tilted view.
#[derive(Clone, Copy)]
pub struct Surfacing {
    /// Whether all roads are of packed earth.
    pub is_earth: bool,
    pub has_bridges: bool,
}

impl Surfacing {
    pub const MAP: Self = Self { is_earth: false, has_bridges: true };
}

/// Each road comes with its opacity. All edges lie under all surfaces, so that roads join.
pub fn strokes(
    roads: &[(Way, f32)],
    view: &View,
    pixels_per_point: f64,
    surfacing: Surfacing,
) -> Vec<Sprite> {
    let (px_per_block, size_px) = (view.blocks_per_px().recip(), view.size_px.as_dvec2());
    let mut layers: [Vec<Sprite>; 4] = Default::default();
    for (Way { width, course, .. }, opacity) in roads {
        let (mut class, true_px) =
            (if surfacing.is_earth { TRACK } else { Class::of(*width) }, width * px_per_block);
        let is_dashed = class.is_dashed() && true_px < 2.0 * pixels_per_point;
        if class.is_dashed() && !is_dashed {
            class.surface = EARTH;
        }
        let origin_px = view.px_of(Position::corner(course.origin));
        let mut stroke = |ends: [usize; 2], class: Class, layer: usize| {
            let ends_px = ends
                .map(|index| origin_px + DVec2::from_slice(&course.points[index]) * px_per_block);
            let width_px = true_px.max(class.points[0] * pixels_per_point);
            let outer_px =
                width_px + 2.0 * (0.3 * px_per_block).max(class.points[1] * pixels_per_point);
            let [low, high] =
                [ends_px[0].min(ends_px[1]) - outer_px, ends_px[0].max(ends_px[1]) + outer_px];
            if low.cmple(size_px).all() && high.cmpge(DVec2::ZERO).all() {
                layers[layer].extend(
                    (!is_dashed)
                        .then(|| Sprite::stroke(view, ends_px, outer_px, class.edge, *opacity)),
                );
                layers[layer + 1].push(Sprite::stroke(
                    view,
                    ends_px,
                    width_px,
                    class.surface,
                    *opacity,
                ));
            }
        };
        // Points lie about 3 m apart. Strides double, so that dashes keep their places while the zoom changes.
        let stride =
            ((STEP_PX * pixels_per_point / 3.0 / px_per_block) as usize + 1).next_power_of_two();
        let last = course.points.len() - 1;
        for first in (0..last).step_by(if is_dashed { 2 * stride } else { stride }) {
            if surfacing.has_bridges || !course.is_bridge(first) {
                stroke([first, (first + stride).min(last)], class, 0);
            }
        }
        course
            .bridges
            .iter()
            .filter(|_| true_px > 0.5 && surfacing.has_bridges)
            .for_each(|ends| stroke(*ends, BRIDGE, 2));
    }
    layers.concat()
}
