//! Plants and animals as a world file describes them.

use super::thousandths::{from_thousandths, thousandths};
use crate::math::hash::below;

/// The shapes that the map can draw: plants first, then animals.
pub const SHAPES: [&str; 26] = [
    "broadleaf",
    "conifer",
    "willow",
    "palm",
    "dead_tree",
    "shrub",
    "cactus",
    "agave",
    "fern",
    "grass",
    "reed",
    "flower",
    "mushroom",
    "rock",
    "lily",
    "mangrove",
    "deer",
    "sheep",
    "boar",
    "fox",
    "bear",
    "camel",
    "rabbit",
    "lizard",
    "frog",
    "bird",
];
pub const PLANT_SHAPES: usize = 16;

pub fn is_animal_shape(shape: &str) -> bool {
    SHAPES[PLANT_SHAPES..].contains(&shape)
}

/// A species of plant or animal, as the world file describes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Species {
    /// Its key under `[species]`. Save this, since adding a species can renumber the others.
    pub name: String,
    /// How the map draws it, such as `conifer` or `deer`.
    pub shape: String,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
    /// The least width, height and depth in metres. An animal faces along its width.
    pub smallest: [f64; 3],
    /// The greatest. Each plant or animal lies between the two.
    pub largest: [f64; 3],
    /// An animal's walking speed in metres per second.
    pub speed: f64,
    /// Free text for the game, such as the path of a scene.
    pub data: String,
    /// The deepest water in which a plant grows, in metres.
    pub(crate) max_water_depth: f64,
}

impl Species {
    /// Whether its shape is an animal's, and not a plant's.
    pub fn is_animal(&self) -> bool {
        is_animal_shape(&self.shape)
    }

    /// Whether an animal goes into water that is too deep to wade.
    pub(crate) fn swims(&self) -> bool {
        ["lizard", "frog", "bird"].contains(&&*self.shape)
    }

    /// The size that a uniform 32-bit number picks.
    pub(crate) fn grown(&self, uniform: u32) -> [f64; 3] {
        std::array::from_fn(|axis| {
            let (min, max) = (thousandths(self.smallest[axis]), thousandths(self.largest[axis]));
            from_thousandths(min + below(uniform, max - min + 1))
        })
    }

    /// The room that a plant of this species keeps around itself, in millimetres.
    pub(crate) fn spacing(&self) -> i32 {
        match thousandths(self.smallest[0]) {
            1200.. => 3500,
            650.. => 2000,
            380.. => 1000,
            _ => 400,
        }
    }
}
