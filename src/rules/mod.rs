//! Ordered rules that choose a biome from temperature and humidity.

pub mod overlap;

use crate::math::fixed::ONE;
use crate::schema::node::{Node, Origin};
use crate::schema::problems::{Problems, shorten};
use crate::schema::{Field, Type};

/// Shaders loop over the rules for every sample, and a software adapter allows few iterations.
pub const MOST_RULES: usize = 256;
const AXES: [&str; 2] = ["temperature", "humidity"];

const BOUNDS: Type = Type::Table(&[
    Field::new("above", Type::Decimal(0.0, 1.0), "", "Matches values greater than this"),
    Field::new("below", Type::Decimal(0.0, 1.0), "", "Matches values less than this"),
]);
const RULE: Type = Type::Table(&[
    Field::new("biome", Type::Text, "", "The biome that the rule gives")
        .required()
        .naming("biomes"),
    Field::new("temperature", BOUNDS, "", "Bounds on the cell's temperature"),
    Field::new("humidity", BOUNDS, "", "Bounds on the cell's humidity"),
]);
pub const RULES: Field = Field::new(
    "rules",
    Type::List { entry: &RULE, most: MOST_RULES },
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

/// The rules of a checked world that can match, each with its biome's id.
pub fn read(world: &Node) -> Vec<Rule> {
    let read = |rule: &Node| {
        let biome = world.get("biomes").named(rule.get("biome").text().unwrap_or_default());
        Rule::read(rule, biome.get("id").integer() as i32)
    };
    world.get("rules").items().iter().map(read).filter(Rule::can_match).collect()
}

pub fn check(world: &Node, problems: &mut Problems) {
    let (biomes, rules) = (world.get("biomes"), world.get("rules"));
    for (index, rule) in rules.items().iter().enumerate() {
        let biome = rule.get("biome");
        if let Some(name) = biome.text()
            && !biomes.is_missing()
            && !biomes.names().contains(&name)
        {
            if biome.origin == Origin::Preset {
                let message = format!("the preset's `rules` need `biomes.{name}`, which is gone");
                let help = "a file's biomes replace the preset's, so list its own [[rules]] too";
                problems.add(&biomes.origin, message, help);
                break;
            }
            let message =
                format!("`rules.{index}.biome` names an unknown biome, `{}`", shorten(name));
            problems.add_unknown(&biome.origin, message, name, &biomes.names());
        }
        for axis in AXES {
            let (above, below) = (rule.get(axis).get("above"), rule.get(axis).get("below"));
            if let (Some(low), Some(high)) = (above.number(), below.number())
                && low >= high
            {
                let message =
                    format!("`rules.{index}.{axis}` cannot be above {low} and below {high}");
                let origins = [&above.origin, &below.origin];
                problems.add_joint(&origins, message, "`above` must be less than `below`");
            }
        }
    }
    let parsed: Vec<Rule> = rules.items().iter().map(|rule| Rule::read(rule, 0)).collect();
    if let Some(climate) = unmatched_climate(&parsed).filter(|_| !rules.is_missing()) {
        let [temperature, humidity] = climate.map(|value| f64::from(value) / f64::from(ONE));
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
