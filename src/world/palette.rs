//! The colours of a world's layers, and how much of the world each covers.

use super::{World, map_pixels::OVERVIEW};
use crate::graph::stage::Kernel;
use crate::layer::color::{self, Palette, Rgb, rgb};
use crate::layer::scale::{self, Scale};
use crate::layer::{Encoding, Label, Layer};

impl World {
    /// A layer's colours, with `tint` of the plants' cover on biomes.
    pub(crate) fn palette(&self, layer: &Layer, tint: f32) -> Palette {
        if layer.encoding != Encoding::Id {
            return scale::palette(layer);
        }
        if let Some(labels) = &layer.labels {
            let label = |id: u8| labels.iter().find(|label| label.id == id);
            return Palette::from_fn(|id| label(id).map_or(Rgb::default(), |it| rgb(it.color)));
        }
        let life = &self.catalog().life;
        Palette::from_fn(|id| {
            self.biome(id).map_or(Rgb::default(), |it| life.tinted(id, rgb(it.color), tint))
        })
    }

    /// How far a distant view fades toward the mean colour, which keeps it from looking like
    /// static. Relief fades sooner, since its detail is far finer than its largest features.
    pub(crate) fn calm(&self, layer: &Layer, zoom: f64) -> f32 {
        let own = self.catalog().feature_blocks / if self.heights().is_some() { 4.0 } else { 1.0 };
        color::calm(zoom, own.max(layer.feature_blocks))
    }

    /// What the ids of a layer stand for, in order, whether they are biomes or have labels.
    pub(crate) fn legend(&self, layer: &Layer) -> Vec<Label> {
        if !layer.holds_biomes() {
            return layer.labels().to_vec();
        }
        let biomes = self.biomes().iter();
        biomes.map(|it| Label { id: it.id, name: it.name.clone(), color: it.color }).collect()
    }

    /// [`World::shares`], if they have been counted. It never waits.
    pub(crate) fn known_shares(&self, layer: &Layer) -> Option<&[f32; 256]> {
        let index = self.layers().iter().position(|other| other.name == layer.name).unwrap_or(0);
        self.0.shares[index].get().map(|shares| &**shares)
    }

    /// How much of the world each entry of a layer's palette covers, from 16,384 distant samples.
    pub(crate) fn shares(&self, layer: &Layer) -> &[f32; 256] {
        let index = self.layers().iter().position(|other| other.name == layer.name).unwrap_or(0);
        self.0.shares[index].get_or_init(|| {
            let (scale, mut shares) = (Scale::of(layer), Box::new([0.0; 256]));
            for stored in self.evaluator().plane(layer.over(OVERVIEW), Kernel::Tuned).values() {
                shares[scale.entry(stored)] += 1.0 / OVERVIEW.samples() as f32;
            }
            shares
        })
    }
}
