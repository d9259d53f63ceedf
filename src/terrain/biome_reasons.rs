//! Explains which rule, band or point gives a terrain sample its biome.

use super::biomes::elevation;
use super::classifier::{Classifier, Entry};
use super::planes::{CLIMATE, GROUND, HEIGHT, HUMIDITY, SLOPE, TEMPERATURE, WET};
use super::{
    biome_keys::Method, biome_ranking::Ranking, height_bounds::height_bounds, keys::WorldFile,
};
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::kind::biome_reasons::{Cause, Climate, Reasons, narrowed_rule, range_around};
use crate::layer::id::PlaneId;
use crate::math::coords::Region;
use crate::math::fixed::{ONE, from_fixed};
use crate::rules::overlap::{Extent, never_first};
use crate::schema::edit::{Edit, KeyPath, key_path};
use crate::schema::node::{Node, Value};
use crate::schema::typed::Table;

pub struct TerrainReasons {
    /// Each entry holds its own index in place of a biome.
    classifier: Classifier,
    /// One for each entry.
    causes: Vec<Cause>,
    /// Every climate that this world can have, as the classifier measures it.
    possible: Extent<4>,
    city: Option<Cause>,
    conditions: Vec<PlaneId>,
}

impl TerrainReasons {
    pub fn new(tree: &Node, conditions: &[PlaneId]) -> Self {
        let world = &WorldFile::read(tree);
        let mut classifier = Classifier::as_written(world);
        classifier.entries.iter_mut().zip(0..).for_each(|(entry, index)| entry.biome = index);
        let id = |name: &str| world.biome_id(name).unwrap_or(0);
        let causes = match world.classifier.method {
            Method::Rules => {
                Cause::listed(tree, "rules", world.rules.iter().map(|it| id(&it.biome)))
            }
            Method::Whittaker => parts_of_bands(world),
            Method::Nearest => {
                Cause::listed(tree, "points", world.points.iter().map(|it| id(&it.biome)))
            }
        };
        let ([lowest, highest], factors) = (height_bounds(world), classifier.metric.factors);
        let [low, high] =
            [[0.0, 0.0, lowest, 0.0], [1.0, 1.0, highest, 90.0]].map(|it| measured(it, factors));
        let city = world.biome_id(&world.cities.biome);
        Self {
            classifier,
            causes,
            possible: std::array::from_fn(|axis| [low[axis], high[axis]]),
            city: city.map(|biome| Cause { path: key_path("cities"), biome, condition: None }),
            conditions: conditions.to_vec(),
        }
    }

    fn list(&self) -> &str {
        &self.causes[0].path[0]
    }
}

/// In the classifier's order: the runs of each grid, and then the edges of each polygon.
fn parts_of_bands(world: &WorldFile) -> Vec<Cause> {
    let (mut runs, mut edges) = (Vec::new(), Vec::new());
    let cause = |path: String, name: &str| Cause {
        path: key_path(&path),
        biome: world.biome_id(name).unwrap_or(0),
        condition: None,
    };
    for (index, band) in world.bands.iter().enumerate() {
        for (row, cells) in band.grid.iter().enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                runs.push(cause(format!("bands.{index}.grid.{row}.{column}"), &run[0]));
                column += run.len();
            }
        }
        for (number, polygon) in band.polygons.iter().enumerate() {
            let cause = cause(format!("bands.{index}.polygons.{number}"), &polygon.biome);
            edges.extend(vec![cause; polygon.points.len()]);
        }
    }
    [runs, edges].concat()
}

fn stored(value: f64) -> i32 {
    (value * f64::from(ONE)) as i32
}

fn measured(climate: [f64; 4], factors: [i32; 4]) -> [i32; 4] {
    let [temperature, humidity, height, slope] = climate.map(stored);
    let steps = [height >> 10, temperature.min(ONE - 1), humidity.min(ONE - 1), slope >> 8];
    std::array::from_fn(|axis| steps[axis] * factors[axis])
}

impl Reasons for TerrainReasons {
    fn axes(&self) -> &'static [(&'static str, &'static str)] {
        &[("temperature", ""), ("humidity", ""), ("height", "m"), ("slope", "degrees")]
    }

    fn climates(&self, region: Region, evaluator: &Evaluator) -> Vec<Climate> {
        let stages = evaluator.stages(&[GROUND, CLIMATE], region, Kernel::Tuned);
        let (ground, air) = (&stages[0], &stages[1]);
        let climate = |n: usize| {
            let height = elevation(ground[HEIGHT.index].get(n), ground[WET.index].get(n));
            [
                air[TEMPERATURE.index].get(n),
                air[HUMIDITY.index].get(n),
                height,
                ground[SLOPE.index].get(n),
            ]
            .map(from_fixed)
        };
        Climate::all((0..region.samples()).map(climate), &self.conditions, region, evaluator)
    }

    fn causes(&self) -> &[Cause] {
        &self.causes
    }

    fn choose(&self, climates: &[Climate]) -> Vec<usize> {
        let margin =
            |climate: &Climate, cause: &Cause| if climate.admits(cause) { ONE } else { -ONE };
        let conditional = self.causes.iter().filter(|cause| cause.condition.is_some());
        let margins: Vec<Vec<i32>> = conditional
            .map(|cause| climates.iter().map(|it| margin(it, cause)).collect())
            .collect();
        let margins: Vec<&[i32]> = margins.iter().map(Vec::as_slice).collect();
        let choose = |(at, climate): (usize, &Climate)| {
            let axes = measured(climate.values, self.classifier.metric.factors);
            let own = [0, 1].map(|axis| stored(climate.values[axis]));
            Ranking::<_, false>::new(&self.classifier, axes, own, &margins, at).winner as usize
        };
        climates.iter().enumerate().map(choose).collect()
    }

    fn includes_above(&self) -> bool {
        true
    }

    fn is_only_nearest(&self, cause: usize, climate: Climate) -> bool {
        let Entry { first, second, .. } = self.classifier.entries[cause];
        let values = measured(climate.values, self.classifier.metric.factors);
        let misses = |axis: usize| !(first[axis]..=second[axis]).contains(&values[axis]);
        self.list() == "rules" && ((0..4).any(misses) || !climate.admits(&self.causes[cause]))
    }

    fn never_matching(&self) -> Vec<(KeyPath, &'static str)> {
        let (entries, [lowest, highest]) = (&self.classifier.entries, self.possible[0]);
        let extent = |entry: &Entry| -> Extent<4> {
            std::array::from_fn(|axis| {
                let (factor, [low, high]) =
                    (self.classifier.metric.factors[axis], self.possible[axis]);
                [entry.first[axis].max(low) / factor, entry.second[axis].min(high) / factor]
            })
        };
        if self.list() == "rules" {
            let unmatched = never_first(&Vec::from_iter(entries.iter().map(extent)), |it| {
                entries[it].condition == 0
            })
            .into_iter();
            return unmatched
                .map(|(index, reason)| (self.causes[index].path.clone(), reason))
                .collect();
        }
        let with_reason = |(index, entry): (usize, &Entry)| {
            let hides = |other: &Entry| {
                (other.first, other.second) == (entry.first, entry.second)
                    && other.lowest <= entry.lowest
                    && other.highest >= entry.highest
            };
            let reason = if entry.highest < lowest || entry.lowest > highest {
                "no ground of this world lies at its heights"
            } else if self.list() == "points" && entries[..index].iter().any(hides) {
                "an earlier point lies at the same place"
            } else {
                return None;
            };
            Some((self.causes[index].path[..2].to_vec(), reason))
        };
        let mut unmatched: Vec<_> = entries.iter().enumerate().filter_map(with_reason).collect();
        unmatched.sort();
        unmatched.dedup();
        unmatched
    }

    fn rule_step(&self) -> Option<f64> {
        (self.list() == "rules").then_some(0.001)
    }

    fn claim(&self, world: &Node, biome: &str, climate: Climate) -> Edit {
        let (host, name) =
            (&self.causes[self.choose(&[climate])[0]].path, Value::Text(biome.to_owned()));
        let [[cold, hot], [dry, wet]] = [0, 1].map(|axis| range_around(climate.values[axis]));
        match (self.list(), host.get(2).map(String::as_str)) {
            ("rules", _) => narrowed_rule(world, host, biome, climate),
            (_, Some("grid")) => Edit::Set(host.clone(), name),
            (_, Some(_)) => {
                let corners = [[cold, dry], [hot, dry], [hot, wet], [cold, wet]];
                let points = Value::list(corners.map(|it| Value::list(it.map(Value::number))));
                Edit::Insert(host.clone(), Value::table([("biome", name), ("points", points)]))
            }
            (_, None) => {
                let place = |value: f64| Value::number((value * 100.0).round() / 100.0);
                let point = world.at(host).value.clone().with("biome", name);
                let point = point.with("temperature", place(climate.values[0]));
                Edit::Insert(host.clone(), point.with("humidity", place(climate.values[1])))
            }
        }
    }

    fn exception(&self) -> Option<Cause> {
        self.city.clone()
    }
}
