//! What a kind tells a designer: why a sample has its biome, and what can be placed on the map.

use crate::graph::evaluate::Evaluator;
use crate::math::coords::{Block, Region};
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::node::{Node, Value};

/// What a classifier sees, in natural units: temperature, humidity, and up to two more.
pub type Climate = [f64; 4];

/// Takes the definition that the world was built from.
pub type MakeReasons = Box<dyn Fn(&Node) -> Box<dyn Reasons> + Send + Sync>;

/// A kind's classifier, laid open. The answers are for people, so floats are fine here.
pub trait Reasons {
    /// The key and the unit of each value in a [`Climate`].
    fn axes(&self) -> &'static [(&'static str, &'static str)];

    /// Row by row.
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
    fn idle(&self) -> Vec<(KeyPath, &'static str)>;

    /// The step of the bounds, if ordered `rules` choose the biomes.
    fn rule_step(&self) -> Option<f64>;

    /// A change that gives a biome this climate and those around it.
    fn claim(&self, world: &Node, biome: &str, climate: Climate) -> Edit {
        let host = &self.causes()[self.choose(&[climate])[0]];
        narrowed_rule(world, &host.path, biome, climate)
    }

    /// The keys that put a biome in place of the classifier's, and that biome.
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

/// A rule just before another, that takes a part of it. Whatever came first still does.
pub fn narrowed_rule(world: &Node, host: &[String], biome: &str, climate: Climate) -> Edit {
    let mut rule = world.at(host).value.clone().with("biome", Value::Text(biome.to_owned()));
    for (axis, value) in ["temperature", "humidity"].into_iter().zip(climate) {
        let bounds = ["above", "below"].into_iter().zip(range_around(value).map(Value::number));
        rule = rule.with(axis, Value::table(bounds));
    }
    Edit::Insert(host.to_vec(), rule)
}

/// The forms that a designer places on the map.
pub struct Shapes {
    /// The list that holds them.
    pub key: &'static str,
    pub forms: &'static [&'static str],
    /// A new entry of a form, at a block, with about this radius.
    pub new: fn(&str, Block, f64) -> Value,
    pub outline: fn(&Node) -> Outline,
}

/// A shape is all that lies within its radius of the line through its points.
pub struct Outline {
    pub form: String,
    /// Each with its path inside the entry.
    pub points: Vec<(KeyPath, Block)>,
    pub radius: f64,
    pub radius_key: &'static str,
    pub radii: [f64; 2],
}
