//! TIFF, from paint programs and as GeoTIFF.

use super::raster::{Channels, Raster, checked_size};
use crate::landform::geotiff::stored_spacing;
use anyhow::{Context, anyhow, bail, ensure};
use std::io::Cursor;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::{ColorType, TiffError, tags::Tag};

const PALETTE: u16 = 3;
const JPEG: u16 = 7;

fn explained(error: TiffError) -> anyhow::Error {
    match error {
        TiffError::UnsupportedError(why) => {
            anyhow!("{why}; save it again as grey or RGB, with LZW or Deflate")
        }
        other => anyhow!("it is damaged or cut short: {other}"),
    }
}

pub fn read(mut bytes: Vec<u8>) -> anyhow::Result<Raster> {
    let palette = take_palette(&mut bytes)?;
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (4 << 30, 2 << 30);
    let mut tiff = Decoder::new(Cursor::new(&bytes)).map_err(explained)?.with_limits(limits);
    let (width, height) = tiff.dimensions().map_err(explained)?;
    let size = checked_size(width.into(), height.into())?;
    let (count, bits) = match tiff.colortype().map_err(explained)? {
        ColorType::Gray(bits) => (1, bits),
        ColorType::GrayA(bits) | ColorType::Multiband { bit_depth: bits, num_samples: 2 } => {
            (2, bits)
        }
        ColorType::RGB(bits) | ColorType::YCbCr(bits) => (3, bits),
        ColorType::RGBA(bits) => (4, bits),
        other => bail!("its pixels are {other:?}; save it as grey or RGB, or with one band"),
    };
    ensure!(
        bits.is_power_of_two() && (bits >= 8 || count == 1),
        "it has {bits} bits a sample; save it with 8, 16 or 32"
    );
    let mut samples = DecodingResult::U8(Vec::new());
    let planes = tiff.read_image_to_buffer(&mut samples).map_err(explained)?.planes;
    let floats = |all: Vec<f32>| Channels::Floats(interleaved(all, planes));
    let mut channels = match samples {
        DecodingResult::U8(all) if bits < 8 => {
            Channels::Bytes(unpacked(&all, size, bits, palette.is_none()))
        }
        DecodingResult::U8(all) => Channels::Bytes(interleaved(all, planes)),
        DecodingResult::U16(all) => Channels::Words(interleaved(all, planes)),
        DecodingResult::F32(all) => floats(all),
        DecodingResult::F16(all) => floats(all.into_iter().map(f32::from).collect()),
        DecodingResult::I8(all) => floats(all.into_iter().map(f32::from).collect()),
        DecodingResult::I16(all) => floats(all.into_iter().map(f32::from).collect()),
        DecodingResult::F64(all) => floats(all.into_iter().map(|it| it as f32).collect()),
        DecodingResult::I32(all) => floats(all.into_iter().map(|it| it as f32).collect()),
        DecodingResult::U32(all) => floats(all.into_iter().map(|it| it as f32).collect()),
        DecodingResult::I64(_) | DecodingResult::U64(_) => {
            bail!("it has integers of 64 bits; save it with 32")
        }
    };
    if let (Ok(ColorType::YCbCr(_)), Channels::Bytes(all)) = (tiff.colortype(), &mut channels) {
        all.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = to_rgb(*pixel));
    }
    let missing =
        tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse().ok());
    let mut raster = match (palette, channels) {
        (Some(palette), Channels::Bytes(all)) => {
            Raster::new(size, 4, colored(&all, count, &palette, missing))
        }
        (Some(_), _) => bail!("it has a palette of over 256 colours; save it as RGB"),
        (None, channels) => Raster { missing, ..Raster::new(size, count, channels) },
    };
    let spacing = stored_spacing(&mut tiff, height);
    let is_map = spacing.is_some()
        || missing.is_some()
        || tiff.find_tag(Tag::GeoKeyDirectoryTag).is_ok_and(|it| it.is_some());
    raster.layout.holds_numbers |= is_map && raster.count < 3;
    raster.layout.metres =
        spacing.map(|it| [0, 1].map(|axis| (it[axis] * f64::from(size[axis])).round() as i64));
    raster.layout.is_lossy = tiff.get_tag_unsigned(Tag::Compression).ok() == Some(JPEG);
    Ok(raster)
}

/// Gives the colours of an indexed file, and relabels it as grey, which is the only way that the
/// decoder reads its indices.
fn take_palette(bytes: &mut [u8]) -> anyhow::Result<Option<Vec<u16>>> {
    let mut tiff = Decoder::new(Cursor::new(&*bytes)).map_err(explained)?;
    if tiff.get_tag_unsigned(Tag::PhotometricInterpretation).ok() != Some(PALETTE) {
        return Ok(None);
    }
    let colors = tiff.get_tag_u16_vec(Tag::ColorMap).map_err(explained)?;
    let (start, is_big_endian) =
        (tiff.ifd_pointer().map_or(0, |it| it.0 as usize), bytes[0] == b'M');
    let ordered = |number: u64, size: usize| match is_big_endian {
        true => number.to_be_bytes()[8 - size..].to_vec(),
        false => number.to_le_bytes()[..size].to_vec(),
    };
    // The entry's tag, its type of 16 bits, its count, and its value. BigTIFF has longer counts.
    let count = ordered(1, if bytes[2..4].contains(&43) { 8 } else { 4 });
    let entry = |value: u16| {
        [ordered(262, 2), ordered(3, 2), count.clone(), ordered(value.into(), 2)].concat()
    };
    let (indexed, grey) = (entry(PALETTE), entry(1));
    let at = bytes
        .windows(indexed.len())
        .skip(start)
        .position(|it| it == indexed)
        .context("its palette is of a rare form; save it as RGB")?;
    bytes[start + at..][..grey.len()].copy_from_slice(&grey);
    Ok(Some(colors))
}

/// `palette` has all the reds, then the greens, and then the blues.
fn colored(all: &[u8], count: usize, palette: &[u16], missing: Option<f64>) -> Channels {
    let color = |pixel: &[u8]| {
        let channel = |plane: usize| {
            palette
                .get(plane * palette.len() / 3 + usize::from(pixel[0]))
                .map_or(0, |it| (it >> 8) as u8)
        };
        let alpha = if Some(pixel[0].into()) == missing {
            0
        } else {
            pixel.get(1).copied().unwrap_or(u8::MAX)
        };
        [channel(0), channel(1), channel(2), alpha]
    };
    Channels::Bytes(all.chunks_exact(count).flat_map(color).collect())
}

fn interleaved<T: Copy>(all: Vec<T>, planes: usize) -> Vec<T> {
    let pixels = all.len() / planes;
    if planes == 1 {
        all
    } else {
        (0..all.len()).map(|at| all[at % planes * pixels + at / planes]).collect()
    }
}

/// A byte for each sample of fewer bits. Each row begins a new byte.
fn unpacked(all: &[u8], [width, _]: [u32; 2], bits: u8, is_stretched: bool) -> Vec<u8> {
    let (bits, most) = (usize::from(bits), (1 << bits) - 1);
    let factor = if is_stretched { u8::MAX / most } else { 1 };
    let rows = all.chunks((width as usize * bits).div_ceil(8));
    let sample = move |row: &[u8], x: usize| {
        (row[x * bits / 8] >> (8 - bits - x * bits % 8) & most) * factor
    };
    rows.flat_map(|row| (0..width as usize).map(move |x| sample(row, x))).collect()
}

/// As JPEG defines it.
fn to_rgb(pixel: [u8; 3]) -> [u8; 3] {
    let [light, blue, red] = pixel.map(f64::from);
    let [blue, red] = [blue - 128.0, red - 128.0];
    [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue]
        .map(|it| (light + it).round() as u8)
}
