//! The minimap's frame and markers. The renderer paints the map inside it.

use super::theme::{CARD, GAP, color};
use crate::launch::Viewport;
use crate::math::coords::MAX_LEVEL;
use crate::tiles::view::View;
use crate::viewer::controls::{to_point, to_px};
use crate::viewer::{messages::Messages, scene::Scene};
use egui::{Align2, Color32, Context, Id, Rect, Sense, Stroke, StrokeKind, Vec2};
use glam::DVec2;
use glam::UVec2;

const SIDE: f32 = 184.0;
const BORDER: f32 = 4.0;
/// How many of the window's widths the minimap shows.
const WINDOWS_ACROSS: f64 = 3.0;
/// The least that it shows beside a tilted view, in metres.
const TILTED_ACROSS: f64 = 1400.0;

/// Returns its frame, and the view and top-left pixel of the map inside it.
pub fn show(ctx: &Context, scene: &Scene, out: &mut Messages) -> (Rect, (View, UVec2)) {
    let area = egui::Area::new(Id::unique("minimap"))
        .anchor(Align2::RIGHT_BOTTOM, Vec2::splat(-GAP))
        .fade_in(false);
    let shown = area.show(ctx, |ui| {
        let (frame, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click());
        // The ground reaches under the frame, which rounds its corners.
        let ground = frame.shrink(BORDER - 1.0);
        let (origin_px, size_px) =
            (to_px(ctx, ground.min).round(), to_px(ctx, ground.size().to_pos2()).round());
        let main = scene.camera.view;
        let followed = scene.explorer.as_ref().filter(|explorer| explorer.is_followed);
        let blocks_across = match followed {
            Some(explorer) => 2.6 * explorer.population.rules().despawn.max(16.0),
            None if !scene.camera.tilt.is_flat() => {
                (4.0 * f64::from(main.size_px.x) * main.blocks_per_px()).max(TILTED_ACROSS)
            }
            None => {
                WINDOWS_ACROSS * f64::from(main.size_px.max_element().max(1)) * main.blocks_per_px()
            }
        };
        let zoom = (blocks_across / size_px.x).log2().min(MAX_LEVEL.into());
        let view = View { centre: main.centre, zoom, size_px: size_px.as_uvec2() };

        let painter = ui.painter().with_clip_rect(ground);
        let point_of = |position| to_point(ctx, origin_px + view.px_of(position));
        let outline = match scene.projection().lens() {
            // The field of view, from the eye to the minimap's edge.
            Some(lens) => {
                let reach = |side: f64| {
                    scene
                        .camera
                        .tilt
                        .turned(DVec2::new(side * lens.centre_px.x / lens.focal_px, -1.0))
                        * 2.0
                        * blocks_across
                };
                [reach(-1.0), DVec2::ZERO, reach(1.0)]
                    .map(|it| point_of(lens.origin.shifted(it.x, it.y)))
                    .into()
            }
            None => Vec::from(
                [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
                    .map(|it| point_of(main.position_at(it * main.size_px.as_dvec2()))),
            ),
        };
        for stroke in
            [Stroke::new(3.0, Color32::from_black_alpha(70)), Stroke::new(1.2, Color32::WHITE)]
        {
            painter.add(egui::Shape::closed_line(outline.clone(), stroke));
        }
        if let Some(explorer) = &scene.explorer {
            for animal in explorer.population.animals() {
                let fill = scene.source.world.species()[usize::from(animal.species)].color;
                painter.circle(point_of(animal.position), 2.4, color(fill), Stroke::new(1.0, CARD));
            }
            let marker = ground.shrink(8.0).clamp(point_of(explorer.position));
            let red = Color32::from_rgb(232, 84, 52);
            painter.circle(marker, 4.0, red, Stroke::new(1.5, Color32::WHITE));
        }
        ui.painter().rect_stroke(frame, 9.0, Stroke::new(BORDER, CARD), StrokeKind::Inside);
        let inner_edge = Stroke::new(1.0, Color32::from_black_alpha(60));
        ui.painter().rect_stroke(frame.shrink(BORDER), 5.0, inner_edge, StrokeKind::Inside);

        if let Some(click) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let at = view.position_at(to_px(ctx, click) - origin_px).clamped_to_world().block;
            out.fly(Viewport { at: Some(at), ..Viewport::default() });
        }
        (view, origin_px.as_uvec2())
    });
    (shown.response.rect, shown.inner)
}
