//! What a map shows, and the choices that change its looks.

use crate::error::Error;
use crate::kind::style::{CloseUp, Effect, Effects, NATURAL, Style};
use crate::layer::{Encoding, Layer, id::PlaneId};
use crate::world::World;

/// What a map shows: one layer of one world.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub world: World,
    pub layer: Layer,
}

/// The choices that change a map's colours and make no new tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// An id that keeps its colour while the others fade.
    pub highlight: Option<u8>,
    /// A layer that has no style of this name takes its first.
    pub style: &'static str,
    pub effects: Effects,
}

impl Default for Look {
    fn default() -> Self {
        Self { effects: Effects::ALL, ..Self::PLAIN }
    }
}

impl Look {
    pub const PLAIN: Self = Self { highlight: None, style: "", effects: Effects::NONE };

    #[must_use]
    pub fn with(self, effect: Effect, is_on: bool) -> Self {
        Self { effects: self.effects.with(effect, is_on), ..self }
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects.has(effect)
    }
}

impl Source {
    pub fn new(world: World, layer: &str) -> Result<Self, Error> {
        Ok(Self { layer: world.layer(layer)?.clone(), world })
    }

    pub fn styles(&self) -> impl Iterator<Item = &Style> {
        self.world.looks().styles.iter().filter(|style| style.layer == self.layer.name)
    }

    pub fn style(&self, look: Look) -> Option<&Style> {
        self.styles().find(|style| style.name == look.style).or_else(|| self.styles().next())
    }

    /// The effects that make a difference to this layer in the look's style.
    pub fn effects(&self, look: Look) -> Effects {
        let plain = Effects::NONE.with(Effect::Textures, self.layer.encoding == Encoding::Id);
        let has_plants = self.layer.holds_biomes() && self.world.plant_reach() > 0;
        let features = self.world.feature_rules();
        let has_flat_buildings = self.layer.holds_biomes() && features.has_buildings();
        self.style(look)
            .map_or(plain, |style| style.effects)
            .with(Effect::Plants, has_plants)
            .with(
                Effect::Buildings,
                self.style(look).map_or(has_flat_buildings, |style| style.buildings.is_some()),
            )
            .with(Effect::Markers, self.world.grids().next().is_some())
            .with(Effect::Labels, features.names.is_some())
    }

    /// The look without the effects that do not apply.
    pub fn narrowed(&self, look: Look) -> Look {
        Look { effects: look.effects.among(self.effects(look)), ..look }
    }

    /// The style whose shader runs, which it does unless all its effects are off.
    pub fn active_style(&self, look: Look) -> Option<&Style> {
        self.style(look).filter(|style| style.effects.among(look.effects) != Effects::NONE)
    }

    /// Whether the ground is painted as a game would show it. A world without styles always is.
    pub fn is_natural(&self, look: Look) -> bool {
        match self.style(look) {
            Some(_) => self.active_style(look).is_some_and(|it| it.name == NATURAL),
            None => self.layer.holds_biomes() && look.has(Effect::Textures),
        }
    }

    /// A world that is seen from the side cannot be.
    pub fn can_be_tilted(&self) -> bool {
        self.world.blocks().is_none()
    }

    /// The colours that the style gives to ids, if they are not their own.
    pub fn tints(&self, look: Look) -> Option<impl Fn(u8) -> [u8; 3]> {
        let style = self.style(look)?;
        let table = &style.tables[style.tints.filter(|tints| look.has(tints.0))?.1];
        Some(|id: u8| std::array::from_fn(|channel| table[usize::from(id)][channel]))
    }

    /// Every plane that any look reads, in order of stage.
    pub fn planes(&self) -> Vec<PlaneId> {
        let mut planes: Vec<_> = self.styles().flat_map(|style| style.planes.clone()).collect();
        planes.push(self.layer.plane);
        planes.sort_by_key(|plane| (self.world.graph().rank(plane.stage), plane.index));
        planes.dedup();
        planes
    }

    pub fn close_up(&self) -> Option<CloseUp> {
        self.world.looks().close_up.filter(|close_up| close_up.layer == self.layer.name)
    }
}
