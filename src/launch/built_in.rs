//! The world files inside the program: the library's presets, and the manual's recipes.

use crate::error::Error;
use crate::schema::problems::{shorten, suggest};
use crate::world::load::presets;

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
    presets().chain(RECIPES).find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        let help = suggest(name, &Vec::from_iter(names()));
        Error::World(format!("there is no preset or recipe `{}`; {help}", shorten(name)))
    })
}
