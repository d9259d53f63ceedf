//! How low and how high a world's keys let the ground go.

use super::keys::{Form, Shape, WorldFile};
use super::planes::HIGHEST;
use crate::math::fixed::from_fixed;

/// The lowest and highest that the ground may be, in whole metres. Fast erosion cuts the ground off
/// at them, and a simulation stops raising it well short of the highest.
pub fn height_bounds(world: &WorldFile) -> [f64; 2] {
    let limit = from_fixed(HIGHEST);
    if world.formulas.height.is_some() { [-limit, limit] } else { relief_bounds(world) }
}

/// The same without the height's formula.
pub fn relief_bounds(world: &WorldFile) -> [f64; 2] {
    let tallest = |valleys: bool| {
        let shapes = world.shapes.iter().filter(|it| (it.shape == Form::Valley) == valleys);
        1.5 * shapes.map(Shape::height_or_summit).fold(0.0, f64::max)
    };
    let slack = 1.5 * world.relief.hills + world.relief.roughness + 16.0;
    let lowest = -world.continents.depth - tallest(true).max(tallest(false) / 12.0) - slack;
    let highest = 2.0 * world.continents.height + world.relief.height + tallest(false) + slack;
    let (sea, limit) = (world.shaping.sea_level, from_fixed(HIGHEST));
    [(lowest - sea.max(0.0)).floor().max(-limit), (highest - sea.min(0.0)).ceil().min(limit)]
}
