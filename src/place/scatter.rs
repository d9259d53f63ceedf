//! Finds the places of any area. Each square proposes one, and gives way to a nearby proposal of a
//! higher priority, so a place may stand anywhere and depends only on the squares around it.

use super::rule::{Distance, Rule};
use super::site::{CANDIDATES, Land};
use crate::cache::Cache;
use crate::math::coords::Block;
use crate::math::disc::{Ranked, around, square};
use crate::math::hash::{below, hash, join};
use std::sync::{Mutex, OnceLock, PoisonError};

const KEPT_SQUARES: usize = 1 << 16;

/// A column and a row of one kind's grid.
type Square = [i64; 2];

/// The places of one world with one seed.
pub struct Places {
    pub rules: Vec<Rule>,
    proposals: Mutex<Cache<(usize, Square), Option<Block>>>,
    /// By kind.
    counted: Vec<OnceLock<Result<Vec<Block>, String>>>,
}

impl Places {
    pub fn new(rules: Vec<Rule>) -> Self {
        let counted = rules.iter().map(|_| OnceLock::new()).collect();
        Self { rules, proposals: Cache::new(KEPT_SQUARES).into(), counted }
    }

    /// Why the first kind with a count has too few, if one has.
    pub fn shortage(&self, land: &dyn Land) -> Option<&str> {
        (0..self.rules.len())
            .find_map(|kind| self.counted(kind, land)?.as_ref().err())
            .map(String::as_str)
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
        let squares = (first[1]..=last[1]).flat_map(|z| (first[0]..=last[0]).map(move |x| [x, z]));
        let placed = |square: Square| {
            self.proposal(kind, square, is_wanted, land)
                .filter(|at| !self.gives_way(kind, square, *at, land))
        };
        squares.filter_map(placed).collect()
    }

    /// The places of a kind that lie within a distance of a rectangle of blocks.
    pub fn near(
        &self,
        kind: usize,
        [low, high]: [Block; 2],
        reach: u32,
        land: &dyn Land,
    ) -> Vec<Block> {
        let corner = |at: Block, end: usize| {
            let [x, z] = [at.x, at.z].map(|it| around(it, reach.into())[end]);
            self.rules[kind].square_of(Block::new(x, z))
        };
        let is_near = |at: Block| Ranked::nearest_of(at, [low, high]).is_within(reach.into());
        self.in_squares(kind, [corner(low, 0), corner(high, 1)], &is_near, land)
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
        let neighbours = (z - 1..=z + 1).flat_map(|z| (x - 1..=x + 1).map(move |x| [x, z]));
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
        let (rule, kept) = (&self.rules[kind], &self.proposals);
        let candidates =
            rule.candidates(square).filter(|all| all.iter().any(|at| is_wanted(*at)))?;
        // The lock is not held while the land is read, which may come back here for another kind.
        let lock = || kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(&(kind, square)).copied();
        let best = known.unwrap_or_else(|| {
            let best = rule.best(&candidates, land, &|it, at| self.others(it, at, land)).ok();
            lock().insert((kind, square), best, 1);
            best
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
        let (rule, kept) = (&self.rules[kind], &self.counted[kind]);
        let counted = rule.counted?;
        // No thread waits for another, since the search for the start may need that one's pool.
        Some(kept.get().unwrap_or_else(|| {
            let found =
                rule.count_out(counted, land, &|it, at| self.others(it, at, land), &self.rules);
            kept.get_or_init(|| found)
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
