//! Applies a world file's `shapes` to the relief: islands, peaks, ridges and valleys.
//! A shape enters simulated erosion where its radius is two to four cells, and is refined over two more levels.

use super::keys::{Form, Shape, WorldFile};
use super::planes::HIGHEST;
use crate::math::coords::{Block, Region, level_within};
use crate::math::curves::{UNIT, bound, decay, ease, root, scale, times};
use crate::math::fixed::{to_fixed, to_share};
use crate::math::hash::{long, words};
use crate::noise::octave::Row;
use bytemuck::{Pod, Zeroable};

pub const LONGEST_SEGMENT: i64 = 8_000_000;
/// Offsets are cut off here, which is out of every shape's reach.
const FAR: i64 = 1 << 25;
/// Distances are in this many parts of a block.
const PARTS: f64 = 16.0;

/// A segment that more of its path follows.
const UNFINISHED: u32 = 0;
const ISLAND: u32 = 1;
const PEAK: u32 = 2;
const RIDGE: u32 = 3;
/// An island with a `summit` instead of a `height`.
const SUMMIT_ISLAND: u32 = 4;

/// One straight piece of a shape. An island or a peak is one piece of no length.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    pub x: [u32; 2],
    pub z: [u32; 2],
    pub direction: [i32; 2],
    pub length: i32,
    /// How far from it the ground changes.
    pub reach: i32,
    /// Together, these turn a distance into a share of the reach.
    pub shift: u32,
    pub factor: i32,
    pub height: i32,
    pub roughness: i32,
    /// How far the relief's warp moves it.
    pub wobble: i32,
    pub form: u32,
    pub last_level: u32,
    pub padding: u32,
}

/// A sample on each shape that raises the ground, at a level that shows the shape.
pub fn landmarks(world: &WorldFile) -> Vec<Region> {
    let shapes = world.shapes.iter().rev();
    let landmark = |shape: &Shape| {
        let (level, [x, z]) = (level_within(shape.radius / 8.0), shape.points()[0]);
        Region::from_block(level, Block::new(x, z), 1, 1)
    };
    shapes.filter(|shape| shape.shape != Form::Valley).map(landmark).collect()
}

pub fn read(world: &WorldFile) -> Vec<Segment> {
    let mut segments = Vec::new();
    for shape in &world.shapes {
        let (radius, height) = (shape.radius, shape.height_or_summit());
        let (form, reach, height) = match shape.shape {
            Form::Island if shape.height.is_none() => (SUMMIT_ISLAND, 2.0, height),
            Form::Island => (ISLAND, 2.0, height),
            Form::Peak => (PEAK, 1.25, height),
            Form::Ridge => (RIDGE, 1.25, height),
            Form::Valley => (RIDGE, 1.25, -height),
        };
        let reach = (radius * reach * PARTS) as i32;
        let shift = 29 - reach.ilog2();
        let roughness = shape.roughness();
        let points = shape.points();
        for index in 0..points.len().max(2) - 1 {
            let (start, end) = (points[index], points[(index + 1).min(points.len() - 1)]);
            let [dx, dz] = [0, 1].map(|axis| (end[axis] - start[axis]) as f64);
            let length = (dx * dx + dz * dz).sqrt();
            segments.push(Segment {
                x: words(start[0] as u64),
                z: words(start[1] as u64),
                direction: if length > 0.0 {
                    [to_share(dx / length), to_share(dz / length)]
                } else {
                    [UNIT, 0]
                },
                length: (length * PARTS) as i32,
                reach,
                shift,
                factor: ((1_i64 << 44) / (i64::from(reach) << shift)) as i32 + 1,
                height: to_fixed(height),
                roughness: to_share(roughness),
                wobble: (world.relief.warp.min(radius) * roughness * PARTS) as i32,
                form: if index + 2 < points.len() { UNFINISHED } else { form },
                last_level: level_within(radius / 2.0).into(),
                padding: 0,
            });
        }
    }
    segments
}

/// In metres: a bound on how far the shapes that overlap anywhere can lower the ground together.
pub fn deepest_stack(world: &WorldFile) -> f64 {
    // How far each shape sinks, and the least and most that it reaches along each axis.
    let hollow = |shape: &Shape| {
        let (height, reach) = (shape.height.unwrap_or(0.0), 3.0 * shape.radius);
        let depth = match shape.shape {
            Form::Valley => {
                // Even a smooth valley overshoots where a simulation enlarges it.
                height * (1.0 + shape.roughness().max(0.25))
            }
            Form::Island => height / 8.0,
            _ => return None,
        };
        let extent = |axis: usize| {
            let along = || shape.points().into_iter().map(|point| point[axis]);
            Some([along().min()? - reach as i64, along().max()? + reach as i64])
        };
        Some((depth, [extent(0)?, extent(1)?]))
    };
    let hollows: Vec<_> = world.shapes.iter().filter_map(hollow).collect();
    let stack = |own: [[i64; 2]; 2]| {
        let overlaps = |other: [[i64; 2]; 2]| {
            own.iter().zip(other).all(|(own, other)| own[0] <= other[1] && other[0] <= own[1])
        };
        hollows.iter().filter(|it| overlaps(it.1)).map(|it| it.0).sum()
    };
    hollows.iter().map(|it| stack(it.1)).fold(0.0, f64::max)
}

/// Applies each shape in turn to a row of heights.
pub fn blend(
    segments: &[Segment],
    row: Row,
    level: u8,
    warps: [&[i32]; 2],
    details: &[i32],
    heights: &mut [i32],
) {
    for shape in segments.split_inclusive(|segment| segment.form != UNFINISHED) {
        let last = shape[shape.len() - 1];
        let near: Vec<&Segment> = shape.iter().filter(|it| it.may_reach(row.z)).collect();
        if near.is_empty() || last.last_level < level.into() {
            continue;
        }
        for (n, height) in heights.iter_mut().enumerate() {
            let (at, warp) = (row.skip(n), [warps[0][n], warps[1][n]]);
            let square = near.iter().fold(UNIT, |min, it| min.min(it.square_share(at, warp)));
            if square < UNIT {
                *height = last.shaped(*height, square, details[n]);
            }
        }
    }
}

impl Segment {
    fn may_reach(&self, z: i64) -> bool {
        offset(z, self.z).abs() <= self.length + 2 * (self.reach + self.wobble)
    }

    /// The squared distance from a block, as a share of the reach's square, up to one.
    fn square_share(&self, at: Row, warp: [i32; 2]) -> i32 {
        let dx = offset(at.x, self.x) + scale(self.wobble, warp[0]);
        let dz = offset(at.z, self.z) + scale(self.wobble, warp[1]);
        let [x, z] = self.direction;
        let (along, across) = (scale(dx, x) + scale(dz, z), scale(dz, x) - scale(dx, z));
        let square = |distance: i32| {
            let part = (scale(distance.min(self.reach) << self.shift, self.factor) >> 14).min(UNIT);
            times(part, part)
        };
        (square(across.abs()) + square((-along).max(along - self.length).max(0))).min(UNIT)
    }

    fn shaped(&self, ground: i32, square: i32, detail: i32) -> i32 {
        let noise = times(detail, self.roughness);
        let ground = bound(ground, -HIGHEST, HIGHEST);
        if self.form == ISLAND {
            let dome = bound(UNIT - 4 * square + noise / 2, -UNIT, UNIT);
            let land = dome.max(0);
            let summit = times(times(land, land), times(land, UNIT * 3 / 4 + noise * 3 / 4));
            let own = scale(self.height, dome / 8 + summit);
            return own + scale(ground - own, ease(2 * square - UNIT));
        }
        let rest = UNIT - root((square << 15) as u32);
        if self.form == SUMMIT_ISLAND {
            // From 0 at the centre to 1 at the radius. Noise fades toward the centre, and so leaves
            // the summit its height.
            let out = UNIT - rest + 2 * square;
            let dome = bound(UNIT - out + times(noise, (2 * out).min(UNIT)) / 2, -UNIT, UNIT);
            let land = dome.max(0);
            let own = scale(self.height, (dome + 7 * times(times(land, land), land)) >> 3);
            return (own + scale(ground - own, ease(2 * square - UNIT))).max(ground);
        }
        let bell = (decay(9 * square) - UNIT / 512).max(0);
        let profile =
            if self.form == PEAK { (bell + times(times(rest, rest), rest)) / 2 } else { bell };
        ground + scale(scale(self.height, profile), UNIT + noise)
    }
}

fn offset(block: i64, origin: [u32; 2]) -> i32 {
    (block.wrapping_sub(long(origin) as i64).clamp(-FAR, FAR) * PARTS as i64) as i32
}
