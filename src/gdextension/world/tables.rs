//! What a world tells a script about itself.

use super::VastmapWorld;
use crate::gdextension::convert::{color, list, narrowed, vector};
use crate::layer::{Label, biome::Biome};
use crate::life::species::Species;
use crate::math::coords::ChunkCoord;
use godot::prelude::*;

#[godot_api(secondary)]
impl VastmapWorld {
    /// The name of its generator: flat, terrain or side.
    #[func(gd_self)]
    fn get_kind(this: Gd<Self>) -> GString {
        Self::ask(&this, |world| Ok(world.kind().into())).unwrap_or_default()
    }

    /// Blocks on a side of a chunk.
    #[func(gd_self)]
    fn get_chunk_size(this: Gd<Self>) -> u32 {
        Self::ask(&this, |world| Ok(world.chunk_size())).unwrap_or_default()
    }

    /// Sets how many bytes of memory it may take with the terrains that stream it, from `64 << 20`. Godot's own copies of the meshes are not counted.
    #[func(gd_self)]
    fn set_memory_budget(this: Gd<Self>, bytes: i64) -> bool {
        let bytes = narrowed(bytes, "bytes");
        Self::ask(&this, |world| world.set_memory_budget(bytes?)).is_some()
    }

    /// The names of what can be sampled, such as `biome`, `height`, and the fields of its file.
    #[func(gd_self)]
    fn get_layers(this: Gd<Self>) -> PackedStringArray {
        Self::ask(&this, |world| Ok(world.layers().iter().map(|it| it.name().into()).collect()))
            .unwrap_or_default()
    }

    /// Its biomes in order of id, each with `id`, `name`, `color` and `data`.
    #[func(gd_self)]
    fn get_biomes(this: Gd<Self>) -> Array<VarDictionary> {
        let row = |it: &Biome| vdict! { "id" => it.id, "name" => &*it.name, "color" => color(it.color), "data" => &*it.data };
        Self::ask(&this, |world| Ok(list(world.biomes().iter().map(row)))).unwrap_or_default()
    }

    /// Its plants and animals, each with `name`, `shape`, `is_animal`, `color`, `smallest`, `largest` and `data`.
    #[func(gd_self)]
    fn get_species(this: Gd<Self>) -> Array<VarDictionary> {
        let row = |it: &Species| {
            vdict! {
                "name" => &*it.name, "shape" => &*it.shape, "is_animal" => it.is_animal(), "color" => color(it.color),
                "smallest" => vector(it.smallest), "largest" => vector(it.largest), "data" => &*it.data,
            }
        };
        Self::ask(&this, |world| Ok(list(world.species().iter().map(row)))).unwrap_or_default()
    }

    /// The blocks of a side world in order of id, each with `id`, `name`, `color` and `is_solid`. Other worlds have none.
    #[func(gd_self)]
    fn get_blocks(this: Gd<Self>) -> Array<VarDictionary> {
        let rows = Self::ask(&this, |world| {
            let Some(layer) = world.blocks() else { return Ok(Array::new()) };
            let first_solid =
                world.chunk(ChunkCoord::default())?.section().map_or(0, |it| it.first_solid);
            let row = |it: &Label| vdict! { "id" => it.id, "name" => &*it.name, "color" => color(it.color), "is_solid" => it.id >= first_solid };
            Ok(list(layer.labels().iter().map(row)))
        });
        rows.unwrap_or_default()
    }

    /// Its parameters, each with `name`, `value`, `min`, `max` and `about`, as for a "new world" screen.
    #[func(gd_self)]
    fn get_parameters(this: Gd<Self>) -> Array<VarDictionary> {
        let rows = Self::ask(&this, |world| {
            Ok(list(world.parameters().iter().map(|it| {
                vdict! { "name" => &*it.name, "value" => it.value, "min" => it.min, "max" => it.max, "about" => &*it.about }
            })))
        });
        rows.unwrap_or_default()
    }
}
