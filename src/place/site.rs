//! Chooses the best of some candidates for a place.

use super::{keys::CITY, keys::Ground, rule::Distance, rule::Rule};
use crate::error::Error;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::id::PlaneId;
use crate::math::coords::{Block, Region};
use crate::math::disc::square;
use crate::math::{disc::Ranked, fixed::ONE};
use std::cmp::Reverse;

/// How many blocks are tried for one place.
pub const CANDIDATES: u32 = 16;
/// Where a single block is slow to make, candidates are ranked at this level, and only a few are tested.
const SURVEY_LEVEL: u8 = 5;
const TESTED: usize = 4;
/// Water that is this deep in the survey is no land at any level.
const DEEP: i32 = 20 * ONE;

/// What places need of the world that they stand in.
pub trait Land {
    fn evaluator(&self) -> &Evaluator;

    /// The depth of the water, in a world that has any.
    fn water(&self) -> Option<PlaneId>;

    fn start(&self) -> Result<Block, Error>;

    /// The centres of the cities within a distance of a block, and perhaps more.
    fn cities(&self, around: Block, reach: u32) -> Vec<Block>;
}

/// The test that a candidate has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    Ground,
    When,
    /// By its index among the rule's distances.
    Distance(usize),
    Separation,
}

/// Gives the places that a distance is kept to, within that distance of a block and perhaps further.
pub(super) type Others<'a> = &'a dyn Fn(Distance, Block) -> Vec<Block>;

impl Rule {
    /// `all` are the world's kinds.
    pub(super) fn describe(&self, refusal: Refusal, all: &[Self]) -> String {
        match refusal {
            Refusal::Ground if self.on == Ground::Water => "no candidate lies in water".into(),
            Refusal::Ground => "no candidate lies on land".into(),
            Refusal::When => "`when` fails at every candidate that is left".into(),
            Refusal::Distance(index) => {
                let Distance { kind, is_near, .. } = self.distances[index];
                let other = kind.map_or(CITY, |kind| all[kind].name);
                format!(
                    "the candidates are too {} `{other}`",
                    if is_near { "far from" } else { "near to" }
                )
            }
            Refusal::Separation => "`separation` leaves no room".into(),
        }
    }

    /// The candidate that wins, or the last test that any failed.
    pub(super) fn best(
        &self,
        candidates: &[Block],
        land: &dyn Land,
        others: Others,
    ) -> Result<Block, Refusal> {
        let (evaluator, water) = (land.evaluator(), land.water().map(PlaneId::unedited));
        let read = |plane: PlaneId, at: Block, level: u8| {
            evaluator.plane(plane.over(Region::from_block(level, at, 1, 1)), Kernel::Tuned).get(0)
        };
        let fits = |at: Block, level: u8| {
            let is_wet = || water.is_some_and(|plane| read(plane, at, level) > 0);
            if self.on != Ground::Any && is_wet() != (self.on == Ground::Water) {
                Err(Refusal::Ground)
            } else if self.when.is_some_and(|plane| read(plane, at, level) <= 0) {
                Err(Refusal::When)
            } else {
                Ok(())
            }
        };
        let keeps_distances = |at: Block| {
            let is_broken = |it: &Distance| {
                let nearest =
                    others(*it, at).into_iter().map(|to| Ranked::new(at, to).squared).min();
                let (nearest, limit) = (nearest.unwrap_or(u128::MAX), square(it.blocks.into()));
                if it.is_near { nearest > limit } else { nearest < limit }
            };
            self.distances
                .iter()
                .position(is_broken)
                .map_or(Ok(()), |it| Err(Refusal::Distance(it)))
        };

        let is_slow = evaluator.graph.is_costly();
        let level = if is_slow { SURVEY_LEVEL } else { 0 };
        let mut ranked = candidates.to_vec();
        let is_sunk = |at: &Block| water.is_some_and(|plane| read(plane, *at, level) > DEEP);
        ranked
            .retain(|at| at.is_in_world() && !(is_slow && self.on == Ground::Land && is_sunk(at)));
        ranked.sort_by_cached_key(|at| {
            (
                is_slow && fits(*at, level).is_err(),
                Reverse(self.prefer.map(|plane| read(plane, *at, level))),
            )
        });
        let (mut refusal, mut tests_left) =
            (Refusal::Ground, if is_slow { TESTED } else { usize::MAX });
        for at in ranked {
            // The survey smooths the ground, so one candidate that fails there is still tested.
            let is_last = is_slow && fits(at, level).is_err();
            let outcome = match is_slow {
                true => {
                    keeps_distances(at).and_then(|()| fits(at, 0).inspect_err(|_| tests_left -= 1))
                }
                false => fits(at, 0).and_then(|()| keeps_distances(at)),
            };
            let Err(why) = outcome else { return Ok(at) };
            refusal = refusal.max(why);
            if is_last || tests_left == 0 {
                break;
            }
        }
        Err(refusal)
    }
}
