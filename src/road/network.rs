//! Which places are joined: two are, unless a third is nearer to both of them than they are to each
//! other. The square that holds the middle between them owns their road.

use super::course::Course;
use super::ground::ReadSpots;
use super::keys::RoadRule;
use super::route::{self, Route};
use crate::cache::Cache;
use crate::graph::evaluate::Evaluator;
use crate::math::coords::Block;
use crate::math::disc::{Ranked, around};
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

const KEPT_SQUARES: usize = 1 << 14;
/// About 32 MiB.
const KEPT_POINTS: usize = 1 << 20;

/// The places that a road joins: the one further up first, or of two in a row the one further left.
pub type Ends = [Block; 2];

/// What roads need of the world that they run in.
pub trait Towns {
    fn evaluator(&self) -> &Evaluator;

    /// The centres of the places of some kinds within a distance of a rectangle of blocks.
    fn near(&self, kinds: &[&str], blocks: [Block; 2], reach: u32) -> Vec<Block>;
}

/// The roads of one world with one seed.
pub struct Network {
    pub rules: Vec<RoadRule>,
    read: Option<ReadSpots>,
    /// By kind and square.
    pairs: Kept<(usize, [i64; 2]), Arc<[Ends]>>,
    routes: Kept<(usize, Ends), Option<Arc<Route>>>,
}

type Kept<K, V> = Mutex<Cache<K, V>>;

/// The lock is not held while a value is made, so two threads may both make one.
fn kept<K: Eq + Hash, V: Clone>(
    cache: &Kept<K, V>,
    key: K,
    make: impl FnOnce() -> (V, usize),
) -> V {
    let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    let known = lock().get(&key).cloned();
    known.unwrap_or_else(|| {
        let (value, cost) = make();
        lock().insert(key, value.clone(), cost);
        value
    })
}

fn squared([from, to]: Ends) -> u128 {
    Ranked::new(from, to).squared
}

fn middle([from, to]: Ends) -> Block {
    Block::new(from.x.midpoint(to.x), from.z.midpoint(to.z))
}

fn in_order(one: Block, other: Block) -> Ends {
    if (one.z, one.x) < (other.z, other.x) { [one, other] } else { [other, one] }
}

impl Network {
    /// `read` is `None` in a world without relief.
    pub fn new(rules: Vec<RoadRule>, read: Option<ReadSpots>) -> Self {
        Self {
            rules,
            read,
            pairs: Cache::new(KEPT_SQUARES).into(),
            routes: Cache::new(KEPT_POINTS).into(),
        }
    }

    /// The roads of a kind that may pass through a rectangle of blocks.
    pub fn around(
        &self,
        kind: usize,
        [low, high]: [Block; 2],
        towns: &dyn Towns,
    ) -> Vec<(Ends, Arc<Course>)> {
        let (side, longest) =
            (i64::from(self.rules[kind].side), u64::from(self.rules[kind].longest()));
        let square = |at: i64, end: usize| {
            around(at, longest / 2 + route::margin(longest) + 1)[end].div_euclid(side)
        };
        let rows = square(low.z, 0)..=square(high.z, 1);
        let squares =
            rows.flat_map(|z| (square(low.x, 0)..=square(high.x, 1)).map(move |x| [x, z]));
        let is_near = |ends: &Ends| {
            let [first, last] = route::bounds(*ends);
            first.x <= high.x && low.x <= last.x && first.z <= high.z && low.z <= last.z
        };
        let pairs = squares.flat_map(|square| {
            Vec::from_iter(self.pairs(kind, square, towns).iter().copied().filter(is_near))
        });
        pairs
            .filter_map(|ends| Some((ends, self.route(kind, ends, towns)?.course.clone())))
            .collect()
    }

    fn pairs(&self, kind: usize, square: [i64; 2], towns: &dyn Towns) -> Arc<[Ends]> {
        let rule = &self.rules[kind];
        let find = || {
            let side = i64::from(rule.side);
            let low = Block::new(square[0] * side, square[1] * side);
            let high = Block::new(low.x + side - 1, low.z + side - 1);
            let near = towns.near(&rule.between, [low, high], rule.longest() / 2 + 2);
            let is_nearer = |ends: Ends, third: &Block| {
                ends.iter().all(|end| squared([*end, *third]) < squared(ends))
            };
            let is_owned = |ends: &Ends| {
                let (at, length) = (middle(*ends), squared(*ends).isqrt() as u64);
                (low.x..=high.x).contains(&at.x)
                    && (low.z..=high.z).contains(&at.z)
                    && (1..=rule.longest().into()).contains(&length)
                    && !near.iter().any(|third| is_nearer(*ends, third))
                    && !towns
                        .near(&rule.between, [at; 2], (length * 7 / 8 + 2) as u32)
                        .iter()
                        .any(|third| is_nearer(*ends, third))
            };
            let all =
                (0..near.len()).flat_map(|first| (0..first).map(move |second| [first, second]));
            let mut pairs: Vec<Ends> =
                all.map(|[a, b]| in_order(near[a], near[b])).filter(is_owned).collect();
            pairs.sort_by_key(|ends| ends.map(|it| (it.z, it.x)));
            pairs.dedup();
            (pairs.into(), 1)
        };
        kept(&self.pairs, (kind, square), find)
    }

    fn route(&self, kind: usize, ends: Ends, towns: &dyn Towns) -> Option<Arc<Route>> {
        let rule = &self.rules[kind];
        let find = || {
            // It merges with the shortest road from each of its ends. Each of those is shorter, so this ends.
            let shortest = |end: Block| {
                let near = towns.near(&rule.between, [end; 2], squared(ends).isqrt() as u32);
                let nearest = near
                    .into_iter()
                    .map(|it| Ranked::new(end, it))
                    .filter(|it| (1..squared(ends)).contains(&it.squared))
                    .min()?;
                self.route(kind, in_order(end, nearest.block()), towns)
            };
            let joined: Vec<Arc<Route>> = ends.into_iter().filter_map(shortest).collect();
            let source = self.read.map(|read| (read, towns.evaluator()));
            let route =
                Route::find(rule, ends, &Vec::from_iter(joined.iter().map(|it| &**it)), source);
            let points = route.as_ref().map_or(0, |it| it.course.points.len());
            (route.map(Arc::new), 8 + points)
        };
        kept(&self.routes, (kind, ends), find)
    }
}
