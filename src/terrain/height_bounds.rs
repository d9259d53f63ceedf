//! How low and how high a world's keys let the ground go.

use super::keys::{Form, Shape, WorldFile};
use super::planes::HIGHEST;
use crate::image::keys::Replaced;
use crate::math::fixed::from_fixed;

/// The lowest and highest that the ground may be, in whole metres. Fast erosion cuts the ground off
/// at them, and a simulation stops raising it well short of the highest.
pub fn height_bounds(world: &WorldFile) -> [f64; 2] {
    let limit = from_fixed(HIGHEST);
    let images = world.header.images.iter().filter(|it| it.1.replaces == Some(Replaced::Height));
    // Detail adds at most half of an image's span on either side.
    let bounds = images.map(|it| {
        it.1.range.map_or([-limit, limit], |[a, b]| {
            [a.min(b) - (a - b).abs() / 2.0, a.max(b) + (a - b).abs() / 2.0]
        })
    });
    let bounds = bounds.chain(world.formulas.height.as_ref().map(|_| [-limit, limit]));
    bounds.fold(relief_bounds(world), |[low, high], it| {
        [low.min(it[0]).max(-limit), high.max(it[1]).min(limit)]
    })
}

/// The same without the height's formula and images.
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
