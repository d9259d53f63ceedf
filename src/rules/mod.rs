//! Ordered rules that choose a biome from temperature and humidity.

pub mod check;
pub mod overlap;

use crate::math::fixed::{ONE, from_fixed};
use crate::schema::node::Node;
use crate::schema::problems::Problems;
use crate::schema::typed::{FromNode, Table, tables};
use crate::schema::{FORMULA, Field, SHARE, TEXT};

/// Shaders loop over the rules for every sample, and a software adapter allows few iterations.
pub const MAX_RULES: usize = 256;
const AXES: [&str; 2] = ["temperature", "humidity"];

/// The `biome` key of a rule, or of any other part of a classifier.
pub const BIOME: Field = TEXT.described("The biome that it gives").required().naming("biomes");

tables! {
    Bounds {
        above: Option<f64> = SHARE => "Matches values greater than this";
        below: Option<f64> = SHARE => "Matches values less than this";
    }

    RuleKeys {
        biome: String = BIOME;
        temperature: Bounds => "Bounds on the cell's temperature";
        humidity: Bounds => "Bounds on the cell's humidity";
        when: Option<String> = FORMULA => "It matches only where this is above 0 at the cell's site";
    }
}

/// The keys of [`Bounds`], with another range and other help.
pub const fn bounds(number: Field, above: &'static str, below: &'static str) -> [Field; 2] {
    [
        Field { key: Bounds::FIELDS[0].key, help: above, unit: "", ..number },
        Field { key: Bounds::FIELDS[1].key, help: below, unit: "", ..number },
    ]
}

/// Matches temperature and humidity from `low` to `high`, both included.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub low: [i32; 2],
    pub high: [i32; 2],
    pub value: i32,
}

impl Rule {
    pub fn new(keys: &RuleKeys, value: i32) -> Self {
        let (axes, one) = ([&keys.temperature, &keys.humidity], f64::from(ONE));
        Self {
            low: axes.map(|it| it.above.map_or(0, |above| (above * one).floor() as i32 + 1)),
            high: axes.map(|it| it.below.map_or(ONE, |below| (below * one).ceil() as i32) - 1),
            value,
        }
    }

    #[inline]
    pub fn matches(&self, climate: [i32; 2]) -> bool {
        (0..2).all(|axis| self.low[axis] <= climate[axis] && climate[axis] <= self.high[axis])
    }

    pub fn can_match(&self) -> bool {
        self.matches(self.low)
    }

    /// `low` and `high` with temperature in the low 16 bits and humidity in the high 16.
    pub fn packed(&self) -> [u32; 2] {
        [self.low, self.high].map(|bound| bound[0] as u32 | ((bound[1] as u32) << 16))
    }
}

/// The value of the first rule that matches. A checked world has one for every climate.
#[inline]
pub fn classify(rules: &[Rule], climate: [i32; 2]) -> i32 {
    rules.iter().find(|rule| rule.matches(climate)).map_or(0, |rule| rule.value)
}

pub fn check(world: &Node, problems: &mut Problems) {
    check::check_rules(world, &AXES, problems);
    let rules = world.get("rules");
    let certain = rules.items().iter().filter(|rule| !rule.names().contains(&"when"));
    let parsed: Vec<Rule> = certain.map(|it| Rule::new(&RuleKeys::from_node(it), 0)).collect();
    if let Some(climate) = unmatched_climate(&parsed).filter(|_| !rules.is_missing()) {
        let [temperature, humidity] = climate.map(from_fixed);
        let message = format!(
            "none of the `rules` matches temperature {temperature:.3} with humidity {humidity:.3}"
        );
        let last = rules.items().last().unwrap_or(rules);
        problems.add(&last.origin, message, "end with a rule that has a biome and no conditions");
    }
}

/// A gap between rules begins at zero or just past some rule's end, on both axes.
fn unmatched_climate(rules: &[Rule]) -> Option<[i32; 2]> {
    let starts = |axis: usize| {
        rules.iter().map(move |rule| rule.high[axis] + 1).chain([0]).filter(|start| *start < ONE)
    };
    let mut corners = starts(0).flat_map(|t| starts(1).map(move |h| [t, h]));
    corners.find(|climate| !rules.iter().rev().any(|rule| rule.matches(*climate)))
}
