//! Ordered rules that choose a biome from temperature and humidity.

pub mod check;
pub mod overlap;

use crate::math::fixed::{ONE, from_fixed};
use crate::schema::node::Node;
use crate::schema::problems::Problems;
use crate::schema::{Field, Type};

/// Shaders loop over the rules for every sample, and a software adapter allows few iterations.
pub const MAX_RULES: usize = 256;
const AXES: [&str; 2] = ["temperature", "humidity"];

pub const BIOME: Field =
    Field::new("biome", Type::Text, "", "The biome that it gives").required().naming("biomes");
const BOUNDS: Type = Type::Table(&[
    Field::new("above", Type::Decimal(0.0, 1.0), "", "Matches values greater than this"),
    Field::new("below", Type::Decimal(0.0, 1.0), "", "Matches values less than this"),
]);
const RULE: Type = Type::Table(&[
    BIOME,
    Field::new("temperature", BOUNDS, "", "Bounds on the cell's temperature"),
    Field::new("humidity", BOUNDS, "", "Bounds on the cell's humidity"),
]);
pub const RULES: Field = Field::new(
    "rules",
    Type::List { entry: &RULE, max: MAX_RULES },
    "",
    "The first rule that matches a cell gives its biome",
);

/// Matches temperature and humidity from `low` to `high`, both included.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub low: [i32; 2],
    pub high: [i32; 2],
    pub value: i32,
}

impl Rule {
    pub fn read(rule: &Node, value: i32) -> Self {
        let bound =
            |axis: &str, side: &str| Some(rule.get(axis).get(side).number()? * f64::from(ONE));
        Self {
            low: AXES.map(|axis| bound(axis, "above").map_or(0, |above| above.floor() as i32 + 1)),
            high: AXES
                .map(|axis| bound(axis, "below").map_or(ONE, |below| below.ceil() as i32) - 1),
            value,
        }
    }

    #[inline]
    pub fn matches(&self, climate: [i32; 2]) -> bool {
        (0..2).all(|axis| self.low[axis] <= climate[axis] && climate[axis] <= self.high[axis])
    }

    fn can_match(&self) -> bool {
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

/// The table of the biome that a key names, or a missing one.
pub fn biome_named<'a>(world: &'a Node, name: &Node) -> &'a Node {
    world.get("biomes").named(name.text().unwrap_or_default())
}

/// The rules of a checked world that can match, each with its biome's id.
pub fn read(world: &Node) -> Vec<Rule> {
    let read = |rule: &Node| {
        let biome = biome_named(world, rule.get("biome"));
        Rule::read(rule, biome.get("id").integer() as i32)
    };
    world.get("rules").items().iter().map(read).filter(Rule::can_match).collect()
}

pub fn check(world: &Node, problems: &mut Problems) {
    check::check_rules(world, &AXES, problems);
    let rules = world.get("rules");
    let parsed: Vec<Rule> = rules.items().iter().map(|rule| Rule::read(rule, 0)).collect();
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
