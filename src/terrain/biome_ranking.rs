//! Ranks biomes by their distance in climate space, for a row of samples. It gives the winner and
//! the softmax weights of the nearest four.
//!
//! A rank holds a biome in its low byte, and its distance above that.

use super::classifier::{Classifier, Entry};
use super::row_loops::rows;
use crate::math::curves::{bound, decay, root};

const FURTHEST: i32 = 1 << 28;
/// Ranks start from here, which leaves room for a city to come nearer than the nearest.
const RANK_FLOOR: i32 = 1 << 15;
const UNRANKED: i32 = i32::MAX;

pub struct Ranking {
    /// Height, temperature, humidity and slope, each times its factor.
    pub axes: [Vec<i32>; 4],
    pub winners: Vec<i32>,
    /// The five nearest biomes.
    ranks: [Vec<i32>; 5],
    best_scores: Vec<i32>,
    /// How deep a sample lies inside an earlier region, which later ones yield to.
    depths: Vec<i32>,
    /// The distance to the current region; zero or less inside it.
    distances: Vec<i32>,
    scores: Vec<i32>,
}

impl Ranking {
    pub fn new(width: u32) -> Self {
        let [winners, best_scores, depths, distances, scores] = rows(width);
        Self {
            axes: rows(width),
            ranks: rows(width),
            winners,
            best_scores,
            depths,
            distances,
            scores,
        }
    }

    /// `climate` is the row's temperature and humidity as they are stored. `margins` has a row for
    /// each rule's `when`, which is above zero where that holds and says how far its border is.
    #[inline(always)]
    pub fn classify(&mut self, classifier: &Classifier, climate: [&[i32]; 2], margins: &[&[i32]]) {
        self.ranks.iter_mut().for_each(|ranks| ranks.fill(UNRANKED));
        self.best_scores.fill(UNRANKED);
        self.depths.fill(0);
        let (boxes, rest) = classifier.entries.split_at(classifier.metric.boxes_end as usize);
        let (edges, points) = rest.split_at(classifier.metric.edges_end as usize - boxes.len());
        for entry in boxes {
            self.distances.fill(-FURTHEST);
            for (axis, values) in self.axes.iter().enumerate() {
                let (low, high) = (entry.first[axis], entry.second[axis]);
                for (distance, value) in self.distances.iter_mut().zip(values) {
                    *distance = (*distance).max(low - value).max(value - high);
                }
            }
            let margins = entry.condition.checked_sub(1).map_or(&[][..], |it| margins[it as usize]);
            for (distance, margin) in self.distances.iter_mut().zip(margins) {
                *distance = (*distance).max(bound(-margin, -FURTHEST, FURTHEST));
            }
            self.offer_region(entry, margins);
        }
        for polygon in edges.split_inclusive(|edge| edge.second[3] != 0) {
            self.measure_polygon(polygon, classifier.metric.factor, climate);
            self.offer_region(&polygon[0], &[]);
        }
        for point in points {
            self.measure_point(point, classifier.metric.factor);
            self.offer(point);
        }
    }

    #[inline(always)]
    fn measure_polygon(
        &mut self,
        edges: &[Entry],
        factor: i32,
        [temperatures, humidities]: [&[i32]; 2],
    ) {
        self.distances.fill(1 << 15);
        self.scores.fill(0);
        for edge in edges {
            let ([start_x, start_y, end_x, end_y], [along_x, along_y, length, _]) =
                (edge.first, edge.second);
            let samples =
                self.distances.iter_mut().zip(&mut self.scores).zip(temperatures).zip(humidities);
            for (((distance, is_inside), temperature), humidity) in samples {
                let (x, y) = ((temperature >> 2) - start_x, (humidity >> 2) - start_y);
                let (along, across) =
                    ((x * along_x + y * along_y) >> 14, (y * along_x - x * along_y) >> 14);
                *distance = (*distance).min(across.abs().max(-along).max(along - length));
                let is_left = (end_x - start_x) * y > (end_y - start_y) * x;
                *is_inside ^=
                    i32::from(((y < 0) != (y < end_y - start_y)) & (is_left == (end_y > start_y)));
            }
        }
        for ((distance, is_inside), height) in
            self.distances.iter_mut().zip(&self.scores).zip(&self.axes[0])
        {
            let signed = if *is_inside != 0 { -*distance } else { *distance + 1 };
            *distance = (signed * factor).max(edges[0].outside_band(*height));
        }
    }

    #[inline(always)]
    fn measure_point(&mut self, point: &Entry, factor: i32) {
        self.scores.fill(0);
        for (axis, values) in self.axes.iter().enumerate() {
            let (place, counts) = (point.first[axis], point.second[axis]);
            for (square, value) in self.scores.iter_mut().zip(values) {
                let gap = ((value - place).abs() >> 11).min(1 << 14) & counts;
                *square += gap * gap;
            }
        }
        for ((distance, square), height) in
            self.distances.iter_mut().zip(&mut self.scores).zip(&self.axes[0])
        {
            *distance = root(*square as u32) * factor + point.outside_band(*height).max(0);
            *square >>= 2;
        }
    }

    /// Where its `when` does not hold, it wins only if no other can.
    #[inline(always)]
    fn offer_region(&mut self, entry: &Entry, margins: &[i32]) {
        for ((distance, depth), score) in
            self.distances.iter_mut().zip(&mut self.depths).zip(&mut self.scores)
        {
            *score = bound(*distance, 0, FURTHEST);
            (*distance, *depth) = ((*distance).max(*depth), (*depth).max(-*distance));
        }
        for (score, margin) in self.scores.iter_mut().zip(margins) {
            *score += if *margin > 0 { 0 } else { 4 * FURTHEST };
        }
        self.offer(entry);
    }

    /// The first of the lowest scores wins. A region of another band of heights comes last.
    #[inline(always)]
    fn offer(&mut self, entry: &Entry) {
        let entry = *entry;
        let contest =
            self.best_scores.iter_mut().zip(&mut self.winners).zip(&self.scores).zip(&self.axes[0]);
        for (((best, winner), score), height) in contest {
            let score = score + if entry.outside_band(*height) > 0 { 2 * FURTHEST } else { 0 };
            *winner = if score < *best { entry.biome } else { *winner };
            *best = score.min(*best);
        }
        for distance in &mut self.distances {
            *distance = (((*distance).min(FURTHEST) >> 6) + RANK_FLOOR) << 8 | entry.biome;
        }
        self.rank();
    }

    /// Lets a city compete. `distances` are to its edge, and negative inside it.
    #[inline(always)]
    pub fn offer_city(&mut self, city: i32, distances: &[i32]) {
        let samples =
            self.distances.iter_mut().zip(&mut self.winners).zip(&self.ranks[0]).zip(distances);
        for (((rank, winner), nearest), distance) in samples {
            *rank = ((nearest >> 8) + (distance >> 6)) << 8 | city;
            *winner = if *distance < 0 { city } else { *winner };
        }
        self.rank();
    }

    /// Sorts the ranks in `distances` in among the five. Of two for one biome, the further is dropped.
    #[inline(always)]
    fn rank(&mut self) {
        let [first, second, third, fourth, fifth] = &mut self.ranks;
        let slots = first.iter_mut().zip(second).zip(third).zip(fourth).zip(fifth);
        for (((((first, second), third), fourth), fifth), new) in slots.zip(&self.distances) {
            let insert = |slot: &mut i32, carried: i32| {
                let held = *slot;
                *slot = held.min(carried);
                if (held ^ new) & 0xFF == 0 { UNRANKED } else { held.max(carried) }
            };
            insert(fifth, insert(fourth, insert(third, insert(second, insert(first, *new)))));
        }
    }

    /// Four biomes and four weights to a word, the winner first. The fifth's weight is taken off the
    /// others, so that nothing jumps where the fourth and fifth change places.
    #[inline(always)]
    pub fn blend(&mut self, biomes: &mut [i32], weights: &mut [i32]) {
        for ((rank, nearest), winner) in
            self.distances.iter_mut().zip(&self.ranks[0]).zip(&self.winners)
        {
            *rank = ((nearest >> 8) - 1) << 8 | winner;
        }
        self.rank();
        let count = biomes.len();
        let [a, b, c, d, e] = self.ranks.each_ref().map(|ranks| &ranks[..count]);
        let [second, third, fourth, factors] = self.axes.each_mut().map(|axis| &mut axis[..count]);
        // Short loops, so that all but the division vectorise. The axes are free by now.
        factors.fill(1);
        for (ranks, strengths) in
            [(a, &mut *weights), (b, &mut *second), (c, &mut *third), (d, &mut *fourth)]
        {
            let strengths = &mut strengths[..count];
            for n in 0..count {
                strengths[n] = (strength(ranks[n], a[n]) - strength(e[n], a[n])).max(0);
                factors[n] += strengths[n];
            }
        }
        factors.iter_mut().for_each(|total| *total = (255 << 22) / *total);
        weights.fill(255);
        biomes.iter_mut().zip(a).for_each(|(word, rank)| *word = rank & 0xFF);
        for (ranks, strengths, bits) in [(b, &*second, 8), (c, third, 16), (d, fourth, 24)] {
            let (ranks, strengths, weights) =
                (&ranks[..count], &strengths[..count], &mut weights[..count]);
            for n in 0..count {
                let part = (strengths[n] * factors[n]) >> 22;
                biomes[n] |= (if part > 0 { ranks[n] } else { a[n] } & 0xFF) << bits;
                weights[n] = (weights[n] - part) | part << bits;
            }
        }
    }
}

#[inline(always)]
fn strength(rank: i32, nearest: i32) -> i32 {
    decay(((rank >> 8) - (nearest >> 8)).min(1 << 14) * 46)
}

impl Entry {
    #[inline(always)]
    fn outside_band(&self, height: i32) -> i32 {
        (self.lowest - height).max(height - self.highest)
    }
}
