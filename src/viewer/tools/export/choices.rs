//! The Export tool's settings, and how they become an export plan or a command line.

use crate::export::content::Content;
use crate::export::plan::{Plan, checking::check_is_there};
use crate::export::request::{Format, Request, Share, Target, parse_any_size};
use crate::export::value_range::Range;
use crate::launch::{Launch, Viewport, flag, parse_pair, without_flag};
use crate::math::coords::{Block, MAX_LEVEL};
use crate::paint::Look;
use crate::viewer::{design::document::Document, scene::Scene, text::typed_path};
use crate::world::World;
use std::path::{Path, PathBuf};

/// The automatic level is the finest with no more samples across than this.
const USUAL_SAMPLES: u64 = 4097;
/// The same for a mesh, where each sample is two triangles.
const USUAL_QUADS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Program(Target),
    Tiled,
    Data,
}

pub const PURPOSES: [(Purpose, &str); 7] = [
    (Purpose::Program(Target::Unity), "Unity"),
    (Purpose::Program(Target::Unreal), "Unreal"),
    (Purpose::Program(Target::Terrain3d), "Godot Terrain3D"),
    (Purpose::Program(Target::Godot), "Godot, as a mesh"),
    (Purpose::Tiled, "Tiled, or a Godot tile map"),
    (Purpose::Program(Target::Web), "A web map"),
    (Purpose::Data, "Anything else"),
];

impl Purpose {
    pub fn target(self) -> Option<Target> {
        if let Self::Program(target) = self { Some(target) } else { None }
    }

    /// What can be exported for it, the likeliest first. Engines need a world with heights.
    pub fn contents(self, world: &World) -> Vec<Content> {
        let is_engine = self.target().is_some_and(|target| target != Target::Web);
        if is_engine && world.heights().is_none() {
            return Vec::new();
        }
        let format = if self == Self::Tiled { Format::Tmj } else { Format::Png };
        let contents = Content::names(world)
            .into_iter()
            .filter_map(|name| Content::of(world, name, self.target(), format).ok());
        let mut contents: Vec<Content> = contents
            .filter(|it| check_is_there(world, it).is_ok())
            .filter(|it| self != Self::Tiled || matches!(it, Content::TileMap(_)))
            .collect();
        let heights = world.heights().filter(|_| is_engine);
        let first = heights.map_or(world.looks().opening_layer, |layer| layer.name);
        contents.sort_by_key(|content| content.name() != first);
        contents
    }
}

/// The form's values. One that does not suit the open world falls back to a default.
#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    /// The top-left block and the size in blocks, as they are typed.
    pub corner: String,
    pub size: String,
    pub purpose: Option<Purpose>,
    pub layer: &'static str,
    pub level: Option<u8>,
    pub tile: Option<u32>,
    pub fits_range: bool,
    /// As it is typed. Its extension picks the format.
    pub path: String,
}

impl Choices {
    pub fn select(&mut self, one: Block, other: Block) {
        self.corner = format!("{}, {}", one.x.min(other.x), one.z.min(other.z));
        self.size =
            format!("{} × {}", one.x.abs_diff(other.x).max(1), one.z.abs_diff(other.z).max(1));
    }

    pub fn is_blank(&self) -> bool {
        self.corner.trim().is_empty() && self.size.trim().is_empty()
    }

    /// The top-left block, and the blocks across and down.
    pub fn area(&self) -> Result<(Block, [u64; 2]), String> {
        let corner = parse_pair(&self.corner).map_err(|why| format!("For the corner, {why}"))?;
        let size =
            parse_any_size(&self.size).or(Err("Give the size in metres, such as 2000 x 1500"))?;
        Ok((corner, size))
    }

    pub fn purpose(&self, world: &World) -> Purpose {
        let mut purposes = self.purpose.into_iter().chain(PURPOSES.map(|it| it.0));
        purposes.find(|purpose| !purpose.contents(world).is_empty()).unwrap_or(Purpose::Data)
    }

    pub fn content(&self, world: &World) -> Content {
        let mut contents = self.purpose(world).contents(world);
        contents.swap_remove(contents.iter().position(|it| it.name() == self.layer).unwrap_or(0))
    }

    pub fn level(&self, world: &World) -> u8 {
        if self.content(world).is_of_blocks() {
            return 0;
        }
        let is_mesh = matches!(self.content(world), Content::Mesh { .. })
            || self.purpose(world).target() == Some(Target::Godot);
        let most = if is_mesh { USUAL_QUADS } else { USUAL_SAMPLES };
        let fits = |level: &u8| self.samples(*level).into_iter().all(|side| side <= most);
        self.level.or_else(|| (0..=MAX_LEVEL).find(fits)).unwrap_or(MAX_LEVEL)
    }

    /// The samples needed to cover the area from its corner, which is rounded down.
    fn samples(&self, level: u8) -> [u64; 2] {
        let (corner, [width, height]) = self.area().unwrap_or_default();
        [(corner.x, width), (corner.z, height)].map(|(start, blocks)| {
            blocks.saturating_add(start.rem_euclid(1 << level) as u64).div_ceil(1 << level)
        })
    }

    /// The typed path or a usual one, with an extension that suits what is exported.
    pub fn path(&self, scene: &Scene) -> PathBuf {
        let world = &scene.source.world;
        let (target, content) = (self.purpose(world).target(), self.content(world));
        let mut path = typed_path(&self.path);
        if path.as_os_str().is_empty() {
            let stem = scene.world_args.path().file_stem().unwrap_or_default().to_string_lossy();
            let name = if target == Some(Target::Web) { "tiles" } else { content.name() };
            path = format!("{stem}-{name}").into();
        }
        match Format::of(&path) {
            Some(format) if !content.is_folder() && content.formats(target).contains(&format) => {
                return path;
            }
            Some(_) => path = path.with_extension(""),
            None => {}
        }
        match content {
            Content::WebMap(_) => path,
            // The slash tells a folder with a dot in its name from a file.
            Content::Scene => path.join(""),
            _ => path.with_added_extension(extension(content.formats(target)[0], target)),
        }
    }

    /// The export plan, or `None` until an area is chosen.
    pub fn plan(&self, scene: &Scene) -> Option<Result<Plan, String>> {
        let world = &scene.source.world;
        (!self.is_blank()).then(|| {
            let (from, _) = self.area()?;
            let (target, content, level) =
                (self.purpose(world).target(), self.content(world), self.level(world));
            let path = self.path(scene);
            let is_quantised = has_range(&content, target, &path);
            let request = Request {
                path: std::path::absolute(&path).unwrap_or(path),
                target,
                layer: Some(content.name().to_owned()),
                from,
                size: self.samples(level),
                level,
                tile: self.tile.filter(|side| tile_sides(target).contains(side)),
                range: if self.fits_range && is_quantised { Range::Fit } else { Range::World },
                may_clip: false,
                share: Share::All,
                look: if target == Some(Target::Web) { scene.chosen } else { Look::default() },
            };
            Plan::new(world, request)
        })
    }
}

/// Whether any of its numbers are stored in 16 bits.
pub fn has_range(content: &Content, target: Option<Target>, path: &Path) -> bool {
    match content {
        Content::Scene => matches!(target, Some(Target::Unity | Target::Unreal)),
        _ => Format::of(path).is_some_and(|format| content.quantised_in(format).is_some()),
    }
}

/// Unity's dialog lists only `.raw`.
pub fn extension(format: Format, target: Option<Target>) -> &'static str {
    if (format, target) == (Format::R16, Some(Target::Unity)) { "raw" } else { format.extension() }
}

pub fn tile_sides(target: Option<Target>) -> &'static [u32] {
    match target {
        Some(Target::Unity) => &crate::export::grid::UNITY_SIDES,
        Some(Target::Unreal) => &crate::export::unreal::USUAL_SIDES,
        Some(Target::Web) => &[],
        Some(Target::Godot) => &[256, 512, 1024, 2048],
        _ => &[256, 512, 1024, 2048, 4096, 8192],
    }
}

/// The command that writes the same files, after one that saves the edits if it needs them.
pub fn command(plan: &Plan, scene: &Scene, document: &Document, has_unsaved_edits: bool) -> String {
    let request = &plan.request;
    let Request { from, size: [width, height], level, look, .. } = *request;
    let has_style = scene.source.world.looks().styles.iter().any(|it| it.name == look.style);
    let style = has_style.then(|| look.style.to_owned());
    let viewport = Viewport {
        layer: request.layer.clone(),
        style,
        level: (level > 0).then_some(level),
        ..Viewport::default()
    };
    let mut launch = Launch { viewport, ..scene.launch(document) };
    launch.world_args.edits.take_if(|_| has_unsaved_edits);
    let line = launch.to_line();
    let mut words = vec![line.replacen("vastmap", "vastmap export", 1)];
    words.extend(request.target.map(|target| flag("for", target.name())));
    words.push(format!("--from {},{} --size {width}x{height}", from.x, from.z));
    words.extend(request.tile.map(|side| format!("--tile {side}")));
    words.extend((request.range == Range::Fit).then(|| flag("range", "fit")));
    words.extend(without_flag(look.effects));
    words.push(flag("output", &request.path.display().to_string()));
    if has_unsaved_edits {
        let file = request.path.with_extension("edits.json").display().to_string();
        let world = Launch { viewport: Viewport::default(), ..scene.launch(document) }.to_line();
        let saving = world.replacen("vastmap", "vastmap edits", 1);
        words.insert(0, format!("{saving} {} &&", flag("output", &file)));
        words.push(flag("edits", &file));
    }
    words.join(" ")
}
