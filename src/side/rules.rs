//! Compiles the biome `rules` into a lookup table over temperature, humidity and density.

use super::keys::{Rule, STEPS, WorldFile};
use crate::rules::check::check_rules;
use crate::schema::node::Node;
use crate::schema::problems::Problems;
use crate::schema::typed::Table;
use std::ops::Range;

const AXES: [&str; 3] = ["temperature", "humidity", "density"];

type Grid<T> = [[[T; STEPS]; STEPS]; STEPS];

/// The biome for each step of density, humidity and temperature, by the rules that have no `when`.
pub fn choices(world: &WorldFile) -> Grid<u8> {
    table(world).map(|plane| plane.map(|row| row.map(Option::unwrap_or_default)))
}

fn table(world: &WorldFile) -> Grid<Option<u8>> {
    let mut table = [[[None; STEPS]; STEPS]; STEPS];
    // Last to first, so that the first match is written last.
    for rule in world.rules.iter().rev().filter(|rule| rule.when.is_none()) {
        let id = world.biome_of(rule);
        let [temperatures, humidities, densities] = steps(rule);
        for row in table[densities].iter_mut().flat_map(|plane| &mut plane[humidities.clone()]) {
            row[temperatures.clone()].fill(Some(id));
        }
    }
    table
}

/// The steps of temperature, humidity and density that a rule matches.
pub fn steps(rule: &Rule) -> [Range<usize>; 3] {
    let step = |bound: f64| (bound * STEPS as f64).round() as usize;
    [&rule.temperature, &rule.humidity, &rule.density].map(|bounds| {
        let first = bounds.above.map_or(0, step);
        first..bounds.below.map_or(STEPS, step).max(first)
    })
}

pub fn check(world: &Node, problems: &mut Problems) {
    check_rules(world, &AXES, problems);
    let rules = world.get("rules");
    for (index, rule) in rules.items().iter().enumerate() {
        for axis in AXES {
            check_steps(rule.get(axis), &format!("rules.{index}.{axis}"), problems);
        }
    }
    let table = table(&WorldFile::read(world));
    let gap = table.as_flattened().as_flattened().iter().position(Option::is_none);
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
