//! The start: the block that the file gives, the nearest that meets its condition, or the kind's choice.

use super::World;
use super::find::{PlaceQuery, Target};
use crate::cache::get_or_race;

use crate::error::Error;
use crate::formula::compiled::{START, Start};
use crate::formula::vocabulary::plane_of;
use crate::graph::stage::Kernel;
use crate::layer::id::PlaneId;
use crate::math::coords::{Block, Region};

use crate::math::{disc::offsets_within, fixed::ONE};

use crate::terrain::planes::{SLOPE, WATER};
use crate::terrain::start::MAX_SLOPE_DEGREES;

/// How far from `start.near` the start may lie, in blocks.
const START_REACH: u64 = 1 << 22;
/// How far it may move to be clear of what is built there.
const STEP_ASIDE: i64 = 40;

impl World {
    /// Where a game begins and the viewer opens. The first call searches for it, and fails in a world
    /// that has nowhere to stand.
    ///
    /// In a terrain world it is dry and no steeper than 20°. In a side world it is the open block for
    /// a player's feet. No tree or building stands on it. A file's `start = [x, z]` is taken as it is.
    pub fn start(&self) -> Result<Block, Error> {
        let find = || match self.formulas().start {
            Some(Start::At(block)) => Ok(block),
            _ if self.0.natural.is_some() && self.0.edited.is_none() => self.natural().start(),
            Some(Start::Near(block)) => self.start_near(block),
            None => self.generator().chunks.start(self.evaluator()),
        };
        get_or_race(&self.0.start, || find().map(|at| self.clear_of_features(at))).clone()
    }

    /// The block itself, or the nearest place to stand if a building, a deposit or a road's bank has spoilt it.
    fn clear_of_features(&self, at: Block) -> Block {
        if self.0.natural.is_none() || matches!(self.formulas().start, Some(Start::At(_))) {
            return at;
        }
        let read = |plane: PlaneId, at: Block| {
            self.evaluator()
                .plane(plane.over(Region::from_block(0, at, 1, 1)), Kernel::Tuned)
                .get(0)
        };
        let is_fit = |at: &Block| match self.formulas().start {
            Some(_) => read(plane_of(START), *at) == 1,
            None => {
                self.heights().is_none()
                    || read(WATER, *at) == 0 && read(SLOPE, *at) <= MAX_SLOPE_DEGREES * ONE
            }
        };
        let blocks =
            offsets_within(STEP_ASIDE).into_iter().map(|[x, z]| Block::new(at.x + x, at.z + z));
        self.first_clear(blocks.filter(|it| it.is_in_world() && is_fit(it))).unwrap_or(at)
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
