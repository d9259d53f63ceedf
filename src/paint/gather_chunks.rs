//! Gathers a tile's ids, plants and buildings from its chunks, on a worker thread.

use super::sprites::Sprite;
use crate::chunk::{Chunk, Plant};
use crate::edit::{Aspect, Edits};
use crate::layer::{Encoding, light::light_on, plane::Plane};
use crate::math::coords::{Region, TILE_SIZE};
use crate::math::position::Position;
use crate::tiles::Tile;
use crate::world::{World, map_pixels::paste_chunk};

#[derive(Default)]
pub struct Gathered {
    pub ids: Option<Plane>,
    pub plants: Vec<(Position, Plant, Sprite)>,
    /// From the top of the map down, as they overlap.
    pub buildings: Vec<Sprite>,
    pub nearby: Option<Nearby>,
}

/// The edits that can change an area's chunks, to tell when they have.
pub struct Nearby {
    /// The last world that was seen to have them.
    world: World,
    edits: Vec<Edits>,
}

impl Nearby {
    pub fn new(world: &World, region: Region) -> Self {
        let Region { x, z, width, height, level } = region;
        let blocks = world.surroundings(Region::new(
            0,
            x << level,
            z << level,
            width << level,
            height << level,
        ));
        let edits = world.edits().map(|edits| edits.around(blocks)).filter(|it| !it.is_empty());
        Self { world: world.clone(), edits: edits.collect() }
    }

    pub fn is_current(&mut self, world: &World, region: Region) -> bool {
        if self.world != *world && Self::new(world, region).edits == self.edits {
            self.world = world.clone();
        }
        self.world == *world
    }
}

pub fn width(plant: &Plant) -> f64 {
    plant.size[0].max(plant.size[2])
}

pub fn gather(world: &World, tile: Tile) -> Gathered {
    let (looks, stored) = (world.looks(), tile.stored_region());
    let (known, nearby) = (finished_blocks(world, stored), Some(Nearby::new(world, stored)));
    let from_chunks = looks.close_up.filter(|_| known.is_none());
    let mut ids = known.or_else(|| from_chunks.map(|_| Plane::new(stored, Encoding::Id)));
    let has_buildings = looks.styles.iter().any(|style| style.buildings.is_some())
        || world.feature_rules().has_buildings();
    let has_things = tile.level == 0 && (world.plant_reach() > 0 || has_buildings);
    let area = match from_chunks {
        Some(_) => stored,
        None if has_things => tile.region(),
        None => return Gathered { ids, nearby, ..Gathered::default() },
    };

    let (mut plants, mut buildings) = (Vec::new(), Vec::new());
    let is_here = |at: &Position| {
        at.block.is_in_world()
            && [at.block.x, at.block.z].map(|it| it.div_euclid(TILE_SIZE.into()))
                == [tile.x, tile.z]
    };
    for chunk in world.chunks_over(area) {
        if let Some((close_up, ids)) = from_chunks.zip(ids.as_mut()) {
            paste_chunk(ids, &chunk, (close_up.ids)(&chunk));
        }
        let sprite = |at: Position, size: [f64; 3], yaw: f64, picture: u32| {
            let biome = chunk.biome_at(at.block).unwrap_or(0);
            (has_things && is_here(&at))
                .then(|| Sprite::new(at, size, yaw, picture).in_biome(biome))
        };
        for plant in chunk.plants() {
            let at = chunk.position_of(plant);
            if let Some(mut sprite) = sprite(at, plant.size, plant.yaw, plant.species.into()) {
                sprite.light = light_under(&chunk, plant);
                plants.push((at, *plant, sprite));
            }
        }
        for it in chunk.buildings() {
            let at = Position::corner(chunk.origin()).shifted(it.x, it.z);
            let picture = it.kind as u32;
            buildings.extend(sprite(at, it.size, it.yaw, picture).map(|it| (at.block.z, it)));
        }
    }
    plants.sort_by(|a, b| width(&a.1).total_cmp(&width(&b.1)));
    buildings.sort_by_key(|building| building.0);
    Gathered { ids, plants, nearby, buildings: buildings.into_iter().map(|it| it.1).collect() }
}

/// The blocks of a side world as its chunks have them.
fn finished_blocks(world: &World, region: Region) -> Option<Plane> {
    let mut plane = world.generator().blocks.as_ref()?.finished_plane(region, world.evaluator());
    for (slot, mark) in world.edits().flat_map(|edits| edits.under(Aspect::Block, 0, region)) {
        let sample = Region::from_block(region.level, slot.at, 1, 1);
        if let Some(id) = world.meaning(Aspect::Block, mark).filter(|_| region.contains(&sample)) {
            plane.bytes_mut()[region.offset_of(&sample)] = id as u8;
        }
    }
    Some(plane)
}

/// The hillshade at a plant's foot. Woods would hide the relief if their trees did not share its
/// light.
fn light_under(chunk: &Chunk, plant: &Plant) -> f32 {
    let index = plant.z as usize * (chunk.size() as usize + 1) + plant.x as usize;
    let normal = chunk.surface().and_then(|surface| surface.normals().get(index));
    normal.map_or(1.0, |[x, up, z]| light_on([-x / up, -z / up], 0.0))
}
