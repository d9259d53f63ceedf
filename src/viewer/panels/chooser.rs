//! The card that offers the presets and recipes as pictures. It is up at the first launch.

use super::theme::{ACCENT, scrolling};
use crate::viewer::actions::{Action, tip};
use crate::viewer::messages::Messages;
use crate::viewer::starters::{PICTURE_SIZE, STARTERS, Starter};
use egui::{
    ColorImage, Context, CursorIcon, Id, Image, Modal, RichText, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, vec2,
};

const PICTURE: Vec2 = vec2(PICTURE_SIZE[0] as f32 / 2.0, PICTURE_SIZE[1] as f32 / 2.0);
const SPACING: f32 = 14.0;
const MAX_COLUMNS: usize = 4;
/// What the card's margins, heading and buttons take from the window.
const SURROUND: Vec2 = vec2(70.0, 150.0);

/// Returns whether it stays open.
pub fn show(ctx: &Context, out: &mut Messages) -> bool {
    let room = ctx.content_rect().size() - SURROUND;
    let columns = (((room.x + SPACING) / (PICTURE.x + SPACING)) as usize).clamp(1, MAX_COLUMNS);
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(vec2(20.0, 16.0));
    let shown = Modal::new(Id::unique("chooser")).frame(frame).show(ctx, |ui| {
        ui.set_width(columns as f32 * (PICTURE.x + SPACING) - SPACING);
        ui.heading("Choose a world to start from");
        ui.label(RichText::new("Press F2 to change it, and Ctrl+S to save it as yours.").weak());
        let mut is_done = false;
        scrolling(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(SPACING, 10.0);
            for row in STARTERS.chunks(columns) {
                ui.horizontal_top(|ui| {
                    for starter in row.iter().filter(|it| is_clicked(ui, it)) {
                        out.open(starter.launch());
                        is_done = true;
                    }
                });
            }
        });
        ui.horizontal(|ui| {
            if ui.button("Open a file…").on_hover_text(tip(Action::OpenWorld)).clicked() {
                out.perform(Action::OpenWorld);
                is_done = true;
            }
            is_done | ui.button("Close").clicked()
        })
        .inner
    });
    !shown.inner && !shown.backdrop_response.clicked()
}

fn is_clicked(ui: &mut Ui, starter: &Starter) -> bool {
    let column = UiBuilder::new().sense(Sense::click()).layout(egui::Layout::default());
    let card = ui.scope_builder(column, |ui| {
        ui.set_width(PICTURE.x);
        ui.spacing_mut().item_spacing.y = 2.0;
        let picture = Image::new((texture(ui.ctx(), starter).id(), PICTURE)).corner_radius(6);
        let area = ui.add(picture).rect;
        ui.label(RichText::new(starter.name).strong());
        ui.label(RichText::new(starter.about).weak().small());
        area
    });
    if card.response.hovered() || card.response.has_focus() {
        ui.painter().rect_stroke(card.inner, 6, (3.0, ACCENT), StrokeKind::Inside);
    }
    card.response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// The context holds the textures, so that they are made again after a lost device.
fn texture(ctx: &Context, starter: &Starter) -> TextureHandle {
    let id = Id::unique(("starter", starter.name));
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let decoded = ::image::load_from_memory(starter.picture).expect("a test shows them all");
        let pixels = ColorImage::from_rgb(PICTURE_SIZE, &decoded.into_rgb8());
        let texture = ctx.load_texture(starter.name, pixels, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
