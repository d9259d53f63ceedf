//! Keeps chunks and patches of ground ready around moving foci.

pub mod editing;
mod loader;
pub mod plan;
pub mod rings;
mod save_lock;
pub mod terrain;
pub mod workers;

pub use loader::Loader;
pub use plan::Changes;
