//! An image with its place on the map, and what its values stand for.

use super::keys::{ImageKeys, LONGEST_SIDE, Replaced};
use super::pixels::Pixels;
use crate::layer::id::StageId;
use crate::math::coords::Region;
use crate::math::curves::{UNIT, ease};
use crate::math::fixed::{ONE, quantize, sine};
use crate::math::hash::hash_bytes;
use crate::overlay::weights::BITS;
use std::sync::Arc;

const SKETCH_DETAIL: f64 = 0.7;

/// It does not depend on the seed.
pub struct Placed {
    pub name: String,
    pub keys: ImageKeys,
    pub pixels: Arc<Pixels>,
    /// In metres.
    pub size: [i64; 2],
    pub detail: f64,
    /// What 0 and [`Pixels::one`] stand for, in fixed point.
    ends: [i64; 2],
    /// In half blocks, as the middle of a block is a whole number of them.
    centre: [i128; 2],
    /// The cosine and the sine of its turn, times 2^30.
    turn: [i64; 2],
    /// Pixels for each metre, times 2^40.
    density: [i128; 2],
    /// In fixed-point metres.
    fade: i64,
    pub digest: u64,
}

impl Placed {
    pub fn new(name: &str, keys: ImageKeys, pixels: Arc<Pixels>) -> Self {
        let layout = pixels.layout;
        let size = keys.size.or(layout.metres).unwrap_or(layout.size.map(i64::from));
        let (size, at) =
            (size.map(|side| side.clamp(1, LONGEST_SIDE)), keys.at.unwrap_or_default());
        let is_sketch = match keys.replaces {
            Some(Replaced::Height) => !layout.holds_numbers,
            replaced => replaced == Some(Replaced::Biome),
        };
        let detail = keys.detail.unwrap_or(if is_sketch { SKETCH_DETAIL } else { 0.0 });
        let ends =
            keys.range.unwrap_or([0.0, pixels.natural_white()]).map(|it| quantize(it, ONE as u32));
        let centre = [0, 1].map(|axis| 2 * i128::from(at[axis]) + i128::from(size[axis] % 2));
        let turn =
            [90.0, 0.0].map(|more| quantize(sine((keys.turn + more).rem_euclid(360.0)), 1 << 30));
        let density =
            [0, 1].map(|axis| (i128::from(layout.size[axis]) << 40) / i128::from(size[axis]));
        let fade = quantize(keys.fade, ONE as u32);
        let settings = format!(
            "{:?}",
            (name, keys.replaces, pixels.digest, size, detail, ends, centre, turn, fade)
        );
        let (name, digest) = (name.to_owned(), hash_bytes(settings.as_bytes()));
        Self { name, keys, pixels, size, detail, ends, centre, turn, density, fade, digest }
    }

    /// The stage that gives formulas an image's value and its cover.
    pub fn stage_name(name: &str) -> String {
        format!("images.{name}")
    }

    pub fn stage(&self) -> StageId {
        StageId::named(&Self::stage_name(&self.name))
    }

    /// The longer side of a pixel, in metres.
    pub fn pixel_metres(&self) -> f64 {
        let [across, down] =
            [0, 1].map(|axis| self.size[axis] as f64 / f64::from(self.pixels.layout.size[axis]));
        across.max(down)
    }

    /// What one of its pixels' values stands for, in fixed point.
    #[inline]
    pub(super) fn meaning(&self, value: i64) -> i64 {
        let ([black, white], one) = (self.ends, self.pixels.one());
        black
            + ((i128::from(white - black) * i128::from(value) + i128::from(one / 2)) >> one.ilog2())
                as i64
    }

    /// The least and the most that its pixels stand for, in fixed point.
    pub(super) fn extremes(&self) -> [i64; 2] {
        let [a, b] = self.pixels.pyramid().bounds.map(|value| self.meaning(value.into()));
        [a.min(b), a.max(b)]
    }

    /// The part of a region whose samples may lie on it.
    pub(super) fn part_of(&self, region: Region, margin: i64) -> Option<Region> {
        let ([cosine, sine], level) = (self.turn.map(i64::abs), region.level);
        let span = |axis: usize, first: i64, count: u32| {
            let across = (cosine * self.size[axis] + sine * self.size[1 - axis]) >> 30;
            let reach = i128::from(across + 2 * margin + 2);
            let index = |half_blocks: i128| (half_blocks - (1 << level)) >> (level + 1);
            let start = (index(self.centre[axis] - reach) + 1).max(first.into());
            let end =
                (index(self.centre[axis] + reach) + 1).min(i128::from(first) + i128::from(count));
            (start < end).then(|| (start as i64, (end - start) as u32))
        };
        let ((x, width), (z, height)) =
            (span(0, region.x, region.width)?, span(1, region.z, region.height)?);
        Some(Region::new(level, x, z, width, height))
    }

    /// Where a sample's block lies from the image's first corner, in fixed-point metres along its sides.
    #[inline]
    pub(super) fn locate(&self, block: [i64; 2], level: u8) -> [i64; 2] {
        // A coarser sample's middle is a corner of its block.
        let [east, south] = [0, 1].map(|axis| {
            let half_blocks =
                2 * i128::from(block[axis]) + i128::from(level == 0) - self.centre[axis];
            half_blocks.clamp(-1 << 28, 1 << 28) as i64
        });
        let [cosine, sine] = self.turn;
        let along = [east * cosine + south * sine, south * cosine - east * sine];
        [0, 1].map(|axis| (along[axis] >> 15) + (self.size[axis] << 15))
    }

    /// From 0 outside it to [`UNIT`] past its fade.
    #[inline]
    pub(super) fn cover(&self, place: [i64; 2]) -> i32 {
        let [across, down] = [0, 1].map(|axis| {
            let inside = place[axis].min((self.size[axis] << 16) - 1 - place[axis]);
            match inside {
                ..0 => 0,
                _ if inside >= self.fade => UNIT,
                _ => ease((inside * i64::from(UNIT) / self.fade) as i32),
            }
        });
        (across * down) >> 15
    }

    /// A place in its pixels, with [`BITS`] after the point.
    #[inline]
    pub(super) fn in_pixels(&self, place: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| ((i128::from(place[axis]) * self.density[axis]) >> (56 - BITS)) as i64)
    }
}
