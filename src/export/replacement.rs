//! What an earlier export to the same name has left, and whether a new one may replace it.

use super::error::{ExportError, refusal, writing};
use super::file::{Inputs, file_name};
use super::plan::Plan;
use super::request::{Share, Target};
use serde::Deserialize;
use serde_json::json;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

/// The largest web map has this zoom.
const MAX_ZOOM: u32 = 8;
const FOREIGN: &str =
    "it exists, and is not from an earlier export of this name; move it, or choose another name";

/// The keys of a sidecar that identify an export and list its files.
#[derive(Default, Deserialize)]
struct Sidecar {
    #[serde(rename = "vastmap")]
    _version: String,
    digest: Option<String>,
    tiles: Option<Vec<Tile>>,
    tilesets: Option<Vec<String>>,
    /// A scene's.
    files: Option<Vec<String>>,
    importer: Option<WebMap>,
    unfinished: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Tile {
    files: Vec<String>,
}

#[derive(Deserialize)]
struct WebMap {
    max_zoom: u32,
}

pub struct Replacement {
    /// Whether this run adds its share to tiles of the same export.
    pub joins: bool,
    /// The earlier export's files that go, and that this run does not write again.
    pub stale: Vec<PathBuf>,
    own: BTreeSet<PathBuf>,
}

impl Replacement {
    /// Refuses to touch an input, a read-only file, or a file that is neither the one named nor
    /// listed by the earlier sidecar.
    pub fn check(plan: &Plan, digest: &str, inputs: &Inputs) -> Result<Self, ExportError> {
        let sidecar_path = plan.sidecar_path();
        inputs.check(&sidecar_path)?;
        let sidecar = read(&sidecar_path)?;
        let earlier = sidecar.files(plan);
        // A shard looks at every tile, because its sidecar will list them all.
        for path in plan.parts().flat_map(|part| part.paths).chain(plan.tileset_paths()) {
            inputs.check(&path)?;
            let is_ours = path == plan.request.path || earlier.contains(&path);
            if !is_ours && path.symlink_metadata().is_ok() {
                return Err(refusal(&path, FOREIGN));
            }
        }
        let own = plan.own_parts().into_iter().flat_map(|part| part.paths);
        let own: BTreeSet<PathBuf> = own.chain(plan.tileset_paths()).collect();
        let joins = plan.request.share != Share::All && sidecar.digest.as_deref() == Some(digest);
        let stale: Vec<PathBuf> =
            earlier.difference(&own).filter(|path| !joins && path.is_file()).cloned().collect();
        if matches!(plan.request.share, Share::Only(_)) && !stale.is_empty() {
            let why = "its other tiles are of another world or area, and one tile would not match \
                       them; export all the tiles, or choose another name";
            return Err(refusal(&plan.request.path, why));
        }
        stale.iter().try_for_each(|path| inputs.check(path).map(drop))?;
        Ok(Self { joins, stale, own })
    }

    /// The sidecar's text while files are being renamed.
    pub fn unfinished(&self, plan: &Plan) -> String {
        let name = |path: &PathBuf| match path.strip_prefix(&plan.request.path) {
            Ok(inside) if plan.request.target == Some(Target::Web) => {
                inside.to_string_lossy().replace('\\', "/")
            }
            _ => file_name(path),
        };
        let names: Vec<String> = self.own.iter().chain(&self.stale).map(name).collect();
        format!("{:#}\n", json!({ "vastmap": env!("CARGO_PKG_VERSION"), "unfinished": names }))
    }
}

/// A sidecar that does not exist lists nothing.
fn read(path: &Path) -> Result<Sidecar, ExportError> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Sidecar::default()),
        file => file.map_err(writing(path))?,
    };
    serde_json::from_reader(BufReader::new(file))
        .ok()
        .filter(|it: &Sidecar| {
            it.tiles.is_some()
                || it.files.is_some()
                || it.importer.is_some()
                || it.unfinished.is_some()
        })
        .ok_or_else(|| refusal(path, FOREIGN))
}

impl Sidecar {
    /// Only names that an export to this path can have count, so a sidecar that was copied or
    /// edited cannot make it remove any other file.
    fn files(&self, plan: &Plan) -> BTreeSet<PathBuf> {
        let tiles = self.tiles.iter().flatten().flat_map(|tile| &tile.files);
        let listed = tiles
            .chain([&self.tilesets, &self.files, &self.unfinished].into_iter().flatten().flatten());
        let zooms = self.importer.iter().flat_map(|map| 0..=map.max_zoom.min(MAX_ZOOM));
        let web_tiles = zooms.flat_map(|zoom| {
            (0..1_u32 << (2 * zoom))
                .map(move |n| format!("{zoom}/{}/{}.png", n >> zoom, n % (1 << zoom)))
        });
        let names = listed.cloned().chain(web_tiles);
        let mut files: BTreeSet<PathBuf> =
            names.filter_map(|name| plan.path_named(&name)).collect();
        if self.tilesets.is_none() && !plan.tileset_paths().is_empty() {
            let tilesets = files.iter().find_map(|map| tilesets_of(map)).unwrap_or_default();
            files.extend(tilesets.iter().filter_map(|name| plan.path_named(name)));
        }
        files
    }
}

/// The pictures that a Tiled map of ours names in its first line, for a sidecar without `tilesets`.
fn tilesets_of(map: &Path) -> Option<Vec<String>> {
    let head = BufReader::new(File::open(map).ok()?).lines().next()?.ok()?;
    let map: serde_json::Value = serde_json::from_str(&(head + "]}")).ok()?;
    map["tilesets"].as_array()?.iter().map(|set| Some(set["image"].as_str()?.into())).collect()
}
