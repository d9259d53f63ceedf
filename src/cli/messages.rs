//! Notes and usage errors, which go to standard error.

use std::io::{self, Write};

/// A mistake in the arguments that shows only once they are put together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Writes to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
