//! NumPy arrays: `uint8` for ids, and `float64` in natural units for the rest.

use super::file::{NewFile, writing};
use super::{ExportError, Watcher, data_band_rows, for_each_band};
use crate::layer::{Encoding, Layer, plane::Plane};
use crate::math::coords::Region;
use std::{io::Write, path::Path};

pub fn save(
    path: &Path,
    layer: &Layer,
    region: Region,
    watcher: Watcher,
    mut band: impl FnMut(u32, u32) -> Result<Plane, ExportError>,
) -> Result<(), ExportError> {
    let mut file = NewFile::create(path)?;
    file.write_all(&header(layer.encoding, region)).map_err(writing(path))?;
    for_each_band(region.height, data_band_rows(region), watcher, |first, count| {
        let plane = band(first, count)?;
        let written = match layer.encoding {
            Encoding::Id => file.write_all(plane.bytes()),
            Encoding::Fixed => plane.values().try_for_each(|stored| {
                file.write_all(&(f64::from(stored) * layer.scale()).to_le_bytes())
            }),
        };
        written.map_err(writing(path))
    })?;
    file.finish()
}

/// Version 1.0, padded so that the data starts at byte 128.
fn header(encoding: Encoding, region: Region) -> Vec<u8> {
    let descr = if encoding == Encoding::Id { "|u1" } else { "<f8" };
    let Region { width, height, .. } = region;
    let fields =
        format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{fields:117}\n").as_bytes()].concat()
}
