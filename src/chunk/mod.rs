//! Chunks: the authoritative pieces of a world, which a game loads.

pub mod features;
pub mod ground;
pub mod patch_cleanup;
pub mod place_to_stand;
pub mod ray;
pub mod section;
pub mod surface;

use crate::life::steering::Steering;
use crate::math::coords::{Block, ChunkCoord};
use crate::math::position::Position;
use features::{Place, RoadPiece};
use section::Section;
use std::{collections::BTreeMap, sync::Arc};
use surface::{Building, Surface};

/// A square of blocks with everything that stands on it.
///
/// [`World::chunk`](crate::World::chunk) makes one, and a [`Loader`](crate::Loader) makes those
/// around a player.
///
/// ```
/// use vastmap::{Block, World};
///
/// let (world, at) = (World::preset("flat")?, Block::new(100, -40));
/// let chunk = world.chunk(at.chunk(world.chunk_size()))?;
/// assert_eq!(chunk.origin(), Block::new(96, -64));
/// assert_eq!(chunk.biome_at(at), Some(chunk.biomes()[24 * 32 + 4]));
/// for plant in chunk.plants() {
///     assert!(chunk.index_of(chunk.position_of(plant).block).is_some());
/// }
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub(crate) coord: ChunkCoord,
    pub(crate) size: u32,
    pub(crate) biomes: Vec<u8>,
    pub(crate) plants: Vec<Plant>,
    pub(crate) spawn_plots: Vec<SpawnPlot>,
    /// Where the animals that have a `when` live.
    pub(crate) steering: Steering,
    pub(crate) places: Vec<Place>,
    pub(crate) roads: Vec<RoadPiece>,
    /// Its buildings, if it has no surface to hold them.
    pub(crate) flat_buildings: Vec<Building>,
    pub(crate) surface: Option<Surface>,
    pub(crate) section: Option<Section>,
}

impl Chunk {
    /// A chunk with nothing on it.
    pub(crate) fn bare(coord: ChunkCoord, size: u32, biomes: Vec<u8>) -> Self {
        Self {
            coord,
            size,
            biomes,
            plants: Vec::new(),
            spawn_plots: Vec::new(),
            steering: Steering::default(),
            places: Vec::new(),
            roads: Vec::new(),
            flat_buildings: Vec::new(),
            surface: None,
            section: None,
        }
    }

    /// Its place among the chunks.
    pub fn coord(&self) -> ChunkCoord {
        self.coord
    }

    /// Blocks on a side.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The top-left block.
    pub fn origin(&self) -> Block {
        self.coord.origin(self.size)
    }

    /// Biome ids, row by row, after small patches were removed.
    pub fn biomes(&self) -> &[u8] {
        &self.biomes
    }

    /// The biome id of a block, if this chunk holds it.
    pub fn biome_at(&self, block: Block) -> Option<u8> {
        self.index_of(block).map(|index| self.biomes[index])
    }

    /// Where a block is in [`Chunk::biomes`], [`Surface::blends`] and [`Section::blocks`], if this
    /// chunk holds it.
    pub fn index_of(&self, block: Block) -> Option<usize> {
        let origin = self.origin();
        (block.chunk(self.size) == self.coord)
            .then(|| ((block.z - origin.z) * i64::from(self.size) + (block.x - origin.x)) as usize)
    }

    /// Plants in order of id.
    pub fn plants(&self) -> &[Plant] {
        &self.plants
    }

    /// Spawn plots, row by row.
    pub fn spawn_plots(&self) -> &[SpawnPlot] {
        &self.spawn_plots
    }

    /// The places whose centres lie in it, in the order of their kinds in the world file.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The pieces of roads and streets in it. Each step of a road is in exactly one chunk.
    pub fn roads(&self) -> &[RoadPiece] {
        &self.roads
    }

    /// Buildings in order of id, in a world with or without relief.
    pub fn buildings(&self) -> &[Building] {
        self.surface.as_ref().map_or(&self.flat_buildings, |surface| &surface.buildings)
    }

    pub(crate) fn buildings_mut(&mut self) -> &mut Vec<Building> {
        self.surface.as_mut().map_or(&mut self.flat_buildings, |surface| &mut surface.buildings)
    }

    /// Heights, water, blends and buildings, in a world that has relief.
    pub fn surface(&self) -> Option<&Surface> {
        self.surface.as_ref()
    }

    /// Blocks and structures, in a world that is seen from the side.
    pub fn section(&self) -> Option<&Section> {
        self.section.as_ref()
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        let per_block =
            1 + self.surface.as_ref().map_or(1, |_| 48) + 4 * self.steering.shares.len();
        size_of::<Self>()
            + per_block * self.biomes.len()
            + size_of_val(self.plants())
            + size_of_val(self.spawn_plots())
    }

    /// Where in the world one of this chunk's plants stands. In the last chunk, that can be
    /// past the edge.
    pub fn position_of(&self, plant: &Plant) -> Position {
        Position::corner(self.origin()).shifted(plant.x, plant.z)
    }
}

/// The first id of the plants that places scatter, and of those that edits plant.
pub const SCATTERED: u32 = 1 << 30;
pub const PLANTED: u32 = 1 << 31;

/// One plant, rock or other fixed thing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plant {
    /// Unique within its chunk, and the same on every run. From 2^30 up, a place has scattered it, and
    /// from 2^31 up, an edit has planted it.
    pub id: u32,
    /// An index into [`World::species`](crate::World::species).
    pub species: u16,
    /// Metres from the chunk's left edge.
    pub x: f64,
    /// The height of the ground or water that it stands on; zero in a world without relief.
    pub y: f64,
    /// Metres from the chunk's top edge.
    pub z: f64,
    /// Width, height and depth in metres.
    pub size: [f64; 3],
    /// Radians, from +x toward +z.
    pub yaw: f64,
    /// No other generated plant is closer than this many metres. It is zero for a scattered or a planted one.
    pub spacing: f64,
}

/// A plot on which animals can appear.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpawnPlot {
    /// Its top-left block divided by the plot size. The pair is its identity.
    pub plot: [i64; 2],
    /// The id of its biome.
    pub biome: u8,
    /// The sum of its biome's animal weights, each times the share that its `when` gives.
    pub weight: f64,
}

/// The chunks that a game has loaded, all of one world.
///
/// A [`Loader`](crate::Loader) keeps its own. A game that makes its chunks itself fills one, for its
/// [`Population`](crate::Population) to walk on.
#[derive(Clone, Debug, Default)]
pub struct LoadedChunks(BTreeMap<ChunkCoord, Arc<Chunk>>);

impl LoadedChunks {
    /// Adds a chunk, in place of any with the same coordinates.
    pub fn insert(&mut self, chunk: Arc<Chunk>) {
        self.0.insert(chunk.coord, chunk);
    }

    /// Takes a chunk out, if it is loaded.
    pub fn remove(&mut self, coord: ChunkCoord) -> Option<Arc<Chunk>> {
        self.0.remove(&coord)
    }

    /// A chunk, if it is loaded.
    pub fn get(&self, coord: ChunkCoord) -> Option<&Arc<Chunk>> {
        self.0.get(&coord)
    }

    /// The chunks in order of `x`, and then of `z`.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<Chunk>> {
        self.0.values()
    }

    /// The biome id of a block, if its chunk is loaded.
    pub fn biome_at(&self, block: Block) -> Option<u8> {
        self.holding(block)?.biome_at(block)
    }

    /// Those that may come within a distance of a point, in the order of [`LoadedChunks::iter`].
    pub(crate) fn near(&self, at: Position, metres: f64) -> impl Iterator<Item = &Arc<Chunk>> {
        let size = self.0.values().next().map_or(u32::MAX, |chunk| chunk.size);
        let [first, last] = [-metres, metres].map(|it| at.shifted(it, it).block.chunk(size));
        let column =
            move |x: i64| self.0.range(ChunkCoord::new(x, first.z)..=ChunkCoord::new(x, last.z));
        (first.x..=last.x).flat_map(column).map(|it| it.1)
    }

    /// The chunk that holds a block, if it is loaded.
    pub(crate) fn holding(&self, block: Block) -> Option<&Arc<Chunk>> {
        self.get(block.chunk(self.0.values().next()?.size))
    }

    /// Whether a loaded chunk of a side world has a solid block there.
    pub(crate) fn is_solid(&self, block: Block) -> bool {
        let is_solid = |chunk: &Arc<Chunk>| {
            let section = chunk.section()?;
            Some(section.blocks[chunk.index_of(block)?] >= section.first_solid)
        };
        self.holding(block).and_then(is_solid).unwrap_or(false)
    }
}
