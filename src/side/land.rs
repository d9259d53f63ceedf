//! A side world's settings, together with where its cells get their biomes.

use super::params::Params;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::{id::StageId, plane::Plane};
use crate::math::coords::Region;
use std::ops::Deref;

/// The stage that gives each cell its biome when formulas steer it. A cell is one of its samples at
/// the level of [`Fields::cell_bits`](super::params::Fields::cell_bits).
pub const CELL_BIOMES: &str = "cell biomes";

#[derive(Clone, Copy)]
pub struct Land<'a> {
    pub params: &'a Params,
    pub cells: CellValues<'a>,
    /// What makes the `block` layer, if formulas have a part in that.
    pub evaluator: Option<&'a Evaluator>,
}

#[derive(Clone, Copy)]
pub enum CellValues<'a> {
    /// From the climate and the table of rules in the settings.
    Own,
    /// From a stage's input. At levels wider than a cell, all cells under a sample share its value.
    Plane(&'a Plane),
    Graph(&'a Evaluator),
}

impl<'a> Land<'a> {
    pub fn new(params: &'a Params, cells: Option<&'a Plane>) -> Self {
        Self { params, cells: cells.map_or(CellValues::Own, CellValues::Plane), evaluator: None }
    }

    /// The value that formulas give a cell, if they do.
    #[inline]
    pub fn steered(&self, [x, z]: [i64; 2]) -> Option<i32> {
        let level = self.fields.cell_bits as u8;
        match self.cells {
            CellValues::Own => None,
            CellValues::Plane(plane) => {
                let steps = plane.region.level - level;
                Some(plane.at(x >> steps, z >> steps))
            }
            CellValues::Graph(evaluator) => {
                let cell = Region::new(level, x, z, 1, 1);
                Some(evaluator.planes(StageId::named(CELL_BIOMES), cell, Kernel::Tuned)[0].get(0))
            }
        }
    }

    #[inline]
    pub fn is_steered(&self) -> bool {
        !matches!(self.cells, CellValues::Own)
    }

    #[inline]
    pub fn cell_biome(&self, cell: [i64; 2]) -> u8 {
        self.steered(cell).map_or_else(|| self.fields.chosen_biome(cell), |biome| biome as u8)
    }
}

impl Deref for Land<'_> {
    type Target = Params;

    #[inline]
    fn deref(&self) -> &Params {
        self.params
    }
}
