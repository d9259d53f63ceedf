//! The changes that put one mark on many cells, or give them back to the generator.

use super::{Aspect, COARSEST_LEVEL, Change, Edits, Mark, Slot};
use crate::math::coords::{Block, Region};
use std::collections::HashSet;

/// A brush up to this wide works on single blocks.
pub const FINE_WIDTH: f64 = 128.0;
/// A wider one spans at most this many cells.
const CELLS_ACROSS: f64 = 64.0;
pub const WIDEST: f64 = CELLS_ACROSS * (1 << COARSEST_LEVEL) as f64;

/// The level of the cells on which a brush of a width works.
pub fn level_for(width: f64) -> u8 {
    let is_enough = |level: &u8| width <= CELLS_ACROSS * f64::from(*level).exp2();
    if width <= FINE_WIDTH {
        0
    } else {
        (0..COARSEST_LEVEL).find(is_enough).unwrap_or(COARSEST_LEVEL)
    }
}

/// Some cells of one level.
pub struct Footprint {
    pub level: u8,
    /// The first block of each.
    pub cells: Vec<Block>,
}

impl Footprint {
    pub fn of_block(at: Block) -> Self {
        Self { level: 0, cells: vec![at] }
    }

    fn slots(&self, aspect: Aspect) -> impl Iterator<Item = Slot> {
        self.cells.iter().map(move |at| Slot::new(aspect, self.level, *at))
    }
}

impl Edits {
    /// The marks of finer cells that lie in a footprint.
    pub(crate) fn finer(&self, aspect: Aspect, footprint: &Footprint) -> Vec<(Slot, &Mark)> {
        let levels = self.levels(aspect).filter(|level| *level < footprint.level);
        let cells = footprint.slots(aspect).map(Slot::cell).reduce(Region::joined);
        let (Some(cells), mut marks) = (cells, Vec::new()) else { return Vec::new() };
        let mut covered = None;
        for level in levels {
            let covered: &HashSet<Block> =
                covered.get_or_insert_with(|| footprint.cells.iter().copied().collect());
            let (steps, is_covered) = (cells.level - level, |at| {
                covered.contains(&Slot::new(aspect, cells.level, at).at)
            });
            let inside = Region::new(
                level,
                cells.x << steps,
                cells.z << steps,
                cells.width << steps,
                cells.height << steps,
            );
            marks.extend(self.within(aspect, inside).filter(|it| is_covered(it.0.at)));
        }
        marks
    }

    fn removing_finer(&self, aspect: Aspect, footprint: &Footprint) -> Vec<Change> {
        self.finer(aspect, footprint)
            .into_iter()
            .map(|(slot, _)| Change { slot, mark: None })
            .collect()
    }

    /// Gives all of a footprint one mark, or none.
    pub(crate) fn covering(
        &self,
        aspect: Aspect,
        footprint: &Footprint,
        mark: Option<Mark>,
    ) -> Vec<Change> {
        let mut changes = self.removing_finer(aspect, footprint);
        changes.extend(footprint.slots(aspect).map(|slot| Change { slot, mark: mark.clone() }));
        changes
    }

    /// Removes the plants and buildings of a footprint, planted ones too.
    pub(crate) fn clearing(&self, footprint: &Footprint) -> Vec<Change> {
        let cleared = self.covering(Aspect::Cleared, footprint, Some(Mark::default()));
        [cleared, self.covering(Aspect::Plant, footprint, None)].concat()
    }

    /// Gives a footprint back to the generator. Coarser cells stay, so it makes holes in them.
    pub(crate) fn restoring(&self, footprint: &Footprint) -> Vec<Change> {
        let mut changes = Vec::new();
        for aspect in Aspect::ALL {
            changes.extend(self.removing_finer(aspect, footprint));
            let coarser: Vec<u8> =
                self.levels(aspect).filter(|level| *level > footprint.level).collect();
            let change = |slot: Slot| {
                let is_under =
                    |level: &u8| self.under(aspect, *level, slot.cell()).any(|it| !it.1.is_hole());
                let mark = match aspect {
                    _ if !coarser.iter().any(is_under) => None,
                    Aspect::Biome | Aspect::Cleared => Some(Mark::hole()),
                    Aspect::Height => Mark::of_rise(
                        (-1000 * self.rises(slot.cell(), slot.level + 1..)[0] + (1 << 15)) >> 16,
                    ),
                    _ => None,
                };
                Change { slot, mark }
            };
            changes.extend(footprint.slots(aspect).map(change));
        }
        changes
    }
}
