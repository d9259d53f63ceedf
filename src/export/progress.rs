//! Reporting progress, and stopping when the user asks.

use super::error::ExportError;
use crate::kind::evaluate::Evaluator;
use crate::tiles::background::PULSE_PERIOD;
use crate::tiles::engine::Pulse;
use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};

/// An export's watcher counts up to this.
pub const STEPS: u32 = 10_000;

/// Hears how many rows or steps are done, and says whether to go on.
pub type Watcher<'a> = &'a mut dyn FnMut(u32) -> bool;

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
