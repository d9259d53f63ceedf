//! A small picture of each field, for the design panel.

use crate::formula::compiled::Field;
use crate::math::coords::{Block, MAX_LEVEL};
use crate::viewer::tools::thumbnail::{SIZE, Thumbnail};
use crate::viewer::{latest_task::LatestTask, scene::Scene};
use crate::world::World;
use egui::Context;

/// A picture of each field, by its name, for a world, a centre and a level.
pub type Thumbnails = LatestTask<(World, Block, u8), Vec<(&'static str, Thumbnail)>>;

/// Asks for pictures of about the area that the map shows.
pub fn update_thumbnails(ctx: &Context, thumbnails: &mut Thumbnails, scene: &Scene) {
    let (world, view) = (scene.source.world.clone(), &scene.camera.view);
    let shrunk = f64::from(view.size_px.x.max(1)) / f64::from(SIZE[0]);
    let level = (view.zoom + shrunk.log2()).round().clamp(0.0, MAX_LEVEL.into()) as u8;
    // From further away, a field's spots would be too small to see.
    let level_of = move |field: &Field| {
        field.tape.sources.iter().map(|it| it.last_level().saturating_sub(2)).fold(level, u8::min)
    };
    // Snapped, so that a small pan asks for nothing new.
    let grid = 3 + world.formulas().fields.iter().map(level_of).fold(level, u8::min);
    let Block { x, z } = view.centre.clamped_to_world().block;
    let centre = Block::new(x >> grid << grid, z >> grid << grid);
    thumbnails.request(ctx, (world.clone(), centre, level), move || {
        let picture = |field: &Field| {
            let layer = world.layer(&field.name).ok()?;
            Some((layer.name, Thumbnail::of_layer(&world, layer, centre, level_of(field))))
        };
        world.formulas().fields.iter().filter_map(picture).collect()
    });
}
