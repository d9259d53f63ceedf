//! What a script can ask about a point or an area.

use super::VastmapWorld;
use crate::chunk::ray::Ray;
use crate::error::Error;
use crate::gdextension::convert::{self, list, narrowed, position, vector};
use crate::graph::stage::Kernel;
use crate::world::ground_map;

use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::position::Position;

use crate::world::{World, check_region, map_pixels::PlantStyle};
use godot::classes::{Image, image::Format};
use godot::prelude::*;

/// Samples on a side of one answer.
const MAX_SIDE: i32 = 4096;

fn region(level: i64, column: i64, row: i64, size: Vector2i) -> Result<Region, Error> {
    if size.to_array().iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        return Err(Error::OutOfRange(format!(
            "an area has 1 to {MAX_SIDE} samples a side, not {size}"
        )));
    }
    Ok(Region::new(narrowed(level, "level")?, column, row, size.x as u32, size.y as u32))
}

#[godot_api(secondary)]
impl VastmapWorld {
    /// One layer's value at a block, such as `height` or a field of the world file. It is `NAN` after an error.
    #[func(gd_self)]
    fn sample(this: Gd<Self>, layer: GString, x: i64, z: i64) -> f64 {
        Self::ask(&this, |world| world.sample(&layer.to_string(), Block::new(x, z)))
            .unwrap_or(f64::NAN)
    }

    /// The name of the biome at a block.
    #[func(gd_self)]
    fn get_biome(this: Gd<Self>, x: i64, z: i64) -> GString {
        Self::ask(&this, |world| Ok(GString::from(&world.biome_at(Block::new(x, z))?.name)))
            .unwrap_or_default()
    }

    /// The ground `dx` and `dz` metres from a block's corner: its `height`, `normal` and `biome`, and the depth of its `water`.
    #[func(gd_self)]
    fn get_ground(
        this: Gd<Self>,
        x: i64,
        z: i64,
        #[opt(default = 0.5)] dx: f64,
        #[opt(default = 0.5)] dz: f64,
    ) -> VarDictionary {
        let ground = |world: &World| {
            Ok(convert::ground(world, world.ground_at(position(Block::new(x, z), dx, dz)?)?))
        };
        Self::ask(&this, ground).unwrap_or_default()
    }

    /// The first hit within `reach`, of up to 16,384 m, or an empty dictionary. It has `position`, `normal`, `distance`, `biome`
    /// and `is_water`. `from` and `position` count from the corner of the block `x`, `z` at sea level.
    #[func(gd_self)]
    fn cast_ray(
        this: Gd<Self>,
        x: i64,
        z: i64,
        from: Vector3,
        direction: Vector3,
        reach: f64,
        #[opt(default = true)] hits_water: bool,
    ) -> VarDictionary {
        let hit = Self::ask(&this, |world| {
            let (block, direction) = (Block::new(x, z), direction.to_array().map(f64::from));
            let ray = Ray {
                from: position(block, from.x.into(), from.z.into())?,
                height: from.y.into(),
                direction,
                reach,
                hits_water,
            };
            Ok(world.cast_ray(ray)?.map(|hit| {
                let [east, south] = hit.position.offset_from(Position::corner(block));
                convert::hit(world, hit, vector([east, hit.height, south]))
            }))
        });
        hit.flatten().unwrap_or_default()
    }

    /// The chunk in a column and row. It has its first block as `x` and `z`, its `biomes` as ids row by row, and lists of its
    /// `plants`, `buildings`, `places` and `roads`, whose positions count from that block. A world with relief adds `heights`
    /// and `water`, with one more row and column, and a side world adds `blocks`.
    #[func(gd_self)]
    fn get_chunk(this: Gd<Self>, column: i64, row: i64) -> VarDictionary {
        Self::ask(&this, |world| {
            Ok(convert::chunk(world, &world.chunk(ChunkCoord::new(column, row))?))
        })
        .unwrap_or_default()
    }

    /// A layer's values over an area, row by row. Each sample stands for 2^`level` blocks a side, and `column` and `row` count those.
    #[func(gd_self)]
    fn get_values(
        this: Gd<Self>,
        layer: GString,
        level: i64,
        column: i64,
        row: i64,
        size: Vector2i,
    ) -> PackedFloat64Array {
        let values = Self::ask(&this, |world| {
            let (layer, region) =
                (world.layer(&layer.to_string())?, region(level, column, row, size)?);
            check_region(layer, region)?;
            let plane = world.evaluator().plane(layer.over(region), Kernel::Tuned);
            Ok(plane.values().map(|stored| f64::from(stored) * layer.scale()).collect())
        });
        values.unwrap_or_default()
    }

    /// The same area as a map, with a pixel for each sample.
    #[func(gd_self)]
    fn get_image(
        this: Gd<Self>,
        layer: GString,
        level: i64,
        column: i64,
        row: i64,
        size: Vector2i,
    ) -> Option<Gd<Image>> {
        let pixels = Self::ask(&this, |world| {
            let (layer, region) = (layer.to_string(), region(level, column, row, size)?);
            let mut pixels = vec![[0; 4]; region.samples()];
            if world.heights().is_some() && world.layer(&layer)?.holds_biomes() {
                check_region(world.layer(&layer)?, region)?;
                ground_map::paint(world, region, &mut pixels);
            } else {
                world.fill_rgba(&layer, region, PlantStyle::Dots, pixels.as_flattened_mut())?;
            }
            Ok(pixels)
        })?;
        Image::create_from_data(size.x, size.y, false, Format::RGBA8, &pixels.as_flattened().into())
    }

    /// The cities, places, summits, rivers and the like in a rectangle of blocks, both corners included. Each has `id`, `kind`, `name`,
    /// `x`, `z`, `radius` and `data`.
    #[func(gd_self)]
    fn get_features(
        this: Gd<Self>,
        from_x: i64,
        from_z: i64,
        to_x: i64,
        to_z: i64,
    ) -> Array<VarDictionary> {
        let features = Self::ask(&this, |world| {
            let all = world.features(Block::new(from_x, from_z), Block::new(to_x, to_z))?;
            Ok(list(all.into_iter().map(|it| convert::feature(world, it))))
        });
        features.unwrap_or_default()
    }

    /// The whole roads that touch such a rectangle. Each has `id`, `kind`, `name` and `width`, and `points` that count from
    /// the block `x`, `z`.
    #[func(gd_self)]
    fn get_roads(
        this: Gd<Self>,
        from_x: i64,
        from_z: i64,
        to_x: i64,
        to_z: i64,
    ) -> Array<VarDictionary> {
        let roads = |world: &World| world.roads(Block::new(from_x, from_z), Block::new(to_x, to_z));
        Self::ask(&this, roads).map_or_else(Array::new, |all| list(all.iter().map(convert::road)))
    }
}
