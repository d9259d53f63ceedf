//! PNG files: layers as indexed or 16-bit grey data, and painted maps.

use super::error::{ExportError, writing};
use super::file::{NewFile, Output};
use super::progress::{Watcher, on_cpu};
use crate::kind::style::Effect;
use crate::layer::{Encoding, Layer, color::opaque, plane::Plane};
use crate::math::coords::{Block, Region};
use crate::paint::{Look, map::Source, picture::Offscreen};
use crate::tiles::{engine::Pulse, view::View};
use crate::world::{World, map::PlantStyle};
use glam::{DVec2, UVec2};
use std::{io::Write, path::Path};

/// Few, because all the plants of a band are held at once.
const BAND_ROWS: u32 = 256;
const BEYOND_THE_EDGE: [u8; 4] = [18, 20, 26, 255];

pub type Encoder<'a> = png::Encoder<'a, &'a mut Output>;

/// Ids are indices into the biomes' colours. Numbers span the layer's range from black to white.
pub fn save_layer(
    path: &Path,
    world: &World,
    layer: &Layer,
    plane: &Plane,
) -> Result<(), ExportError> {
    let grey = |stored: i32| ((layer.share(stored) * 65535.0).round() as u16).to_be_bytes();
    let samples: Vec<u8> = match layer.encoding {
        Encoding::Id => plane.bytes().to_vec(),
        Encoding::Fixed => plane.values().flat_map(grey).collect(),
    };
    let (mut file, size) = (NewFile::create(path)?, [plane.region.width, plane.region.height]);
    let set_up = |encoder: &mut Encoder| set_up_for_layer(encoder, world, layer);
    stream_pngs(std::slice::from_mut(&mut file.output), size, set_up, |put| put(0, &samples))?;
    file.finish()
}

/// Indexed with the ids' colours, or 16-bit grey.
pub fn set_up_for_layer(encoder: &mut Encoder, world: &World, layer: &Layer) {
    if layer.encoding == Encoding::Id {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(without_alpha(world.palette(layer, 0.0).0.map(opaque).as_flattened()));
    } else {
        encoder.set_depth(png::BitDepth::Sixteen);
    }
}

/// The map as the viewer draws it.
pub fn save_view(
    path: &Path,
    painter: &mut Offscreen,
    source: &Source,
    look: Look,
    view: &View,
    watcher: Watcher,
) -> Result<(), ExportError> {
    save_rgba(path, view.size_px.into(), watcher, |first, count| {
        Ok(painter.rows(source, look, view, first, count)?)
    })
}

/// The map in plain colours, without a GPU. Each pixel shows the sample under it.
pub fn save_plain_view(
    path: &Path,
    source: &Source,
    look: Look,
    view: &View,
    watcher: Watcher,
    pulse: &Pulse,
) -> Result<(), ExportError> {
    save_rgba(path, view.size_px.into(), watcher, |first, count| {
        let band = view.part(UVec2::new(0, first), UVec2::new(view.size_px.x, count));
        plain_pixels(source, look, &band, pulse)
    })
}

/// The RGBA pixels of [`save_plain_view`].
pub fn plain_pixels(
    source: &Source,
    look: Look,
    view: &View,
    pulse: &Pulse,
) -> Result<Vec<u8>, ExportError> {
    let plants = if look.has(Effect::Plants) { PlantStyle::Dots } else { PlantStyle::Hidden };
    let (level, region) = (view.level(), view.region(view.level(), 1.0));
    let (world, layer) = (source.world.clone(), source.layer.clone());
    let samples = on_cpu(source.world.evaluator(), pulse, move |_| {
        let mut samples = vec![[0; 4]; region.samples()];
        world.paint(&layer, region, plants, look.has(Effect::Hillshade), &mut samples);
        samples
    })?;
    let block_at = |px: u32| view.position_at(DVec2::splat(f64::from(px) + 0.5)).block;
    let columns: Vec<i64> = (0..view.size_px.x).map(|px| block_at(px).x).collect();
    let pixel = |x: i64, z: i64| match Block::new(x, z) {
        block if block.is_in_world() => {
            samples[region.offset_of(&Region::from_block(level, block, 1, 1))]
        }
        _ => BEYOND_THE_EDGE,
    };
    Ok((0..view.size_px.y)
        .map(|px| block_at(px).z)
        .flat_map(|z| columns.iter().flat_map(move |x| pixel(*x, z)))
        .collect())
}

pub fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    rgba.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

/// Saves opaque pixels that `band` gives with four bytes each.
fn save_rgba(
    path: &Path,
    size: [u32; 2],
    watcher: Watcher,
    mut band: impl FnMut(u32, u32) -> Result<Vec<u8>, ExportError>,
) -> Result<(), ExportError> {
    let set_up = |encoder: &mut Encoder| encoder.set_color(png::ColorType::Rgb);
    let mut file = NewFile::create(path)?;
    stream_pngs(std::slice::from_mut(&mut file.output), size, set_up, |put| {
        for first in (0..size[1]).step_by(BAND_ROWS as usize) {
            let count = BAND_ROWS.min(size[1] - first);
            put(0, &without_alpha(&band(first, count)?))?;
            if !watcher(first + count) {
                return Err(ExportError::Cancelled);
            }
        }
        Ok(())
    })?;
    file.finish()
}

/// Writes a whole picture of 8-bit channels.
pub fn write_png(
    file: &mut Output,
    size: [u32; 2],
    color: png::ColorType,
    pixels: &[u8],
) -> Result<(), ExportError> {
    let set_up = |encoder: &mut Encoder| encoder.set_color(color);
    stream_pngs(std::slice::from_mut(file), size, set_up, |put| put(0, pixels))
}

/// Adds samples to the picture with an index.
pub type Put<'a> = &'a mut dyn FnMut(usize, &[u8]) -> Result<(), ExportError>;

/// Writes pictures of one size side by side. `fill` gives all their samples, row by row.
pub fn stream_pngs(
    files: &mut [Output],
    size: [u32; 2],
    set_up: impl Fn(&mut Encoder),
    fill: impl FnOnce(Put) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let (mut writers, mut streams) = (Vec::new(), Vec::new());
    for file in files {
        let path = file.path().to_owned();
        let mut encoder = png::Encoder::new(file, size[0], size[1]);
        encoder.set_compression(png::Compression::Fast);
        set_up(&mut encoder);
        writers.push((encoder.write_header().map_err(writing(&path))?, path));
    }
    for (writer, path) in &mut writers {
        streams.push((writer.stream_writer_with_size(1 << 16).map_err(writing(path))?, &*path));
    }
    fill(&mut |index, samples| {
        let (stream, path) = &mut streams[index];
        stream.write_all(samples).map_err(writing(path))
    })?;
    streams.into_iter().try_for_each(|(stream, path)| stream.finish().map_err(writing(path)))?;
    writers.into_iter().try_for_each(|(writer, path)| writer.finish().map_err(writing(&path)))
}
