//! Private modules, opened to this package's own tests and benchmarks. Nothing here is stable.

macro_rules! open {
    ($($name:ident),*) => {$(
        pub mod $name {
            pub use crate::$name::*;
        }
    )*};
}

open!(
    chunk, edit, ffi, flat, kind, layer, life, math, noise, rules, schema, side, stream, terrain,
    world
);
#[cfg(feature = "app")]
open!(export, gpu, paint, search, store, task, tiles, viewer);

pub fn definition(world: &crate::World) -> &schema::node::Node {
    world.definition()
}

pub fn evaluator(world: &crate::World) -> &kind::evaluate::Evaluator {
    world.evaluator()
}

pub fn reasons(world: &crate::World) -> Option<Box<dyn kind::why::Reasons + '_>> {
    world.reasons()
}
