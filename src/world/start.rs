//! The start: the block that the file gives, the nearest that meets its condition, or the kind's choice.

use super::World;
use super::find::{PlaceQuery, Target};
use crate::error::Error;
use crate::formula::compiled::{START, Start};
use crate::formula::vocabulary::plane_of;
use crate::math::coords::Block;

/// How far from `start.near` the start may lie, in blocks.
const START_REACH: u64 = 1 << 22;

impl World {
    /// Where a game begins and the viewer opens. The first call searches for it, and fails in a world
    /// that has nowhere to stand.
    ///
    /// In a terrain world it is dry and no steeper than 20°. In a side world it is the open block for
    /// a player's feet. No tree or building stands on it. A file's `start = [x, z]` is taken as it is.
    pub fn start(&self) -> Result<Block, Error> {
        let find = || match self.formulas().start {
            Some(Start::At(block)) => Ok(block),
            Some(Start::Near(block)) => self.start_near(block),
            None => self.generator().chunks.start(self.evaluator()),
        };
        // The search uses rayon's threads, and a chunk on one of those may ask too, so none waits.
        self.0.start.get().cloned().unwrap_or_else(|| {
            let found = find();
            self.0.start.get_or_init(|| found).clone()
        })
    }

    /// The start, or the origin in a world without one, if the search has been made.
    #[cfg(feature = "app")]
    pub(crate) fn known_start(&self) -> Option<Block> {
        self.0.start.get().map(|start| start.clone().unwrap_or_default())
    }

    fn start_near(&self, near: Block) -> Result<Block, Error> {
        let (allowed, Block { x, z }) = (plane_of(START), near);
        let query = PlaceQuery::new(self, Target::Formula(allowed), near, START_REACH)?;
        let refusal = |why: String| Error::World(format!("this world has no start: {why}"));
        let Some(found) = query.run_on_cpu() else {
            let km = START_REACH / 1000;
            return Err(refusal(format!(
                "no place to stand within {km} km of {x},{z} was found that meets `start`. Far from \
                 `start.near`, the search can miss small patches"
            )));
        };
        self.generator().chunks.place_near(found.at, allowed, self.evaluator()).ok_or_else(|| {
            let Block { x, z } = found.at;
            refusal(format!(
                "`start` is first met at {x},{z}, but a player has no room to stand there"
            ))
        })
    }
}
