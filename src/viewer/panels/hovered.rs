//! Names the marker, animal or plant under the cursor.

use super::theme::{spoken, swatch};
use crate::kind::style::Effect;
use crate::paint::detail::Details;
use crate::viewer::{app::App, controls::to_point};
use egui::{Context, Id, RichText, vec2};
use glam::DVec2;

struct Caption<'a> {
    color: Option<[u8; 3]>,
    name: &'a str,
    note: String,
}

pub fn show(ctx: &Context, app: &App, details: Option<&Details>) {
    let Some(pointer_px) = app.controls.pointer_px else { return };
    let marker = details.and_then(|details| details.markers.at(pointer_px)).map(|it| Caption {
        color: None,
        name: it.name,
        note: format!("at {}, {}", it.at.x, it.at.z),
    });
    let Some(caption) = marker.or_else(|| living(ctx, app, details, pointer_px)) else { return };
    let area =
        egui::Area::new(Id::unique("hovered")).order(egui::Order::Tooltip).interactable(false);
    area.fixed_pos(to_point(ctx, pointer_px) + vec2(14.0, 14.0)).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(vec2(9.0, 3.0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                caption.color.inspect(|color| swatch(ui, *color));
                ui.label(spoken(caption.name));
                ui.label(RichText::new(caption.note).weak().small());
            });
        });
    });
}

fn living<'a>(
    ctx: &Context,
    app: &'a App,
    details: Option<&Details>,
    pointer_px: DVec2,
) -> Option<Caption<'a>> {
    let view = &app.camera.view;
    let (at, metres_per_point) =
        (view.position_at(pointer_px), view.blocks_per_px() * f64::from(ctx.pixels_per_point()));
    let animal =
        app.explorer.as_ref().and_then(|explorer| explorer.animal_at(at, 11.0 * metres_per_point));
    let shows_plants = app.look().has(Effect::Plants) && view.zoom <= -1.0;
    let plant = || {
        let plant = details.filter(|_| shows_plants)?.plant_at(at, 3.0 * metres_per_point)?;
        Some((plant.species, plant.size))
    };
    let (index, [width, height, _]) = animal.map(|it| (it.species, it.size)).or_else(plant)?;
    let species = app.source.world.species().get(usize::from(index))?;
    let across = if species.is_animal() { "long" } else { "wide" };
    let note = format!("{width:.1} m {across}, {height:.1} m tall");
    Some(Caption { color: Some(species.color), name: &species.name, note })
}
