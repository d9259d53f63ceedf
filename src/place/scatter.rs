//! Finds the places of any area. Each square proposes one, and gives way to a nearby proposal of a
//! higher priority, so a place may stand anywhere and depends only on the squares around it.

use super::rule::{Distance, Rule};
use super::site::{CANDIDATES, Land};
use crate::cache::{SharedCache, get_or_race};
use crate::math::coords::Block;
use crate::math::disc::{Ranked, each_square, square, squares_near};
use crate::math::hash::{below, hash, join};
use std::sync::{Arc, OnceLock};

const KEPT_SQUARES: usize = 1 << 16;

/// A column and a row of one kind's grid.
type Square = [i64; 2];

/// The places of one world with one seed.
pub struct Places {
    pub rules: Vec<Rule>,
    kept: Arc<Kept>,
}

struct Kept {
    proposals: SharedCache<(usize, Square), Option<Block>>,
    /// By kind and site.
    settled: SharedCache<(usize, Block), Option<Block>>,
    /// By kind.
    counted: Vec<OnceLock<Result<Vec<Block>, String>>>,
}

impl Places {
    pub fn new(rules: Vec<Rule>) -> Self {
        let counted = rules.iter().map(|_| OnceLock::new()).collect();
        Self {
            rules,
            kept: Arc::new(Kept {
                proposals: SharedCache::new(KEPT_SQUARES),
                settled: SharedCache::new(KEPT_SQUARES),
                counted,
            }),
        }
    }

    /// Keeps only a share of what it otherwise would.
    pub fn limit(&self, share: f64) {
        self.kept.proposals.limit(share);
        self.kept.settled.limit(share);
    }

    /// Uses what has been worked out for another world, which must have the same places.
    pub fn share(&mut self, other: &Self) {
        self.kept = other.kept.clone();
    }

    /// Places every kind with a count, and says why the first that has too few does.
    pub fn shortage(&self, land: &dyn Land) -> Option<&str> {
        let failures =
            (0..self.rules.len()).filter_map(|kind| self.counted(kind, land)?.as_ref().err());
        failures.reduce(|first, _| first).map(String::as_str)
    }

    /// Which of a kind with a count stands at a block.
    pub fn index_of(&self, kind: usize, at: Block, land: &dyn Land) -> Option<usize> {
        self.counted(kind, land)?.iter().flatten().position(|it| *it == at)
    }

    /// The places of a kind that lie within a distance of a rectangle of blocks, by the rows of their squares.
    pub fn near(&self, kind: usize, blocks: [Block; 2], reach: u32, land: &dyn Land) -> Vec<Block> {
        let sites =
            self.sites_near(kind, blocks, reach + self.rules[kind].slack(land), land).into_iter();
        let places = sites.filter_map(|site| self.settled(kind, site, land));
        places.filter(|at| Ranked::nearest_of(*at, blocks).is_within(reach.into())).collect()
    }

    /// The same for their [sites](super::site). Only squares that might hold one read the land.
    pub fn sites_near(
        &self,
        kind: usize,
        blocks: [Block; 2],
        reach: u32,
        land: &dyn Land,
    ) -> Vec<Block> {
        let is_near = |at: Block| Ranked::nearest_of(at, blocks).is_within(reach.into());
        if let Some(counted) = self.counted(kind, land) {
            return counted.iter().flatten().copied().filter(|at| is_near(*at)).collect();
        }
        let placed = |square: Square| {
            self.proposal(kind, square, &is_near, land)
                .filter(|at| !self.gives_way(kind, square, *at, land))
        };
        each_square(squares_near(blocks, reach.into(), self.rules[kind].spacing))
            .filter_map(placed)
            .collect()
    }

    /// The place of a site. It stays in the site's square. Rarely, no block there will do.
    pub fn settled(&self, kind: usize, site: Block, land: &dyn Land) -> Option<Block> {
        let rule = &self.rules[kind];
        let is_allowed = |at: Block| rule.square_of(at) == rule.square_of(site);
        match rule.counted {
            Some(_) => Some(site),
            None => self
                .kept
                .settled
                .get_or_make((kind, site), || (rule.settle(site, land, &is_allowed), 1)),
        }
    }

    /// The place of the square that holds a block, or why there is none.
    #[cfg(feature = "app")]
    pub fn explain(&self, kind: usize, at: Block, land: &dyn Land) -> Result<Block, String> {
        use super::site::Refusal;
        let (rule, square) = (&self.rules[kind], self.rules[kind].square_of(at));
        let candidates = rule.candidates(square).ok_or("`chance` leaves it empty")?;
        let place = |site: Block| match self.gives_way(kind, square, site, land) {
            true => Err(Refusal::Separation),
            false => self.settled(kind, site, land).ok_or(Refusal::When),
        };
        let site = rule.best(&candidates, land, &|it, at| self.keeps(rule, it, at, land));
        site.and_then(place).map_err(|refusal| rule.describe(refusal, &self.rules))
    }

    fn gives_way(&self, kind: usize, [x, z]: Square, at: Block, land: &dyn Land) -> bool {
        let rule = &self.rules[kind];
        let least = square((rule.separation + 2 * rule.slack(land)).into());
        let is_close = |other: Block| Ranked::new(at, other).squared < least;
        let neighbours = each_square([[x - 1, z - 1], [x + 1, z + 1]]);
        let mut rivals = neighbours.filter(|it| rule.priority(*it) > rule.priority([x, z]));
        rivals.any(|it| self.proposal(kind, it, &is_close, land).is_some())
    }

    /// A square's best candidate, if `is_wanted` holds for that.
    fn proposal(
        &self,
        kind: usize,
        square: Square,
        is_wanted: &dyn Fn(Block) -> bool,
        land: &dyn Land,
    ) -> Option<Block> {
        let rule = &self.rules[kind];
        let candidates =
            rule.candidates(square).filter(|all| all.iter().any(|at| is_wanted(*at)))?;
        let best =
            || (rule.best(&candidates, land, &|it, at| self.keeps(rule, it, at, land)).ok(), 1);
        self.kept.proposals.get_or_make((kind, square), best).filter(|at| is_wanted(*at))
    }

    /// Whether a place of some kind keeps a distance wherever it settles at a site.
    fn keeps(
        &self,
        rule: &Rule,
        Distance { kind, blocks, is_near }: Distance,
        site: Block,
        land: &dyn Land,
    ) -> bool {
        let slack = rule.slack(land);
        if is_near {
            let reach = blocks - slack;
            return !kind
                .map_or_else(
                    || land.cities(site, reach),
                    |kind| self.near(kind, [site; 2], reach, land),
                )
                .is_empty();
        }
        let reach = blocks + slack + kind.map_or(0, |kind| self.rules[kind].slack(land));
        let others = kind.map_or_else(
            || land.cities(site, reach),
            |kind| self.sites_near(kind, [site; 2], reach, land),
        );
        others.into_iter().all(|other| Ranked::new(site, other).squared == square(reach.into()))
    }

    /// `None` for a kind without a count.
    fn counted(&self, kind: usize, land: &dyn Land) -> Option<&Result<Vec<Block>, String>> {
        let rule = &self.rules[kind];
        let counted = rule.counted?;
        let keeps = |distance, at| self.keeps(rule, distance, at, land);
        Some(get_or_race(&self.kept.counted[kind], || {
            rule.count_out(counted, land, &keeps, &self.rules)
        }))
    }
}

impl Rule {
    fn square_of(&self, at: Block) -> Square {
        [at.x, at.z].map(|it| it.div_euclid(self.spacing.into()))
    }

    fn priority(&self, square @ [x, z]: Square) -> (u32, Square) {
        (join(hash(self.key, x, z), u32::MAX), square)
    }

    /// `None` if chance leaves the square empty.
    fn candidates(&self, [x, z]: Square) -> Option<[Block; CANDIDATES as usize]> {
        let bits = hash(self.key, x, z);
        let along = |square: i64, salt: usize| {
            square * i64::from(self.spacing)
                + i64::from(below(join(bits, salt as u32), self.spacing))
        };
        let candidate = |index: usize| Block::new(along(x, 2 * index), along(z, 2 * index + 1));
        (((bits >> 17) as i32) < self.chance).then(|| std::array::from_fn(candidate))
    }
}
