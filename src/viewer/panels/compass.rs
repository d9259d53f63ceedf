//! The compass, and under it the ways to see the land and the sun's place.

use super::theme::{GAP, TEXT};
use crate::perspective::tilt::Sun;
use crate::viewer::actions::{Action, Stance, tip};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::scene::Scene;
use egui::{
    Align2, Button, Color32, Context, Id, Rect, Sense, Shape, Slider, Stroke, Ui, Vec2, vec2,
};

const WIDTH: f32 = 44.0;
const NORTH: Color32 = Color32::from_rgb(232, 84, 52);
const STANCES: [(Stance, &str); 4] =
    [(Stance::Map, "Map"), (Stance::Orbit, "3D"), (Stance::Fly, "Fly"), (Stance::Walk, "Walk")];

/// It stands at the bottom, to the left of `beside`.
pub fn show(ctx: &Context, scene: &Scene, beside: Option<Rect>, out: &mut Messages) {
    let right = beside.map_or(GAP, |it| ctx.content_rect().right() - it.left() + 6.0);
    egui::Area::new(Id::unique("compass")).anchor(Align2::RIGHT_BOTTOM, -vec2(right, GAP)).show(
        ctx,
        |ui| {
            egui::Frame::popup(ui.style()).inner_margin(5.0).show(ui, |ui| {
                ui.set_width(WIDTH);
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding) =
                    (2.0, vec2(2.0, 2.0));
                ui.vertical_centered_justified(|ui| {
                    needle(ui, scene, out);
                    for (stance, name) in STANCES {
                        let button = Button::new(name)
                            .selected(scene.stance() == stance)
                            .frame_when_inactive(scene.stance() == stance);
                        if ui.add(button).on_hover_text(tip(Action::Stance(stance))).clicked() {
                            out.perform(Action::Stance(stance));
                        }
                    }
                    ui.add_enabled_ui(scene.stance() != Stance::Map, |ui| {
                        ui.menu_button("Sun", |ui| sun(ui, scene, out))
                    });
                });
            });
        },
    );
}

fn needle(ui: &mut Ui, scene: &Scene, out: &mut Messages) {
    let (area, response) = ui.allocate_exact_size(vec2(WIDTH, 42.0), Sense::click());
    let (tilt, painter) = (scene.camera.tilt, ui.painter());
    painter.circle_stroke(
        area.center(),
        18.0,
        Stroke::new(1.0, TEXT.gamma_multiply(if response.hovered() { 0.8 } else { 0.3 })),
    );
    let north = Vec2::angled((-tilt.heading - 90.0).to_radians() as f32);
    let point = |offset: Vec2| {
        area.center() + offset * vec2(1.0, tilt.pitch.min(60.0).to_radians().cos() as f32)
    };
    for (end, color) in [(north, NORTH), (-north, TEXT)] {
        painter.add(Shape::convex_polygon(
            [15.0 * end, 5.0 * end.rot90(), -5.0 * end.rot90()].map(point).into(),
            color,
            Stroke::NONE,
        ));
    }
    if response.on_hover_text("Face north, and then look straight down").clicked() {
        out.perform(if scene.camera.aim().heading == 0.0 {
            Action::Stance(Stance::Map)
        } else {
            Action::FaceNorth
        });
    }
}

fn sun(ui: &mut Ui, scene: &Scene, out: &mut Messages) {
    let before @ Sun { mut azimuth, mut elevation } = scene.camera.tilt.sun.unwrap_or_default();
    ui.add(Slider::new(&mut azimuth, 0.0..=359.0).step_by(1.0).suffix("°").text("Direction"));
    ui.add(Slider::new(&mut elevation, 1.0..=90.0).step_by(1.0).suffix("°").text("Height"));
    if before != (Sun { azimuth, elevation }) {
        out.push(Message::SetSun(Sun { azimuth, elevation }));
    }
}
