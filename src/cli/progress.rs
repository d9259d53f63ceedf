//! A progress bar on a terminal, and stopping cleanly on Ctrl-C.

use crate::export::temp_file::remove_all_and_exit;
use crate::tiles::engine::Monitor;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A progress bar, as a callback for finished rows and a monitor for the work between rows. Both
/// return false once the user has interrupted.
pub fn watch(rows: u32) -> (impl FnMut(u32) -> bool, Monitor) {
    let bar = interruptible_bar(rows);
    let shared = bar.clone();
    let monitor = Monitor::new(move |level| {
        // Until a row is done, nothing is known of the time that the rest will take.
        shared.set_message(match level {
            _ if shared.position() > 0 => format!(", {:#} left", HumanDuration(shared.eta())),
            Some(level) => format!(", making level {level}"),
            None => String::new(),
        });
        shared.tick();
        !INTERRUPTED.load(Ordering::Relaxed)
    });
    let after_rows = monitor.clone();
    let watcher = move |done: u32| {
        bar.set_position(done.into());
        after_rows.report(None).is_ok()
    };
    (watcher, monitor)
}

fn interruptible_bar(length: u32) -> ProgressBar {
    // No handler is set if the signal is ignored, so an export under `nohup` outlives its terminal.
    // Another signal then ends the program at once, and the next export tidies up.
    let _ = ctrlc::try_set_handler(|| {
        // The first interrupt waits for the next report. A second one does not.
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            remove_all_and_exit(1);
        }
    });
    let style = ProgressStyle::with_template("{spinner} {bar:40} {percent}%{msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length.into()).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A search's progress bar. Dropping it clears it.
pub struct SearchProgress(ProgressBar);

impl SearchProgress {
    const STEPS: u32 = 1000;

    pub fn new() -> Self {
        Self(interruptible_bar(Self::STEPS))
    }

    pub fn show(&self, share_done: f32, message: String) {
        self.0.set_position((share_done * Self::STEPS as f32) as u64);
        self.0.set_message(format!(", {message}"));
    }

    /// Hides the bar while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    /// Answers false once the user has interrupted, or after [`SearchProgress::stop`].
    pub fn monitor(&self) -> Monitor {
        Monitor::new(|_| !INTERRUPTED.load(Ordering::Relaxed))
    }

    pub fn stop(&self) {
        INTERRUPTED.store(true, Ordering::Relaxed);
    }
}
