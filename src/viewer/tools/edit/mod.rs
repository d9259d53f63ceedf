//! The Edit tool: painting and planting on the map.

pub mod brush;
mod editor;
mod file;
mod panel;

pub use editor::Editor;
pub use panel::show;
mod sculptor;
