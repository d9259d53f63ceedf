//! Files of samples and pictures. They are written in bands, and appear whole or not at all.

pub mod file;
pub mod image;
pub mod npy;

use crate::gpu::GpuError;
use crate::kind::evaluate::Evaluator;
use crate::kind::stage::Kernel;
use crate::layer::{Layer, plane::Plane};
use crate::math::coords::{Region, TILE_SIZE};
use crate::tiles::background::PULSE_PERIOD;
use crate::tiles::engine::{Engine, Pulse};
use crate::world::{World, request};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: std::io::Error },
    #[error("stopped; no file was written")]
    Cancelled,
    #[error(transparent)]
    Gpu(GpuError),
}

impl From<GpuError> for ExportError {
    fn from(error: GpuError) -> Self {
        if matches!(error, GpuError::Stopped) { Self::Cancelled } else { Self::Gpu(error) }
    }
}

/// Hears how many rows are done, and says whether to go on.
pub type Watcher<'a> = &'a mut dyn FnMut(u32) -> bool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Npy,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "npy" => Some(Self::Npy),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// One layer over one region, made by the GPU if there is an engine and by the CPU if not.
pub struct Samples<'a> {
    pub world: &'a World,
    pub layer: &'a Layer,
    pub region: Region,
    pub engine: Option<Engine>,
    pub pulse: Pulse,
}

impl Samples<'_> {
    pub fn save(
        mut self,
        path: &Path,
        format: Format,
        watcher: Watcher,
    ) -> Result<(), ExportError> {
        let Self { world, layer, region, .. } = self;
        if let Some(engine) = &mut self.engine {
            engine.pulse = Some(self.pulse.clone());
        }
        let band = |first: u32, count: u32| self.band(region.part(0, first, region.width, count));
        match format {
            Format::Npy => npy::save(path, layer, region, watcher, band),
            Format::Png => image::save_layer(path, world, layer, region, watcher, band),
        }
    }

    fn band(&mut self, region: Region) -> Result<Plane, ExportError> {
        let wanted = request(self.layer, region);
        Ok(match &mut self.engine {
            Some(engine) => engine.read(self.world.generator(), wanted, Kernel::Tuned)?,
            None => on_cpu(self.world.evaluator(), &self.pulse, move |it| {
                it.plane(wanted, Kernel::Tuned)
            })?,
        })
    }
}

/// Does work that cannot be interrupted on a thread of its own, which is left behind if `pulse` says
/// to stop. One band of a costly world can take many seconds.
pub fn on_cpu<T: Send + 'static>(
    evaluator: &Evaluator,
    pulse: &Pulse,
    work: impl FnOnce(&Evaluator) -> T + Send + 'static,
) -> Result<T, ExportError> {
    let ((alive, ended), shared) = (channel::<()>(), evaluator.clone());
    let thread = std::thread::spawn(move || {
        let _alive = alive;
        work(&shared)
    });
    while ended.recv_timeout(PULSE_PERIOD) == Err(RecvTimeoutError::Timeout) {
        if !pulse(evaluator.level_in_hand()) {
            return Err(ExportError::Cancelled);
        }
    }
    Ok(thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Enough rows of samples to keep every thread or a GPU busy, in memory that the width bounds.
fn data_band_rows(region: Region) -> u32 {
    ((1 << 24) / region.width.max(1)).next_multiple_of(TILE_SIZE).min(8 * TILE_SIZE)
}

/// Calls `write` with the first row and the row count of each band.
fn for_each_band(
    height: u32,
    band_rows: u32,
    watcher: Watcher,
    mut write: impl FnMut(u32, u32) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    for first in (0..height).step_by(band_rows as usize) {
        let count = band_rows.min(height - first);
        write(first, count)?;
        if !watcher(first + count) {
            return Err(ExportError::Cancelled);
        }
    }
    Ok(())
}
