//! Authoritative chunks.

use super::arguments::{answer, create, free, required};
use super::coordinates::{VastmapBlock, VastmapChunkCoord};
use super::places::{PlaceList, VastmapChunkFeatures};
use super::section::{VastmapSection, VastmapStructure};
use super::status::{Failure, VastmapStatus};
use super::surface::{SurfaceLists, VastmapSurface};
use super::world::VastmapWorld;
use crate::chunk::{Chunk, Plant, SpawnPlot};
use std::{mem::MaybeUninit, sync::Arc};

/// One plant, rock or other fixed thing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapPlant {
    /// Unique within its chunk, and the same on every run. Its top bit is set if an edit planted it.
    pub id: u32,
    /// An index into the world's `species`.
    pub species: u32,
    /// Metres from the chunk's left edge.
    pub x: f64,
    /// Metres from the chunk's top edge.
    pub z: f64,
    /// Width, height and depth in metres.
    pub size: [f64; 3],
    /// Radians, from +x toward +z.
    pub yaw: f64,
    /// No other generated plant is closer than this many metres.
    pub spacing: f64,
}

/// A plot on which animals can appear.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapSpawnPlot {
    /// Its top-left block divided by the plot size. The pair is its identity.
    pub x: i64,
    pub z: i64,
    /// The sum of its biome's animal weights.
    pub weight: f64,
    /// The id of its biome.
    pub biome: u8,
}

/// What a chunk holds. Every pointer in it is valid as long as that chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapChunkInfo {
    pub coord: VastmapChunkCoord,
    /// The top-left block.
    pub origin: VastmapBlock,
    /// size * size biome ids, row by row, after small patches were removed.
    pub biomes: *const u8,
    /// In order of id.
    pub plants: *const VastmapPlant,
    pub plant_count: usize,
    /// Row by row.
    pub spawn_plots: *const VastmapSpawnPlot,
    pub spawn_plot_count: usize,
    /// Blocks on a side.
    pub size: u32,
}

/// A square of blocks with everything that stands on it. Any number of threads may read one.
pub struct VastmapChunk {
    pub(super) chunk: Arc<Chunk>,
    plants: Vec<VastmapPlant>,
    spawn_plots: Vec<VastmapSpawnPlot>,
    places: PlaceList,
    pub(super) surface: SurfaceLists,
    pub(super) structures: Vec<VastmapStructure>,
}

impl From<Arc<Chunk>> for VastmapChunk {
    fn from(chunk: Arc<Chunk>) -> Self {
        let plant = |&Plant { id, species, x, z, size, yaw, spacing, .. }| VastmapPlant {
            id,
            species: u32::from(species),
            x,
            z,
            size,
            yaw,
            spacing,
        };
        let plot =
            |&SpawnPlot { plot: [x, z], biome, weight }| VastmapSpawnPlot { x, z, weight, biome };
        Self {
            plants: chunk.plants().iter().map(plant).collect(),
            spawn_plots: chunk.spawn_plots().iter().map(plot).collect(),
            places: PlaceList::new(chunk.places(), chunk.roads(), chunk.buildings()),
            surface: SurfaceLists::of(&chunk),
            structures: VastmapStructure::all_of(&chunk),
            chunk,
        }
    }
}

/// Makes a chunk on the calling thread.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_chunk(
    world: Option<&VastmapWorld>,
    coord: VastmapChunkCoord,
    out: Option<&mut MaybeUninit<Option<Box<VastmapChunk>>>>,
) -> VastmapStatus {
    create(out, || Ok(Arc::new(required(world, "world")?.world.chunk(coord.into())?).into()))
}

/// Gives a chunk's biomes, plants and spawn plots.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_chunk_info(
    chunk: Option<&VastmapChunk>,
    out: Option<&mut MaybeUninit<VastmapChunkInfo>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapChunk { chunk, plants, spawn_plots, .. } = required(chunk, "chunk")?;
        Ok(VastmapChunkInfo {
            coord: chunk.coord().into(),
            origin: chunk.origin().into(),
            biomes: chunk.biomes().as_ptr(),
            plants: plants.as_ptr(),
            plant_count: plants.len(),
            spawn_plots: spawn_plots.as_ptr(),
            spawn_plot_count: spawn_plots.len(),
            size: chunk.size(),
        })
    })
}

/// Gives a chunk's places, pieces of roads and buildings.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_chunk_features(
    chunk: Option<&VastmapChunk>,
    out: Option<&mut MaybeUninit<VastmapChunkFeatures>>,
) -> VastmapStatus {
    answer(out, || Ok(required(chunk, "chunk")?.places.lend()))
}

/// Gives a chunk's blocks and structures, or `VASTMAP_STATUS_NOT_FOUND` in a world without them.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_chunk_section(
    chunk: Option<&VastmapChunk>,
    out: Option<&mut MaybeUninit<VastmapSection>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapChunk { chunk, structures, .. } = required(chunk, "chunk")?;
        let missing =
            || Failure::new(VastmapStatus::NotFound, "this world is not seen from the side");
        Ok(VastmapSection {
            blocks: chunk.section().ok_or_else(missing)?.blocks().as_ptr(),
            structures: structures.as_ptr(),
            structure_count: structures.len(),
        })
    })
}

/// Gives a chunk's heights, water, blends and buildings, or `VASTMAP_STATUS_NOT_FOUND` in a world
/// without relief.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_chunk_surface(
    chunk: Option<&VastmapChunk>,
    out: Option<&mut MaybeUninit<VastmapSurface>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapChunk { chunk, surface: lists, .. } = required(chunk, "chunk")?;
        let missing = || Failure::new(VastmapStatus::NotFound, "this world has no relief");
        let surface = chunk.surface().ok_or_else(missing)?;
        Ok(VastmapSurface {
            heights: surface.heights().as_ptr(),
            normals: surface.normals().as_flattened().as_ptr(),
            water: surface.water().as_ptr(),
            blends: lists.blends.as_ptr(),
            plant_heights: lists.plant_heights.as_ptr(),
            buildings: lists.buildings.as_ptr(),
            building_count: lists.buildings.len(),
        })
    })
}

/// Frees a chunk from `vastmap_world_chunk`, `vastmap_edits_chunk` or `vastmap_loader_chunk`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_chunk_free(chunk: Option<Box<VastmapChunk>>) {
    free(chunk);
}
