//! Explains which rule gives a flat world's cell its biome.

use super::keys::WorldFile;
use crate::graph::evaluate::Evaluator;
use crate::graph::stage::Kernel;
use crate::kind::biome_reasons::{Cause, Climate, Reasons};
use crate::layer::id::StageId;
use crate::math::{coords::Region, fixed::ONE};
use crate::rules::{Rule, overlap::never_first};
use crate::schema::{edit::KeyPath, node::Node, typed::Table};

const CLIMATE_STAGES: [StageId; 2] = [StageId::named("temperature"), StageId::named("humidity")];

pub struct FlatReasons {
    causes: Vec<Cause>,
    rules: Vec<Rule>,
}

impl FlatReasons {
    pub fn new(world: &Node) -> Self {
        let rules: Vec<Rule> = WorldFile::read(world).biome_rules().collect();
        Self { causes: Cause::listed("rules", rules.iter().map(|rule| rule.value as u8)), rules }
    }
}

impl Reasons for FlatReasons {
    fn axes(&self) -> &'static [(&'static str, &'static str)] {
        &[("temperature", ""), ("humidity", "")]
    }

    fn climates(&self, region: Region, evaluator: &Evaluator) -> Vec<Climate> {
        let [temperatures, humidities] =
            CLIMATE_STAGES.map(|stage| evaluator.plane(stage.plane(0).over(region), Kernel::Tuned));
        let pairs = temperatures.values().zip(humidities.values());
        pairs.map(|(t, h)| [t, h, 0, 0].map(|it| f64::from(it) / f64::from(ONE))).collect()
    }

    fn causes(&self) -> &[Cause] {
        &self.causes
    }

    fn choose(&self, climates: &[Climate]) -> Vec<usize> {
        let winner = |climate: &Climate| {
            let stored = [0, 1].map(|axis| (climate[axis] * f64::from(ONE)) as i32);
            self.rules.iter().position(|rule| rule.matches(stored)).unwrap_or(0)
        };
        climates.iter().map(winner).collect()
    }

    fn includes_above(&self) -> bool {
        false
    }

    fn never_matching(&self) -> Vec<(KeyPath, &'static str)> {
        let extent = |rule: &Rule| [0, 1].map(|axis| [rule.low[axis], rule.high[axis]]);
        let unmatched = never_first(&Vec::from_iter(self.rules.iter().map(extent)));
        unmatched
            .into_iter()
            .map(|(index, reason)| (self.causes[index].path.clone(), reason))
            .collect()
    }

    fn rule_step(&self) -> Option<f64> {
        Some(0.001)
    }
}
