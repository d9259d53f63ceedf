//! The panels around the map, one to a file, and their shared theme.

pub mod chooser;
pub mod compass;
pub mod fields;
mod fonts;
pub mod help;
pub mod hovered;
pub mod legend;
pub mod minimap;
pub mod notices;
pub mod performance;
pub mod status;
pub mod theme;
pub mod toolbar;

pub use performance::{Performance, RenderReport};
pub use theme::apply as apply_theme;
