//! Places of which there are exactly so many, in a ring around the start.

use super::rule::{Counted, Rule};
use super::site::{CANDIDATES, Keeps, Land, Refusal};
use crate::math::coords::Block;
use crate::math::disc::{Ranked, square};
use crate::math::hash::{below, hash, join};

/// How many rounds of candidates are tried for each place that is wanted.
const ROUNDS: u32 = 24;
/// A thin ring fills little of its square, so each candidate takes this many draws at most.
const DRAWS: u32 = 4096;

impl Rule {
    /// All of its places, or why a seed has too few. `all` are the world's kinds.
    pub(super) fn count_out(
        &self,
        Counted { count, ring }: Counted,
        land: &dyn Land,
        keeps: Keeps,
        all: &[Self],
    ) -> Result<Vec<Block>, String> {
        let start = land.start().map_err(|error| {
            format!("`places.{}` lies around the start, but {error}", self.name)
        })?;
        let (mut placed, mut refusal) = (Vec::new(), Refusal::Ground);
        for round in 0..count * ROUNDS {
            let mut candidates: Vec<Block> =
                (0..CANDIDATES).filter_map(|it| self.in_ring(start, ring, round, it)).collect();
            let is_apart = |at: Block, other: &Block| {
                at != *other && Ranked::new(at, *other).squared >= square(self.separation.into())
            };
            let is_free = |at: Block| {
                is_in_ring(start, ring, at) && placed.iter().all(|other| is_apart(at, other))
            };
            candidates.retain(|at| is_free(*at));
            let site = self.best(&candidates, land, keeps);
            match site.and_then(|site| self.settle(site, land, &is_free).ok_or(Refusal::When)) {
                Ok(at) => placed.push(at),
                Err(_) if candidates.is_empty() => refusal = Refusal::Separation,
                Err(why) => refusal = refusal.max(why),
            }
            if placed.len() == count as usize {
                return Ok(placed);
            }
        }
        let why = self.describe(refusal, all);
        let ([inner, outer], Block { x, z }) = (ring.map(|it| f64::from(it) / 1000.0), start);
        Err(format!(
            "`places.{}` needs {count}, but {} of {} tries from {inner} to {outer} km around the start at {x},{z} found a place: {why}",
            self.name,
            placed.len(),
            count * ROUNDS
        ))
    }

    /// Any block of the ring is as likely as any other.
    fn in_ring(
        &self,
        centre: Block,
        [inner, outer]: [u32; 2],
        round: u32,
        index: u32,
    ) -> Option<Block> {
        let bits = hash(self.key, round.into(), index.into());
        let offset =
            |salt: u32| i64::from(below(join(bits, salt), 2 * outer + 1)) - i64::from(outer);
        let mut drawn = (0..DRAWS)
            .map(|it| Block::new(centre.x + offset(2 * it), centre.z + offset(2 * it + 1)));
        drawn.find(|at| is_in_ring(centre, [inner, outer], *at))
    }
}

fn is_in_ring(centre: Block, [inner, outer]: [u32; 2], at: Block) -> bool {
    (square(inner.into())..=square(outer.into())).contains(&Ranked::new(centre, at).squared)
}
