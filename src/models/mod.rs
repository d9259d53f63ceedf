//! Models of few triangles, made in code, for each shape of plant and animal, and for what is built.
//!
//! Each fills a box from -0.5 to 0.5 along x and z, and from 0 to 1 upward, and faces along x.

mod animals;
mod buildings;
pub mod impostors;
pub mod mesh;
pub mod placing;
mod small_plants;
mod trees;

use crate::life::species::SHAPES;
use mesh::Mesh;

/// The models that follow those of the species' shapes.
const OTHERS: [&str; 7] = ["explorer", "house", "hut", "tower", "bridge", "ruin", "shrine"];

fn names() -> impl Iterator<Item = &'static str> {
    SHAPES.into_iter().chain(OTHERS)
}

pub fn index_of(name: &str) -> u8 {
    names().position(|it| it == name).unwrap_or(0) as u8
}

/// In order of index.
pub fn all() -> Vec<Mesh> {
    let makers = [trees::add, small_plants::add, animals::add, buildings::add];
    let make = |(name, seed): (&str, u64)| {
        let mut mesh = Mesh::new(seed);
        makers.iter().for_each(|add| add(&mut mesh, name));
        mesh
    };
    names().zip(0..).map(make).collect()
}

/// A tree of a few triangles, for the models that have one.
#[cfg(feature = "godot")]
pub fn far_tree(model: u8) -> Option<Mesh> {
    names().nth(model.into()).and_then(trees::far)
}
