//! Shows the names on the map, and fades them in and out.

use super::{controls::to_point, polling, scene::Scene};
use crate::cache::Cache;
use crate::kind::style::Effect;
use crate::paint::frame::FADE;
use crate::paint::labels::lettering::Print;
use crate::paint::labels::room::{Area, Room};
use crate::paint::labels::{Label, Labels, Sheet};
use crate::perspective::projection::Projection;
use egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, pos2};
use glam::{DVec2, IVec2};
use std::collections::HashMap;
use std::time::{Duration, Instant};

const KEPT_BYTES: usize = 16 << 20;
/// After this long, a frame leaves new names to the next.
const DRAWING_TIME: Duration = Duration::from_millis(3);
/// How soon a frame looks again for names that are on their way.
const POLL: Duration = Duration::from_millis(60);

pub struct MapNames {
    labels: Option<Labels>,
    /// What was last placed with nothing missing, and for which view, scale and markers.
    placed: Option<((Projection, f64, bool), Vec<Label>)>,
    /// Each with its opacity.
    pub shown: Vec<(Label, f32)>,
    /// Each with where its top-left corner lies from the anchor.
    pictures: Cache<Print, Option<(TextureHandle, IVec2)>>,
    has_reported: bool,
}

impl Default for MapNames {
    fn default() -> Self {
        Self {
            labels: None,
            placed: None,
            shown: Vec::new(),
            pictures: Cache::new(KEPT_BYTES),
            has_reported: false,
        }
    }
}

impl MapNames {
    pub fn show(&mut self, ctx: &Context, scene: &Scene) {
        let (view, began) = (&scene.projection(), Instant::now());
        let wanted =
            if scene.look().has(Effect::Labels) { self.place(ctx, scene) } else { Vec::new() };
        self.fade(ctx, wanted, view);
        self.pictures.next_round();
        let (screen, painters) =
            (Area { min: DVec2::ZERO, max: view.view.size_px.as_dvec2() }, scene.painters(ctx));
        for (label, opacity) in self
            .shown
            .iter_mut()
            .filter(|it| it.0.areas_in(view).any(|area| area.grown(8.0).overlaps(&screen)))
        {
            let Some(labels) = &mut self.labels else { break };
            if self.pictures.get(&label.print).is_none() {
                // One that is on screen already must not blink.
                if *opacity < 1.0 && began.elapsed() > DRAWING_TIME {
                    *opacity = 0.0;
                    continue;
                }
                let drawn = labels.lettering.draw(&label.print).map(|(picture, corner)| {
                    let image = ColorImage::from_rgba_premultiplied(
                        [picture.width(), picture.height()].map(|it| it as usize),
                        picture.data(),
                    );
                    (ctx.load_texture("name", image, TextureOptions::NEAREST), corner)
                });
                let bytes = drawn.as_ref().map_or(64, |it| it.0.byte_size());
                self.pictures.insert(label.print.clone(), drawn, bytes);
            }
            let Some(Some((texture, corner))) = self.pictures.get(&label.print) else { continue };
            let corner_px = view.px_of(label.anchor).round() + corner.as_dvec2();
            let area = Rect::from_min_size(
                to_point(ctx, corner_px),
                texture.resolution_vec2() / ctx.pixels_per_point(),
            );
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painters.iter().for_each(|it| {
                _ = it.image(texture.id(), area, whole, Color32::WHITE.gamma_multiply(*opacity))
            });
        }
    }

    fn place(&mut self, ctx: &Context, scene: &Scene) -> Vec<Label> {
        let labels = self.labels.get_or_insert_with(|| Labels::new(&scene.source.world));
        let (pixels_per_point, has_markers) =
            (scene.pixels_per_point, scene.look().has(Effect::Markers));
        let asked = (scene.projection(), pixels_per_point, has_markers);
        let is_same_world = !labels.follow(&scene.source.world);
        if let Some((_, placed)) = self.placed.as_ref().filter(|it| is_same_world && it.0 == asked)
        {
            return placed.clone();
        }
        let placed = labels.place(&Sheet {
            projection: &asked.0,
            pixels_per_point,
            has_markers,
            bounds: None,
            taken: &[],
        });
        self.placed = None;
        match labels.is_complete() {
            Ok(true) => self.placed = Some((asked, placed.clone())),
            Ok(false) => ctx.request_repaint_after(POLL),
            Err(error) if !std::mem::replace(&mut self.has_reported, true) => {
                polling::report(ctx, error)
            }
            Err(_) => {}
        }
        placed
    }

    /// Wanted labels grow opaque. Others fade out, or go at once if they would touch one that is shown.
    fn fade(&mut self, ctx: &Context, wanted: Vec<Label>, view: &Projection) {
        let step = ctx.input(|it| it.stable_dt).min(0.1) / FADE.as_secs_f32();
        let mut earlier: HashMap<u64, (Label, f32)> =
            self.shown.drain(..).map(|it| (it.0.id, it)).collect();
        for label in wanted {
            let opacity = earlier.remove(&label.id).map_or(0.0, |it| it.1);
            self.shown.push((label, (opacity + step).min(1.0)));
        }
        let mut leaving: Vec<(Label, f32)> =
            earlier.into_values().filter(|it| it.1 > step).collect();
        if !leaving.is_empty() {
            let mut room = Room::default();
            self.shown.iter().flat_map(|it| it.0.areas_in(view)).for_each(|area| room.take(area));
            leaving.sort_by_key(|it| it.0.id);
            for (label, opacity) in leaving {
                if label.areas_in(view).all(|area| room.is_free(area)) {
                    label.areas_in(view).for_each(|area| room.take(area));
                    self.shown.push((label, opacity - step));
                }
            }
        }
        if self.shown.iter().any(|it| it.1 < 1.0) {
            ctx.request_repaint();
        }
    }

    /// Whether all names have been fetched, and have faded in or out.
    #[cfg(feature = "internals")]
    pub fn is_settled(&self) -> bool {
        self.placed.is_some() && self.shown.iter().all(|it| it.1 == 1.0)
    }
}
