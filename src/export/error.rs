//! Why a file was not written.

use crate::gpu::GpuError;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    World(#[from] crate::error::Error),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("stopped; no file was written")]
    Cancelled,
    #[error(
        "a value of {value} lies outside the range of {low} to {high} that the 16 bits span, so no file \
         was written; use `--range fit`, a wider `--range LOW,HIGH`, or `--clip` to flatten it"
    )]
    OutOfRange { value: f64, low: f64, high: f64 },
    #[error(transparent)]
    Gpu(GpuError),
}

impl From<GpuError> for ExportError {
    fn from(error: GpuError) -> Self {
        if matches!(error, GpuError::Stopped) { Self::Cancelled } else { Self::Gpu(error) }
    }
}

/// Turns an I/O error into one that names the file.
pub fn writing<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> ExportError {
    move |cause| ExportError::Write { path: path.to_owned(), cause: cause.into() }
}

pub fn refusal(path: &Path, why: &str) -> ExportError {
    writing(path)(io::Error::other(why))
}
