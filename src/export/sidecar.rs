//! The JSON file that says what an export holds and how to import it.
//!
//! It describes the whole export, so every shard writes the same one. Whole numbers that can pass
//! 2^53 are strings, since many readers hold numbers in doubles.

use super::content::Content;
use super::engine_settings;
use super::file::file_name;
use super::plan::{Plan, parts::Part};
use super::value_range::Span;
use crate::layer::{Encoding, Layer};
use crate::math::coords::{Block, Region, TILE_SIZE};
use crate::math::hash::hash_bytes;
use crate::schema::parse::hex;
use serde_json::{Map, Value, json};

/// Where the world came from.
#[derive(Clone, Debug)]
pub struct Provenance {
    pub world: String,
    pub overrides: Vec<String>,
}

/// A hash of all that the tiles depend on. By it, a shard tells whether the tiles in its folder
/// belong to the same export.
pub(super) fn digest(plan: &Plan) -> String {
    let (world, request) = (&plan.world, &plan.request);
    let images = world.formulas().images.iter().map(|image| image.digest);
    let local: Vec<u64> =
        world.edits().map(|it| hash_bytes(it.to_json(world).as_bytes())).chain(images).collect();
    let files = (plan.content.name(), plan.format, request.target, plan.grid, plan.is_split());
    let values = (plan.span(), request.may_clip, request.look);
    let all = (world.tree().to_json().to_string(), world.seed(), local, files, values);
    format!("{:016x}", hash_bytes(format!("{all:?}").as_bytes()))
}

/// `spans` has that of each piece of a scene, or else one.
pub(super) fn describe(
    plan: &Plan,
    provenance: &Provenance,
    digest: &str,
    spans: &[Option<Span>],
) -> Value {
    let world = &plan.world;
    let sidecar = json!({
    "vastmap": env!("CARGO_PKG_VERSION"),
    "world": provenance.world,
    "kind": world.kind(),
    "seed": world.seed().to_string(),
    "set": provenance.overrides,
    "edits": world.edits().map(|edits| edits.len()).sum::<usize>(),
    "digest": digest,
    });
    let mut sidecar = describe_files(plan, spans[0], sidecar);
    if plan.content == Content::Scene {
        let piece = |(piece, span): (&Plan, &Option<Span>)| {
            (piece.content.name().to_owned(), describe_files(piece, *span, json!({})))
        };
        sidecar["layers"] = plan.pieces.iter().zip(spans).map(piece).collect::<Map<_, _>>().into();
    }
    sidecar
}

/// Adds the keys of one export to some others.
fn describe_files(plan: &Plan, span: Option<Span>, mut sidecar: Value) -> Value {
    let (world, area) = (&plan.world, plan.grid.area);
    let keys = [
        ("layer", json!(plan.content.name())),
        ("format", json!(plan.format.extension())),
        ("for", json!(plan.request.target.map(|target| target.name()))),
        ("origin", origin(area)),
        ("size", json!([area.width, area.height])),
        ("level", json!(area.level)),
        ("metres_per_sample", json!(1_u64 << area.level)),
        ("first_row", json!(if plan.starts_in_the_south() { "south" } else { "north" })),
    ];
    keys.into_iter().for_each(|(key, value)| sidecar[key] = value);
    match &plan.content {
        Content::Samples(layer) if layer.encoding == Encoding::Fixed => {
            let [low, high] = span.map_or(layer.range, |span| [span.low, span.high]);
            sidecar["unit"] = json!(layer.unit);
            sidecar[if plan.content.is_heightmap() { "height_range" } else { "range" }] =
                json!([low, high]);
            if let Some(span) = span {
                sidecar["step"] = json!(span.step());
                sidecar["clip"] = json!(plan.request.may_clip);
            }
        }
        Content::Samples(layer) | Content::TileMap(layer) => {
            sidecar["ids"] = legend(plan, layer).into()
        }
        Content::Splat { channels } => {
            let biomes = legend(plan, &world.layers()[0]);
            sidecar["channels"] = biomes.chunks(*channels).map(Value::from).collect();
        }
        Content::ControlMap => sidecar["textures"] = legend(plan, &world.layers()[0]).into(),
        Content::Plants => {
            let plants = world.species().iter().enumerate().filter(|it| !it.1.is_animal());
            sidecar["species"] = plants
                .map(|(id, it)| json!({ "id": id, "name": it.name, "shape": it.shape, "data": it.data }))
                .collect();
            sidecar["chunk_size"] = json!(world.chunk_size());
        }
        Content::Buildings => {
            let styles = world.feature_rules().styles.iter();
            sidecar["styles"] = styles
                .map(|it| json!({ "name": it.name, "shape": it.kind.name(), "data": it.data }))
                .collect();
        }
        Content::Features | Content::Mesh { .. } => {}
        Content::Scene => {
            sidecar["files"] =
                plan.parts().flat_map(|part| part.paths).map(|path| file_name(&path)).collect();
            return sidecar;
        }
        Content::SpawnPlots => sidecar["plot_size"] = json!(world.plot_size()),
        Content::WebMap(_) => {
            sidecar["importer"] = json!({
                "url": "{z}/{x}/{y}.png",
                "tile_size": TILE_SIZE,
                "min_zoom": 0,
                "max_zoom": plan.grids().len() - 1,
            });
            return sidecar;
        }
    }
    if let Content::TileMap(_) = plan.content {
        sidecar["tilesets"] = plan.tileset_paths().iter().map(|path| file_name(path)).collect();
    }
    if let Some(corner) = engine_settings::list_origin(plan) {
        sidecar["list_origin"] = json!(corner);
    }
    sidecar["grid"] = json!(plan.grid.count());
    sidecar["shared_edge"] = json!(plan.grid.side > plan.grid.step);
    sidecar["tiles"] = plan.parts().map(|part| tile(plan, &part, span)).collect();
    sidecar
}

fn tile(plan: &Plan, part: &Part, span: Option<Span>) -> Value {
    let Part { index, region, paths } = part;
    let mut tile = json!({
        "tile": index,
        "files": paths.iter().map(|path| file_name(path)).collect::<Value>(),
        "origin": origin(*region),
        "size": [region.width, region.height],
    });
    if plan.content == Content::Plants {
        let first = Block::new(region.x, region.z).chunk(plan.world.chunk_size());
        tile["first_chunk"] = pair(first.x, first.z);
    }
    if let Some(settings) = engine_settings::settings(plan, part, span) {
        tile["importer"] = settings;
    }
    tile
}

fn legend(plan: &Plan, layer: &Layer) -> Vec<Value> {
    let labels = plan
        .world
        .legend(layer)
        .into_iter()
        .filter(|it| !layer.holds_biomes() || plan.biomes.contains(&it.id));
    labels
        .map(|label| json!({ "id": label.id, "name": label.name, "color": hex(label.color) }))
        .collect()
}

/// The top-left block.
fn origin(region: Region) -> Value {
    pair(region.x << region.level, region.z << region.level)
}

fn pair(x: i64, z: i64) -> Value {
    json!([x.to_string(), z.to_string()])
}
