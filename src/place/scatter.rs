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
    /// By kind.
    counted: Vec<OnceLock<Result<Vec<Block>, String>>>,
}

impl Places {
    pub fn new(rules: Vec<Rule>) -> Self {
        let counted = rules.iter().map(|_| OnceLock::new()).collect();
        Self { rules, kept: Arc::new(Kept { proposals: SharedCache::new(KEPT_SQUARES), counted }) }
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

    /// The places of a kind for which `is_wanted` holds, in the squares from a first to a last one,
    /// row by row. Only squares that might hold one read the land.
    pub fn in_squares(
        &self,
        kind: usize,
        [first, last]: [Square; 2],
        is_wanted: &dyn Fn(Block) -> bool,
        land: &dyn Land,
    ) -> Vec<Block> {
        if let Some(counted) = self.counted(kind, land) {
            let is_inside = |at: &Block| {
                let square = self.rules[kind].square_of(*at);
                (0..2).all(|axis| (first[axis]..=last[axis]).contains(&square[axis]))
                    && is_wanted(*at)
            };
            return counted.iter().flatten().copied().filter(is_inside).collect();
        }
        let placed = |square: Square| {
            self.proposal(kind, square, is_wanted, land)
                .filter(|at| !self.gives_way(kind, square, *at, land))
        };
        each_square([first, last]).filter_map(placed).collect()
    }

    /// The places of a kind that lie within a distance of a rectangle of blocks.
    pub fn near(
        &self,
        kind: usize,
        [low, high]: [Block; 2],
        reach: u32,
        land: &dyn Land,
    ) -> Vec<Block> {
        let squares = squares_near([low, high], reach.into(), self.rules[kind].spacing);
        let is_near = |at: Block| Ranked::nearest_of(at, [low, high]).is_within(reach.into());
        self.in_squares(kind, squares, &is_near, land)
    }

    /// The place of the square that holds a block, or why there is none.
    #[cfg(feature = "app")]
    pub fn explain(&self, kind: usize, at: Block, land: &dyn Land) -> Result<Block, String> {
        let (rule, square) = (&self.rules[kind], self.rules[kind].square_of(at));
        let candidates = rule.candidates(square).ok_or("`chance` leaves it empty")?;
        let best = rule.best(&candidates, land, &|it, at| self.others(it, at, land));
        let kept = |at: Block| {
            (!self.gives_way(kind, square, at, land))
                .then_some(at)
                .ok_or(super::site::Refusal::Separation)
        };
        best.and_then(kept).map_err(|refusal| rule.describe(refusal, &self.rules))
    }

    fn gives_way(&self, kind: usize, [x, z]: Square, at: Block, land: &dyn Land) -> bool {
        let rule = &self.rules[kind];
        let is_close =
            |other: Block| Ranked::new(at, other).squared < square(rule.separation.into());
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
        let best = self.kept.proposals.get_or_make((kind, square), || {
            (rule.best(&candidates, land, &|it, at| self.others(it, at, land)).ok(), 1)
        });
        best.filter(|at| is_wanted(*at))
    }

    fn others(
        &self,
        Distance { kind, blocks, .. }: Distance,
        at: Block,
        land: &dyn Land,
    ) -> Vec<Block> {
        kind.map_or_else(|| land.cities(at, blocks), |kind| self.near(kind, [at; 2], blocks, land))
    }

    /// `None` for a kind without a count.
    fn counted(&self, kind: usize, land: &dyn Land) -> Option<&Result<Vec<Block>, String>> {
        let rule = &self.rules[kind];
        let counted = rule.counted?;
        let others = |distance, at| self.others(distance, at, land);
        Some(get_or_race(&self.kept.counted[kind], || {
            rule.count_out(counted, land, &others, &self.rules)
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
