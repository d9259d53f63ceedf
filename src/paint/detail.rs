//! What chunks add to a tile of level 0: the cleaned biomes and the plants. Worker threads make it.

use super::sprites::{Sprite, Sprites};
use crate::chunk::Plant;
use crate::gpu::device::Gpu;
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Block, Region, TILE_SIZE};
use crate::math::position::Position;
use crate::tiles::{STORED_SIZE, Tile, cache::Cache};
use crate::world::World;
use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// Apart from rayon's own pool, so that a frame that uses that never queues behind chunks.
static WORKERS: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new()
        .thread_name(|index| format!("vastmap chunks {index}"))
        .build()
        .ok()
});

/// Tiles out of view are dropped beyond this.
const BUDGET_BYTES: usize = 32 << 20;
const WIDTH_STEP: f64 = 0.25;
const WIDTH_STEPS: usize = 24;

pub struct Detail {
    /// Its biomes, for use in place of the tile's.
    pub binding: wgpu::BindGroup,
    sprites: Sprites,
    biomes: Plane,
    /// The narrowest first, as they are drawn.
    plants: Vec<(Position, Plant)>,
    /// How many plants are narrower than each step. Searching them on every frame is slow.
    narrower: [u32; WIDTH_STEPS],
    last_wanted: u64,
}

impl Detail {
    /// Every plant wider than `metres`, and perhaps a few more.
    pub fn sprites_wider_than(&self, metres: f64) -> Sprites {
        let step = ((metres / WIDTH_STEP) as usize).min(WIDTH_STEPS - 1);
        self.sprites.without_first(self.narrower[step])
    }

    fn bytes(&self) -> usize {
        2 * self.biomes.bytes().len()
            + self.plants.len() * (size_of::<Sprite>() + size_of::<(Position, Plant)>())
    }
}

struct Made {
    tile: Tile,
    biomes: Plane,
    plants: Vec<(Position, Plant)>,
}

pub struct Details {
    world: World,
    ready: HashMap<Tile, Detail>,
    /// Few at a time, so that what has left the view is never started.
    in_flight: HashSet<Tile>,
    sender: Arc<Sender<Made>>,
    receiver: Receiver<Made>,
    arrived: Vec<Made>,
    round: u64,
}

impl Details {
    pub fn new(world: &World) -> Self {
        let (sender, receiver) = channel();
        let (world, sender) = (world.clone(), Arc::new(sender));
        Self {
            world,
            ready: HashMap::new(),
            in_flight: HashSet::new(),
            sender,
            receiver,
            arrived: Vec::new(),
            round: 0,
        }
    }

    /// Takes in what is finished and starts on the first missing tiles. Returns how many are missing.
    /// Tiles after the first `most_plants` plants are left out.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        cache: &Cache,
        wanted: &[Tile],
        seconds: f32,
        most_plants: usize,
    ) -> usize {
        self.round += 1;
        self.arrived.extend(self.receiver.try_iter());
        for made in std::mem::take(&mut self.arrived) {
            self.in_flight.remove(&made.tile);
            self.upload(gpu, cache, made, seconds);
        }
        let (mut plants, mut missing) = (0, 0);
        for &tile in wanted {
            match self.ready.get_mut(&tile) {
                _ if plants > most_plants => break,
                Some(detail) => {
                    detail.last_wanted = self.round;
                    plants += detail.plants.len();
                }
                None => {
                    missing += 1;
                    self.start(tile);
                }
            }
        }
        self.evict();
        missing
    }

    /// Blocks until a worker finishes a tile. For pictures, not for windows.
    pub fn wait(&mut self) {
        if !self.in_flight.is_empty() {
            self.arrived.extend(self.receiver.recv_timeout(Duration::from_secs(1)));
        }
    }

    /// A tile's detail, if the last update wanted it and it is ready.
    pub fn get(&self, tile: Tile) -> Option<&Detail> {
        self.ready.get(&tile).filter(|detail| detail.last_wanted == self.round)
    }

    /// A block's biome as its chunk has it, if that is on screen.
    pub fn biome_at(&self, block: Block) -> Option<u8> {
        let tile = Tile::over(Region::from_block(0, block, 1, 1)).next()?;
        Some(id_at(&self.get(tile)?.biomes, block))
    }

    /// The plant under a point, or within `slack` metres of it. Of several, the most central wins.
    pub fn plant_at(&self, at: Position, slack: f64) -> Option<Plant> {
        let near = Region::from_block(0, at.block, 1, 1)
            .grown(self.world.plant_reach() + slack as u32 + 1);
        let plants =
            Tile::over(near).filter_map(|tile| self.get(tile)).flat_map(|detail| &detail.plants);
        let scored = plants.map(|(position, plant)| {
            (position.distance(at) / (width(plant) / 2.0).max(slack), *plant)
        });
        scored.filter(|it| it.0 <= 1.0).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    fn start(&mut self, tile: Tile) {
        if self.in_flight.len() >= 4 * rayon::current_num_threads() || !self.in_flight.insert(tile)
        {
            return;
        }
        let (world, sender) = (self.world.clone(), Arc::downgrade(&self.sender));
        // The sender is gone once the world has been replaced, and its tiles are then skipped.
        let job = move || drop(sender.upgrade().map(|sender| sender.send(make(&world, tile))));
        match &*WORKERS {
            Some(workers) => workers.spawn_fifo(job),
            None => rayon::spawn(job),
        }
    }

    fn upload(&mut self, gpu: &Gpu, cache: &Cache, made: Made, seconds: f32) {
        let texture = cache.new_texture(Encoding::Id);
        gpu.write_texture(&texture.texture, 0, [0; 2], [STORED_SIZE; 2], made.biomes.bytes());
        let sprite = |(position, plant): &(Position, Plant)| {
            let mut sprite = Sprite::new(*position, plant.size, plant.yaw, plant.species.into());
            sprite.born_seconds = seconds;
            sprite.in_biome(id_at(&made.biomes, position.block))
        };
        let sprites = Sprites::new(gpu, &made.plants.iter().map(sprite).collect::<Vec<_>>());
        let narrower = |step: usize| {
            made.plants.partition_point(|it| width(&it.1) < step as f64 * WIDTH_STEP) as u32
        };
        let detail = Detail {
            narrower: std::array::from_fn(narrower),
            binding: texture.binding,
            biomes: made.biomes,
            sprites,
            plants: made.plants,
            last_wanted: self.round - 1,
        };
        self.ready.insert(made.tile, detail);
    }

    fn evict(&mut self) {
        let mut bytes: usize = self.ready.values().map(Detail::bytes).sum();
        while bytes > BUDGET_BYTES {
            let idle = self.ready.iter().filter(|(_, detail)| detail.last_wanted < self.round);
            let Some((&tile, detail)) = idle.min_by_key(|(_, detail)| detail.last_wanted) else {
                return;
            };
            bytes -= detail.bytes();
            self.ready.remove(&tile);
        }
    }
}

fn width(plant: &Plant) -> f64 {
    plant.size[0].max(plant.size[2])
}

fn id_at(biomes: &Plane, block: Block) -> u8 {
    biomes.bytes()[biomes.region.offset_of(&Region::from_block(0, block, 1, 1))]
}

fn make(world: &World, tile: Tile) -> Made {
    let mut biomes = Plane::new(tile.stored_region(), Encoding::Id);
    let mut plants = Vec::new();
    let is_here = |at: &Position| {
        at.block.is_in_world()
            && [at.block.x, at.block.z].map(|it| it.div_euclid(TILE_SIZE.into()))
                == [tile.x, tile.z]
    };
    for chunk in world.chunks_over(biomes.region) {
        biomes.paste(
            Region::from_block(0, chunk.origin(), chunk.size(), chunk.size()),
            chunk.biomes(),
            chunk.size() as usize,
        );
        let placed = chunk.plants().iter().map(|plant| (chunk.position_of(plant), *plant));
        plants.extend(placed.filter(|(position, _)| is_here(position)));
    }
    plants.sort_by(|a, b| width(&a.1).total_cmp(&width(&b.1)));
    Made { tile, biomes, plants }
}
