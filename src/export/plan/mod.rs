//! A checked export: what it holds, and how much.

pub mod checking;
pub mod parts;

use super::request::{Format, Request, Target};
use super::value_range::{Range, Span};
use super::{content::Content, estimate, grid::Grid, unreal};
use crate::kind::style::Foliage;
use crate::layer::Layer;
use crate::math::coords::Region;
use crate::world::World;

/// The names of a scene's lists begin with these.
const SCENE_LISTS: [&str; 4] = ["plants", "buildings", "places", "roads"];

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

impl Plan {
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

    /// What the map paints over the cells of this Tiled map.
    pub fn foliage(&self) -> Option<Foliage> {
        let is_blocks = matches!(&self.content, Content::TileMap(layer) if !layer.holds_biomes());
        let looks = self.world.looks();
        looks.foliage.filter(|_| is_blocks).map(|make| make(&looks.styles[0], self.world.biomes()))
    }
}
