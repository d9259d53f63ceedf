//! Reads a real elevation model.

use super::elevations::{Elevations, MAX_SAMPLES, SPACINGS};
use crate::math::fixed::sine;
use anyhow::{Context, anyhow, bail, ensure};
use std::io::{Read, Seek};
use tiff::decoder::{Decoder, DecodingResult};
use tiff::{ColorType, tags::Tag};

const METRES_PER_DEGREE: f64 = 111_195.0;
/// GeoTIFF keys, each with the value that is looked for.
const IN_DEGREES: [u16; 2] = [1024, 2];
const IN_FEET: [[u16; 2]; 2] = [[3076, 9002], [3076, 9003]];

/// Heights are metres. Missing data and the sea, at or under zero, are left out.
pub fn read(file: impl Read + Seek, spacing: Option<f64>) -> anyhow::Result<Elevations> {
    let mut tiff = Decoder::new(file).map_err(|why| anyhow!("it is not a TIFF file: {why}"))?;
    let (width, height) = tiff.dimensions()?;
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_SAMPLES,
        "it has {width}x{height} samples, and at most {MAX_SAMPLES} can be measured"
    );
    ensure!(
        matches!(tiff.colortype()?, ColorType::Gray(8..)),
        "it is a picture, not one band of heights"
    );
    let spacing = match spacing {
        Some(metres) => [metres; 2],
        None => stored_spacing(&mut tiff, height)
            .context("it does not say how far apart its samples are; give --spacing")?,
    };
    let missing = tiff.get_tag_ascii_string(Tag::GdalNodata).ok();
    let missing: Option<f64> = missing.and_then(|text| text.trim().parse().ok());
    let mut heights: Vec<f64> = match tiff.read_image()? {
        DecodingResult::U8(samples) => samples.into_iter().map(f64::from).collect(),
        DecodingResult::U16(samples) => samples.into_iter().map(f64::from).collect(),
        DecodingResult::I16(samples) => samples.into_iter().map(f64::from).collect(),
        DecodingResult::U32(samples) => samples.into_iter().map(f64::from).collect(),
        DecodingResult::I32(samples) => samples.into_iter().map(f64::from).collect(),
        DecodingResult::F32(samples) => samples.into_iter().map(f64::from).collect(),
        DecodingResult::F64(samples) => samples,
        _ => bail!("its samples are of a rare type; save them as 32-bit floats"),
    };
    for height in &mut heights {
        let is_land = *height > 0.0 && *height < 1e5 && Some(*height) != missing;
        *height = if is_land { *height } else { f64::NAN };
    }
    Ok(Elevations { heights, width: width as usize, spacing })
}

/// The metres between its samples, across and down.
pub fn stored_spacing(tiff: &mut Decoder<impl Read + Seek>, rows: u32) -> Option<[f64; 2]> {
    let &[across, down] = tiff.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?.first_chunk()?;
    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let has = |wanted: [u16; 2]| keys.chunks_exact(4).skip(1).any(|it| [it[0], it[3]] == wanted);
    let units = if has(IN_DEGREES) {
        let north = *tiff.get_tag_f64_vec(Tag::ModelTiepointTag).ok()?.get(4)?;
        let latitude = north - down * f64::from(rows) / 2.0;
        [METRES_PER_DEGREE * sine(90.0 - latitude), METRES_PER_DEGREE]
    } else if IN_FEET.into_iter().any(has) {
        [0.3048; 2]
    } else {
        [1.0; 2]
    };
    Some([across * units[0], down * units[1]])
        .filter(|it| it.iter().all(|it| SPACINGS.contains(it)))
}
