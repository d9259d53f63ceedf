//! Painted tiles.

use super::request::{Segments, whole};
use super::{refusal::Refusal, site::Site};
use crate::export::image::without_alpha;
use crate::gpu::GpuError;
use crate::math::coords::{MAX_LEVEL, Region, TILE_SIZE, WORLD_LIMIT};
use crate::tiles::view::View;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use std::sync::Arc;

pub async fn tile(
    State(site): State<Arc<Site>>,
    path: Segments<(String, String, String)>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let (level, x, file) = path?.0;
    let z = file.strip_suffix(".png").ok_or_else(|| Refusal::not_found("a tile ends in .png"))?;
    let (level, x, z) = (whole("level", &level)?, whole("x", &x)?, whole("z", z)?);
    let view = view_of(level, x, z)?;
    let tag = format!("\"{:016x}_{level}_{x}_{z}\"", site.tile_digest());
    let is_known = is_among(&tag, &headers);
    // Another world may be served here tomorrow, so a client must ask before it uses its copy.
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".into())];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    // In builds for tests, a request can lose the device.
    #[cfg(feature = "internals")]
    if headers.contains_key("lose-device") {
        site.lose_device();
    }
    let shared = site.clone();
    let paint = move || match shared.paint(view) {
        Ok(rgba) => encode(&rgba).map_err(Refusal::internal),
        Err(GpuError::Stopped) => {
            Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"))
        }
        Err(why) => Err(Refusal::internal(format!("cannot paint a tile: {why}"))),
    };
    let png = site.tiles.run(paint).await?;
    Ok((caching, [(header::CONTENT_TYPE, "image/png")], png).into_response())
}

fn view_of(level: i64, x: i64, z: i64) -> Result<View, Refusal> {
    if !(0..=MAX_LEVEL.into()).contains(&level) {
        return Err(Refusal::not_found(format!("levels run from 0 to {MAX_LEVEL}, not {level}")));
    }
    let last = WORLD_LIMIT / (i64::from(TILE_SIZE) << level);
    if ![x, z].iter().all(|index| (-last..=last).contains(index)) {
        return Err(Refusal::not_found(format!(
            "tile {x},{z} lies outside the world, whose tiles of level {level} end at ±{last}"
        )));
    }
    Ok(View::of_tile(Region::tile(level as u8, x, z)))
}

fn is_among(tag: &str, headers: &HeaderMap) -> bool {
    let lists = headers.get_all(header::IF_NONE_MATCH).iter().filter_map(|it| it.to_str().ok());
    let mut tags = lists.flat_map(|list| list.split(',')).map(str::trim);
    tags.any(|known| known == "*" || known.trim_start_matches("W/") == tag)
}

fn encode(rgba: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, TILE_SIZE, TILE_SIZE);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&without_alpha(rgba))?;
    writer.finish()?;
    Ok(bytes)
}
