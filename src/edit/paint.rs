//! Painted cells, read at the samples of any level.

use super::{Aspect, Edits, Mark, REACH, Slot, cells_around};
use crate::math::coords::Region;
use crate::math::hash::hash_bytes;
use crate::overlay::weights::{BITS, votes};
use crate::overlay::{Dab, Paint, Raster, UNPAINTED, ballot::Ballot};
use std::sync::Arc;

/// In place of an id: a cell with no paint, through which coarser paint shows.
const CLEAR: u16 = UNPAINTED + 1;
/// How single blocks blend, from [`REACH`] before a block to as many after it.
const NEIGHBOURS: [i32; 7] = [1, 2, 3, 4, 3, 2, 1];

/// Gives a mark's id, if the world has its name.
pub type IdOf = dyn Fn(&Mark) -> Option<u8> + Send + Sync;

/// One aspect of some edits in one world.
pub struct Painted {
    pub edits: Arc<Edits>,
    pub aspect: Aspect,
    pub id_of: Box<IdOf>,
    /// Whether anything reads what the ids blend with.
    pub blends: bool,
}

/// Where a sample's middle lies among cells that are `steps` levels coarser, from the cell `first`.
pub(super) fn place_among(index: i64, steps: u8, first: i64) -> i64 {
    ((2 * (index - (first << steps)) + 1) << (BITS - 1)) >> steps
}

/// Adds a mark to a hash.
pub(super) fn with_mark(digest: u64, Slot { at, level, .. }: Slot, value: u32) -> u64 {
    let parts = [at.x as u64, at.z as u64, u64::from(level) << 32 | u64::from(value)];
    parts.into_iter().fold(digest, |digest, part| {
        let mixed = (digest ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 29
    })
}

impl Painted {
    fn ids(&self, level: u8, region: Region) -> impl Iterator<Item = (Slot, u16)> {
        let mut last: Option<(&Mark, u16)> = None;
        let ids = self.edits.under(self.aspect, level, region).map(move |(slot, mark)| {
            let id = || {
                if mark.is_hole() { UNPAINTED } else { (self.id_of)(mark).map_or(CLEAR, u16::from) }
            };
            (slot, last.insert(last.filter(|it| it.0 == mark).unwrap_or_else(|| (mark, id()))).1)
        });
        ids.filter(|it| it.1 != CLEAR)
    }

    fn all_ids(&self, region: Region) -> impl Iterator<Item = (Slot, u16)> {
        self.edits.levels(self.aspect).flat_map(move |level| self.ids(level, region))
    }

    /// Lays cells that are no finer than the samples over `dabs`.
    fn spread(&self, level: u8, region: Region, dabs: &mut [Dab]) {
        let (cells, steps) = (cells_around(region, level), level - region.level);
        let (width, mut ids) = (cells.width as usize, vec![CLEAR; cells.samples()]);
        // For each row of cells, the columns that hold its paint.
        let mut spans = vec![[usize::MAX, 0]; cells.height as usize];
        for (slot, id) in self.ids(level, region) {
            let at = cells.offset_of(&slot.cell());
            let [first, last] = spans[at / width];
            (ids[at], spans[at / width]) = (id, [first.min(at % width), last.max(at % width)]);
        }
        let taps = |index: i64, first: i64| match level {
            0 => ((index - first) as usize - REACH as usize, NEIGHBOURS.to_vec()),
            _ => {
                let (start, weights) = votes(place_among(index, steps, first));
                (start as usize, weights.to_vec())
            }
        };
        let columns: Vec<_> =
            (region.x..).take(region.width as usize).map(|x| taps(x, cells.x)).collect();
        let mut ballot = Ballot::default();
        for (line, z) in dabs.chunks_mut(region.width as usize).zip(region.z..) {
            let (top, down) = taps(z, cells.z);
            let near = spans[top..][..down.len()].iter();
            let [first, last] =
                near.fold([usize::MAX, 0], |all, it| [all[0].min(it[0]), all[1].max(it[1])]);
            for (dab, (left, across)) in line.iter_mut().zip(&columns) {
                if *left > last || left + across.len() <= first {
                    continue;
                }
                let row = |row: usize| &ids[(top + row) * width + left..][..across.len()];
                let own = row(down.len() / 2)[across.len() / 2];
                let (winner, rival, share) =
                    if (0..down.len()).all(|it| row(it).iter().all(|id| *id == own)) {
                        (own, own, 0)
                    } else {
                        let of_row = |(index, weight): (usize, &i32)| {
                            let weight = *weight;
                            row(index).iter().zip(across).map(move |it| (*it.0, it.1 * weight))
                        };
                        // A painted block is exactly what it was painted with.
                        ballot.count(
                            down.iter().enumerate().flat_map(of_row),
                            (level == 0).then_some(own),
                        )
                    };
                *dab = match (winner, rival) {
                    (CLEAR, _) if rival == dab.own() || share <= dab.share() => *dab,
                    (CLEAR, _) => Dab::new(dab.own(), rival, share),
                    (_, CLEAR) => Dab::new(winner, dab.own(), share),
                    _ => Dab::new(winner, rival, share),
                };
            }
        }
    }
}

impl Raster<Dab> for Painted {
    fn reaches(&self, region: Region) -> bool {
        self.all_ids(region).next().is_some()
    }

    fn digest(&self, region: Region) -> u64 {
        self.all_ids(region)
            .fold(hash_bytes(b"paint"), |digest, (slot, id)| with_mark(digest, slot, id.into()))
    }

    fn records(&self, region: Region) -> Vec<Dab> {
        let mut dabs = vec![Dab::NONE; region.samples()];
        for level in self.edits.levels(self.aspect).rev() {
            if level > region.level || (level == region.level && self.blends) {
                self.spread(level, region, &mut dabs);
                continue;
            }
            for (slot, id) in self.ids(level, region) {
                let sample = Region::from_block(region.level, slot.at, 1, 1);
                if region.contains(&sample) {
                    dabs[region.offset_of(&sample)] = Dab::only(id);
                }
            }
        }
        dabs
    }
}

impl Paint for Painted {
    fn has_any(&self, region: Region, ids: &[bool; 256]) -> bool {
        self.all_ids(region).any(|it| ids.get(usize::from(it.1)) == Some(&true))
    }
}
