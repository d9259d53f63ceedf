//! Explains which rule, band or point of a world file gives a sample its biome.

use crate::formula::compiled::condition_indices;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::id::{PlaneId, StageId};
use crate::math::coords::Region;
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::node::{Node, Value};

/// What a classifier sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climate {
    /// In natural units: temperature, humidity, and up to two more.
    pub values: [f64; 4],
    /// A bit for each rule that has a `when`, in order, which is set where that holds.
    pub conditions: u64,
}

impl Climate {
    /// One for each sample of a region. `conditions` are the planes of the rules' `when`s.
    pub fn all(
        values: impl Iterator<Item = [f64; 4]>,
        conditions: &[PlaneId],
        region: Region,
        evaluator: &Evaluator,
    ) -> Vec<Self> {
        let mut climates: Vec<Self> = values.map(|values| Self { values, conditions: 0 }).collect();
        let mut stages: Vec<StageId> = conditions.iter().map(|plane| plane.stage).collect();
        stages.dedup();
        let planes = evaluator.stages(&stages, region, Kernel::Tuned);
        for (bit, plane) in planes.iter().flatten().enumerate() {
            for (climate, value) in climates.iter_mut().zip(plane.values()) {
                climate.conditions |= u64::from(value > 0) << bit;
            }
        }
        climates
    }

    /// Whether a cause's `when` holds, if it has one.
    pub fn admits(&self, cause: &Cause) -> bool {
        cause.condition.is_none_or(|bit| self.conditions >> bit & 1 == 1)
    }
}

/// Makes [`Reasons`] from the checked file that the world was built from.
pub type MakeReasons = Box<dyn Fn(&Node) -> Box<dyn Reasons> + Send + Sync>;

/// Explains a kind's biome classifier. The answers are for people, so floats are fine here.
pub trait Reasons {
    /// The key and the unit of each value in a [`Climate`].
    fn axes(&self) -> &'static [(&'static str, &'static str)];

    /// The climate of each sample, row by row.
    fn climates(&self, region: Region, evaluator: &Evaluator) -> Vec<Climate>;

    /// The rules, points or parts of bands that are in use.
    fn causes(&self) -> &[Cause];

    /// The winner for each climate, as an index into [`Reasons::causes`].
    fn choose(&self, climates: &[Climate]) -> Vec<usize>;

    /// Whether a value that equals a rule's `above` matches. One that equals `below` never does.
    fn includes_above(&self) -> bool;

    /// Whether a rule wins a climate only by being the nearest, as none matches.
    fn is_only_nearest(&self, _cause: usize, _climate: Climate) -> bool {
        false
    }

    /// The parts of the file that can never match, each with the reason.
    fn never_matching(&self) -> Vec<(KeyPath, &'static str)>;

    /// The step of the bounds, if ordered `rules` choose the biomes.
    fn rule_step(&self) -> Option<f64>;

    /// An edit that assigns this climate, and those around it, to a biome.
    fn claim(&self, world: &Node, biome: &str, climate: Climate) -> Edit {
        let host = &self.causes()[self.choose(&[climate])[0]];
        narrowed_rule(world, &host.path, biome, climate)
    }

    /// The part of the file that overrides the classifier, such as `cities`.
    fn exception(&self) -> Option<Cause> {
        None
    }
}

/// The part of a world file that gives a biome.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub path: KeyPath,
    pub biome: u8,
    /// Its bit in [`Climate::conditions`], if it has a `when`.
    pub condition: Option<usize>,
}

impl Cause {
    /// One for each entry of the list with this key, from the entries' biomes.
    pub fn listed(world: &Node, key: &str, biomes: impl Iterator<Item = u8>) -> Vec<Self> {
        let conditions = condition_indices(
            world.get(key).items().iter().map(|it| !it.named("when").is_missing()),
        );
        let cause = |(index, (biome, condition))| Self {
            path: under(&key_path(key), index),
            biome,
            condition,
        };
        biomes.zip(conditions).enumerate().map(cause).collect()
    }
}

/// A range around a temperature or a humidity, in twentieths.
pub fn range_around(value: f64) -> [f64; 2] {
    let middle = (value * 20.0).round();
    [middle - 2.0, middle + 2.0].map(|steps| (steps / 20.0).clamp(0.0, 1.0))
}

/// Inserts a copy of the rule at `host` just before it, narrowed to the climates around this one.
pub fn narrowed_rule(world: &Node, host: &[String], biome: &str, climate: Climate) -> Edit {
    let mut rule = world.at(host).value.clone().with("biome", Value::Text(biome.to_owned()));
    for (axis, value) in ["temperature", "humidity"].into_iter().zip(climate.values) {
        let bounds = ["above", "below"].into_iter().zip(range_around(value).map(Value::number));
        rule = rule.with(axis, Value::table(bounds));
    }
    Edit::Insert(host.to_vec(), rule)
}
