//! Explains which rule, band or point of a world file gives a sample its biome.

use crate::graph::evaluate::Evaluator;
use crate::math::coords::Region;
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::node::{Node, Value};

/// What a classifier sees, in natural units: temperature, humidity, and up to two more.
pub type Climate = [f64; 4];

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
}

impl Cause {
    /// One for each entry of the list with this key, from the entries' biomes.
    pub fn listed(key: &str, biomes: impl Iterator<Item = u8>) -> Vec<Self> {
        let cause = |(index, biome)| Self { path: under(&key_path(key), index), biome };
        biomes.enumerate().map(cause).collect()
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
    for (axis, value) in ["temperature", "humidity"].into_iter().zip(climate) {
        let bounds = ["above", "below"].into_iter().zip(range_around(value).map(Value::number));
        rule = rule.with(axis, Value::table(bounds));
    }
    Edit::Insert(host.to_vec(), rule)
}
