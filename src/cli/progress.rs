//! A progress bar on a terminal, and stopping cleanly on Ctrl-C.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Hears how many of `rows` are done, and answers false once the user has interrupted.
pub fn watch(rows: u32) -> impl FnMut(u32) -> bool {
    // Without the handler an interrupt still ends the program; it only leaves a partial file behind.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(rows.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    move |done| {
        bar.set_position(done.into());
        !INTERRUPTED.load(Ordering::Relaxed)
    }
}
