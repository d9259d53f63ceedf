//! Runs a search in the background.

use crate::sampler::{Sampler, hardware::Hardware};
use crate::task::{Link, Task};
use crate::{gpu::GpuError, tiles::engine::Monitor};

/// Starts a search on threads and a device of its own. It leaves one core to the map.
pub fn start<Progress: Default + Send + 'static, Found: Send + 'static>(
    hardware: &Hardware,
    job: impl FnOnce(&mut Sampler, &Link<Progress>) -> Result<Found, GpuError> + Send + 'static,
) -> Task<Result<Found, GpuError>, Progress> {
    let hardware = hardware.clone();
    Task::start(move |link| {
        let watched = link.clone();
        let monitor = Monitor::new(move |_| !watched.is_cancelled());
        let run = move || job(&mut Sampler::open(&hardware)?.monitored(monitor), &link);
        let threads = (rayon::current_num_threads() - 1).max(1);
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.install(run),
            Err(_) => run(),
        }
    })
}
