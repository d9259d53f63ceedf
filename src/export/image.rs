//! PNG files: layers as indexed or 16-bit grey data, and painted maps.

use super::file::{NewFile, writing};
use super::{ExportError, Watcher, data_band_rows, for_each_band, on_cpu};
use crate::kind::style::Effect;
use crate::layer::{Encoding, Layer, color::opaque, plane::Plane};
use crate::math::coords::{Block, Region};
use crate::paint::{Look, map::Source, picture::Offscreen};
use crate::tiles::{engine::Pulse, view::View};
use crate::world::{World, map::PlantStyle};
use glam::{DVec2, UVec2};
use std::{io::Write, path::Path};

/// Few, because all the plants of a band are held at once.
const PICTURE_BAND_ROWS: u32 = 256;
const BEYOND_THE_EDGE: [u8; 4] = [18, 20, 26, 255];

/// Ids are indices into the biomes' colours. Numbers span the layer's range from black to white.
pub fn save_layer(
    path: &Path,
    world: &World,
    layer: &Layer,
    region: Region,
    watcher: Watcher,
    mut band: impl FnMut(u32, u32) -> Result<Plane, ExportError>,
) -> Result<(), ExportError> {
    let set_up = |encoder: &mut png::Encoder<&mut NewFile>| {
        if layer.encoding == Encoding::Id {
            let colors = world.palette(layer, 0.0).0.map(opaque);
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(
                colors.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<u8>>(),
            );
        } else {
            encoder.set_depth(png::BitDepth::Sixteen);
        }
    };
    save(
        path,
        [region.width, region.height],
        data_band_rows(region),
        set_up,
        watcher,
        |first, count| {
            let plane = band(first, count)?;
            let grey = |stored: i32| ((layer.share(stored) * 65535.0).round() as u16).to_be_bytes();
            Ok(match layer.encoding {
                Encoding::Id => plane.bytes().to_vec(),
                Encoding::Fixed => plane.values().flat_map(grey).collect(),
            })
        },
    )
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
    let (level, plants) = (
        view.level(),
        if look.has(Effect::Plants) { PlantStyle::Dots } else { PlantStyle::Hidden },
    );
    save_rgba(path, view.size_px.into(), watcher, |first, count| {
        let band = view.part(UVec2::new(0, first), UVec2::new(view.size_px.x, count));
        let region = band.region(level, 1.0);
        let (world, layer) = (source.world.clone(), source.layer.clone());
        let samples = on_cpu(source.world.evaluator(), pulse, move |_| {
            let mut samples = vec![[0; 4]; region.samples()];
            world.paint(&layer, region, plants, look.has(Effect::Hillshade), &mut samples);
            samples
        })?;
        let block_at = |px: u32| band.position_at(DVec2::splat(f64::from(px) + 0.5)).block;
        let columns: Vec<i64> = (0..band.size_px.x).map(|px| block_at(px).x).collect();
        let pixel = |x: i64, z: i64| match Block::new(x, z) {
            block if block.is_in_world() => {
                samples[region.offset_of(&Region::from_block(level, block, 1, 1))]
            }
            _ => BEYOND_THE_EDGE,
        };
        Ok((0..count)
            .map(|px| block_at(px).z)
            .flat_map(|z| columns.iter().flat_map(move |x| pixel(*x, z)))
            .collect())
    })
}

/// Saves opaque pixels that `band` gives with four bytes each.
fn save_rgba(
    path: &Path,
    size: [u32; 2],
    watcher: Watcher,
    mut band: impl FnMut(u32, u32) -> Result<Vec<u8>, ExportError>,
) -> Result<(), ExportError> {
    save(
        path,
        size,
        PICTURE_BAND_ROWS,
        |encoder| encoder.set_color(png::ColorType::Rgb),
        watcher,
        |first, count| {
            Ok(band(first, count)?
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[red, green, blue, _]| [red, green, blue])
                .collect())
        },
    )
}

fn save(
    path: &Path,
    size: [u32; 2],
    band_rows: u32,
    set_up: impl FnOnce(&mut png::Encoder<&mut NewFile>),
    watcher: Watcher,
    mut band: impl FnMut(u32, u32) -> Result<Vec<u8>, ExportError>,
) -> Result<(), ExportError> {
    let mut file = NewFile::create(path)?;
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_compression(png::Compression::Fast);
    set_up(&mut encoder);
    let mut writer = encoder.write_header().map_err(writing(path))?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(writing(path))?;
    for_each_band(size[1], band_rows, watcher, |first, count| {
        stream.write_all(&band(first, count)?).map_err(writing(path))
    })?;
    stream.finish().map_err(writing(path))?;
    writer.finish().map_err(writing(path))?;
    file.finish()
}
