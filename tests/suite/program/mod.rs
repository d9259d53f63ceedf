//! The viewer and the command line, as users drive them.

pub mod commands;
pub mod picture;
mod store;
mod tasks;
mod viewer;
#[cfg(target_os = "linux")]
mod window;

use picture::{Picture, read_png};

/// Polls for what another process is doing. The deadline only turns a hang into a failure.
#[cfg(target_os = "linux")]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10) + began.elapsed() / 20);
    }
}
