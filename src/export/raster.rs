//! Grids of samples: NumPy arrays, PNG and raw 16-bit numbers.

use super::error::ExportError;
use super::file::Output;
use super::image::{Encoder, set_up_for_layer, stream_pngs};
use super::reader::WorldReader;
use super::value_range::Quantiser;
use crate::layer::{Encoding, Layer};
use crate::math::coords::Region;

/// Ids as `uint8`, and the rest as `float64` in natural units.
pub fn write_npy(
    file: &mut Output,
    reader: &mut WorldReader,
    layer: &Layer,
    region: Region,
) -> Result<(), ExportError> {
    // Version 1.0, padded so that the data starts at byte 128.
    let descr = if layer.encoding == Encoding::Id { "|u1" } else { "<f8" };
    let Region { width, height, .. } = region;
    let fields =
        format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    file.put(&[b"\x93NUMPY\x01\x00\x76\x00", format!("{fields:117}\n").as_bytes()].concat())?;
    reader.bands(layer, region, false, |band| match layer.encoding {
        Encoding::Id => file.put(band.bytes()),
        Encoding::Fixed => band.words().chunks(width as usize).try_for_each(|row| {
            let bytes = |stored: &i32| (f64::from(*stored) * layer.scale()).to_le_bytes();
            file.put(row.iter().map(bytes).collect::<Vec<_>>().as_flattened())
        }),
    })
}

/// Without a quantiser, the layer holds ids.
pub fn write_png(
    file: &mut Output,
    reader: &mut WorldReader,
    layer: &Layer,
    region: Region,
    mut quantiser: Option<&mut Quantiser>,
) -> Result<(), ExportError> {
    let (world, mut codes) = (reader.world, Vec::new());
    let set_up = |encoder: &mut Encoder| set_up_for_layer(encoder, world, layer);
    stream_pngs(std::slice::from_mut(file), [region.width, region.height], set_up, |put| {
        reader.bands(layer, region, false, |band| {
            let Some(quantiser) = &mut quantiser else { return put(0, band.bytes()) };
            band.words().chunks(region.width as usize).try_for_each(|row| {
                codes.clear();
                quantiser.encode(row, u16::to_be_bytes, &mut codes)?;
                put(0, &codes)
            })
        })
    })
}

/// Little-endian, with no header. Without a quantiser, the layer holds ids.
pub fn write_r16(
    file: &mut Output,
    reader: &mut WorldReader,
    layer: &Layer,
    region: Region,
    mut quantiser: Option<&mut Quantiser>,
    upward: bool,
) -> Result<(), ExportError> {
    let (width, mut codes) = (region.width as usize, Vec::new());
    reader.bands(layer, region, upward, |band| {
        let rows = band.region.height as usize;
        (0..rows).map(|row| if upward { rows - 1 - row } else { row }).try_for_each(|row| {
            let samples = row * width..(row + 1) * width;
            codes.clear();
            match &mut quantiser {
                Some(it) => it.encode(&band.words()[samples], u16::to_le_bytes, &mut codes)?,
                None => codes.extend(band.bytes()[samples].iter().flat_map(|id| [*id, 0])),
            }
            file.put(&codes)
        })
    })
}
