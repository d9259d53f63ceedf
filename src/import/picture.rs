//! PNG and JPEG.

use super::raster::{Channels, Raster, checked_size};
use ::image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use anyhow::{anyhow, ensure};
use std::io::Cursor;

pub fn read(bytes: &[u8]) -> anyhow::Result<Raster> {
    let damaged = |why: ::image::ImageError| {
        anyhow!("it is damaged or cut short: {}", why.to_string().trim())
    };
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let is_lossy = reader.format() == Some(ImageFormat::Jpeg);
    // The decoder would fill the rest with grey.
    let scan = bytes.windows(2).rposition(|it| it == [0xFF, 0xDA]).unwrap_or(0);
    ensure!(!is_lossy || bytes[scan..].windows(2).any(|it| it == [0xFF, 0xD9]), "it is cut short");
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    checked_size(width.into(), height.into())?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let (size, count) =
        ([picture.width(), picture.height()], picture.color().channel_count().into());
    let channels = match picture.as_flat_samples_u16() {
        Some(words) => Channels::Words(words.samples.to_vec()),
        None => Channels::Bytes(picture.into_bytes()),
    };
    let mut raster = Raster::new(size, count, channels);
    raster.layout.is_lossy = is_lossy;
    Ok(raster)
}
