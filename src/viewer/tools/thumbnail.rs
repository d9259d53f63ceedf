//! Thumbnails of worlds, for the library, the seed search and the list of fields.

use crate::cache::Cache;
use crate::layer::{Layer, color::Palette, color::rgb};
use crate::math::coords::{Block, Region};
use crate::math::hash::hash_bytes;
use crate::paint::{Look, source::Source};
use crate::world::World;
use egui::mutex::Mutex;
use egui::{ColorImage, Id, Image, TextureHandle, TextureOptions, Ui, vec2};
use std::io::Cursor;
use std::sync::Arc;

pub const SIZE: [u32; 2] = [160, 100];
/// Beyond this many textures, those that are not on screen are dropped.
const MAX_KEPT: usize = 256;

/// Clones share their pixels.
#[derive(Clone, Debug)]
pub struct Thumbnail {
    rgba: Arc<[u8]>,
    digest: u64,
}

impl Thumbnail {
    /// Painted on the CPU. It can take seconds, so call it on a worker.
    pub fn of(world: &World, centre: Block, level: u8) -> Self {
        let layer = world.layer(world.looks().opening_layer).unwrap_or(&world.layers()[0]);
        Self::of_layer(world, layer, centre, level)
    }

    pub fn of_layer(world: &World, layer: &Layer, centre: Block, level: u8) -> Self {
        let [width, height] = SIZE;
        let mut region = Region::from_block(level, centre, width, height);
        (region.x, region.z) = (region.x - i64::from(width / 2), region.z - i64::from(height / 2));
        let mut pixels = vec![[0; 4]; region.samples()];
        // A style's tints make it look like the map that it stands for.
        let source = Source { world: world.clone(), layer: layer.clone() };
        let tinted = source.tints(Look::default()).map(|tint| Palette::from_fn(|id| rgb(tint(id))));
        let palette = tinted.unwrap_or_else(|| world.palette(layer, 1.0));
        world.paint_in(&palette, layer, region, [false, true], &mut pixels);
        Self::new(pixels.as_flattened())
    }

    fn new(rgba: &[u8]) -> Self {
        Self { rgba: rgba.into(), digest: hash_bytes(rgba) }
    }

    pub fn to_png(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, SIZE[0], SIZE[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().ok()?.write_image_data(&self.rgba).ok()?;
        Some(bytes)
    }

    /// `None` for anything but what [`Thumbnail::to_png`] gives.
    pub fn from_png(bytes: &[u8]) -> Option<Self> {
        let mut rgba = vec![0; (4 * SIZE[0] * SIZE[1]) as usize];
        let frame = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.next_frame(&mut rgba);
        frame.is_ok_and(|it| it.buffer_size() == rgba.len()).then(|| Self::new(&rgba))
    }

    /// A widget of this width in points.
    pub fn image(&self, ui: &Ui, width: f32) -> Image<'static> {
        // The context holds the textures, so that they are made again after a lost device.
        let (ctx, id) = (ui.ctx(), Id::unique("thumbnails"));
        let new = || Arc::new(Mutex::new(Cache::<u64, TextureHandle>::new(MAX_KEPT)));
        let textures = ctx.data_mut(|data| data.get_temp_mut_or_insert_with(id, new).clone());
        let mut textures = textures.lock();
        while textures.round() < ctx.cumulative_pass_nr() {
            textures.next_round();
        }
        let texture = textures.get(&self.digest).cloned().unwrap_or_else(|| {
            let pixels = ColorImage::from_rgba_unmultiplied(SIZE.map(|it| it as usize), &self.rgba);
            ctx.load_texture("thumbnail", pixels, TextureOptions::LINEAR)
        });
        textures.insert(self.digest, texture.clone(), 1);
        let size = vec2(width, width * SIZE[1] as f32 / SIZE[0] as f32);
        Image::new((texture.id(), size)).corner_radius(5)
    }
}
