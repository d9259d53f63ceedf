//! Sculpted cells, read at the samples of any level.

use super::paint::{place_among, with_mark};
use super::{Aspect, Edits, Mark, Slot, cells_around, mark::MAX_RISE};
use crate::math::coords::Region;
use crate::math::hash::hash_bytes;
use crate::overlay::weights::{Cubic, blend};
use crate::overlay::{Raster, Shift};
use std::ops::RangeBounds;
use std::sync::Arc;

pub struct Sculpted(pub Arc<Edits>);

/// Millimetres in fixed point.
fn fixed(millimetres: i32) -> i64 {
    (i64::from(millimetres) << 16) / 1000
}

impl Edits {
    /// How far the cells of some levels raise each sample of a region, in fixed point.
    pub(crate) fn rises(&self, region: Region, levels: impl RangeBounds<u8>) -> Vec<i64> {
        let mut rises = vec![0; region.samples()];
        for level in self.levels(Aspect::Height).filter(|level| levels.contains(level)) {
            let mut marks = self.under(Aspect::Height, level, region).peekable();
            if level <= region.level {
                let samples =
                    marks.map(|it| (Region::from_block(region.level, it.0.at, 1, 1), it.1));
                for (sample, mark) in samples.filter(|it| region.contains(&it.0)) {
                    rises[region.offset_of(&sample)] += fixed(mark.number());
                }
            } else if marks.peek().is_some() {
                let cells = cells_around(region, level);
                let mut values = vec![0; cells.samples()];
                marks.for_each(|(slot, mark)| {
                    values[cells.offset_of(&slot.cell())] = fixed(mark.number())
                });
                add_enlarged(cells, &values, region, &mut rises);
            }
        }
        rises
    }
}

fn add_enlarged(cells: Region, values: &[i64], region: Region, sums: &mut [i64]) {
    let taps = |index: i64, first: i64| {
        let (start, weights) =
            Cubic::Through.taps(place_among(index, cells.level - region.level, first));
        (start as usize, weights)
    };
    let width = region.width as usize;
    let columns: Vec<_> = (region.x..).take(width).map(|x| taps(x, cells.x)).collect();
    let stretched: Vec<i64> = (values.chunks(cells.width as usize))
        .flat_map(|row| {
            columns
                .iter()
                .map(|(left, weights)| blend([0, 1, 2, 3].map(|it| row[left + it]), *weights))
        })
        .collect();
    for (line, z) in sums.chunks_mut(width).zip(region.z..) {
        let (top, weights) = taps(z, cells.z);
        for (column, sum) in line.iter_mut().enumerate() {
            *sum += blend([0, 1, 2, 3].map(|it| stretched[(top + it) * width + column]), weights);
        }
    }
}

impl Sculpted {
    fn marks(&self, aspect: Aspect, region: Region) -> impl Iterator<Item = (Slot, &Mark)> {
        self.0.levels(aspect).flat_map(move |level| self.0.under(aspect, level, region))
    }
}

impl Raster<Shift> for Sculpted {
    fn reaches(&self, region: Region) -> bool {
        self.marks(Aspect::Height, region).next().is_some()
    }

    fn digest(&self, region: Region) -> u64 {
        [Aspect::Height, Aspect::Water].into_iter().fold(
            hash_bytes(b"sculpted"),
            |digest, aspect| {
                self.marks(aspect, region)
                    .fold(!digest, |digest, (slot, mark)| with_mark(digest, slot, mark.detail))
            },
        )
    }

    fn records(&self, region: Region) -> Vec<Shift> {
        let shift = |rise: i64| Shift {
            rise: rise.clamp(fixed(-MAX_RISE), fixed(MAX_RISE)) as i32,
            ..Shift::default()
        };
        let mut shifts: Vec<Shift> = self.0.rises(region, ..).into_iter().map(shift).collect();
        for (slot, mark) in self.marks(Aspect::Water, region) {
            let side = 1 << slot.level.saturating_sub(region.level);
            let covered =
                Region::from_block(region.level, slot.at, side, side).intersection(&region);
            for sample in covered.into_iter().flat_map(|it| it.pieces(1)) {
                let flood = &mut shifts[region.offset_of(&sample)].flood;
                *flood = mark.number().max(*flood);
            }
        }
        shifts
    }
}
