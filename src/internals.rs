//! Private modules, opened to this package's own tests and benchmarks. Nothing here is stable.

macro_rules! open {
    ($($name:ident),*) => {$(
        pub mod $name {
            pub use crate::$name::*;
        }
    )*};
}

open!(
    cache, chunk, edit, ffi, flat, formula, graph, image, kind, layer, life, math, name, noise,
    overlay, place, rules, schema, side, stream, terrain, world
);
#[cfg(feature = "app")]
open!(
    export,
    gpu,
    import,
    landform,
    launch,
    models,
    paint,
    perspective,
    sampler,
    search,
    store,
    task,
    tiles,
    viewer
);
#[cfg(feature = "serve")]
open!(serve);

#[cfg(feature = "app")]
pub use crate::cli::doctor::report::Report as DoctorReport;
use crate::{Error, Layer, Region, World};

pub fn load(file_name: &str, bytes: &[u8], overrides: &[String]) -> Result<World, Error> {
    World::load(file_name, bytes, overrides)
}

/// The same world with more stages.
pub fn extended(
    world: &World,
    more: impl world::definition::Extension + 'static,
) -> Result<World, Error> {
    let mut definition = world.definition().clone();
    definition.extensions.push(std::sync::Arc::new(more));
    world.redefined(definition)
}

/// A new world that shares what an earlier one has worked out, as when a design is tuned.
pub fn after(world: World, earlier: &World) -> World {
    world.after(earlier)
}

pub fn definition(world: &World) -> &schema::node::Node {
    world.tree()
}

pub fn formulas(world: &World) -> &formula::compiled::Formulas {
    world.formulas()
}

pub fn evaluator(world: &World) -> &graph::evaluate::Evaluator {
    world.evaluator()
}

pub fn generator(world: &World) -> &kind::Generator {
    world.generator()
}

pub fn reasons(world: &World) -> Box<dyn kind::biome_reasons::Reasons> {
    world.reasons()
}

pub fn request(layer: &Layer, region: Region) -> layer::id::Input {
    layer.over(region)
}

pub fn unedited(world: &World) -> &World {
    world.unedited()
}

/// A world whose file names images or edits.
pub fn load_in(folder: &dyn world::folder::Folder, text: &str) -> Result<World, Error> {
    World::load_in(folder, "world.toml", text.as_bytes(), &[])
}
