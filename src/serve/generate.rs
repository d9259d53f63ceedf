//! The routes of stored maps.

use super::refusal::{Refusal, json_response};
use super::request::{self, Segments, missing, query, whole};
use super::site::Site;
use crate::layer::biome::Biome;
use crate::math::seed::Seed;
use crate::store::maps::{MAX_MAP_BYTES, MAX_MAPS, MAX_UNFINISHED_MAPS, NoRoom, Square};
use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use serde::Serialize;
use serde_json::{Value, json};
use std::sync::Arc;

const MAX_SIZE: u32 = 8192;
/// 256 chunks of the usual size.
const PAGE_BLOCKS: i64 = 1 << 18;

pub async fn create(State(site): State<Arc<Site>>, body: Body) -> Result<Response, Refusal> {
    let [size, seed] = request::body(body, ["size", "seed"]).await?;
    let world = &site.served.source.world;
    let size = read_size(&size.ok_or_else(|| missing("size"))?)?;
    let seed = seed.as_ref().map_or(Ok(world.seed()), read_seed)?;
    let square = Square { size, chunk_size: world.chunk_size() };
    let named = |Biome { id, name, .. }: &Biome| json!({ "id": id, "name": name });
    let (biomes, shared): (Value, _) = (world.biomes().iter().map(named).collect(), site.clone());
    let added =
        site.maps.ask(move |store| store.add_map(&shared.served.definition, &biomes, seed, square));
    let id = added.await?.map_err(no_room)?;
    site.maps.wake();
    Ok(json_response(id))
}

fn read_size(size: &Value) -> Result<u32, Refusal> {
    let is_allowed = |it: &f64| it.fract() == 0.0 && (1.0..=MAX_SIZE.into()).contains(it);
    size.as_f64().filter(is_allowed).map(|size| size as u32).ok_or_else(|| {
        Refusal::bad(format!("`size` must be a whole number of blocks from 1 to {MAX_SIZE}"))
    })
}

fn read_seed(seed: &Value) -> Result<Seed, Refusal> {
    // From 2^53 on, a decimal may have been rounded, and would stand for another world.
    let is_exact = |it: &f64| it.fract() == 0.0 && it.abs() < (1_u64 << 53) as f64;
    let decimal = || seed.as_f64().filter(is_exact).map(|it| it as i64);
    let bits = seed.as_u64().or_else(|| Some(seed.as_i64().or_else(decimal)? as u64));
    match (seed.as_str(), bits) {
        (Some(text), _) => Ok(text.parse()?),
        (_, Some(bits)) => Ok(bits.into()),
        _ => Err(Refusal::bad("`seed` must be a string, or a whole number from -2^63 to 2^64-1")),
    }
}

fn no_room(limit: NoRoom) -> Refusal {
    let full = |limit: String| {
        let help = "`vastmap serve --clear-maps` deletes them";
        Refusal::new(StatusCode::CONFLICT, format!("stored maps are limited to {limit}; {help}"))
    };
    match limit {
        NoRoom::Maps => full(MAX_MAPS.to_string()),
        NoRoom::Bytes => full(format!("{} MiB in all", MAX_MAP_BYTES >> 20)),
        NoRoom::UnfinishedMaps => Refusal::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("{MAX_UNFINISHED_MAPS} maps are waiting, which is the limit; try again later"),
        ),
    }
}

fn no_map(id: i64) -> Refusal {
    Refusal::not_found(format!("there is no map {id}"))
}

pub async fn status(
    State(site): State<Arc<Site>>,
    path: Segments<String>,
) -> Result<Response, Refusal> {
    let id = whole("id", &path?.0)?;
    let map = site.maps.ask(move |store| store.map(id)).await?.ok_or_else(|| no_map(id))?;
    let fault = || site.maps.fault().map(|error| error.to_string());
    let (status, message) = match map.chunks_made {
        made if made == map.square.chunk_count() => ("done", None),
        _ if map.error.is_some() => ("failed", map.error),
        0 => ("queued", fault()),
        _ => ("running", fault()),
    };
    let mut object = json!({
        "id": id,
        "seed": map.seed.to_string(),
        "size": map.square.size,
        "status": status,
        "chunks_made": map.chunks_made,
        "chunk_count": map.square.chunk_count(),
        "biomes": map.biomes,
    });
    if let Some(message) = message {
        object["message"] = message.into();
    }
    Ok(json_response(object))
}

/// A `Value` would take many times the memory of its biomes.
#[derive(Serialize)]
struct PageEntry {
    id: i64,
    chunk: [i64; 2],
    size: u32,
    biomes: Vec<u8>,
}

pub async fn chunks(
    State(site): State<Arc<Site>>,
    path: Segments<String>,
    uri: Uri,
) -> Result<Response, Refusal> {
    let (id, [after_id]) = (whole("id", &path?.0)?, query(&uri, ["afterId"])?);
    let after_id = after_id.map_or(Ok(0), |text| whole("afterId", &text))?;
    let read = site.maps.ask(move |store| {
        let Some(square) = store.map(id)?.map(|map| map.square) else { return Ok(None) };
        let count = (PAGE_BLOCKS / square.blocks_per_chunk()).max(1);
        let entry = |(id, biomes)| {
            let coord = square.coord(id);
            PageEntry { id, chunk: [coord.x, coord.z], size: square.chunk_size, biomes }
        };
        let page = store.map_chunks(id, after_id, count)?.into_iter().map(entry);
        Ok(Some(serde_json::to_string(&page.collect::<Vec<_>>())))
    });
    Ok(json_response(read.await?.ok_or_else(|| no_map(id))?.map_err(Refusal::internal)?))
}
