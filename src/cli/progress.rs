//! A progress bar on a terminal, and stopping cleanly on Ctrl-C.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Hears how many of `rows` are done, and answers false once the user has interrupted.
pub fn watch(rows: u32) -> impl FnMut(u32) -> bool {
    // This declines where a signal is already ignored, so an export under `nohup` outlives its
    // terminal. Another signal then ends the program at once, and leaves only a hidden part file.
    let _ = ctrlc::try_set_handler(|| {
        // The first interrupt waits for the band in hand. A second one does not.
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    });
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(rows.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    move |done| {
        bar.set_position(done.into());
        !INTERRUPTED.load(Ordering::Relaxed)
    }
}
