//! Works out the light on one tile, on a worker: slopes, the shadows of the land, and hollows.

use crate::paint::mips::{self, Mips};
use crate::perspective::land::{HeightTile, Land, SIDE, interpolated, square_of};
use crate::perspective::tilt::Sun;
use crate::tiles::{STORED_SIZE, Tile};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

pub const MIP_LEVELS: u32 = 3;
/// Shadows come from tiles up to this many levels coarser.
const SHADOW_LEVELS: u8 = 7;
/// Hollows are also measured this many levels up, for the larger forms.
const HOLLOW_LEVELS: [u8; 2] = [2, 4];
/// In metres.
const TREETOPS: f32 = 8.0;
const TALLEST: f32 = 9000.0;

/// The tiles that may shade one: its ancestors, and the sunward neighbours of both. The finest come first.
pub fn surroundings(land: &Land, tile: Tile, sun: Sun) -> Vec<Arc<HeightTile>> {
    let [x, z] = sun.direction().xz().signum().to_array().map(|it| it as i64);
    let beside = |it: Tile| {
        [[0, 0], [x, 0], [0, z], [x, z]].map(|[x, z]| Tile { x: it.x + x, z: it.z + z, ..it })
    };
    let tiles = (0..=SHADOW_LEVELS).flat_map(|up| beside(tile.ancestor(up)));
    tiles.filter_map(|it| land.tiles.get(&it).cloned()).collect()
}

/// Another tile, with how places among this one's samples map to its own.
struct Beside<'a> {
    heights: &'a HeightTile,
    start: Vec2,
    scale: f32,
}

impl<'a> Beside<'a> {
    fn new(own: &HeightTile, heights: &'a HeightTile) -> Self {
        let (corner, scale) =
            (square_of(own.tile).corner(), (own.spacing() / heights.spacing()) as f32);
        Self { heights, start: heights.place_of(corner) - own.place_of(corner) * scale, scale }
    }

    fn place(&self, own: Vec2) -> Vec2 {
        self.start + own * self.scale
    }
}

/// The top of the shadow over a sample, and the metres to what casts it.
#[derive(Clone, Copy)]
struct Shadow {
    top: f32,
    distance: f32,
}

/// The texels that `light` in `scene.wgsl` describes.
pub fn work_out(tile: &HeightTile, around: &[Arc<HeightTile>], sun: Sun) -> Mips {
    let around: Vec<Beside> = around.iter().map(|it| Beside::new(tile, it)).collect();
    let (spacing, toward) = (tile.spacing() as f32, sun.direction().as_vec3());
    let (shadows, own_hollows) = (shadows(tile, &around, toward), tile.hollows());
    let is_larger =
        |it: &&Beside| HOLLOW_LEVELS.iter().any(|up| it.heights.tile == tile.tile.ancestor(*up));
    let larger: Vec<_> =
        around.iter().filter(is_larger).map(|it| (it, it.heights.hollows())).collect();
    // As on the map, far views need their slopes made steeper to show at all.
    let steeper = (0.5 * (f32::from(tile.tile.level) - 6.5).max(0.0)).exp2();
    let texel = |index: usize| {
        let (column, row) = ((index % SIDE).clamp(1, SIDE - 2), (index / SIDE).clamp(1, SIDE - 2));
        let (at, place, heights) =
            (row * SIDE + column, Vec2::new(column as f32, row as f32), &tile.heights);
        let fall =
            Vec2::new(heights[at - 1] - heights[at + 1], heights[at - SIDE] - heights[at + SIDE])
                * steeper;
        let normal = Vec3::new(fall.x, 2.0 * spacing, fall.y).normalize();
        let Shadow { top, distance } = shadows[at];
        let sun_at = |height: f32| {
            (1.0 - (top - height) / (0.03 * distance + 0.15 * spacing)).clamp(0.0, 1.0)
        };
        let hollow =
            larger.iter().map(|(it, hollows)| interpolated(hollows, it.place(place))).sum::<f32>()
                + own_hollows[at];
        let sky =
            (1.0 - 1.3 * hollow * steeper).clamp(0.45, 1.12) * (0.72 + 0.28 * normal.y) / 1.15;
        let (ground, treetops) = (sun_at(heights[at]), sun_at(heights[at] + TREETOPS));
        [normal.dot(toward) * ground, sky, treetops, ground].map(|it| (it * 255.0 + 0.5) as u8)
    };
    mips::chain((0..SIDE * SIDE).flat_map(texel).collect(), STORED_SIZE, MIP_LEVELS)
}

/// Sweeps the tile from its sunny side. Each sample takes its shadow from the line before it, and those
/// on the sunny edges from a ray through the tiles around.
fn shadows(tile: &HeightTile, around: &[Beside], toward: Vec3) -> Vec<Shadow> {
    let level = toward.xz().normalize_or(Vec2::X);
    let step = level / level.abs().max_element();
    let metres = step.length() * tile.spacing() as f32;
    let drop = metres * toward.y / toward.xz().length().max(1e-3);
    let is_along_x = step.x.abs() >= step.y.abs();
    let [along, across] = if is_along_x { [step.x, step.y] } else { [step.y, step.x] };
    let from_sun = |count: usize, sign: f32| if sign > 0.0 { SIDE - 1 - count } else { count };
    let index = |line: usize, count: usize| {
        let [major, minor] = [from_sun(line, along), from_sun(count, across)];
        if is_along_x { minor * SIDE + major } else { major * SIDE + minor }
    };
    let mut shadows = vec![Shadow { top: 0.0, distance: 0.0 }; SIDE * SIDE];
    for (line, count) in (0..SIDE).flat_map(|line| (0..SIDE).map(move |count| (line, count))) {
        let at = index(line, count);
        shadows[at] = if line == 0 || count == 0 {
            along_ray(
                around,
                Vec2::new((at % SIDE) as f32, (at / SIDE) as f32),
                step,
                [metres, drop],
            )
        } else {
            let [straight, aside] = [count, count - 1].map(|it| index(line - 1, it));
            let mixed = |first: f32, second: f32| first + (second - first) * across.abs();
            let (ground, top) = (
                mixed(tile.heights[straight], tile.heights[aside]),
                mixed(shadows[straight].top, shadows[aside].top),
            );
            let distance = if top > ground {
                mixed(shadows[straight].distance, shadows[aside].distance)
            } else {
                0.0
            };
            Shadow { top: top.max(ground) - drop, distance: distance + metres }
        };
    }
    shadows
}

/// Each `step` runs so many `metres`, over which the sun's rays `drop`.
fn along_ray(around: &[Beside], from: Vec2, step: Vec2, [metres, drop]: [f32; 2]) -> Shadow {
    let (mut shadow, mut steps) = (Shadow { top: -TALLEST, distance: 0.0 }, 1.0);
    let holds =
        |place: Vec2| place.min_element() >= 0.0 && place.max_element() <= SIDE as f32 - 1.0;
    while steps * drop < TALLEST
        && let Some(beside) = around.iter().find(|it| holds(it.place(from + step * steps)))
    {
        // A coarser tile fills in valleys, which must not shade themselves.
        let slack = 0.2 * metres * (beside.scale.recip() - 1.0);
        let top = beside.heights.height(beside.place(from + step * steps)) - slack - steps * drop;
        if top > shadow.top {
            shadow = Shadow { top, distance: steps * metres };
        }
        steps += (0.08 * steps).max(1.0);
    }
    shadow
}
