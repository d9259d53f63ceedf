//! Map styles, as the plain data that a kind hands to the painter.

use crate::chunk::Chunk;
use crate::layer::{biome::Biome, color::Rgb, id::PlaneId};
use crate::math::coords::Block;

pub const MAX_TABLES: usize = 7;
/// The style that a tilted view lights itself. Its shader also defines what `shaders/paint/material.wgsl` asks for.
pub const NATURAL: &str = "natural";

/// How the map shows a world.
pub struct Looks {
    /// Its own ways to paint layers.
    pub styles: Vec<Style>,
    /// How it paints every field, whose plane is added to the style's own.
    pub field_style: Option<Style>,
    /// The layer that the viewer and `render` show unless another is asked for.
    pub opening_layer: &'static str,
    /// The level of detail at which the viewer opens: far enough out to show what the world is.
    pub opening_level: u8,
    /// The layer that the map takes from chunks close up, if there is one.
    pub close_up: Option<CloseUp>,
    /// Makes the foliage tiles that its first style paints over the close-up layer.
    pub foliage: Option<fn(&Style, &[Biome]) -> Foliage>,
    /// For meshes. A biome without any keeps its own colour.
    pub ground_colors: Vec<GroundColors>,
}

pub const ROCK: Rgb = [120.0, 115.0, 100.0];
pub const SHINGLE: Rgb = [153.0, 140.0, 110.0];

/// A biome's ground in daylight, and the same under its trees as it looks from far away.
#[derive(Clone, Copy, Debug)]
pub struct GroundColors {
    pub biome: u8,
    pub bare: Rgb,
    pub wooded: Rgb,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            styles: Vec::new(),
            field_style: None,
            opening_layer: "biome",
            opening_level: 2,
            close_up: None,
            foliage: None,
            ground_colors: Vec::new(),
        }
    }
}

/// One way to paint one layer. A layer without a style is painted in plain colours.
///
/// The painter joins `sources` to `shaders/paint/ground.wgsl`, which lists all that they can use.
/// They define the colour of one pixel, in sRGB from 0 to 1:
///
/// ```wgsl
/// fn paint(spot: Spot) -> vec3<f32> {
///     let id = word(plane0, vec2<i32>(spot.at));
///     return color_of(id) * (1.0 - ground.textures * table(0, id).x * grain(spot));
/// }
/// ```
///
/// A style with [`Effect::Animation`] also defines `fn moves(spot: Spot) -> bool`. The window
/// keeps redrawing only while that is true somewhere on screen.
///
/// The painter makes the tiles, draws ancestors in place of missing ones, fades between them,
/// calms far views toward the mean colour and cuts the world off at its edge. With all of a style's
/// effects off it paints plain colours, and the style's shader does not run.
#[derive(Clone, Debug)]
pub struct Style {
    /// In lower case, as `--style` takes it.
    pub name: &'static str,
    /// The layer that it paints. That layer's first style is its default.
    pub layer: &'static str,
    /// WGSL files, joined in order.
    pub sources: &'static [&'static str],
    /// The shader's `plane0` to `plane7`. Those of all
    /// the layer's styles are made together, so changing the style makes no tiles.
    pub planes: Vec<PlaneId>,
    /// Four bytes for each id, which the shader reads with `table(index, id)`.
    pub tables: Vec<[[u8; 4]; 256]>,
    /// The shader's `ground.numbers`.
    pub numbers: [[f32; 4]; 4],
    /// The switches that its shader obeys. The viewer offers only these.
    pub effects: Effects,
    /// While this effect is on, the legend and far views take the ids' colours from this table.
    pub tints: Option<(Effect, usize)>,
    /// Whether its shader prepares each sample once, as `shaders/paint/style_textures.wgsl` describes.
    pub has_sheets: bool,
    /// How the buildings of chunks are drawn, if at all. They are looked for around markers.
    pub buildings: Option<Buildings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buildings {
    FromAbove,
    FromTheFront,
}

impl Style {
    /// A style with no tables, and textures as its only effect.
    pub fn new(
        name: &'static str,
        layer: &'static str,
        sources: &'static [&'static str],
        planes: &[PlaneId],
    ) -> Self {
        Self {
            name,
            layer,
            sources,
            planes: planes.to_vec(),
            tables: Vec::new(),
            numbers: [[0.0; 4]; 4],
            effects: Effects::of(&[Effect::Textures]),
            tints: None,
            has_sheets: false,
            buildings: None,
        }
    }
}

/// A layer of ids in which chunks differ from samples. Close up, the painter puts the chunks' ids in
/// place of the layer's plane, for every style, as soon as worker threads have made them.
#[derive(Clone, Copy, Debug)]
pub struct CloseUp {
    pub layer: &'static str,
    /// Each level takes four times as many chunks as the one below it, unless the kind has
    /// [`Blocks`](super::parts::Blocks).
    pub coarsest_level: u8,
    /// One id for each of a chunk's blocks, row by row.
    pub ids: fn(&Chunk) -> &[u8],
}

/// What a style paints over the ids of the [`CloseUp`] layer, as tiles for a tile map.
pub struct Foliage {
    /// The plane that `tile_at` needs.
    pub looks: PlaneId,
    pub tiles: Vec<FoliageTile>,
    pub tile_at: Box<TileAt>,
}

/// A block's tile, from its place, the id above it and its own, and its word in the plane of looks.
pub type TileAt = dyn Fn(Block, [u8; 2], i32) -> Option<u32>;

pub struct FoliageTile {
    pub id: u32,
    pub name: String,
    /// The colours of its upper and its lower half. The block shows where there is none.
    pub halves: [Option<[u8; 3]>; 2],
}

/// Something on the map that can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Hillshade,
    Contours,
    Ecotones,
    Textures,
    Animation,
    /// The painter draws these four itself, so no style lists them.
    Plants,
    Buildings,
    Markers,
    Labels,
}

impl Effect {
    pub const NAMED: [(&str, Self); 9] = [
        ("hillshade", Self::Hillshade),
        ("contours", Self::Contours),
        ("ecotones", Self::Ecotones),
        ("textures", Self::Textures),
        ("animation", Self::Animation),
        ("plants", Self::Plants),
        ("buildings", Self::Buildings),
        ("markers", Self::Markers),
        ("labels", Self::Labels),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects(u16);

impl Effects {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);

    pub fn of(effects: &[Effect]) -> Self {
        effects.iter().fold(Self::NONE, |all, effect| all.with(*effect, true))
    }

    pub fn has(self, effect: Effect) -> bool {
        self.0 & (1 << effect as u8) != 0
    }

    #[must_use]
    pub fn with(self, effect: Effect, is_on: bool) -> Self {
        Self(self.0 & !(1 << effect as u8) | u16::from(is_on) << effect as u8)
    }

    /// The effects that both sets have.
    #[must_use]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
