//! The tiles of a plan, and the names of its files.

use super::{Plan, SCENE_LISTS};
use crate::export::content::Content;
use crate::export::request::{Format, SPLAT, Share, Target};
use crate::life::species::Species;
use crate::math::coords::Region;
use std::path::{Path, PathBuf};

// The endings of the names of a Tiled map's pictures.
pub const TILESET: &str = "tileset.png";
pub const PLANTS_TILESET: &str = "plants.png";
pub const FOLIAGE_TILESET: &str = "foliage.png";
/// The names of a scene's other files begin with these.
const SCENE_PIECES: [&str; 6] = ["land", "height", SPLAT, "water_level", "water_kind", "road"];

/// One tile of an export.
pub struct Part {
    /// The numbers in its name.
    pub index: [u32; 2],
    pub region: Region,
    /// One file, or each of its splat maps.
    pub paths: Vec<PathBuf>,
}

impl Plan {
    pub fn list_paths(&self) -> [PathBuf; 4] {
        SCENE_LISTS.map(|stem| self.request.path.join(stem).with_extension(self.format.extension()))
    }

    /// Every tile of the whole export.
    pub fn parts(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        if self.content == Content::Scene {
            let lists =
                Part { index: [0; 2], region: self.list_area(), paths: self.list_paths().into() };
            return Box::new(self.pieces.iter().flat_map(Self::parts).chain([lists]));
        }
        Box::new(self.grids().into_iter().enumerate().flat_map(move |(zoom, grid)| {
            grid.regions().map(move |(place, region)| {
                let index = self.index_of(place);
                Part { index, region, paths: self.paths_of(zoom, index) }
            })
        }))
    }

    /// The numbers in the name of the tile in a column and row. Unity counts rows from the south.
    pub fn index_of(&self, [column, row]: [u32; 2]) -> [u32; 2] {
        let is_unity = self.request.target == Some(Target::Unity);
        [column, if is_unity { self.grid.count()[1] - 1 - row } else { row }]
    }

    /// The tiles that this run writes.
    pub fn own_parts(&self) -> Vec<Part> {
        let mut parts: Vec<Part> = self.parts().collect();
        match self.request.share {
            Share::All => parts,
            Share::Shard(shard) => parts.drain(shard.run_of(parts.len())).collect(),
            Share::Only(index) => parts.into_iter().filter(|it| it.index == index).collect(),
        }
    }

    /// Names come from the given path and from numbers, and never from a world file.
    fn paths_of(&self, zoom: usize, [x, y]: [u32; 2]) -> Vec<PathBuf> {
        let path = &self.request.path;
        let place = match self.request.target {
            Some(Target::Web) => {
                return vec![
                    path.join(zoom.to_string()).join(x.to_string()).join(format!("{y}.png")),
                ];
            }
            _ if !self.is_split() => String::new(),
            Some(Target::Unity) => format!("_{x}_{y}"),
            _ => format!("_x{x}_y{y}"),
        };
        let named = |map: usize| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            match self.content {
                Content::Splat { channels: 1 } => {
                    name.push(format!("_layer{}", self.biomes[map]));
                }
                Content::Splat { .. } => name.push(format!("_map{map}")),
                _ => {}
            }
            name.push(format!("{place}."));
            name.push(path.extension().unwrap_or_default());
            path.with_file_name(name)
        };
        (0..self.files_per_tile()).map(named).collect()
    }

    /// The path of a file that a sidecar names, if any export to this path could have written it.
    pub fn path_named(&self, name: &str) -> Option<PathBuf> {
        let path = &self.request.path;
        let is_number = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit());
        if self.request.target == Some(Target::Web) {
            let is_tile = name.strip_suffix(".png")?.split('/').map(is_number).eq([true; 3]);
            return is_tile.then(|| path.join(name));
        }
        let is_numbered = |numbers: &str| {
            let is_part = |word: &str| {
                ["", "x", "y", "map", "layer"]
                    .iter()
                    .any(|it| word.strip_prefix(it).is_some_and(is_number))
            };
            numbers.is_empty()
                || numbers.strip_prefix('_').is_some_and(|it| it.split('_').all(is_part))
        };
        if self.content == Content::Scene {
            let (stem, extension) = name.split_once('.')?;
            let is_known = |known: &&str| stem.strip_prefix(known).is_some_and(is_numbered);
            let has_format = Format::of(Path::new(name)).is_some()
                && extension.chars().all(char::is_alphanumeric);
            return (has_format && SCENE_LISTS.iter().chain(&SCENE_PIECES).any(is_known))
                .then(|| path.join(name));
        }
        let mut stem = path.file_stem()?.to_owned();
        let rest = name.strip_prefix(&*stem.to_string_lossy())?;
        let (numbers, extension) = rest.split_once('.')?;
        let is_tile = extension == path.extension()? && is_numbered(numbers);
        let is_tileset = self.format == Format::Tmj
            && numbers.is_empty()
            && [TILESET, PLANTS_TILESET, FOLIAGE_TILESET].contains(&extension);
        stem.push(rest);
        (is_tile || is_tileset).then(|| path.with_file_name(stem))
    }

    /// The pictures that all the tiles of a Tiled map share.
    pub fn tileset_paths(&self) -> Vec<PathBuf> {
        if !matches!(self.content, Content::TileMap(_)) {
            return Vec::new();
        }
        let has_plants = !self.world.species().iter().all(Species::is_animal);
        [(TILESET, true), (PLANTS_TILESET, has_plants), (FOLIAGE_TILESET, self.foliage().is_some())]
            .into_iter()
            .filter(|it| it.1)
            .map(|it| self.request.path.with_extension(it.0))
            .collect()
    }

    pub fn sidecar_path(&self) -> PathBuf {
        match self.content {
            Content::WebMap(_) => self.request.path.join("map.json"),
            Content::Scene => self.request.path.join("scene.json"),
            _ => self.request.path.with_added_extension("json"),
        }
    }
}
