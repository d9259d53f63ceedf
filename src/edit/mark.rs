//! What an edit puts on a cell.

use super::COARSEST_LEVEL;
use crate::layer::{Layer, biome::Biome};
use std::sync::Arc;

/// A biome mark's `detail` when the id is not known.
pub(super) const NO_ID: u32 = u32::MAX;
/// The details of nameless marks that stand for no height.
const HOLE: u32 = 0x8000_0001;
const REMOVAL: u32 = 0x8000_0000;
/// The most that sculpting at one level moves the ground, in millimetres.
pub const MAX_RISE: i32 = 16_000_000;

/// A sort of edit. A cell has at most one of each. The store holds these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Biome = 0,
    Block = 1,
    /// No plant or building from before stands in the cell.
    Cleared = 2,
    Plant = 3,
    /// How far the ground is raised.
    Height = 4,
    /// The level of the lake that has run into dug ground.
    Water = 5,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// The name of the biome, block or species.
    pub name: Arc<str>,
    /// A biome's colour * 256 + its id, which find it again after it is renamed. For a plant, its
    /// place in the block. For a height, millimetres, and for water, its level in fixed point.
    pub detail: u32,
}

impl Aspect {
    pub const ALL: [Self; 6] =
        [Self::Biome, Self::Block, Self::Cleared, Self::Plant, Self::Height, Self::Water];

    /// The layer that it paints.
    pub fn layer(self) -> Option<&'static str> {
        match self {
            Self::Biome => Some("biome"),
            Self::Block => Some("block"),
            _ => None,
        }
    }

    /// The aspect that paints a layer, if any does.
    pub fn painting(layer: &Layer) -> Option<Self> {
        Self::ALL.into_iter().find(|aspect| aspect.layer() == Some(layer.name))
    }

    pub fn coarsest_level(self) -> u8 {
        if matches!(self, Self::Block | Self::Plant) { 0 } else { COARSEST_LEVEL }
    }
}

impl Mark {
    pub fn of_biome(biome: &Biome) -> Self {
        Self { name: biome.name.as_str().into(), detail: biome_detail(biome.id, Some(biome.color)) }
    }

    /// It lets what was generated show through coarser paint or a coarser clearing.
    pub fn hole() -> Self {
        Self { detail: HOLE, ..Self::default() }
    }

    pub fn is_hole(&self) -> bool {
        self.detail == HOLE && self.name.is_empty()
    }

    /// In a store, it says that a mark of the world's own edits file is gone.
    pub fn removal() -> Self {
        Self { detail: REMOVAL, ..Self::default() }
    }

    pub fn of_number(number: i32) -> Self {
        Self { detail: number as u32, ..Self::default() }
    }

    /// `None` for no rise at all.
    pub fn of_rise(millimetres: i64) -> Option<Self> {
        (millimetres != 0)
            .then(|| Self::of_number(millimetres.clamp((-MAX_RISE).into(), MAX_RISE.into()) as i32))
    }

    pub fn number(&self) -> i32 {
        self.detail as i32
    }

    pub fn biome_id(&self) -> Option<u8> {
        (self.detail != NO_ID && !self.name.is_empty()).then_some(self.detail as u8)
    }

    pub fn biome_color(&self) -> Option<[u8; 3]> {
        let [color @ .., _] = self.detail.to_be_bytes();
        Some(color).filter(|color| self.biome_id().is_some() && *color != [0; 3])
    }

    /// The biome that a mark means: the one with its name, or else the one with its id and colour,
    /// which has been renamed. One that has only taken over the id is another biome.
    pub fn biome<'a>(&self, biomes: &'a [Biome]) -> Option<&'a Biome> {
        let is_renamed = |it: &&Biome| match self.biome_color() {
            Some(_) => self.detail == biome_detail(it.id, Some(it.color)),
            None => self.biome_id() == Some(it.id),
        };
        biomes
            .iter()
            .find(|biome| *biome.name == *self.name)
            .or_else(|| biomes.iter().find(is_renamed))
    }

    /// The same, unless it is only a guess by the id, which must never be written down.
    #[cfg(feature = "app")]
    pub fn sure_biome<'a>(&self, biomes: &'a [Biome]) -> Option<&'a Biome> {
        self.biome(biomes).filter(|it| *it.name == *self.name || self.biome_color().is_some())
    }

    /// `millimetres` are from the block's top-left corner.
    pub fn plant(species: Arc<str>, [x, z]: [u32; 2]) -> Self {
        Self { name: species, detail: z * 1000 + x }
    }

    pub fn millimetres(&self) -> [u32; 2] {
        [self.detail % 1000, self.detail / 1000 % 1000]
    }
}

/// Packs a biome's id and colour. Black and white are moved by one step, since their codes mean no
/// colour and no id.
pub(super) fn biome_detail(id: u8, color: Option<[u8; 3]>) -> u32 {
    let number = |[r, g, b]: [u8; 3]| u32::from_be_bytes([0, r, g, b]).clamp(1, 0xFF_FFFE);
    color.map_or(0, number) << 8 | u32::from(id)
}
