//! Reads the formulas that steer plants and animals around a chunk.

use super::compiled::Formulas;
use super::vocabulary::{DENSITY_FORMULA, plane_of};
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::id::PlaneId;
use crate::life::{Life, steering::Steering};
use crate::math::coords::Region;

/// The planes that a chunk needs of them.
pub struct LifeFormulas {
    density: Option<PlaneId>,
    /// In order of stage.
    shares: Vec<(u16, PlaneId)>,
}

impl LifeFormulas {
    pub fn new(formulas: &Formulas, life: &Life) -> Self {
        let index = |name: &String| life.species.iter().position(|it| it.name == *name);
        let species = formulas.species.iter().map(|name| index(name).unwrap_or(0) as u16);
        Self {
            density: formulas.tape(DENSITY_FORMULA).map(|_| plane_of(DENSITY_FORMULA)),
            shares: species.zip(formulas.shares.planes.iter().copied()).collect(),
        }
    }

    pub fn read(&self, evaluator: &Evaluator, region: Region) -> Steering {
        let planes = |plane: PlaneId| evaluator.planes(plane.stage, region, Kernel::Tuned);
        let mut shares = Vec::new();
        for stage in self.shares.chunk_by(|a, b| a.1.stage == b.1.stage) {
            shares.extend(stage.iter().map(|it| it.0).zip(planes(stage[0].1)));
        }
        Steering { density: self.density.map(|plane| planes(plane).swap_remove(0)), shares }
    }
}
