//! A world's layers, biomes, species and parameters, laid out for C once when its handle is made.

use super::texts::Texts;
use crate::formula::parameter::Parameter;
use crate::layer::{Encoding, Label, Layer, biome::Biome};
use crate::life::species::Species;
use crate::world::World;
use std::ffi::c_char;

/// How a layer stores one sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum VastmapEncoding {
    /// A `uint8_t` that names something, such as a biome. Read it with `vastmap_world_fill_ids`.
    Id = 0,
    /// An `int32_t`, to be multiplied by `scale`. Read it with `vastmap_world_fill_fixed`.
    Fixed = 1,
}

/// One named value per sample.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapLayer {
    pub name: *const c_char,
    /// The unit of scaled values; "" when they have none.
    pub unit: *const c_char,
    /// What one step of a stored sample is worth.
    pub scale: f64,
    /// Bounds on the scaled values in this world.
    pub least: f64,
    pub most: f64,
    pub encoding: VastmapEncoding,
    /// The levels of detail at which the layer has data, both included. Coarser ones hold one value.
    pub first_level: u32,
    pub last_level: u32,
}

/// What one id stands for, in a layer of ids other than "biome".
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapLabel {
    pub name: *const c_char,
    pub id: u8,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
}

/// A layer's labels in order of id. They are valid until their world is freed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapLabels {
    pub labels: *const VastmapLabel,
    pub label_count: usize,
}

/// A kind of place.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapBiome {
    pub name: *const c_char,
    /// Free text from the world file, such as the path of a scene.
    pub data: *const c_char,
    /// What the `biome` layer and chunks hold. Ids may have gaps, so this is no index.
    pub id: u8,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
}

/// A kind of plant or animal.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapSpecies {
    pub name: *const c_char,
    /// How the map draws it, such as "conifer" or "deer".
    pub shape: *const c_char,
    /// Free text from the world file, such as the path of a scene.
    pub data: *const c_char,
    /// Width, height and depth in metres.
    pub smallest: [f64; 3],
    pub largest: [f64; 3],
    /// An animal's walking speed in metres per second.
    pub speed: f64,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
    pub is_animal: bool,
}

/// A named number that a world's formulas use.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapParameter {
    pub name: *const c_char,
    /// What it is for, in the designer's words; "" if the file does not say.
    pub about: *const c_char,
    pub value: f64,
    /// The least and the most that it can be set to; infinite where the file gives none.
    pub min: f64,
    pub max: f64,
}

/// A world's parameters. They are valid until that world is freed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapParameters {
    pub parameters: *const VastmapParameter,
    pub parameter_count: usize,
}

/// What a world holds. Every pointer in it is valid until that world is freed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapWorldInfo {
    /// The name of its generator, such as "flat".
    pub kind: *const c_char,
    pub seed: u64,
    /// Blocks on a side of a chunk.
    pub chunk_size: u32,
    /// Blocks on a side of a plot.
    pub plot_size: u32,
    /// The first is "biome".
    pub layers: *const VastmapLayer,
    pub layer_count: usize,
    /// In order of id.
    pub biomes: *const VastmapBiome,
    pub biome_count: usize,
    /// In order of name.
    pub species: *const VastmapSpecies,
    pub species_count: usize,
    /// What its markers can be called, such as "city".
    pub marker_names: *const *const c_char,
    pub marker_name_count: usize,
}

pub(super) struct Tables {
    kind: *const c_char,
    layers: Vec<VastmapLayer>,
    /// For each layer.
    labels: Vec<Vec<VastmapLabel>>,
    biomes: Vec<VastmapBiome>,
    species: Vec<VastmapSpecies>,
    parameters: Vec<VastmapParameter>,
    marker_names: Texts,
    _texts: Texts,
}

// SAFETY: the pointers lead into `_texts`, which the tables own and never change.
unsafe impl Send for Tables {}
// SAFETY: as above.
unsafe impl Sync for Tables {}

impl Tables {
    pub(super) fn new(world: &World) -> Self {
        let mut texts = Texts::default();
        Self {
            kind: texts.keep(world.kind()),
            layers: world.layers().iter().map(|layer| texts.layer(layer)).collect(),
            labels: world.layers().iter().map(|layer| texts.labels(layer)).collect(),
            biomes: world.biomes().iter().map(|biome| texts.biome(biome)).collect(),
            species: world.species().iter().map(|species| texts.species(species)).collect(),
            parameters: world.parameters().iter().map(|it| texts.parameter(it)).collect(),
            marker_names: Texts::of(world.marker_names()),
            _texts: texts,
        }
    }

    pub(super) fn labels(&self, layer: usize) -> VastmapLabels {
        VastmapLabels { labels: self.labels[layer].as_ptr(), label_count: self.labels[layer].len() }
    }

    pub(super) fn parameters(&self) -> VastmapParameters {
        VastmapParameters {
            parameters: self.parameters.as_ptr(),
            parameter_count: self.parameters.len(),
        }
    }

    pub(super) fn info(&self, world: &World) -> VastmapWorldInfo {
        VastmapWorldInfo {
            kind: self.kind,
            seed: world.seed().bits(),
            chunk_size: world.chunk_size(),
            plot_size: world.plot_size(),
            layers: self.layers.as_ptr(),
            layer_count: self.layers.len(),
            biomes: self.biomes.as_ptr(),
            biome_count: self.biomes.len(),
            species: self.species.as_ptr(),
            species_count: self.species.len(),
            marker_names: self.marker_names.pointers().as_ptr(),
            marker_name_count: self.marker_names.pointers().len(),
        }
    }
}

impl Texts {
    fn layer(&mut self, layer: &Layer) -> VastmapLayer {
        VastmapLayer {
            name: self.keep(layer.name()),
            unit: self.keep(layer.unit()),
            scale: layer.scale(),
            least: *layer.range().start(),
            most: *layer.range().end(),
            encoding: match layer.encoding() {
                Encoding::Id => VastmapEncoding::Id,
                Encoding::Fixed => VastmapEncoding::Fixed,
            },
            first_level: u32::from(*layer.levels().start()),
            last_level: u32::from(*layer.levels().end()),
        }
    }

    fn labels(&mut self, layer: &Layer) -> Vec<VastmapLabel> {
        let label =
            |it: &Label| VastmapLabel { name: self.keep(&it.name), id: it.id, color: it.color };
        layer.labels().iter().map(label).collect()
    }

    fn biome(&mut self, biome: &Biome) -> VastmapBiome {
        VastmapBiome {
            name: self.keep(&biome.name),
            data: self.keep(&biome.data),
            id: biome.id,
            color: biome.color,
        }
    }

    fn parameter(
        &mut self,
        &Parameter { ref name, value, min, max, ref about }: &Parameter,
    ) -> VastmapParameter {
        VastmapParameter { name: self.keep(name), about: self.keep(about), value, min, max }
    }

    fn species(&mut self, species: &Species) -> VastmapSpecies {
        VastmapSpecies {
            name: self.keep(&species.name),
            shape: self.keep(&species.shape),
            data: self.keep(&species.data),
            smallest: species.smallest,
            largest: species.largest,
            speed: species.speed,
            color: species.color,
            is_animal: species.is_animal(),
        }
    }
}
