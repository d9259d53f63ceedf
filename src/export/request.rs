//! An export as a user asks for it, before any check.

use super::value_range::Range;
use crate::math::coords::Block;
use crate::paint::Look;
use std::path::{Path, PathBuf};
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// A file, whose extension picks the format, or the folder of a scene or a web map.
    pub path: PathBuf,
    pub target: Option<Target>,
    /// A layer of the world, or one of the names below.
    pub layer: Option<String>,
    /// The top-left block.
    pub from: Block,
    /// In samples. It is wide, so that an absurd size can be refused with its cost.
    pub size: [u64; 2],
    pub level: u8,
    /// The side of each file, in samples.
    pub tile: Option<u32>,
    pub range: Range,
    pub may_clip: bool,
    pub share: Share,
    /// How a web map is painted.
    pub look: Look,
}

pub const SCENE: &str = "scene";
pub const MESH: &str = "mesh";
pub const SPLAT: &str = "splat";
pub const PLANTS: &str = "plants";
pub const SPAWN_PLOTS: &str = "spawn_plots";
pub const BUILDINGS: &str = "buildings";
pub const FEATURES: &str = "features";

/// A program whose rules an export follows.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Target {
    /// Terrain heightmaps of 2^n + 1 samples, as .raw or .r16
    Unity,
    /// Landscape heightmaps of the recommended sizes, as .png or .r16
    Unreal,
    /// Godot's Terrain3D: whole regions, as .exr or .r16
    Terrain3d,
    /// Godot without add-ons: a .glb, alone or in a scene
    Godot,
    /// A folder of painted z/x/y.png tiles
    Web,
}

impl Target {
    /// As `--for` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unity => "unity",
            Self::Unreal => "unreal",
            Self::Terrain3d => "terrain3d",
            Self::Godot => "godot",
            Self::Web => "web",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Npy,
    Png,
    Exr,
    R16,
    Csv,
    Jsonl,
    Tmj,
    GeoJson,
    Glb,
}

/// The usual extension of a format comes before any other.
const EXTENSIONS: [(&str, Format); 10] = [
    ("npy", Format::Npy),
    ("png", Format::Png),
    ("exr", Format::Exr),
    ("r16", Format::R16),
    ("raw", Format::R16),
    ("csv", Format::Csv),
    ("jsonl", Format::Jsonl),
    ("tmj", Format::Tmj),
    ("geojson", Format::GeoJson),
    ("glb", Format::Glb),
];

impl Format {
    pub const RASTERS: &[Self] = &[Self::Png, Self::Npy, Self::Exr, Self::R16];
    pub const LISTS: &[Self] = &[Self::Csv, Self::Jsonl];

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        EXTENSIONS.iter().find(|it| extension == it.0).map(|it| it.1)
    }

    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|it| it.1 == self).map_or("", |it| it.0)
    }

    /// The extensions of the formats that pass, as a sentence lists them.
    pub fn listed(passes: impl Fn(Self) -> bool) -> String {
        let passing = EXTENSIONS.iter().filter(|it| passes(it.1));
        one_of(passing.map(|it| format!(".{}", it.0)))
    }
}

pub fn one_of(words: impl Iterator<Item = String>) -> String {
    let mut words: Vec<String> = words.collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}

/// Which of an export's tiles one run writes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Share {
    #[default]
    All,
    Shard(Shard),
    /// The tile with these numbers in its name.
    Only([u32; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The range of tiles that this shard writes. Neighbours stay together, since they share
    /// erosion. Shard 0 is shard N, so a job runner may count from 0 or from 1.
    pub fn run_of(self, tiles: usize) -> std::ops::Range<usize> {
        let count = u64::from(self.count);
        let before = (u64::from(self.index) + count - 1) % count;
        let start = |shards: u64| (shards * tiles as u64).div_ceil(count) as usize;
        start(before)..start(before + 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        shard
            .filter(|it| it.count > 0 && it.index <= it.count)
            .ok_or("give I/N, such as 2/8, with I running from 1 to N or from 0 to N-1")
    }
}

/// Reads `WxH` of any size.
pub fn parse_any_size(text: &str) -> Result<[u64; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| {
            let max = crate::world::MAX_REGION_SIDE;
            format!("give a width and a height, each from 1 to {max}, such as 512x256")
        })
}
