//! Samples, chunks and features, as the commands print them.

use super::refusal::{Refusal, json_response};
use super::request::{Segments, missing, query, whole};
use super::site::Site;
use crate::export::{features::collection, json};
use crate::math::coords::{Block, ChunkCoord};
use axum::{extract::State, http::Uri, response::Response};
use std::sync::Arc;

pub async fn sample(State(site): State<Arc<Site>>, uri: Uri) -> Result<Response, Refusal> {
    let [x, z, authoritative] = query(&uri, ["x", "z", "authoritative"])?;
    let axis = |name: &str, text: Option<String>| whole(name, &text.ok_or_else(|| missing(name))?);
    let at = Block::new(axis("x", x)?, axis("z", z)?);
    let is_authoritative = match authoritative.as_deref() {
        Some("" | "true" | "1") => true,
        None | Some("false" | "0") => false,
        Some(_) => return Err(Refusal::bad("`authoritative` must be `true` or `false`")),
    };
    let world = site.served.source.world.clone();
    site.places.run(move || Ok(json_response(json::sample(&world, at, is_authoritative)?))).await
}

pub async fn chunk(
    State(site): State<Arc<Site>>,
    path: Segments<(String, String)>,
) -> Result<Response, Refusal> {
    let (x, z) = path?.0;
    let coord = ChunkCoord::new(whole("cx", &x)?, whole("cz", &z)?);
    let world = site.served.source.world.clone();
    site.places.run(move || Ok(json_response(json::chunk(&world, coord)?))).await
}

pub async fn features(State(site): State<Arc<Site>>, uri: Uri) -> Result<Response, Refusal> {
    let [x, z, width, height] = query(&uri, ["x", "z", "width", "height"])?;
    let given = |name: &str, text: Option<String>| whole(name, &text.ok_or_else(|| missing(name))?);
    let from = Block::new(given("x", x)?, given("z", z)?);
    let size = [given("width", width)?, given("height", height)?].map(|it: i64| it.max(0) as u64);
    let world = site.served.source.world.clone();
    site.features.run_while_wanted(move || Ok(json_response(collection(&world, from, size)?))).await
}
