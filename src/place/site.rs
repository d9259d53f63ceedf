//! Chooses the best of some candidates as a place's site, and the very block for it there.
//!
//! Where erosion is simulated, one block takes long to make. There sites are chosen from coarse samples,
//! and all that depends on places far away goes by their sites.

use super::{keys::CITY, keys::Ground, rule::Distance, rule::Rule};
use crate::error::Error;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::id::PlaneId;
use crate::math::coords::{Block, Region};
use crate::math::disc::{Ranked, offsets_within};
use std::{cell::LazyCell, cmp::Reverse};

/// How many blocks are tried for one place.
pub const CANDIDATES: u32 = 16;
/// The levels at which sites are chosen on eroded land. Denser places are chosen block by block.
const SURVEY_LEVELS: [u32; 2] = [4, 6];
/// How far a place may lie from its site there, in blocks.
const SLACK: u32 = 24;

/// What places need of the world that they stand in.
pub trait Land {
    fn evaluator(&self) -> &Evaluator;

    /// The depth of the water, in a world that has any.
    fn water(&self) -> Option<PlaneId>;

    fn start(&self) -> Result<Block, Error>;

    /// The centres of the cities within a distance of a block.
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

/// Whether a site keeps a distance.
pub(super) type Keeps<'a> = &'a dyn Fn(Distance, Block) -> bool;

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

    fn survey_level(&self, land: &dyn Land) -> u8 {
        let level = (self.counted.map_or(self.spacing, |it| it.ring[1]) / 16).max(1).ilog2();
        let is_coarse = level >= SURVEY_LEVELS[0] && land.evaluator().graph.is_costly();
        if is_coarse { level.min(SURVEY_LEVELS[1]) as u8 } else { 0 }
    }

    /// How far a place may lie from its site, in blocks.
    pub(super) fn slack(&self, land: &dyn Land) -> u32 {
        let nearness = self.distances.iter().filter(|it| it.is_near).map(|it| it.blocks / 4);
        if self.survey_level(land) == 0 { 0 } else { nearness.fold(SLACK, u32::min) }
    }

    /// Reads a region, and tells whether `on` and `when` hold at each of its samples.
    fn test(&self, region: Region, land: &dyn Land) -> impl Fn(Block) -> Result<(), Refusal> {
        let read = move |plane: PlaneId| land.evaluator().plane(plane.over(region), Kernel::Tuned);
        let water = land.water().filter(|_| self.on != Ground::Any).map(read);
        let when = LazyCell::new(move || self.when.map(read));
        move |at: Block| {
            let [x, z] = [at.x, at.z].map(|it| it >> region.level);
            let is_wet = water.as_ref().is_some_and(|it| it.at(x, z) > 0);
            if self.on != Ground::Any && is_wet != (self.on == Ground::Water) {
                Err(Refusal::Ground)
            } else if when.as_ref().is_some_and(|it| it.at(x, z) <= 0) {
                Err(Refusal::When)
            } else {
                Ok(())
            }
        }
    }

    /// The candidate that wins, or the last test that any failed.
    pub(super) fn best(
        &self,
        candidates: &[Block],
        land: &dyn Land,
        keeps: Keeps,
    ) -> Result<Block, Refusal> {
        let level = self.survey_level(land);
        let sample = |at: Block| Region::from_block(level, at, 1, 1);
        let (mut refusal, mut ranked) = (
            Refusal::Ground,
            Vec::from_iter(candidates.iter().copied().filter(|it| it.is_in_world())),
        );
        let mut passes = |outcome: Result<(), Refusal>| {
            outcome.map_err(|why| refusal = refusal.max(why)).is_ok()
        };
        // Without `prefer` the first that passes wins, so the rest need no test.
        let is_tested = self.prefer.is_some();
        if let Some(prefer) = self.prefer {
            ranked.retain(|at| passes(self.test(sample(*at), land)(*at)));
            ranked.sort_by_cached_key(|at| {
                Reverse(land.evaluator().plane(prefer.over(sample(*at)), Kernel::Tuned).get(0))
            });
        }
        let winner = ranked.into_iter().find(|at| {
            let broken = || self.distances.iter().position(|it| !keeps(*it, *at));
            (is_tested || passes(self.test(sample(*at), land)(*at)))
                && passes(broken().map_or(Ok(()), |it| Err(Refusal::Distance(it))))
        });
        winner.ok_or(refusal)
    }

    /// The block nearest to a site at which `on`, `when` and `is_allowed` hold.
    pub(super) fn settle(
        &self,
        site: Block,
        land: &dyn Land,
        is_allowed: &dyn Fn(Block) -> bool,
    ) -> Option<Block> {
        if self.survey_level(land) == 0 {
            return Some(site);
        }
        // Most sites will do as they are.
        [0, self.slack(land)].into_iter().find_map(|reach| {
            let test = self.test(Region::from_block(0, site, 1, 1).grown(reach), land);
            let mut blocks = offsets_within(reach.into())
                .into_iter()
                .map(|[x, z]| Block::new(site.x + x, site.z + z));
            blocks.find(|at| {
                Ranked::new(site, *at).is_within(reach.into())
                    && at.is_in_world()
                    && is_allowed(*at)
                    && test(*at).is_ok()
            })
        })
    }
}
