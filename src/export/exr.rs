//! OpenEXR files of 32-bit floats, the same in red, green and blue.

use super::error::ExportError;
use super::file::{Output, writing};
use super::reader::WorldReader;
use crate::layer::id::PlaneId;
use crate::layer::{Layer, plane::Plane};
use crate::math::coords::Region;
use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::compression::Compression;
use exr::error::Error;
use exr::math::Vec2;
use exr::meta::BlockDescription;
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::header::Header;
use rayon::prelude::*;
use std::io;

/// The rows that ZIP compression takes at a time. Bands are a multiple of it.
const BLOCK_ROWS: usize = 16;
/// Bounds the memory on machines with many threads.
const MAX_BLOCKS_AT_ONCE: usize = 8;

/// A layer in natural units.
pub fn write_layer(
    file: &mut Output,
    reader: &mut WorldReader,
    layer: &Layer,
    region: Region,
) -> Result<(), ExportError> {
    let value = |band: &[Plane], index| (f64::from(band[0].get(index)) * layer.scale()) as f32;
    write(file, reader, &[layer.plane], region, value)
}

/// `value` gives the pixel at an index into a band of `planes`.
pub fn write(
    file: &mut Output,
    reader: &mut WorldReader,
    planes: &[PlaneId],
    region: Region,
    value: impl Fn(&[Plane], usize) -> f32 + Sync,
) -> Result<(), ExportError> {
    let channels = ["B", "G", "R"].map(|name| ChannelDescription::named(name, SampleType::F32));
    let size = (region.width as usize, region.height as usize);
    let mut header = Header::new("samples".into(), size, channels.into_iter().collect())
        .with_encoding(Compression::ZIP16, BlockDescription::ScanLines, LineOrder::Increasing);
    header.own_attributes.layer_name = None;
    let path = file.path().to_owned();
    let failed = |error: Error| match error {
        Error::Io(cause) => writing(&path)(cause),
        other => writing(&path)(io::Error::other(other)),
    };
    let mut supplied = Ok(());
    let written = exr::block::write(file, vec![header].into(), true, |meta, writer| {
        supplied = reader.bands_of_planes(planes, region, false, |planes| {
            let band = planes[0].region;
            let top = (band.z - region.z) as usize;
            let firsts: Vec<usize> = (0..band.height as usize).step_by(BLOCK_ROWS).collect();
            for group in firsts.chunks(MAX_BLOCKS_AT_ONCE) {
                let compress = |first: &usize| {
                    block(|index| value(planes, index), band, top, *first)
                        .compress_to_chunk(&meta.headers)
                };
                for (first, chunk) in
                    group.iter().zip(group.par_iter().map(compress).collect::<Vec<_>>())
                {
                    let index = (top + first) / BLOCK_ROWS;
                    chunk.and_then(|chunk| writer.write_chunk(index, chunk)).map_err(failed)?;
                }
            }
            Ok(())
        });
        if supplied.is_ok() { Ok(()) } else { Err(Error::Aborted) }
    });
    supplied.and(written.map_err(failed))
}

/// The rows from `first` of a band that begins at row `top` of the picture.
fn block(
    value: impl Fn(usize) -> f32,
    band: Region,
    top: usize,
    first: usize,
) -> UncompressedBlock {
    let width = band.width as usize;
    let rows = BLOCK_ROWS.min(band.height as usize - first);
    let mut data = Vec::with_capacity(12 * width * rows);
    for row in first..first + rows {
        let line: Vec<f32> = (row * width..(row + 1) * width).map(&value).collect();
        (0..3).for_each(|_| data.extend_from_slice(bytemuck::cast_slice(&line)));
    }
    let (pixel_position, pixel_size) = (Vec2(0, top + first), Vec2(width, rows));
    UncompressedBlock {
        index: BlockIndex { layer: 0, pixel_position, pixel_size, level: Vec2(0, 0) },
        data,
    }
}
