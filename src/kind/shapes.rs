//! Shapes, such as islands and ridges, that a designer places and drags on the map.

use crate::math::coords::Block;
use crate::schema::edit::KeyPath;
use crate::schema::node::{Node, Value};

/// The forms that a designer places on the map.
pub struct Shapes {
    /// The list that holds them.
    pub key: &'static str,
    pub forms: &'static [&'static str],
    /// A new entry of a form, at a block, with about this radius.
    pub new: fn(&str, Block, f64) -> Value,
    pub outline: fn(&Node) -> Outline,
}

/// A shape is all that lies within its radius of the line through its points.
pub struct Outline {
    pub form: String,
    /// Each with its path inside the entry.
    pub points: Vec<(KeyPath, Block)>,
    pub radius: f64,
    pub radius_key: &'static str,
    pub radii: [f64; 2],
}
