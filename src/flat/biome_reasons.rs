//! Explains which rule gives a flat world's cell its biome.

use super::keys::WorldFile;
use crate::graph::evaluate::Evaluator;
use crate::graph::stage::Kernel;
use crate::kind::biome_reasons::{Cause, Climate, Reasons};
use crate::layer::id::PlaneId;
use crate::math::{coords::Region, fixed::ONE, fixed::from_fixed};
use crate::rules::{Rule, overlap::never_first};
use crate::schema::{edit::KeyPath, node::Node, typed::Table};

pub struct FlatReasons {
    causes: Vec<Cause>,
    rules: Vec<Rule>,
    climate: [PlaneId; 2],
    conditions: Vec<PlaneId>,
}

impl FlatReasons {
    pub fn new(world: &Node, climate: [PlaneId; 2], conditions: &[PlaneId]) -> Self {
        let rules: Vec<Rule> = WorldFile::read(world).biome_rules().collect();
        let causes = Cause::listed(world, "rules", rules.iter().map(|rule| rule.value as u8));
        Self { causes, rules, climate, conditions: conditions.to_vec() }
    }
}

impl Reasons for FlatReasons {
    fn axes(&self) -> &'static [(&'static str, &'static str)] {
        &[("temperature", ""), ("humidity", "")]
    }

    fn climates(&self, region: Region, evaluator: &Evaluator) -> Vec<Climate> {
        let [temperatures, humidities] =
            self.climate.map(|plane| evaluator.plane(plane.over(region), Kernel::Tuned));
        let pairs = temperatures.values().zip(humidities.values());
        Climate::all(
            pairs.map(|(t, h)| [t, h, 0, 0].map(from_fixed)),
            &self.conditions,
            region,
            evaluator,
        )
    }

    fn causes(&self) -> &[Cause] {
        &self.causes
    }

    fn choose(&self, climates: &[Climate]) -> Vec<usize> {
        let winner = |climate: &Climate| {
            let stored = [0, 1].map(|axis| (climate.values[axis] * f64::from(ONE)) as i32);
            self.rules
                .iter()
                .zip(&self.causes)
                .position(|(rule, cause)| rule.matches(stored) && climate.admits(cause))
                .unwrap_or(0)
        };
        climates.iter().map(winner).collect()
    }

    fn includes_above(&self) -> bool {
        false
    }

    fn never_matching(&self) -> Vec<(KeyPath, &'static str)> {
        let extent = |rule: &Rule| [0, 1].map(|axis| [rule.low[axis], rule.high[axis]]);
        let unmatched = never_first(&Vec::from_iter(self.rules.iter().map(extent)), |it| {
            self.causes[it].condition.is_none()
        });
        unmatched
            .into_iter()
            .map(|(index, reason)| (self.causes[index].path.clone(), reason))
            .collect()
    }

    fn rule_step(&self) -> Option<f64> {
        Some(0.001)
    }
}
