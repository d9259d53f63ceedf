//! Ranks biomes by their distance in climate space. It gives the winner and the softmax weights of the nearest four.
//!
//! A rank holds a biome in its low byte, and its distance above that.

use super::classifier::{Classifier, Entry};
use crate::math::simd_lane::Lane;

const FURTHEST: i32 = 1 << 28;
/// Ranks start from here, which leaves room for a city to come nearer than the nearest.
const RANK_FLOOR: i32 = 1 << 15;
const UNRANKED: i32 = i32::MAX;
/// A biome that is this much further than the nearest has no weight.
const OUT_OF_BLEND: i32 = 11_400 << 6;

/// Without `BLENDS` it finds only the winner.
#[derive(Clone, Copy)]
pub struct Ranking<L, const BLENDS: bool> {
    pub winner: L,
    /// Height, temperature, humidity and slope, each times its factor.
    axes: [L; 4],
    /// The five nearest biomes.
    ranks: [L; 5],
    best_score: L,
    /// How deep the sample lies inside an earlier region, which later ones yield to.
    depth: L,
}

impl<L: Lane, const BLENDS: bool> Ranking<L, BLENDS> {
    /// `climate` is the temperature and the humidity as they are stored. `margins` has a list for each rule's `when`,
    /// which is above zero where that holds and says how far its border is. They are read from `at`.
    #[inline(always)]
    pub fn new(
        classifier: &Classifier,
        axes: [L; 4],
        climate: [L; 2],
        margins: &[&[i32]],
        at: usize,
    ) -> Self {
        let (zero, nobody) = (axes[0].constant(0), axes[0].constant(UNRANKED));
        let mut ranking =
            Self { winner: zero, axes, ranks: [nobody; 5], best_score: nobody, depth: zero };
        let (boxes, rest) = classifier.entries.split_at(classifier.metric.boxes_end as usize);
        let (edges, points) = rest.split_at(classifier.metric.edges_end as usize - boxes.len());
        // A box holds nearly every sample, and then those far from it do not count.
        let untouched = ranking;
        for skips_far in [true, false] {
            ranking = untouched;
            ranking.offer_boxes(boxes, skips_far, margins, at);
            if ranking.best_score.is(0).holds_everywhere() {
                break;
            }
        }
        for polygon in edges.split_inclusive(|edge| edge.second[3] != 0) {
            let distance = polygon_distance(polygon, climate) * classifier.metric.factor;
            ranking.offer_region(
                &polygon[0],
                distance.max_with(ranking.outside_band(&polygon[0])),
                zero,
            );
        }
        for point in points {
            let mut square = zero;
            for (axis, value) in axes.into_iter().enumerate() {
                let gap = ((value - point.first[axis]).size() >> 11).at_most(1 << 14)
                    & point.second[axis];
                square = square + gap * gap;
            }
            let distance =
                square.root() * classifier.metric.factor + ranking.outside_band(point).at_least(0);
            ranking.offer(point, distance, square >> 2);
        }
        ranking
    }

    #[inline(always)]
    fn offer_boxes(&mut self, boxes: &[Entry], skips_far: bool, margins: &[&[i32]], at: usize) {
        let zero = self.depth.constant(0);
        let reach = zero + if BLENDS { OUT_OF_BLEND } else { 0 };
        for entry in boxes {
            let (mut distance, mut penalty) = (zero.constant(-FURTHEST), zero);
            for (axis, value) in self.axes.into_iter().enumerate() {
                distance = distance.max_with(outside(value, entry.first[axis], entry.second[axis]));
            }
            if skips_far && reach.is_under(distance).holds_everywhere() {
                continue;
            }
            // Where its `when` does not hold, it wins only if no other can.
            if let Some(index) = entry.condition.checked_sub(1) {
                let margin = zero.read(margins[index as usize], at);
                distance = distance.max_with((zero - margin).within(-FURTHEST, FURTHEST));
                penalty = zero.is_under(margin).choose(zero, zero.constant(4 * FURTHEST));
            }
            self.offer_region(entry, distance, penalty);
            // So deep inside a box, no later one can win or join the blend.
            if reach.is_under(self.depth).holds_everywhere() {
                return;
            }
        }
    }

    #[inline(always)]
    fn outside_band(&self, entry: &Entry) -> L {
        outside(self.axes[0], entry.lowest, entry.highest)
    }

    /// `distance` is zero or less inside it.
    #[inline(always)]
    fn offer_region(&mut self, entry: &Entry, distance: L, penalty: L) {
        self.offer(entry, distance.max_with(self.depth), distance.within(0, FURTHEST) + penalty);
        self.depth = self.depth.max_with(distance.constant(0) - distance);
    }

    /// The first of the lowest scores wins. A region of another band of heights comes last.
    #[inline(always)]
    fn offer(&mut self, entry: &Entry, distance: L, score: L) {
        let is_elsewhere = score.constant(0).is_under(self.outside_band(entry));
        let score = is_elsewhere.choose(score + 2 * FURTHEST, score);
        self.winner =
            score.is_under(self.best_score).choose(score.constant(entry.biome), self.winner);
        self.best_score = self.best_score.min_with(score);
        self.rank(
            (((distance.at_most(FURTHEST) >> 6) + RANK_FLOOR) << 8) | score.constant(entry.biome),
        );
    }

    /// Lets a city compete. `distance` is to its edge, and negative inside it.
    #[inline(always)]
    pub fn offer_city(&mut self, city: i32, distance: L) {
        let city = distance.constant(city);
        self.winner = distance.is_under(city.constant(0)).choose(city, self.winner);
        self.rank((((self.ranks[0] >> 8) + (distance >> 6)) << 8) | city);
    }

    /// Sorts a rank in among the five. Of two for one biome, the further is dropped.
    #[inline(always)]
    fn rank(&mut self, new: L) {
        let mut carried = new;
        for slot in self.ranks.iter_mut().filter(|_| BLENDS) {
            let held = *slot;
            *slot = held.min_with(carried);
            carried =
                ((held ^ new) & 0xFF).is(0).choose(new.constant(UNRANKED), held.max_with(carried));
        }
    }

    /// Four biomes and four weights to a word, the winner first. The fifth's weight is taken off the
    /// others, so that nothing jumps where the fourth and fifth change places.
    #[inline(always)]
    pub fn blend(mut self) -> [L; 2] {
        self.rank((((self.ranks[0] >> 8) - 1) << 8) | self.winner);
        let (nearest, zero) = (self.ranks[0], self.winner.constant(0));
        let (least, mut total, mut strengths) =
            (strength(self.ranks[4], nearest), zero + 1, [zero; 4]);
        for (own, rank) in strengths.iter_mut().zip(self.ranks) {
            *own = (strength(rank, nearest) - least).at_least(0);
            total = total + *own;
        }
        // 255 << 22 over the total, in two steps that each fit.
        let high = zero.constant(255).over(total, 11);
        let factor = (high << 11) + (zero.constant(255 << 11) - high * total).over(total, 11);
        let (mut biomes, mut weights) = (nearest & 0xFF, zero + 255);
        for (index, bits) in [(1, 8), (2, 16), (3, 24)] {
            let part = (strengths[index] * factor) >> 22;
            biomes =
                biomes | ((zero.is_under(part).choose(self.ranks[index], nearest) & 0xFF) << bits);
            weights = (weights - part) | (part << bits);
        }
        [biomes, weights]
    }
}

#[inline(always)]
fn outside<L: Lane>(value: L, low: i32, high: i32) -> L {
    (value.constant(low) - value).max_with(value - high)
}

/// Zero or less inside it.
#[inline(always)]
fn polygon_distance<L: Lane>(edges: &[Entry], [temperature, humidity]: [L; 2]) -> L {
    let zero = temperature.constant(0);
    let (mut distance, mut is_inside) = (zero + (1 << 15), zero);
    for edge in edges {
        let ([start_x, start_y, end_x, end_y], [along_x, along_y, length, _]) =
            (edge.first, edge.second);
        let (x, y) = ((temperature >> 2) - start_x, (humidity >> 2) - start_y);
        let (along, across) =
            ((x * along_x + y * along_y) >> 14, (y * along_x - x * along_y) >> 14);
        distance = distance.min_with(across.size().max_with(outside(along, 0, length)));
        let is_left = (x * (end_y - start_y)).is_under(y * (end_x - start_x));
        let is_beside = y.is_under(zero) ^ y.is_under(zero + (end_y - start_y));
        is_inside =
            is_inside ^ (is_beside & (is_left ^ zero.constant(-i32::from(end_y <= start_y))));
    }
    is_inside.choose(zero - distance, distance + 1)
}

#[inline(always)]
fn strength<L: Lane>(rank: L, nearest: L) -> L {
    (((rank >> 8) - (nearest >> 8)).at_most(1 << 14) * 46).decayed()
}
