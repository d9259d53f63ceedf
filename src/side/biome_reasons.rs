//! Explains which rule gives a side world's cell its biome.

use super::keys::{STEPS, WorldFile};
use super::params::Params;
use super::rules::steps;
use super::tuned_kernel::lines;
use crate::graph::evaluate::Evaluator;
use crate::kind::biome_reasons::{Cause, Climate, Reasons};
use crate::math::{coords::Region, fixed::from_fixed};
use crate::rules::overlap::{Extent, never_first};
use crate::schema::{edit::KeyPath, node::Node, typed::Table};
use std::sync::Arc;

pub struct SideReasons {
    params: Arc<Params>,
    causes: Vec<Cause>,
    /// In steps.
    rules: Vec<Extent<3>>,
}

impl SideReasons {
    pub fn new(world: &Node, params: &Arc<Params>) -> Self {
        let world = WorldFile::read(world);
        let extent = |rule| steps(rule).map(|it| [it.start as i32, it.end as i32 - 1]);
        let causes = Cause::listed("rules", world.rules.iter().map(|rule| world.biome_of(rule)));
        Self { params: params.clone(), causes, rules: world.rules.iter().map(extent).collect() }
    }
}

impl Reasons for SideReasons {
    fn axes(&self) -> &'static [(&'static str, &'static str)] {
        &[("temperature", ""), ("humidity", ""), ("density", "")]
    }

    fn climates(&self, region: Region, _: &Evaluator) -> Vec<Climate> {
        let [xs, zs] = lines(&self.params.fields, region);
        let climate = |x: i64, z: i64| {
            let [temperature, humidity, density] =
                self.params.fields.cell_fields(self.params.fields.owner_cell(x, z));
            [temperature, humidity, density, 0].map(from_fixed)
        };
        zs.iter().flat_map(|z| xs.iter().map(|x| climate(*x, *z))).collect()
    }

    fn causes(&self) -> &[Cause] {
        &self.causes
    }

    fn choose(&self, climates: &[Climate]) -> Vec<usize> {
        let winner = |climate: &Climate| {
            let steps = climate.map(|value| (value * STEPS as f64) as i32);
            let matches = |rule: &Extent<3>| {
                rule.iter().zip(steps).all(|([first, last], step)| (*first..=*last).contains(&step))
            };
            self.rules.iter().position(matches).unwrap_or(0)
        };
        climates.iter().map(winner).collect()
    }

    fn includes_above(&self) -> bool {
        true
    }

    fn never_matching(&self) -> Vec<(KeyPath, &'static str)> {
        let unmatched = never_first(&self.rules).into_iter();
        unmatched.map(|(index, reason)| (self.causes[index].path.clone(), reason)).collect()
    }

    fn rule_step(&self) -> Option<f64> {
        Some(1.0 / STEPS as f64)
    }
}
