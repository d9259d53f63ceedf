//! The world files inside the program: the library's presets, and the manual's recipes.

use crate::error::Error;
use crate::world::load::{presets, text_among};

macro_rules! recipes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../examples/recipes/", $name, ".toml")))),*]
    };
}

const RECIPES: &[(&str, &str)] = recipes!(
    "archipelago",
    "biome-grid",
    "crater",
    "danger-rings",
    "finite-world",
    "ore-patches",
    "safe-start"
);

pub fn names() -> impl Iterator<Item = &'static str> {
    presets().chain(RECIPES).map(|it| it.0)
}

pub fn text(name: &str) -> Result<&'static str, Error> {
    text_among(&Vec::from_iter(presets().chain(RECIPES).copied()), "preset or recipe", name)
}
