//! Bare arrays: NumPy's files, and RAW files, which have no header at all.

use super::raster::{Channels, Raster, checked_size};
use crate::image::keys::ImageFile;
use anyhow::{Context, anyhow, bail, ensure};
use npyz::{Deserialize, NpyFile, Order};

pub fn raw(bytes: &[u8], file: &ImageFile, holds_floats: bool) -> anyhow::Result<Raster> {
    let widths: &[usize] = if holds_floats { &[4] } else { &[2, 1] };
    let fit = |width: &usize| {
        let side = (bytes.len() / width).isqrt() as u64;
        let [columns, rows] = file.raw_size.map_or([side; 2], |it| it.map(u64::from));
        (columns * rows * *width as u64 == bytes.len() as u64).then_some((*width, columns, rows))
    };
    let (width, columns, rows) =
        widths.iter().find_map(fit).with_context(|| match file.raw_size {
            Some([columns, rows]) => {
                format!("its {} bytes are not {columns}x{rows} pixels", bytes.len())
            }
            None => {
                format!("its {} bytes are not a square; give its shape as `pixels`", bytes.len())
            }
        })?;
    let (size, is_big) = (checked_size(columns, rows)?, file.is_big_endian);
    let word = if is_big { u16::from_be_bytes } else { u16::from_le_bytes };
    let float = if is_big { f32::from_be_bytes } else { f32::from_le_bytes };
    let channels = match width {
        1 => Channels::Bytes(bytes.to_vec()),
        2 => Channels::Words(bytes.as_chunks().0.iter().map(|it| word(*it)).collect()),
        _ => Channels::Floats(bytes.as_chunks().0.iter().map(|it| float(*it)).collect()),
    };
    Ok(Raster::new(size, 1, channels))
}

pub fn npy(bytes: &[u8]) -> anyhow::Result<Raster> {
    let file = NpyFile::new(bytes).map_err(|why| anyhow!("it is damaged: {why}"))?;
    let (size, count) = match *file.shape() {
        [rows, columns] => (checked_size(columns, rows)?, 1),
        [rows, columns, count @ 1..=4] => (checked_size(columns, rows)?, count as usize),
        ref other => bail!("its shape is {other:?}, not rows and columns with up to 4 channels"),
    };
    let kind = file.dtype().descr();
    let channels = match kind.trim_matches(['\'', '<', '>', '|']) {
        "u1" => Channels::Bytes(values(file, count, |it: u8| it)?),
        "b1" => Channels::Bytes(values(file, count, |it: bool| u8::MAX * u8::from(it))?),
        "u2" => Channels::Words(values(file, count, |it: u16| it)?),
        "f4" => Channels::Floats(values(file, count, |it: f32| it)?),
        "f8" => Channels::Floats(values(file, count, |it: f64| it as f32)?),
        "i2" => Channels::Floats(values(file, count, |it: i16| it.into())?),
        "i4" => Channels::Floats(values(file, count, |it: i32| it as f32)?),
        "i8" => Channels::Floats(values(file, count, |it: i64| it as f32)?),
        _ => bail!("its type is {kind}; save it as float32, uint8 or uint16"),
    };
    Ok(Raster::new(size, count, channels))
}

/// Row by row, whichever way the file has them.
fn values<T: Deserialize, U: Copy>(
    file: NpyFile<&[u8]>,
    count: usize,
    convert: fn(T) -> U,
) -> anyhow::Result<Vec<U>> {
    let (order, [rows, columns]) = (file.order(), [0, 1].map(|axis| file.shape()[axis] as usize));
    let all: Vec<U> = file.data::<T>()?.map_while(Result::ok).map(convert).collect();
    ensure!(all.len() == rows * columns * count, "it is cut short");
    let transposed = |at: usize| {
        all[at / count / columns + rows * (at / count % columns + columns * (at % count))]
    };
    Ok(if order == Order::Fortran { (0..all.len()).map(transposed).collect() } else { all })
}
