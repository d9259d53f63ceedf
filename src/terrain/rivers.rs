//! Puts the erosion simulation's lakes and rivers on the ground, in beds that hold them.
//!
//! Lengths are in 1/4096 of a simulated cell, which is the sample's own or the finest.

use super::erosion::cell::{LINK, Link, RIVER, SURFACE, half_width, river_depth};
use super::erosion::inherit_rivers::WIDE;
use super::erosion::parents::{DRY, Parents};
use super::resample::{Between, blend_square};
use super::streams::{CELL, RiverSettings, Stream, WIDEST};
use crate::layer::plane::Plane;
use crate::math::curves::{UNIT, bound, ease, scale};
use crate::math::fixed::ONE;

/// A bank stands at least this high over its river.
const FREEBOARD: i32 = ONE * 3 / 8;

/// A sample's ground, and its height over the nearest water, which is negative under it.
struct Poured {
    height: i32,
    above_water: i32,
}

impl RiverSettings {
    /// Cuts beds into `heights`, and returns each sample's height over the nearest water and its cover.
    pub fn pour(&self, cells: &[Plane], heights: &mut Plane) -> Vec<[i32; 2]> {
        let (area, cells) = (heights.region, &Parents::new(cells));
        let streams = self.streams(cells, area);
        let steps = cells.region.level - area.level;
        let samples =
            (area.z..).flat_map(|z| (area.x..).take(area.width as usize).map(move |x| (x, z)));
        let pour = |((height, stream), (x, z)): ((&mut i32, &Stream), (i64, i64))| {
            let poured = match steps {
                0 => self.pour_cell(cells, cells.index(x, z)),
                _ => pour_between(cells, [x, z].map(|it| Between::new(it, steps)), *height, stream),
            };
            *height = poured.height;
            [poured.above_water, stream.cover]
        };
        heights.words_mut().iter_mut().zip(&streams).zip(samples).map(pour).collect()
    }

    /// At a simulated level, a river's surface is the cell's own height, so that it still falls.
    #[inline]
    fn pour_cell(&self, cells: &Parents, at: usize) -> Poured {
        let (level, link) = (cells.region.level, cells.link(at));
        let (surface, bank) = (cells.heights[at], cells.bank(at));
        let (gap, above_still) = (metres(bank << 6, level), surface - cells.lake(at).max(0));
        let half_width = half_width(cells.code(at), surface, self.width_factor);
        let holds_water = link.is_channel() && cells.code(at) >= self.source;
        let is_river = bank < 0 || (holds_water && half_width >> level >= WIDE);
        if is_river && above_still >= 0 {
            let depth = river_depth((-gap >> 8).max(16 << level));
            return Poured { height: surface - depth, above_water: -depth };
        }
        let beside = if bank < 64 { river_depth(gap.max(0) >> 8) } else { i32::MAX };
        Poured { height: surface, above_water: above_still.min(beside) }
    }
}

#[inline]
fn pour_between(
    cells: &Parents,
    [across, down]: [Between; 2],
    ground: i32,
    stream: &Stream,
) -> Poured {
    let (corner, shares) = (cells.index(across.node, down.node), [across.share, down.share]);
    let blend = |plane: usize, part: fn(i32) -> i32| {
        blend_square(&cells.planes[plane], corner, shares, part)
    };

    // A lake ends where its cells have a quarter of the weight, and the ground there holds it.
    let (lake, mut ground, mut still) = (cells.lake_among(corner), ground, 0);
    if lake != DRY {
        let weight = blend(LINK.index, |word| (word & Link::LAKE) << 10);
        let rim = bound((16 * weight).min(2 * UNIT - 4 * weight), 0, UNIT);
        ground += scale((lake + ONE / 8 - ground).max(0), rim);
        still = if 4 * weight > UNIT { lake } else { 0 };
    }

    let wide = blend(RIVER.index, |word| (word >> 16) << 6);
    let bank = wide.min(stream.bank[0]);
    if bank >= WIDEST {
        return Poured { height: ground, above_water: ground - still };
    }
    // A wide river keeps its own level where a stream runs into it, and the stream comes to that.
    let is_wide = wide < stream.bank[0].max(0);
    let main = blend(SURFACE.index, |word| word).max(0);
    let river = match wide {
        _ if is_wide => main,
        ..CELL => main + ((stream.bank[1] - main) >> 12) * wide,
        _ => stream.bank[1],
    };
    let (surface, gap) = (river.max(still), metres(bank, cells.region.level));
    if bank < 0 {
        let bed = surface - river_depth(1 + (-gap >> 8));
        let height = if surface > still { bed } else { bed.min(ground) };
        return Poured { height, above_water: height - surface };
    }
    let lowest = if surface > still { surface + (gap >> 1).min(FREEBOARD) } else { DRY };
    let shaped = ground.min(surface + gap).max(lowest);
    let height = shaped + scale(ground - shaped, ease(bank * 11));
    let beside = (height - surface).max((gap >> 1).min(FREEBOARD));
    Poured { height, above_water: (height - still).min(beside) }
}

/// A length in fixed-point metres, up to 2 km.
fn metres(length: i32, level: u8) -> i32 {
    bound(length, -(1 << (23 - level)), 1 << (23 - level)) << (level + 4)
}
