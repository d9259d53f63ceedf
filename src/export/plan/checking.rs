//! Turns a request into a plan, or says why it cannot be met.

use super::Plan;
use crate::export::content::{Content, usual_layer};
use crate::export::estimate::{self, bytes_text};
use crate::export::request::{Format, MESH, Request, SCENE, SPLAT, Share, Target};
use crate::export::{grid::Grid, mesh, value_range::Range};
use crate::layer::biome::Biome;
use crate::life::species::Species;
use crate::math::coords::{MAX_LEVEL, Region};
use crate::math::disc::corners;
use crate::schema::problems::shorten;
use crate::world::{MAX_REGION_SIDE, World};

pub const MAX_FILES: u64 = 100_000;
/// Godot wraps the cells of a tile map past this.
const MAX_CELLS_ACROSS: u32 = 32_768;
/// A control map has five bits for a texture.
const MAX_TERRAIN3D_TEXTURES: usize = 32;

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
