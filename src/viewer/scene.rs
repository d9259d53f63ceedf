//! What the map shows: the world, layer, look, camera and explorer. Panels read it but never write.

use super::actions::{Action, Switch};
use super::camera::{Camera, view_of};
use super::controls::{Controls, to_point};
use super::{design::document::Document, explorer::Explorer};
use crate::launch::{Launch, Viewport, WorldArgs};
use crate::layer::{Label, Layer};
use crate::paint::{Look, markers::opening_level, source::Source};
use crate::tiles::view::View;
use crate::{kind::style::NATURAL, perspective::projection::Projection};
use egui::{Context, LayerId, Painter};
use glam::UVec2;
use std::collections::HashSet;

pub struct Scene {
    pub world_args: WorldArgs,
    pub source: Source,
    /// The style and effects that the user chose. They stay from one world and layer to the next.
    pub chosen: Look,
    /// A layer, and the id in it that is highlighted.
    pub highlight: Option<(&'static str, u8)>,
    pub switches: HashSet<Switch>,
    pub camera: Camera,
    /// Whether an eye that stands flies, and does not walk.
    pub is_flying: bool,
    /// The style that walking has replaced.
    pub style_of_the_map: Option<&'static str>,
    pub awaits_landscape: bool,
    /// As of the last frame.
    pub pixels_per_point: f64,
    pub controls: Controls,
    pub explorer: Option<Explorer>,
    /// The minimap's view and its top-left pixel, as last laid out.
    pub minimap: Option<(View, UVec2)>,
}

impl Scene {
    pub fn new(launch: &Launch, source: Source, style: &'static str) -> Self {
        let world = &source.world;
        let at = launch.viewport.at.unwrap_or_else(|| world.natural().start().unwrap_or_default());
        let zoom = launch.viewport.view_zoom().unwrap_or(opening_level(world).into());
        Self {
            world_args: launch.world_args.clone(),
            camera: Camera::new(
                view_of(at, zoom, UVec2::ZERO),
                launch.viewport.tilt(),
                world.catalog().feature_blocks,
            ),
            is_flying: launch.viewport.is_aloft(),
            style_of_the_map: None,
            awaits_landscape: false,
            source,
            pixels_per_point: 1.0,
            chosen: Look { style, ..Look::default() },
            highlight: None,
            switches: [Switch::Streaming, Switch::Legend, Switch::Minimap, Switch::Panels].into(),
            controls: Controls::default(),
            explorer: None,
            minimap: None,
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Effect(effect) => self.chosen.has(effect),
            _ => self.switches.contains(&switch),
        }
    }

    /// Whether an action applies to this world, layer and style.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::Toggle(Switch::Effect(effect)) => self.source.effects(self.chosen).has(effect),
            Action::Toggle(Switch::CellGrid) => self.source.world.generator().cell_size().is_some(),
            Action::Stance(_) | Action::FaceNorth => self.source.can_be_tilted(),
            Action::NextStyle => self.source.styles().count() > 1,
            _ => true,
        }
    }

    /// That of what is on screen, which is still the map from above while a tilted view is on its way.
    pub fn projection(&self) -> Projection {
        if self.awaits_landscape {
            Projection::flat(&self.camera.view)
        } else {
            self.camera.projection()
        }
    }

    pub fn look(&self) -> Look {
        let highlight = self.highlight.filter(|it| it.0 == self.source.layer.name).map(|it| it.1);
        self.source.narrowed(Look { highlight, ..self.chosen })
    }

    /// A layer's labels, in the colours that they have on the map.
    pub fn legend(&self, layer: &Layer) -> Vec<Label> {
        let mut labels = self.source.world.legend(layer);
        if let Some(tint) = self.source.tints(self.chosen).filter(|_| *layer == self.source.layer) {
            labels.iter_mut().for_each(|label| label.color = tint(label.id));
        }
        labels
    }

    /// The place, zoom, tilt, layer and style on screen, as arguments.
    pub fn viewport(&self) -> Viewport {
        let view = &self.camera.view;
        let level = Some(view.zoom as u8).filter(|level| f64::from(*level) == view.zoom);
        let pixels = format!("{:.4e}", view.blocks_per_px().recip()).parse().ok();
        let looks = self.source.world.looks();
        let layer = Some(self.source.layer.name).filter(|name| *name != looks.opening_layer);
        let tilt = self.camera.aim();
        let rounded = |number: f64| (100.0 * number).round() / 100.0;
        let eye = (tilt.standing == 1.0).then(|| rounded(tilt.eye));
        let usual = self
            .source
            .style(Look { style: if eye.is_some() { NATURAL } else { "" }, ..self.chosen });
        let style = self
            .source
            .style(self.chosen)
            .map(|it| it.name)
            .filter(|name| Some(*name) != usual.map(|it| it.name));
        Viewport {
            at: Some(view.centre.clamped_to_world().block),
            level: level.filter(|_| eye.is_none()),
            zoom: pixels.filter(|_| level.is_none() && eye.is_none()),
            layer: layer.map(str::to_owned),
            style: style.map(str::to_owned),
            pitch: Some(rounded(tilt.pitch)).filter(|it| *it != 0.0 || eye.is_some()),
            heading: Some(rounded(tilt.heading) % 360.0).filter(|it| *it != 0.0),
            eye,
            sun: tilt.sun,
        }
    }

    /// The arguments that would open this view again.
    pub fn launch(&self, document: &Document) -> Launch {
        let world_args =
            WorldArgs { seed: Some(self.seed_text(document)), ..self.world_args.clone() };
        Launch { world_args, viewport: self.viewport() }
    }

    /// The seed as it was typed, or as the world file has it.
    pub fn seed_text(&self, document: &Document) -> String {
        self.world_args.seed_text(&document.draft.tree, self.source.world.seed())
    }

    /// Painters for drawing over the map. Together they cover the window except for the minimap.
    pub fn painters(&self, ctx: &Context) -> [Painter; 2] {
        let screen = ctx.content_rect();
        let corner = self.minimap.map_or(screen.max, |it| to_point(ctx, it.1.as_dvec2()));
        [screen.with_max_y(corner.y), screen.with_min_y(corner.y).with_max_x(corner.x)]
            .map(|part| ctx.layer_painter(LayerId::background()).with_clip_rect(part))
    }
}
