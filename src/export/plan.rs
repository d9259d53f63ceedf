//! A checked export: what it holds, and in which files.

use super::content::{Content, usual_layer};
use super::estimate::{self, bytes_text};
use super::grid::Grid;
use super::request::{Format, MESH, Request, SCENE, SPLAT, Share, Target};
use super::value_range::{Range, Span};
use super::{mesh, unreal};
use crate::kind::style::Foliage;
use crate::layer::{Layer, biome::Biome};
use crate::life::species::Species;
use crate::math::coords::{MAX_LEVEL, Region};
use crate::math::disc::corners;
use crate::schema::problems::shorten;
use crate::world::{MAX_REGION_SIDE, World};
use std::path::{Path, PathBuf};

pub const MAX_FILES: u64 = 100_000;
/// Godot wraps the cells of a tile map past this.
const MAX_CELLS_ACROSS: u32 = 32_768;
/// A control map has five bits for a texture.
const MAX_TERRAIN3D_TEXTURES: usize = 32;
// The endings of the names of a Tiled map's pictures.
pub const TILESET: &str = "tileset.png";
pub const PLANTS_TILESET: &str = "plants.png";
pub const FOLIAGE_TILESET: &str = "foliage.png";
// The names of a scene's files begin with these.
const SCENE_LISTS: [&str; 4] = ["plants", "buildings", "places", "roads"];
const SCENE_PIECES: [&str; 6] = ["land", "height", SPLAT, "water_level", "water_kind", "road"];

#[derive(Clone, Debug)]
pub struct Plan {
    pub world: World,
    pub request: Request,
    pub content: Content,
    pub format: Format,
    pub grid: Grid,
    /// The ids of the biomes that a splat map has channels for.
    pub biomes: Vec<u8>,
    /// A scene's rasters or mesh, each an export of its own. The first gives the ground.
    pub pieces: Vec<Plan>,
}

/// One tile of an export.
pub struct Part {
    /// The numbers in its name.
    pub index: [u32; 2],
    pub region: Region,
    /// One file, or each of its splat maps.
    pub paths: Vec<PathBuf>,
}

impl Plan {
    /// Checks a request. It is quick whatever the size, and the error says why a request is
    /// refused.
    pub fn new(world: &World, request: Request) -> Result<Self, String> {
        let plan = if is_scene(&request) {
            Self::of_scene(world, request)
        } else {
            Self::of_layer(world, request)
        }?;
        if plan.content == Content::ControlMap {
            plan.check_textures()?;
        }
        Ok(plan)
    }

    fn of_scene(world: &World, request: Request) -> Result<Self, String> {
        let Request { target, level, .. } = request;
        if let Some(layer) = request.layer.as_deref().filter(|it| *it != SCENE) {
            return Err(format!(
                "a folder gets a whole scene; for `{}` alone, name a file",
                shorten(layer)
            ));
        }
        if request.share != Share::All {
            return Err(
                "a scene is written in one run; for --shard or --only, export each layer to a file"
                    .into(),
            );
        }
        let is_godot = target == Some(Target::Godot);
        let floats = if target == Some(Target::Terrain3d) || is_godot { "exr" } else { "png" };
        let piece = |stem: &str, layer: &str, extension: &str| {
            let has_range = matches!(layer, "height" | "water_level") && !is_godot || layer == MESH;
            Self::of_layer(
                world,
                Request {
                    path: request.path.join(stem).with_extension(extension),
                    target: target.filter(|_| !is_godot || layer == MESH),
                    layer: Some(layer.into()),
                    range: if has_range { request.range } else { Range::World },
                    may_clip: request.may_clip && has_range,
                    ..request.clone()
                },
            )
        };
        let mut pieces = vec![match target {
            Some(Target::Godot) => piece("land", MESH, "glb"),
            Some(Target::Unity) => piece("height", "height", "raw"),
            _ => piece("height", "height", floats),
        }?];
        pieces.push(piece(
            SPLAT,
            SPLAT,
            if target == Some(Target::Terrain3d) { "exr" } else { "png" },
        )?);
        for (name, extension) in [("water_level", floats), ("water_kind", "png"), ("road", "png")] {
            if world.layer(name).is_ok_and(|it| level <= it.max_level) {
                pieces.push(piece(name, name, extension)?);
            }
        }
        let (content, grid) = (Content::Scene, pieces[0].grid);
        let format = content.formats(target)[0];
        let plan = Self {
            world: world.clone(),
            request,
            content,
            format,
            grid,
            biomes: Vec::new(),
            pieces,
        };
        let size =
            [grid.area.width, grid.area.height].map(|it| u64::from(it - (grid.side - grid.step)));
        asked_region(world, &Request { size, ..plan.request.clone() }, &Content::Plants, format)
            .map_err(|why| format!("for the lists of a scene, {why}"))?;
        let [from, to] = corners(plan.list_area());
        world
            .check_roads(from, to)
            .and(world.check_features(from, to))
            .map_err(|error| error.to_string())?;
        Ok(plan)
    }

    /// Refuses a control map of too many biomes.
    pub fn check_textures(&self) -> Result<(), String> {
        let why = || {
            format!(
                "Terrain3D has room for {MAX_TERRAIN3D_TEXTURES} textures, and this world has {} \
             biomes; leave out --for to get their weights as RGBA pictures",
                self.biomes.len()
            )
        };
        (self.biomes.len() <= MAX_TERRAIN3D_TEXTURES).then_some(()).ok_or_else(why)
    }

    /// The export that gives a scene its ground, or else this one.
    pub fn lead(&self) -> &Self {
        self.pieces.first().unwrap_or(self)
    }

    /// The blocks that a scene's lists cover.
    pub fn list_area(&self) -> Region {
        let (Region { x, z, width, height, level }, shared) =
            (self.grid.area, self.grid.side - self.grid.step);
        Region::new(
            0,
            x << level,
            z << level,
            (width - shared) << level,
            (height - shared) << level,
        )
    }

    pub fn list_paths(&self) -> [PathBuf; 4] {
        SCENE_LISTS.map(|stem| self.request.path.join(stem).with_extension(self.format.extension()))
    }

    fn of_layer(world: &World, request: Request) -> Result<Self, String> {
        let (format, target) = (format_of(&request)?, request.target);
        let name = request.layer.as_deref().unwrap_or_else(|| usual_layer(world, target, format));
        if let Some(engine) = target
            .filter(|it| *it != Target::Godot && name == "height" && world.layer(name).is_err())
        {
            return Err(format!(
                "this world has no heights to export for {}; take a terrain world, or leave out \
                 --for and write a tile map (.tmj) or a picture (.png)",
                engine.name()
            ));
        }
        let content = Content::of(world, name, target, format)?;
        if content == Content::Scene {
            return Err("a scene is a folder, so end its name with a slash".into());
        }
        check_is_there(world, &content)?;
        let formats = content.formats(target);
        if !formats.contains(&format) {
            let whom = target.map_or(String::new(), |it| format!(" for {}", it.name()));
            let extensions = Format::listed(|it| formats.contains(&it));
            return Err(format!("a file of `{name}`{whom} must end in {extensions}"));
        }
        let asked = asked_region(world, &request, &content, format)?;
        let grid = Grid::new(asked, target, request.tile, content.is_heightmap())?;
        let biomes = world.biomes().iter().map(|it| it.id).collect();
        let plan = Self {
            world: world.clone(),
            request,
            content,
            format,
            grid,
            biomes,
            pieces: Vec::new(),
        };
        plan.check_limits()?;
        plan.check_options()?;
        Ok(plan)
    }

    fn check_limits(&self) -> Result<(), String> {
        let Region { width, height, level, .. } = self.grid.area;
        if !self.grid.area.is_in_world() {
            return Err(format!(
                "{width}x{height} samples of level {level} from there reach outside the world, which ends at ±2^62 blocks"
            ));
        }
        if let Some(top) = self.grids().iter().map(|it| it.area.level).find(|it| *it > MAX_LEVEL) {
            return Err(format!("zoom 0 would be level {top}, over the limit of {MAX_LEVEL}"));
        }
        let bytes = bytes_text(self.bytes());
        if self.files() > MAX_FILES {
            let is_web = self.request.target == Some(Target::Web);
            let advice = if is_web { "a smaller area or a coarser level" } else { "larger tiles" };
            return Err(format!(
                "this would be {} files and about {bytes}, over the limit of {MAX_FILES} files; take {advice}",
                self.files()
            ));
        }
        if self.format == Format::Tmj && self.grid.side.min(width.max(height)) > MAX_CELLS_ACROSS {
            return Err(format!(
                "this map would take about {bytes}, and is over the limit of {MAX_CELLS_ACROSS} cells a side; split it with --tile"
            ));
        }
        if self.format == Format::Glb && self.grid.side.min(width.max(height)) > mesh::MAX_SIDE {
            return Err(format!(
                "this mesh would take about {bytes}, and is over the limit of {} samples a side; split it with --tile, or take a coarser --level",
                mesh::MAX_SIDE
            ));
        }
        if self.content == Content::Features {
            for [from, to] in self.grid.regions().map(|it| corners(it.1)) {
                let roads = if self.format == Format::GeoJson {
                    self.world.check_roads(from, to).map(drop)
                } else {
                    Ok(())
                };
                roads
                    .and(self.world.check_features(from, to))
                    .map_err(|error| format!("{error}; split it with --tile"))?;
            }
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        let Request { range, may_clip, share, target, .. } = self.request;
        if (range != Range::World || may_clip) && self.quantised_layer().is_none() {
            return Err(
                "--range and --clip are for a layer of numbers as .png, .r16 or .raw".into()
            );
        }
        let [columns, rows] = self.grid.count();
        match share {
            Share::Shard(_) if target.is_none() && !self.is_split() => {
                Err("--shard shares out tiles, so give --tile or --for too".into())
            }
            Share::Only(_) if target == Some(Target::Web) => {
                Err("a web map's tiles have three numbers, so use --shard instead of --only".into())
            }
            Share::Only([x, y]) if x >= columns || y >= rows => {
                Err(format!("there is no tile {x},{y}; the last is {},{}", columns - 1, rows - 1))
            }
            _ => Ok(()),
        }
    }

    /// The layer, if its numbers are stored in 16 bits.
    pub fn quantised_layer(&self) -> Option<&Layer> {
        self.content.quantised_in(self.format)
    }

    /// The values that 16-bit files span, unless the export has none or must measure them first.
    pub fn span(&self) -> Option<Span> {
        if let Some(ground) = self.pieces.first() {
            return ground.span();
        }
        let [low, high] = self.quantised_layer()?.range;
        match self.request.range {
            Range::World
                if self.request.target == Some(Target::Unreal) && self.content.is_heightmap() =>
            {
                Some(unreal::centred_on_the_sea(Span { low, high }))
            }
            Range::World => Some(Span { low, high }),
            Range::Fit => None,
            Range::Given(span) => Some(span),
        }
    }

    /// Whether files begin with the last row. Unity's z grows to the north.
    pub fn starts_in_the_south(&self) -> bool {
        self.request.target == Some(Target::Unity) && self.format == Format::R16
    }

    /// Whether the tiles have numbers in their names.
    pub fn is_split(&self) -> bool {
        self.request.tile.is_some() || self.grid.tiles() > 1
    }

    /// The grid, after the coarser ones of a web map.
    pub fn grids(&self) -> Vec<Grid> {
        match self.content {
            Content::WebMap(_) => self.grid.pyramid().collect(),
            _ => vec![self.grid],
        }
    }

    pub fn files_per_tile(&self) -> usize {
        match self.content {
            Content::Splat { channels } => self.biomes.len().div_ceil(channels),
            _ => 1,
        }
    }

    /// How many files it writes, without the sidecar and the tilesets.
    pub fn files(&self) -> u64 {
        if self.content == Content::Scene {
            return self.pieces.iter().map(Self::files).sum::<u64>() + SCENE_LISTS.len() as u64;
        }
        self.grids().iter().map(Grid::tiles).sum::<u64>() * self.files_per_tile() as u64
    }

    /// A rough guess at the size of all files.
    pub fn bytes(&self) -> f64 {
        if self.content == Content::Scene {
            let lists = self.list_area().samples() as f64
                * estimate::bytes_per_sample(&self.world, &self.content, self.format);
            return lists + self.pieces.iter().map(Self::bytes).sum::<f64>();
        }
        let samples = self.grids().iter().map(|it| it.area.samples() as f64).sum::<f64>();
        samples * estimate::bytes_per_sample(&self.world, &self.content, self.format)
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

    /// What the map paints over the cells of this Tiled map.
    pub fn foliage(&self) -> Option<Foliage> {
        let is_blocks = matches!(&self.content, Content::TileMap(layer) if !layer.holds_biomes());
        let looks = self.world.looks();
        looks.foliage.filter(|_| is_blocks).map(|make| make(&looks.styles[0], self.world.biomes()))
    }

    pub fn sidecar_path(&self) -> PathBuf {
        match self.content {
            Content::WebMap(_) => self.request.path.join("map.json"),
            Content::Scene => self.request.path.join("scene.json"),
            _ => self.request.path.with_added_extension("json"),
        }
    }
}

/// Refuses a list that would be empty wherever it is taken.
pub fn check_is_there(world: &World, content: &Content) -> Result<(), &'static str> {
    let has_animals = |biome: &Biome| world.catalog().life.community(biome.id).animals.total > 0;
    match content {
        // An edit can plant a species that no biome has.
        Content::Plants if world.species().iter().all(Species::is_animal) => Err(
            "this world has no species of plant, so the list would be empty; trees that are made \
             of blocks are in a tile map (.tmj)",
        ),
        Content::SpawnPlots if !world.biomes().iter().any(has_animals) => {
            Err("no biome of this world has animals, so it has no spawn plots to list")
        }
        Content::Buildings
            if world.heights().is_none() && !world.feature_rules().has_buildings() =>
        {
            Err("this world has no cities, and no places with `buildings`")
        }
        Content::Features if world.grids().next().is_none() && world.tiers().is_empty() => {
            Err("this world has no cities, structures, places or names to list")
        }
        _ => Ok(()),
    }
}

/// Whether an engine is to get a folder.
fn is_scene(Request { path, target, .. }: &Request) -> bool {
    let ends_in_slash = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    let is_folder = ends_in_slash
        || path.extension().is_none()
        || (path.is_dir() && Format::of(path).is_none());
    is_folder && target.is_some_and(|it| it != Target::Web)
}

fn format_of(request: &Request) -> Result<Format, String> {
    let path = request.path.display();
    match (request.target, Format::of(&request.path)) {
        (Some(Target::Web), None) => Ok(Format::Png),
        (Some(Target::Web), Some(_)) => {
            Err(format!("a web map is a folder, and {path} names a file"))
        }
        (_, format) => format.ok_or_else(|| {
            let extensions = Format::listed(|_| true);
            format!("the extension picks the format, so {path} must end in {extensions}")
        }),
    }
}

/// The samples that were asked for; for a list, the blocks under them.
fn asked_region(
    world: &World,
    request: &Request,
    content: &Content,
    format: Format,
) -> Result<Region, String> {
    let Request { from, size, level, .. } = *request;
    if format == Format::Tmj && level > 0 {
        return Err("a tile map has a cell for each block, so its level must be 0".into());
    }
    let (finer, unit) = if content.is_of_blocks() { (level, "blocks") } else { (0, "samples") };
    let [width, height] = size.map(|side| u128::from(side) << finer);
    if width.max(height) > MAX_REGION_SIDE.into() {
        let bytes =
            width as f64 * height as f64 * estimate::bytes_per_sample(world, content, format);
        return Err(format!(
            "{width}x{height} {unit} would take about {}, and is over the limit of {MAX_REGION_SIDE} a side",
            bytes_text(bytes)
        ));
    }
    let [x, z] = [from.x, from.z].map(|at| at >> level << finer);
    Ok(Region::new(level - finer, x, z, width as u32, height as u32))
}
