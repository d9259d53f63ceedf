//! Searches for places and seeds on either backend, with progress and a way to stop.

pub mod condition;
mod impossible;
pub mod seeds;
pub mod sifter;
mod trial;

use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, is_software};
use crate::kind::stage::{Input, Kernel};
use crate::layer::plane::Plane;
use crate::tiles::engine::{Engine, Maker, Pulse};
use crate::world::World;
use crate::world::find::{Found, Quest, Scanner};

/// Only the tiles of costly stages are kept.
const CACHE_BYTES: usize = 128 << 20;

/// Makes a search's samples: on the GPU if it has an engine, and otherwise on the CPU.
pub struct Searcher {
    engine: Option<Engine>,
    pulse: Pulse,
}

impl Searcher {
    /// With `Maker::Auto` it leaves a software adapter alone, since the CPU is faster.
    pub fn new(gpu: Option<&Gpu>, maker: Maker, pulse: Pulse) -> Self {
        let suits = |gpu: &&Gpu| match maker {
            Maker::Auto => !is_software(&gpu.adapter),
            _ => maker == Maker::Gpu,
        };
        let engine = gpu.filter(suits).map(|gpu| {
            let mut engine = Engine::new(gpu, CACHE_BYTES);
            engine.pulse = Some(pulse.clone());
            engine
        });
        Self { engine, pulse }
    }

    /// `report` hears how far it has looked.
    pub fn find(
        &mut self,
        quest: &Quest,
        report: &mut dyn FnMut(u64),
    ) -> Result<Option<Found>, GpuError> {
        quest.run(&mut Reader { engine: self.engine.as_mut(), pulse: &self.pulse, report })
    }
}

/// How much of a search for a place is behind it. Each doubling of the distance takes as long.
pub fn share_done(quest: &Quest, passed: u64) -> f32 {
    ((passed as f32 + 1.0).ln() / (quest.within as f32 + 2.0).ln()).min(1.0)
}

/// Says at what resolution "nearest" holds.
pub fn describe_resolution(resolution: u64) -> String {
    match resolution {
        1 => "exact to the block".into(),
        _ => format!("among samples {resolution} blocks apart"),
    }
}

struct Reader<'a> {
    engine: Option<&'a mut Engine>,
    pulse: &'a Pulse,
    report: &'a mut dyn FnMut(u64),
}

fn go_on(pulse: &Pulse) -> Result<(), GpuError> {
    if pulse(None) { Ok(()) } else { Err(GpuError::Stopped) }
}

impl Scanner for Reader<'_> {
    type Stop = GpuError;

    fn read(&mut self, world: &World, wanted: Input) -> Result<Plane, GpuError> {
        go_on(self.pulse)?;
        match &mut self.engine {
            Some(engine) => engine.read(world.generator(), wanted, Kernel::Tuned),
            None => Ok(world.evaluator().plane(wanted, Kernel::Tuned)),
        }
    }

    fn passed(&mut self, distance: u64) -> Result<(), GpuError> {
        (self.report)(distance);
        go_on(self.pulse)
    }
}
