//! Explains which rule gives a side world's cell its biome.

use super::keys::{STEPS, WorldFile};
use super::params::Params;
use super::rules::steps;
use super::stage::{CELL_MARGIN, cells_over};
use super::tuned_kernel::lines;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::kind::biome_reasons::{Cause, Climate, Reasons};
use crate::layer::id::PlaneId;
use crate::math::{coords::Region, fixed::from_fixed};
use crate::rules::overlap::{Extent, never_first};
use crate::schema::{edit::KeyPath, node::Node, typed::Table};
use std::sync::Arc;

pub struct SideReasons {
    params: Arc<Params>,
    causes: Vec<Cause>,
    /// In steps.
    rules: Vec<Extent<3>>,
    /// What the rules read, if formulas have a part in that.
    axes: Option<[PlaneId; 3]>,
    conditions: Vec<PlaneId>,
}

impl SideReasons {
    pub fn new(
        tree: &Node,
        params: &Arc<Params>,
        axes: Option<[PlaneId; 3]>,
        conditions: &[PlaneId],
    ) -> Self {
        let world = WorldFile::read(tree);
        let extent = |rule| steps(rule).map(|it| [it.start as i32, it.end as i32 - 1]);
        let causes =
            Cause::listed(tree, "rules", world.rules.iter().map(|rule| world.biome_of(rule)));
        let rules = world.rules.iter().map(extent).collect();
        Self { params: params.clone(), causes, rules, axes, conditions: conditions.to_vec() }
    }
}

impl Reasons for SideReasons {
    fn axes(&self) -> &'static [(&'static str, &'static str)] {
        &[("temperature", ""), ("humidity", ""), ("density", "")]
    }

    fn climates(&self, region: Region, evaluator: &Evaluator) -> Vec<Climate> {
        let (fields, [xs, zs]) = (&self.params.fields, lines(&self.params.fields, region));
        let owners = zs.iter().flat_map(|z| xs.iter().map(|x| fields.owner_cell(*x, *z)));
        let Some(axes) = self.axes else {
            let climate = |[a, b, c]: [i32; 3]| Climate {
                values: [a, b, c, 0].map(from_fixed),
                conditions: 0,
            };
            return owners.map(|cell| climate(fields.cell_fields(cell))).collect();
        };
        let cells = cells_over(fields, region).grown(CELL_MARGIN);
        let [a, b, c] = axes.map(|plane| evaluator.plane(plane.over(cells), Kernel::Tuned));
        let values =
            (0..cells.samples()).map(|at| [a.get(at), b.get(at), c.get(at), 0].map(from_fixed));
        let (all, steps) = (
            Climate::all(values, &self.conditions, cells, evaluator),
            cells.level - fields.cell_bits as u8,
        );
        owners
            .map(|[x, z]| all[cells.offset_of(&Region { x: x >> steps, z: z >> steps, ..cells })])
            .collect()
    }

    fn causes(&self) -> &[Cause] {
        &self.causes
    }

    fn choose(&self, climates: &[Climate]) -> Vec<usize> {
        let winner = |climate: &Climate| {
            let steps = climate.values.map(|value| (value * STEPS as f64) as i32);
            let matches = |rule: &Extent<3>| {
                rule.iter().zip(steps).all(|([first, last], step)| (*first..=*last).contains(&step))
            };
            self.rules
                .iter()
                .zip(&self.causes)
                .position(|it| matches(it.0) && climate.admits(it.1))
                .unwrap_or(0)
        };
        climates.iter().map(winner).collect()
    }

    fn includes_above(&self) -> bool {
        true
    }

    fn never_matching(&self) -> Vec<(KeyPath, &'static str)> {
        let unmatched =
            never_first(&self.rules, |it| self.causes[it].condition.is_none()).into_iter();
        unmatched.map(|(index, reason)| (self.causes[index].path.clone(), reason)).collect()
    }

    fn rule_step(&self) -> Option<f64> {
        Some(1.0 / STEPS as f64)
    }
}
