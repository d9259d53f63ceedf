//! A progress bar on a terminal, and stopping cleanly on Ctrl-C.

use crate::tiles::engine::Pulse;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The first hears how many of `rows` are done, and the second what is being made between rows.
/// Both answer false once the user has interrupted.
pub fn watch(rows: u32) -> (impl FnMut(u32) -> bool, Pulse) {
    // This declines where a signal is already ignored, so an export under `nohup` outlives its
    // terminal. Another signal then ends the program at once, and leaves only a hidden part file.
    let _ = ctrlc::try_set_handler(|| {
        // The first interrupt waits for the next report. A second one does not.
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    });
    let style = ProgressStyle::with_template("{spinner} {bar:40} {percent}%{msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(rows.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    let shared = bar.clone();
    let pulse = move |level: Option<u8>| {
        // Until a row is done, nothing is known of the time that the rest will take.
        shared.set_message(match level {
            _ if shared.position() > 0 => format!(", {:#} left", HumanDuration(shared.eta())),
            Some(level) => format!(", making level {level}"),
            None => String::new(),
        });
        shared.tick();
        !INTERRUPTED.load(Ordering::Relaxed)
    };
    let pulse: Pulse = Arc::new(pulse);
    let after_rows = pulse.clone();
    let watcher = move |done: u32| {
        bar.set_position(done.into());
        after_rows(None)
    };
    (watcher, pulse)
}
