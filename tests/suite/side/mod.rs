//! The side world, through the library.

mod biomes;
mod files;
mod ground;
pub mod random;
mod seams;
mod spawn;
mod structures;
mod trees;

use crate::worlds::region_around;
use std::sync::LazyLock;
use vastmap::internals::load;
use vastmap::{Block, ChunkCoord, Error, Marker, Region, Sample, WORLD_LIMIT, World};

/// Seeds, each with a place: the origin, where 32 bits and doubles give out, and a corner.
pub const PLACES: [(u64, Block); 4] = [
    (7, Block::new(0, 0)),
    (0, Block::new(1 << 32, -(1 << 31))),
    (u64::MAX, Block::new(-(1 << 53), 1 << 53)),
    (1 << 40, Block::new(WORLD_LIMIT, -WORLD_LIMIT)),
];

pub const STRUCTURES: [&str; 5] =
    ["portal_temple", "portal_eye", "tentacle_rock", "four_fort", "diamond_boulder"];

pub fn side(seed: u64) -> World {
    static PRESET: LazyLock<World> = LazyLock::new(|| World::preset("side").unwrap());
    PRESET.with_seed(seed)
}

/// The preset with overrides.
pub fn side_with(settings: &[&str]) -> Result<World, Error> {
    let settings: Vec<String> = settings.iter().map(|it| (*it).to_owned()).collect();
    load("side.toml", b"format = 1\nkind = \"side\"\n", &settings)
}

pub fn layer<S: Sample + Default>(world: &World, name: &str, region: Region) -> Vec<S> {
    let mut samples = vec![S::default(); region.samples()];
    world.fill(name, region, &mut samples).unwrap();
    samples
}

/// The markers in a square of 32,768 blocks.
pub fn markers_around(world: &World, place: Block) -> Vec<Marker> {
    let Region { x, z, width, .. } = region_around(0, place.x, place.z, 1 << 15, 1 << 15);
    // Structures by the edge of the world would need chunks past it.
    let (first, last) = (256, i64::from(width) - 256);
    world.markers(Block::new(x + first, z + first), Block::new(x + last, z + last)).unwrap()
}

/// A rectangle of blocks.
#[derive(PartialEq)]
pub struct Area {
    pub region: Region,
    pub ids: Vec<u8>,
}

impl Area {
    /// From the `block` layer.
    pub fn ground(world: &World, region: Region) -> Self {
        Self { region, ids: layer(world, "block", region) }
    }

    /// From chunks, made last to first.
    pub fn finished(world: &World, region: Region) -> Self {
        let (mut area, size) =
            (Self { region, ids: vec![0; region.samples()] }, world.chunk_size());
        let first = Block::new(region.x, region.z).chunk(size);
        let last = area.place(region.samples() - 1).chunk(size);
        for (x, z) in (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))).rev()
        {
            let chunk = world.chunk(ChunkCoord::new(x, z)).unwrap();
            let (origin, size) = (chunk.origin(), i64::from(size));
            for (index, id) in (0..).zip(chunk.section().unwrap().blocks()) {
                if let Some(index) =
                    area.index(Block::new(origin.x + index % size, origin.z + index / size))
                {
                    area.ids[index] = *id;
                }
            }
        }
        area
    }

    pub fn get(&self, at: Block) -> u8 {
        self.ids[self.index(at).unwrap()]
    }

    pub fn count(&self, id: u8) -> usize {
        self.ids.iter().filter(|it| **it == id).count()
    }

    /// The blocks of one id that are not on the rim, each with those left, right, above and below.
    pub fn with_neighbours(&self, id: u8) -> impl Iterator<Item = (Block, [u8; 4])> {
        let row = self.region.width as usize;
        let inner =
            (row..self.ids.len() - row).filter(move |at| self.ids[*at] == id && (at + 1) % row > 1);
        inner.map(move |at| {
            (self.place(at), [at - 1, at + 1, at - row, at + row].map(|it| self.ids[it]))
        })
    }

    pub fn place(&self, index: usize) -> Block {
        let row = self.region.width as usize;
        Block::new(self.region.x + (index % row) as i64, self.region.z + (index / row) as i64)
    }

    pub fn index(&self, at: Block) -> Option<usize> {
        let (x, z, row) =
            (at.x - self.region.x, at.z - self.region.z, i64::from(self.region.width));
        ((0..row).contains(&x) && (0..i64::from(self.region.height)).contains(&z))
            .then(|| (z * row + x) as usize)
    }
}

/// For each of [`PLACES`], its world and the chunks of a strip that is taller than a tier.
pub static SURVEYS: LazyLock<Vec<(World, Area)>> = LazyLock::new(|| {
    let survey = |(seed, place): (u64, Block)| {
        let world = side_with(&["chunks.size=128"]).unwrap().with_seed(seed);
        let area = Area::finished(&world, region_around(0, place.x, place.z, 640, 1280));
        (world, area)
    };
    PLACES.map(survey).into()
});

/// Ids are part of what a format pins, so tests may take them from the code.
pub use vastmap::internals::side::blocks::*;

#[track_caller]
pub fn assert_no_fluid_leaks(area: &Area) {
    for (at, [left, right, _, below]) in
        [WATER, LAVA, KELP].into_iter().flat_map(|id| area.with_neighbours(id))
    {
        let holds = |id: &u8| is_solid(*id) || is_fluid(*id) || *id == KELP;
        assert!([left, right, below].iter().all(holds), "the fluid at {at:?} leaks");
    }
}

/// Returns how many diamonds there are.
#[track_caller]
pub fn assert_diamonds_are_lone_and_exposed(area: &Area) -> usize {
    let mut squares = std::collections::HashSet::new();
    for (at, around) in area.with_neighbours(DIAMOND) {
        assert!(around.contains(&AIR), "the diamond at {at:?} is buried");
        assert!(squares.insert(at.chunk(8)), "the diamond at {at:?} shares its square");
    }
    squares.len()
}

/// Returns the lowest block of each trunk.
#[track_caller]
pub fn assert_trunks_stand_on_dirt(area: &Area) -> Vec<Block> {
    let feet = area.with_neighbours(WOOD).filter(|(_, around)| around[3] != WOOD);
    let check = |(at, around): (Block, [u8; 4])| {
        assert_eq!(NAMES[usize::from(around[3])], "dirt", "under the trunk at {at:?}");
        at
    };
    feet.map(check).collect()
}

/// Overrides that leave nothing but air.
pub const ALL_AIR: [&str; 5] = [
    "density.mean=0",
    "density.contrast=0",
    "density.tiering=0",
    "bodies.cloud.chance=0",
    "bodies.storm.chance=0",
];

pub fn spawn_area(world: &World) -> Block {
    vastmap::internals::generator(world)
        .blocks
        .as_ref()
        .unwrap()
        .spawn_area(vastmap::internals::evaluator(world))
        .unwrap()
}
