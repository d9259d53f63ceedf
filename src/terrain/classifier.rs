//! Compiles `rules`, `bands` or `points` into one table of regions in climate space.

use super::biome_keys::{Method, Point, Polygon, Rule, Weights};
use super::keys::WorldFile;
use crate::formula::compiled::condition_indices;
use crate::math::fixed::{ONE, quantize};
use crate::rules::Bounds;
use bytemuck::{Pod, Zeroable};

/// Integer steps on each axis: per metre of height, per whole range of temperature and of
/// humidity, and per degree of slope.
const STEPS: [f64; 4] = [64.0, 65536.0, 65536.0, 256.0];
/// What counts as a distance of one on each axis, before its weight.
const SPANS: [f64; 4] = [1000.0, 1.0, 1.0, 90.0];
/// A bound that no value reaches.
const OPEN: i32 = 1 << 29;
/// One, in the corners of polygons.
const CORNER_ONE: u32 = 1 << 14;

/// A box, an edge of a polygon, or a point.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// A box's low bounds; an edge's start and end; a point's place.
    pub first: [i32; 4],
    /// A box's high bounds; an edge's direction, length and whether it closes its polygon; all
    /// ones for each axis that a point has.
    pub second: [i32; 4],
    pub biome: i32,
    /// The heights at which it may win.
    pub lowest: i32,
    pub highest: i32,
    /// One more than the index of its rule's `when`, or 0 if that has none.
    pub condition: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Metric {
    /// Multiplies each axis' steps, so that for boxes a weight falls by e over a distance of 65536.
    pub factors: [i32; 4],
    /// The same for distances to edges and to points.
    pub factor: i32,
    /// The table holds boxes, then edges, then points.
    pub boxes_end: u32,
    pub edges_end: u32,
    pub points_end: u32,
}

pub struct Classifier {
    pub metric: Metric,
    pub entries: Vec<Entry>,
}

impl Classifier {
    pub fn read(world: &WorldFile) -> Self {
        Self::new(world, true)
    }

    /// A classifier with one untrimmed box for each rule. The winners are the same, but not the blends.
    pub fn as_written(world: &WorldFile) -> Self {
        Self::new(world, false)
    }

    fn new(world: &WorldFile, trims: bool) -> Self {
        let (method, sharpness) = (world.classifier.method, world.classifier.sharpness);
        let Weights { height, temperature, humidity, slope } = world.classifier.weights;
        let weights = [height, temperature, humidity, slope];
        let heaviest = weights.into_iter().fold(f64::MIN_POSITIVE, f64::max);
        // Which point is nearest must not depend on the sharpness.
        let (strength, factor) = match method {
            Method::Nearest => (256.0 / heaviest, 8.0 * sharpness * heaviest),
            _ => (sharpness, 2.0 * sharpness * (weights[1] + weights[2])),
        };
        let factors = std::array::from_fn(|axis| {
            quantize(strength * weights[axis] / SPANS[axis] / STEPS[axis], ONE as u32).max(1) as i32
        });
        let reader = Reader { world, factors };
        let (mut boxes, mut edges, mut points) = (Vec::new(), Vec::new(), Vec::new());
        match method {
            Method::Nearest => points.extend(world.points.iter().map(|it| reader.point(it))),
            Method::Whittaker => {
                let mut floor = None;
                for band in &world.bands {
                    let heights = reader.span(0, floor, band.below);
                    reader.add_grid(&band.grid, heights, &mut boxes);
                    for polygon in &band.polygons {
                        reader.add_polygon(polygon, heights, &mut edges);
                    }
                    floor = band.below;
                }
            }
            Method::Rules => {
                let conditions = condition_indices(world.rules.iter().map(|it| it.when.is_some()));
                let rules: Vec<_> =
                    world.rules.iter().zip(conditions).map(|it| reader.rule(it.0, it.1)).collect();
                boxes.extend((0..rules.len()).filter_map(|n| {
                    rules[n].trimmed(if trims { &rules[..n] } else { &[] }, factors)
                }));
            }
        }
        let boxes_end = boxes.len() as u32;
        let edges_end = boxes_end + edges.len() as u32;
        let points_end = edges_end + points.len() as u32;
        let metric = Metric {
            factors,
            factor: (factor.round() as i32).max(1),
            boxes_end,
            edges_end,
            points_end,
        };
        Self { metric, entries: [boxes, edges, points].concat() }
    }
}

impl Entry {
    /// A rule's box without the ends that earlier rules take, if any of it is left. It wins where it
    /// did, but no longer joins the blend along borders that it does not reach.
    fn trimmed(mut self, earlier: &[Self], steps: [i32; 4]) -> Option<Self> {
        loop {
            let before = (self.first, self.second);
            for other in earlier.iter().filter(|it| it.condition == 0) {
                let covers =
                    |n: usize| [other.first[n] <= self.first[n], other.second[n] >= self.second[n]];
                let mut open = (0..4).map(|n| (n, covers(n))).filter(|it| it.1 != [true; 2]);
                match (open.next()?, open.next()) {
                    ((n, [true, _]), None) => {
                        self.first[n] = self.first[n].max(other.second[n] + steps[n])
                    }
                    ((n, [_, true]), None) => {
                        self.second[n] = self.second[n].min(other.first[n] - steps[n])
                    }
                    _ => {}
                }
            }
            if before == (self.first, self.second) {
                return Some(self);
            }
        }
    }
}

struct Reader<'a> {
    world: &'a WorldFile,
    factors: [i32; 4],
}

impl Reader<'_> {
    fn entry(&self, name: &str, [lowest, highest]: [i32; 2]) -> Entry {
        let biome = self.world.biome_id(name).unwrap_or(0).into();
        Entry { biome, lowest, highest, ..Entry::zeroed() }
    }

    /// From `above` to just under `below`.
    fn span(&self, axis: usize, above: Option<f64>, below: Option<f64>) -> [i32; 2] {
        let steps = |value: f64| (value * STEPS[axis]).ceil() as i32;
        [
            above.map_or(-OPEN, |it| steps(it) * self.factors[axis]),
            below.map_or(OPEN, |it| (steps(it) - 1) * self.factors[axis]),
        ]
    }

    fn bounds(&self, axis: usize, bounds: &Bounds) -> [i32; 2] {
        self.span(axis, bounds.above, bounds.below)
    }

    fn boxed(&self, name: &str, spans: [[i32; 2]; 4]) -> Entry {
        Entry {
            first: spans.map(|it| it[0]),
            second: spans.map(|it| it[1]),
            ..self.entry(name, spans[0])
        }
    }

    fn rule(&self, rule: &Rule, condition: Option<usize>) -> Entry {
        let axes = [&rule.height, &rule.temperature, &rule.humidity, &rule.slope];
        let spans = std::array::from_fn(|axis| self.bounds(axis, axes[axis]));
        Entry {
            condition: condition.map_or(0, |it| it as u32 + 1),
            ..self.boxed(&rule.biome, spans)
        }
    }

    fn point(&self, point: &Point) -> Entry {
        let values = [point.height, point.temperature, point.humidity, point.slope];
        Entry {
            first: std::array::from_fn(|axis| {
                (values[axis].unwrap_or(0.0) * STEPS[axis]) as i32 * self.factors[axis]
            }),
            second: values.map(|value| -i32::from(value.is_some())),
            ..self.entry(&point.biome, self.bounds(0, &point.band))
        }
    }

    /// Rows run from cold to hot, and each from dry to wet. Neighbours of one biome share a box.
    fn add_grid(&self, grid: &[Vec<String>], heights: [i32; 2], boxes: &mut Vec<Entry>) {
        let part = |axis: usize, start: usize, end: usize, count: usize| {
            let inner = |at: usize| (!at.is_multiple_of(count)).then(|| at as f64 / count as f64);
            self.span(axis, inner(start), inner(end))
        };
        for (index, row) in grid.iter().enumerate() {
            let (temperatures, mut start) = (part(1, index, index + 1, grid.len()), 0);
            for run in row.chunk_by(|a, b| a == b) {
                let humidities = part(2, start, start + run.len(), row.len());
                boxes.push(self.boxed(&run[0], [heights, temperatures, humidities, [-OPEN, OPEN]]));
                start += run.len();
            }
        }
    }

    fn add_polygon(&self, polygon: &Polygon, heights: [i32; 2], edges: &mut Vec<Entry>) {
        let corner = |point: &[f64; 2]| point.map(|it| quantize(it, CORNER_ONE) as i32);
        let corners: Vec<[i32; 2]> = polygon.points.iter().map(corner).collect();
        for (index, start) in corners.iter().enumerate() {
            let end = corners[(index + 1) % corners.len()];
            let [dx, dy] = [0, 1].map(|axis| f64::from(end[axis] - start[axis]));
            let length = (dx * dx + dy * dy).sqrt();
            let [x, y] = if length > 0.0 { [dx / length, dy / length] } else { [1.0, 0.0] }
                .map(|it| quantize(it, CORNER_ONE) as i32);
            edges.push(Entry {
                first: [start[0], start[1], end[0], end[1]],
                second: [x, y, length.round() as i32, i32::from(index + 1 == corners.len())],
                ..self.entry(&polygon.biome, heights)
            });
        }
    }
}
