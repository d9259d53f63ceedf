//! The Edit tool: painting and planting on the map.

pub mod brush;
mod editor;
mod file;
mod panel;
mod sculptor;

pub use editor::Editor;
pub use panel::show;
