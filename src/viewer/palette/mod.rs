//! The palette, which finds any action by a few typed letters.

mod card;
pub mod entries;

pub use card::Palette;
