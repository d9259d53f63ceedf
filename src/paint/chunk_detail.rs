//! What chunks add to tiles: ids that differ from the samples, plants and buildings.
//! It is kept here, on the GPU, as worker threads gather it.

use super::gather_chunks::{Gathered, Nearby, gather, width};
use super::sprites::{Sprite, Sprites};
use super::{TASKS_PER_THREAD, markers::Markers};
use crate::cache::Cache;
use crate::chunk::Plant;
use crate::gpu::device::Gpu;
use crate::layer::{Layer, plane::Plane};
use crate::math::coords::{Block, Region};
use crate::math::position::Position;
use crate::task::{Pool, REPORT_PERIOD, TaskError, TaskQueue};
use crate::tiles::{STORED_SIZE, Tile};
use crate::world::World;

/// Tiles out of view are dropped beyond this.
const BUDGET_BYTES: usize = 32 << 20;
const WIDTH_STEP: f64 = 0.25;
const WIDTH_STEPS: usize = 24;

pub struct Detail {
    /// The tile's ids as its chunks have them, drawn in place of the sampled ones.
    pub texture: Option<wgpu::Texture>,
    ids: Option<Plane>,
    pub buildings: Sprites,
    pub born_seconds: f32,
    sprites: Sprites,
    /// The narrowest first, as they are drawn.
    plants: Vec<(Position, Plant)>,
    /// How many plants are narrower than each step. Searching them on every frame is slow.
    narrower: [u32; WIDTH_STEPS],
    nearby: Option<Nearby>,
}

impl Detail {
    /// Every plant wider than `metres`, and perhaps a few more.
    pub fn sprites_wider_than(&self, metres: f64) -> Sprites {
        let step = ((metres / WIDTH_STEP) as usize).min(WIDTH_STEPS - 1);
        self.sprites.without_first(self.narrower[step])
    }

    fn bytes(&self) -> usize {
        self.ids.as_ref().map_or(1024, |ids| 2 * ids.bytes().len())
            + self.plants.len() * (size_of::<Sprite>() + size_of::<(Position, Plant)>())
    }
}

pub struct Details {
    pub markers: Markers,
    world: World,
    ready: Cache<Tile, Detail>,
    tasks: TaskQueue<Tile, Gathered>,
    /// The error of a task that failed in the last update.
    failure: Option<TaskError>,
}

impl Details {
    pub fn new(world: &World) -> Self {
        Self {
            markers: Markers::new(world),
            world: world.clone(),
            ready: Cache::new(BUDGET_BYTES),
            tasks: TaskQueue::new(Pool::Chunks),
            failure: None,
        }
    }

    /// Starts afresh with another world. If only its edits differ, all that they do not reach stays.
    pub fn follow(&mut self, world: &World) {
        if world.unedited() == self.world.unedited() {
            self.world = world.clone();
        } else {
            *self = Self::new(world);
        }
    }

    /// Takes in what is finished and starts on the first missing tiles. Returns how many are missing.
    /// Tiles after the first `max_plants` plants are left out.
    pub fn update(&mut self, gpu: &Gpu, wanted: &[Tile], seconds: f32, max_plants: usize) -> usize {
        self.failure = None;
        while let Some((tile, made)) = self.tasks.try_take() {
            self.upload(gpu, tile, made, seconds);
        }
        self.ready.next_round();
        let (mut plants, mut missing) = (0, 0);
        for &tile in wanted {
            if plants > max_plants {
                break;
            }
            // One that an edit has outdated stays up until its successor arrives.
            let is_current = self.ready.get(&tile).is_some_and(|detail| {
                plants += detail.plants.len();
                detail
                    .nearby
                    .as_mut()
                    .is_none_or(|it| it.is_current(&self.world, tile.stored_region()))
            });
            if !is_current {
                let world = self.world.clone();
                let job = move || gather(&world, tile);
                match self.tasks.start(tile, TASKS_PER_THREAD, job) {
                    Ok(()) => missing += 1,
                    Err(error) => self.failure = Some(error),
                }
            }
        }
        self.ready.trim();
        missing
    }

    /// Waits a little for the workers. For pictures, not for windows.
    pub fn wait(&mut self) {
        match self.tasks.is_idle() {
            true => self.markers.districts.wait(),
            false => self.tasks.wait(REPORT_PERIOD),
        }
    }

    /// The error of a task that failed in the last update.
    pub fn failure(&self) -> Option<TaskError> {
        self.failure.clone().or_else(|| self.markers.districts.failure.clone())
    }

    /// A tile's detail, if the last update wanted it and it is ready.
    pub fn get(&self, tile: Tile) -> Option<&Detail> {
        self.ready.get_in_use(&tile)
    }

    /// A block's id in a layer as its chunk has it, if that is on screen.
    pub fn id_at(&self, layer: &Layer, block: Block) -> Option<u8> {
        self.world.looks().close_up.filter(|close_up| close_up.layer == layer.name)?;
        let at = Region::from_block(0, block, 1, 1);
        let ids = self.get(Tile::over(at).next()?)?.ids.as_ref()?;
        Some(ids.bytes()[ids.region.offset_of(&at)])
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

    fn upload(&mut self, gpu: &Gpu, tile: Tile, made: Gathered, seconds: f32) {
        let seconds = self.ready.get(&tile).map_or(seconds, |earlier| earlier.born_seconds);
        let texture = made.ids.as_ref().map(|ids| {
            let (size, usage) = ([STORED_SIZE; 2], wgpu::TextureUsages::TEXTURE_BINDING);
            let texture = gpu.texture("close up", size, wgpu::TextureFormat::R8Uint, 1, usage);
            gpu.write_texture(&texture, 0, [0; 2], size, ids.bytes());
            texture
        });
        let born = |mut sprite: Sprite| {
            sprite.born_seconds = seconds;
            sprite
        };
        let sprites =
            Sprites::new(gpu, &made.plants.iter().map(|it| born(it.2)).collect::<Vec<_>>());
        let buildings =
            Sprites::new(gpu, &made.buildings.into_iter().map(born).collect::<Vec<_>>());
        let narrower = |step: usize| {
            made.plants.partition_point(|it| width(&it.1) < step as f64 * WIDTH_STEP) as u32
        };
        let detail = Detail {
            narrower: std::array::from_fn(narrower),
            texture,
            buildings,
            born_seconds: seconds,
            ids: made.ids,
            sprites,
            plants: made.plants.iter().map(|it| (it.0, it.1)).collect(),
            nearby: made.nearby,
        };
        let bytes = detail.bytes();
        self.ready.insert(tile, detail, bytes);
    }
}
