//! A world's parameters, as games see them.

use super::keys::ParameterKeys;

/// A named number that a world's formulas use, from its file's `[parameters]`.
///
/// [`World::with_parameters`](crate::World::with_parameters) makes a world with other values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its key under `[parameters]`.
    pub name: String,
    /// Its value in this world.
    pub value: f64,
    /// The least that it can be set to; minus infinity if the file gives none.
    pub min: f64,
    /// The most that it can be set to; infinity if the file gives none.
    pub max: f64,
    /// What it is for, in the designer's words. It may be empty.
    pub about: String,
}

impl Parameter {
    pub(crate) fn new(name: &str, keys: ParameterKeys) -> Self {
        Self {
            name: name.to_owned(),
            value: keys.value,
            min: keys.min.unwrap_or(f64::NEG_INFINITY),
            max: keys.max.unwrap_or(f64::INFINITY),
            about: keys.about,
        }
    }
}
