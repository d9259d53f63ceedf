//! PNG files: layers as indexed or 16-bit grey data, and painted maps.

use super::error::{ExportError, writing};
use super::file::{NewFile, Output};
use super::progress::Watcher;
use crate::layer::{Encoding, Layer, color::opaque, plane::Plane};
use crate::paint::{picture::Painter, poster::Poster};
use crate::sampler::Sampler;
use crate::tiles::view::View;
use crate::world::World;
use glam::UVec2;
use std::{io::Write, path::Path};

/// Rows that are painted at a time. They are few, because all the plants of a band are held at
/// once.
const BAND_ROWS: u32 = 256;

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

pub fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    rgba.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

/// Saves a picture of the map.
pub fn save_view(
    path: &Path,
    sampler: &mut Sampler,
    mut painter: Painter,
    view: &View,
    poster: &Poster,
    watcher: Watcher,
) -> Result<(), ExportError> {
    let size: [u32; 2] = view.size_px.into();
    let set_up = |encoder: &mut Encoder| encoder.set_color(png::ColorType::Rgb);
    let mut file = NewFile::create(path)?;
    let mut page = painter.lay_out(sampler, view, poster)?;
    stream_pngs(std::slice::from_mut(&mut file.output), size, set_up, |put| {
        for first in (0..size[1]).step_by(BAND_ROWS as usize) {
            let count = BAND_ROWS.min(size[1] - first);
            let mut pixels = painter.paint_part(
                sampler,
                view,
                UVec2::new(0, first),
                UVec2::new(size[0], count),
            )?;
            page.draw(&mut pixels, size[0], first);
            put(0, &without_alpha(&pixels))?;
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
