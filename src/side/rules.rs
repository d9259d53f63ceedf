//! Ordered rules over three fields, worked out once into a table of every combination of steps.

use super::params::STEPS;
use crate::rules::{BIOME, biome_named, check::check_rules};
use crate::schema::node::Node;
use crate::schema::problems::Problems;
use crate::schema::{Field, Step, Type};
use std::ops::Range;

pub const AXES: [&str; 3] = ["temperature", "humidity", "density"];

const STEP: Step = Step::Of(1.0 / STEPS as f64);
const BOUNDS: Type = Type::Table(&[
    Field::new("above", Type::Decimal(0.0, 1.0), "", "Matches from here up; a multiple of 0.05")
        .in_steps(STEP),
    Field::new("below", Type::Decimal(0.0, 1.0), "", "Matches up to here; a multiple of 0.05")
        .in_steps(STEP),
]);
const RULE: Type = Type::Table(&[
    BIOME,
    Field::new("temperature", BOUNDS, "", "Bounds on the cell's temperature"),
    Field::new("humidity", BOUNDS, "", "Bounds on the cell's humidity"),
    Field::new("density", BOUNDS, "", "Bounds on the density at the cell's centre"),
]);
pub const RULES: Field = Field::new(
    "rules",
    Type::List { entry: &RULE, max: 256 },
    "",
    "The first rule that matches a cell gives its biome",
);

type Table<T> = [[[T; STEPS]; STEPS]; STEPS];

/// The biome for each step of density, humidity and temperature.
pub fn choices(world: &Node) -> Table<u8> {
    table(world).map(|plane| plane.map(|row| row.map(Option::unwrap_or_default)))
}

fn table(world: &Node) -> Table<Option<u8>> {
    let mut table = [[[None; STEPS]; STEPS]; STEPS];
    // Last to first, so that the first match is written last.
    for rule in world.get("rules").items().iter().rev() {
        let id = biome_named(world, rule.get("biome")).get("id").integer() as u8;
        let [temperatures, humidities, densities] = AXES.map(|axis| steps(rule.get(axis)));
        for row in table[densities].iter_mut().flat_map(|plane| &mut plane[humidities.clone()]) {
            row[temperatures.clone()].fill(Some(id));
        }
    }
    table
}

pub fn steps(bounds: &Node) -> Range<usize> {
    let step = |key| bounds.get(key).number().map(|it| (it * STEPS as f64).round() as usize);
    let first = step("above").unwrap_or(0);
    first..step("below").unwrap_or(STEPS).max(first)
}

pub fn check(world: &Node, problems: &mut Problems) {
    check_rules(world, &AXES, problems);
    let rules = world.get("rules");
    for (index, rule) in rules.items().iter().enumerate() {
        for axis in AXES {
            check_steps(rule.get(axis), &format!("rules.{index}.{axis}"), problems);
        }
    }
    let gap = table(world).as_flattened().as_flattened().iter().position(Option::is_none);
    if let Some(gap) = gap.filter(|_| !rules.is_missing()) {
        let [temperature, humidity, density] =
            [gap, gap / STEPS, gap / STEPS / STEPS].map(|it| (it % STEPS) as f64 / STEPS as f64);
        problems.add(
            &rules.items().last().unwrap_or(rules).origin,
            format!("none of the `rules` matches temperature {temperature}, humidity {humidity} and density {density}"),
            "end with a rule that has a biome and no conditions",
        );
    }
}

fn check_steps(bounds: &Node, path: &str, problems: &mut Problems) {
    for (key, bound) in ["above", "below"].map(|key| (key, bounds.get(key))) {
        let in_steps = bound.decimal() * STEPS as f64;
        if (in_steps - in_steps.round()).abs() > 1e-6 {
            let message =
                format!("`{path}.{key}` must be a multiple of 0.05, not {}", bound.decimal());
            let help = format!("the nearest is {}", in_steps.round() / STEPS as f64);
            problems.add(&bound.origin, message, help);
        }
    }
}
