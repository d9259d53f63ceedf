//! The viewer's side of the store: the history of worlds, bookmarks, and painted edits.

pub mod close_dialog;
pub mod edits;
pub mod history;
pub mod store_worker;
mod sync;
pub mod visits;
pub mod write_queue;

pub use sync::Library;
