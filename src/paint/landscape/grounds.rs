//! Brings each tile's heights back from the tile cache, and has workers light them.

use super::edition::Edition;
use super::light::{self, MIP_LEVELS};
use crate::cache::Cache;
use crate::gpu::resources::rows;
use crate::gpu::{GpuError, device::Gpu, readback::Readback};
use crate::math::{fixed::from_fixed, hash::hash_bytes};
use crate::paint::mips::{self, Mips};
use crate::perspective::land::{HeightTile, SIDE};
use crate::perspective::tilt::Sun;
use crate::task::{Pool, REPORT_PERIOD, TaskError, TaskQueue};
use crate::tiles::cache::{Key, TileCache};
use crate::tiles::{STORED_SIZE, Tile};
use std::sync::Arc;

/// How many are kept besides those in use. Each takes 650 KB.
const SPARE: usize = 48;
const ROW_BYTES: usize = (4 * SIDE).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
const PLANE_BYTES: usize = ROW_BYTES * SIDE;
/// Taking one in costs a frame a tenth of a millisecond.
const READS_AT_ONCE: usize = 6;
const LIGHTS_PER_THREAD: usize = 3;

/// The digest of a tile's heights, and the tile.
type GroundKey = (u64, Tile);

pub struct Ground {
    pub heights: Arc<HeightTile>,
    pub light: wgpu::Texture,
    /// A hash of the sun and the tiles that its light was worked out from.
    pub lit_by: Option<u64>,
}

pub struct Grounds {
    gpu: Gpu,
    kept: Cache<GroundKey, Ground>,
    reading: Vec<(GroundKey, Readback)>,
    lighting: TaskQueue<GroundKey, (u64, Mips)>,
}

impl Grounds {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            kept: Cache::new(SPARE),
            reading: Vec::new(),
            lighting: TaskQueue::new(Pool::Light),
        }
    }

    /// Takes in what has arrived, and says whether any light has changed. With `waits`, all heights arrive.
    pub fn next_round(&mut self, waits: bool) -> Result<bool, GpuError> {
        self.kept.budget = self.kept.cost_in_use() + SPARE;
        self.kept.continue_round();
        let gpu = self.gpu.clone();
        for (key, readback) in
            Vec::from_iter(self.reading.extract_if(.., |it| waits || it.1.has_arrived()))
        {
            let mut heights = Vec::with_capacity(SIDE * SIDE);
            readback.read(&gpu, |bytes| {
                let (ground, water) =
                    bytemuck::cast_slice::<u8, i32>(bytes).split_at(PLANE_BYTES / 4);
                for (ground, water) in ground.chunks(ROW_BYTES / 4).zip(water.chunks(ROW_BYTES / 4))
                {
                    heights.extend(
                        ground[..SIDE]
                            .iter()
                            .zip(water)
                            .map(|(a, b)| from_fixed(a.wrapping_add(*b)) as f32),
                    );
                }
            })?;
            self.insert(key, heights);
        }
        let mut has_changed = false;
        while let Some((key, (lit_by, texels))) = self.lighting.try_take() {
            let Some(ground) = self.kept.get(&key) else { continue };
            mips::write(&gpu, &ground.light, [0; 2], [STORED_SIZE; 2], &texels);
            (ground.lit_by, has_changed) = (Some(lit_by), true);
        }
        Ok(has_changed)
    }

    fn insert(&mut self, key: GroundKey, heights: Vec<f32>) {
        let (format, usage) =
            (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
        let light = self.gpu.texture("light", [STORED_SIZE; 2], format, MIP_LEVELS, usage);
        self.kept.insert(
            key,
            Ground { heights: HeightTile::new(key.1, key.0, heights).into(), light, lit_by: None },
            1,
        );
    }

    /// A tile's ground, if it is here. The edition's land then has it too.
    pub fn get(&mut self, edition: &mut Edition, tile: Tile) -> Option<&Ground> {
        let ground = self.kept.get(&(edition.digests(tile).ground, tile))?;
        if !edition.land.tiles.contains_key(&tile) {
            Arc::make_mut(&mut edition.land).tiles.insert(tile, ground.heights.clone());
        }
        Some(ground)
    }

    /// Starts to read a missing tile, if the cache has its planes.
    pub fn fetch(
        &mut self,
        cache: &mut TileCache,
        edition: &mut Edition,
        tile: Tile,
        is_unhurried: bool,
    ) {
        let (key, world) = ((edition.digests(tile).ground, tile), &edition.source.world);
        let Some((heights, water)) = world.heights().zip(world.layer("water").ok()) else {
            return self.insert(key, vec![0.0; SIDE * SIDE]);
        };
        if self.reading.iter().any(|it| it.0 == key)
            || (self.reading.len() >= READS_AT_ONCE && !is_unhurried)
        {
            return;
        }
        let mut texture =
            |plane| Some(cache.get(Key::new(world.graph(), plane, tile))?.texture.clone());
        let (Some(ground), Some(water)) = (texture(heights.plane), texture(water.plane)) else {
            return;
        };
        let (mut encoder, buffer) =
            (self.gpu.encoder("heights"), Readback::buffer(&self.gpu, 2 * PLANE_BYTES));
        for (texture, offset) in [(ground, 0), (water, PLANE_BYTES)] {
            let target =
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows(offset, ROW_BYTES) };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        }
        self.reading.push((key, Readback::submit(&self.gpu, encoder, buffer)));
    }

    /// Says whether a tile's light is up to date, and if not has it worked out.
    pub fn keep_lit(
        &mut self,
        edition: &mut Edition,
        tile: Tile,
        sun: Sun,
    ) -> Result<bool, TaskError> {
        let key = (edition.digests(tile).ground, tile);
        let Some(ground) = self.kept.get(&key) else { return Ok(false) };
        let around = match edition.source.world.heights() {
            Some(_) => light::surroundings(&edition.land, tile, sun),
            None => Vec::new(),
        };
        let each = around
            .iter()
            .flat_map(|it| [it.digest, it.tile.level.into(), it.tile.x as u64, it.tile.z as u64]);
        let words: Vec<u64> = each.chain([sun.azimuth, sun.elevation].map(f64::to_bits)).collect();
        let lit_by = hash_bytes(bytemuck::cast_slice(&words));
        if ground.lit_by != Some(lit_by) {
            let heights = ground.heights.clone();
            self.lighting.start(key, LIGHTS_PER_THREAD, move || {
                (lit_by, light::work_out(&heights, &around, sun))
            })?;
        }
        Ok(ground.lit_by == Some(lit_by))
    }

    pub fn wait(&mut self) {
        self.lighting.wait(REPORT_PERIOD);
    }
}
