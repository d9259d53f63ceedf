//! Map pixels made on the CPU, for games and for machines without a GPU.

use super::{World, check_length, check_region};
use crate::chunk::Chunk;
use crate::error::Error;
use crate::graph::stage::Kernel;
use crate::layer::color::{self, Palette, mix, opaque, rgb};
use crate::layer::light::{light_on, shaded};
use crate::layer::scale::Scale;
use crate::layer::{Encoding, Layer, plane::Plane};
use crate::math::coords::{Block, ChunkCoord, MAX_LEVEL, Region, TILE_SIZE};
use crate::math::position::Position;

/// The coarsest level at which single plants are drawn.
const DOTS_LEVEL: u8 = 1;
/// A region whose samples lie so far apart that they stand for the whole world.
pub const OVERVIEW: Region = Region::new(MAX_LEVEL, -64, -64, 128, 128);

/// How [`World::fill_rgba`] shows plants on the `biome` layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlantStyle {
    /// The sampled biomes in their own colours.
    #[default]
    Hidden,
    /// Each biome tinted by the plants that cover it.
    Tint,
    /// At levels 0 and 1, the authoritative chunks with a dot for each plant; further out, the tint.
    Dots,
}

impl World {
    /// Writes a layer's colours row by row, four bytes a sample: red, green, blue and 255.
    ///
    /// In a world with relief, `biome` and `height` are hillshaded from the north-west.
    /// Once a sample spans whole features, the colours calm toward the world's mean.
    ///
    /// ```
    /// use vastmap::{PlantStyle, Region, World};
    ///
    /// let tile = Region::tile(3, -1, 0);
    /// let mut pixels = vec![0; 4 * tile.samples()];
    /// World::preset("flat")?.fill_rgba("biome", tile, PlantStyle::Tint, &mut pixels)?;
    /// assert!(pixels.chunks(4).all(|pixel| pixel[3] == 255));
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn fill_rgba(
        &self,
        layer: &str,
        region: Region,
        plants: PlantStyle,
        out: &mut [u8],
    ) -> Result<(), Error> {
        let layer = self.layer(layer)?;
        check_region(layer, region)?;
        check_length(region.samples().saturating_mul(4), out.len())?;
        self.paint(layer, region, plants, true, out.as_chunks_mut().0);
        Ok(())
    }

    /// [`World::fill_rgba`] without its checks, for views that look past the edge of the world.
    pub(crate) fn paint(
        &self,
        layer: &Layer,
        region: Region,
        plants: PlantStyle,
        hillshade: bool,
        pixels: &mut [[u8; 4]],
    ) {
        let dots = plants == PlantStyle::Dots && region.level <= DOTS_LEVEL && layer.holds_biomes();
        let palette =
            self.palette(layer, if plants == PlantStyle::Hidden || dots { 0.0 } else { 1.0 });
        self.paint_in(&palette, layer, region, [dots, hillshade], pixels);
    }

    pub(crate) fn paint_in(
        &self,
        palette: &Palette,
        layer: &Layer,
        region: Region,
        [dots, hillshade]: [bool; 2],
        pixels: &mut [[u8; 4]],
    ) {
        let mean = palette.mean(self.shares(layer));
        let calm = self.calm(layer, region.level.into());
        let colors = palette.0.map(|color| opaque(mix(color, mean, calm)));
        let scale = Scale::of(layer);
        let heights = self.heights();
        let heights = heights.filter(|it| hillshade && (layer.holds_biomes() || layer == *it));

        // Piece by piece, so that memory does not grow with the region or its plants.
        for piece in region.pieces(TILE_SIZE) {
            let mut painted = if dots {
                self.paint_chunks(piece, &colors)
            } else {
                let plane = self.evaluator().plane(layer.over(piece), Kernel::Tuned);
                plane.values().map(|stored| colors[scale.entry(stored)]).collect()
            };
            if let Some(heights) = heights {
                self.shade(heights, piece, &mut painted);
            }
            let lines = pixels[region.offset_of(&piece)..].chunks_mut(region.width as usize);
            for (line, part) in lines.zip(painted.chunks(piece.width as usize)) {
                line[..part.len()].copy_from_slice(part);
            }
        }
    }

    /// Every chunk that overlaps a region, row by row.
    pub(crate) fn chunks_over(&self, region: Region) -> impl Iterator<Item = Chunk> {
        let blocks = blocks_of(region);
        let first = Block::new(blocks.x, blocks.z).chunk(self.chunk_size());
        let last = Block::new(
            blocks.x + i64::from(blocks.width) - 1,
            blocks.z + i64::from(blocks.height) - 1,
        );
        let last = last.chunk(self.chunk_size());
        (first.z..=last.z).flat_map(move |z| {
            (first.x..=last.x).map(move |x| self.chunk_unchecked(ChunkCoord::new(x, z)))
        })
    }

    /// The furthest that any plant reaches from where it stands, in whole blocks.
    pub(crate) fn plant_reach(&self) -> u32 {
        let widths =
            self.species().iter().map(|species| species.largest[0].max(species.largest[2]));
        (widths.fold(0.0, f64::max) / 2.0).ceil() as u32
    }

    fn shade(&self, heights: &Layer, region: Region, pixels: &mut [[u8; 4]]) {
        let plane = self.evaluator().plane(heights.over(region.grown(1)), Kernel::Tuned);
        let (width, zoom) = (region.width as usize, f64::from(region.level));
        // Relief fades once it is finer than samples.
        let strength = color::smoothstep(2.5, 6.5, self.catalog().feature_blocks.log2() - zoom);
        let per_step = (heights.scale() / 2.0 / zoom.exp2()) as f32;
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let at = (index / width + 1) * (width + 2) + index % width + 1;
            let rise = |step: usize| plane.get(at + step).saturating_sub(plane.get(at - step));
            let light = light_on([1, width + 2].map(|it| rise(it) as f32 * per_step), zoom as f32);
            let contrast = if plane.get(at) < 0 { 0.15 } else { 0.9 };
            *pixel =
                opaque(shaded(rgb([pixel[0], pixel[1], pixel[2]]), light, contrast * strength));
        }
    }

    fn paint_chunks(&self, region: Region, colors: &[[u8; 4]; 256]) -> Vec<[u8; 4]> {
        let mut ids = Plane::new(region, Encoding::Id);
        let (Region { width, height, level, .. }, blocks) = (region, blocks_of(region));
        let corner = Block::new(blocks.x, blocks.z);
        let mut dots = Vec::new();
        for chunk in self.chunks_over(blocks.grown(self.plant_reach() + 2)) {
            paste_chunk(&mut ids, &chunk, chunk.biomes());
            let offset = Position::corner(chunk.origin()).offset_from(Position::corner(corner));
            dots.extend(chunk.plants().iter().map(|plant| (offset, *plant)));
        }
        let mut pixels: Vec<_> = ids.bytes().iter().map(|id| colors[usize::from(*id)]).collect();
        dots.sort_by(|a, b| a.1.size[1].total_cmp(&b.1.size[1]));
        let scale = f64::from(1_u32 << level);
        for (offset, plant) in dots {
            let radius = (plant.size[0] + plant.size[2]) / 4.0 / scale;
            let color = rgb(self.species()[usize::from(plant.species)].color);
            // Whole blocks are subtracted before the fraction is added, so any cut gives equal pixels.
            let axis = |offset: f64, place: f64, count: u32| {
                let centre = (offset + place) / scale;
                let near = (centre - radius - 1.0).max(0.0) as usize
                    ..((centre + radius + 2.0).max(0.0) as usize).min(count as usize);
                near.map(move |at| (at, (((at as f64 + 0.5) * scale - offset) - place) / scale))
            };
            for (row, dz) in axis(offset[1], plant.z, height) {
                for (column, dx) in axis(offset[0], plant.x, width) {
                    let cover = (radius + 0.5 - dx.hypot(dz)).clamp(0.0, (2.0 * radius).min(1.0));
                    let [red, green, blue, _] = pixels[row * width as usize + column];
                    pixels[row * width as usize + column] =
                        opaque(mix(rgb([red, green, blue]), color, cover as f32));
                }
            }
        }
        pixels
    }
}

fn blocks_of(Region { x, z, width, height, level }: Region) -> Region {
    Region::new(0, x << level, z << level, width << level, height << level)
}

/// Gives each sample in the chunk the id of the block at its centre, as the sampler does.
pub fn paste_chunk(plane: &mut Plane, chunk: &Chunk, ids: &[u8]) {
    let (region, origin, size) = (plane.region, chunk.origin(), chunk.size() as usize);
    if region.level == 0 {
        return plane.paste(Region::from_block(0, origin, chunk.size(), chunk.size()), ids, size);
    }
    let covered = |origin: i64, first: i64, count: u32| {
        let step = 1_i64 << region.level;
        let centres = ((step / 2 - origin).rem_euclid(step) as usize..size).step_by(step as usize);
        let samples = centres.map(move |at| (((origin + at as i64) >> region.level) - first, at));
        samples.filter(move |it| (0..count.into()).contains(&it.0)).map(|it| (it.0 as usize, it.1))
    };
    let samples = plane.bytes_mut();
    for (row, z) in covered(origin.z, region.z, region.height) {
        for (column, x) in covered(origin.x, region.x, region.width) {
            samples[row * region.width as usize + column] = ids[z * size + x];
        }
    }
}
