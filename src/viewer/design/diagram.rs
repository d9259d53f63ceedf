//! The climate diagram: which biome each temperature and humidity gives, and where a block lies.

use super::inspector_task::{BlockInfo, Probe, SQUARES};
use super::rule_text::reason;
use crate::layer::Label;
use crate::schema::edit::KeyPath;
use crate::viewer::messages::{Message, Messages};
use crate::viewer::panels::theme::{CARD, color};
use crate::viewer::scene::Scene;
use crate::viewer::text::{display_name, with_unit};
use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

const MARGIN: f32 = 16.0;

/// The diagram for the block under the cursor, or the last one that was.
pub fn at_cursor(ui: &mut Ui, cursor: &mut Probe, scene: &Scene, height: f32, out: &mut Messages) {
    let view = scene.camera.view;
    let first = cursor.info().is_none().then(|| scene.camera.middle_px());
    if let Some(px) = scene.controls.pointer_px.or(first) {
        cursor.block = scene.projection().position_at(px).clamped_to_world().block;
    }
    let world = &scene.source.world;
    let level = if world.graph().is_slow() { view.level() } else { 0 };
    cursor.update(ui.ctx(), world, level, false);
    let clicked = match cursor.info() {
        Some(info) => show(ui, scene, info, height),
        // A widget, so that those below keep their ids and a click under way survives the change.
        None => return drop(ui.allocate_exact_size(vec2(0.0, height), Sense::hover())),
    };
    out.0.extend(clicked.map(Message::Reveal));
}

/// Returns the rule whose region was clicked.
pub fn show(ui: &mut Ui, scene: &Scene, info: &BlockInfo, height: f32) -> Option<KeyPath> {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let area = Rect::from_min_max(whole.min + vec2(MARGIN, 0.0), whole.max - vec2(0.0, MARGIN));
    let labels = scene.legend(&scene.source.world.layers()[0]);
    let label = |winner: usize| labels.iter().find(|it| it.id == info.causes[winner].biome);
    let point = |[across, up]: [f32; 2]| area.lerp_inside(vec2(across, 1.0 - up));
    let corner =
        |column: usize, row: usize| point([column, row].map(|it| it as f32 / SQUARES as f32));

    let (mut mesh, rows) = (Mesh::default(), info.diagram.chunks(SQUARES));
    let mut top = 0;
    // Equal rows are drawn as one.
    for band in Vec::from_iter(rows).chunk_by(|a, b| a == b) {
        let (bottom, mut column) = (top, 0);
        top += band.len();
        for run in band[0].chunk_by(|a, b| a == b) {
            let part = Rect::from_two_pos(corner(column, bottom), corner(column + run.len(), top));
            mesh.add_colored_rect(part, label(run[0]).map_or(Color32::BLACK, |it| color(it.color)));
            column += run.len();
        }
    }
    // A style may give neighbours one colour, so a line parts them.
    let biome = |n: usize| info.causes[info.diagram[n]].biome;
    for n in 0..SQUARES * SQUARES {
        let (column, row) = (n % SQUARES, n / SQUARES);
        for (is_inside, step, end) in [(column > 0, 1, [0, 1]), (row > 0, SQUARES, [1, 0])] {
            if is_inside && biome(n) != biome(n - step) {
                let edge =
                    Rect::from_two_pos(corner(column, row), corner(column + end[0], row + end[1]));
                mesh.add_colored_rect(edge.expand(0.5), CARD);
            }
        }
    }
    let painter = ui.painter();
    painter.add(mesh);
    names(ui, area, info, &labels);
    axes(ui, area, info);
    let here = point([info.climate.values[0] as f32, info.climate.values[1] as f32]);
    painter.circle(here, 4.5, Color32::WHITE, Stroke::new(1.8, Color32::BLACK));

    let pointer = response.hover_pos().filter(|it| area.contains(*it))?;
    let [across, up] =
        [(pointer.x - area.left()) / area.width(), (area.bottom() - pointer.y) / area.height()];
    let [column, row] = [across, up].map(|it| ((it * SQUARES as f32) as usize).min(SQUARES - 1));
    let winner = info.diagram[row * SQUARES + column];
    let (cause, name) = (&info.causes[winner], display_name(&label(winner)?.name));
    let reason = reason(info, cause, false);
    let tip =
        format!("{name} at temperature {across:.2}, humidity {up:.2}\n{reason}\nClick to edit it");
    response.on_hover_text_at_pointer(tip).clicked().then(|| cause.path.clone())
}

/// Each biome's name, as near the middle of its region as it fits.
fn names(ui: &Ui, area: Rect, info: &BlockInfo, labels: &[Label]) {
    let biome = |column: usize, row: usize| info.causes[info.diagram[row * SQUARES + column]].biome;
    let square = area.size() / SQUARES as f32;
    let coarse =
        || (2..SQUARES).step_by(3).flat_map(|row| (2..SQUARES).step_by(3).map(move |it| (it, row)));
    for label in labels {
        let own: Vec<_> =
            coarse().filter(|(column, row)| biome(*column, *row) == label.id).collect();
        let place = |(column, row): &(usize, usize)| {
            pos2(area.left() + *column as f32 * square.x, area.bottom() - *row as f32 * square.y)
        };
        let sum = own.iter().fold(egui::Vec2::ZERO, |sum, it| sum + place(it).to_vec2());
        let middle = (sum / own.len().max(1) as f32).to_pos2();
        let is_light = color(label.color).intensity() > 0.55;
        let ink = if is_light { Color32::from_black_alpha(220) } else { Color32::WHITE };
        let text =
            ui.painter().layout_no_wrap(display_name(&label.name), FontId::proportional(11.0), ink);
        let [wide, tall] =
            [text.size().x / square.x, text.size().y / square.y].map(|it| it as usize / 2);
        let fits = |&&(column, row): &&(usize, usize)| {
            let ends = |at: usize, reach: usize| [at.wrapping_sub(reach), at, at + reach];
            let is_own = |x: usize, y: usize| x.max(y) < SQUARES && biome(x, y) == label.id;
            ends(column, wide).iter().all(|x| ends(row, tall).iter().all(|y| is_own(*x, *y)))
        };
        let nearer = |a: &Pos2, b: &Pos2| a.distance_sq(middle).total_cmp(&b.distance_sq(middle));
        if let Some(at) = own.iter().filter(fits).map(place).min_by(nearer) {
            ui.painter().galley(at - text.size() / 2.0, text, ink);
        }
    }
}

fn axes(ui: &Ui, area: Rect, info: &BlockInfo) {
    let (painter, font, weak) =
        (ui.painter(), FontId::proportional(11.0), ui.visuals().weak_text_color());
    let others = info.axes.iter().zip(info.climate.values).skip(2);
    let others: Vec<_> =
        others.map(|((key, unit), it)| format!("{key} {}", with_unit(it, unit))).collect();
    let middle =
        if others.is_empty() { "temperature".into() } else { format!("at {}", others.join(", ")) };
    for (anchor, text) in
        [(Align2::LEFT_TOP, "cold"), (Align2::CENTER_TOP, &middle), (Align2::RIGHT_TOP, "hot")]
    {
        let at = pos2(anchor.pos_in_rect(&area).x, area.bottom() + 2.0);
        painter.text(at, anchor, text, font.clone(), weak);
    }
    for (share, text) in [(0.0, "dry"), (0.5, "humidity"), (1.0, "wet")] {
        let text = painter.layout_no_wrap(text.into(), font.clone(), weak);
        let at =
            pos2(area.left() - MARGIN, area.bottom() - share * (area.height() - text.size().x));
        let upright = egui::epaint::TextShape::new(at, text, weak);
        painter.add(upright.with_angle(-std::f32::consts::FRAC_PI_2));
    }
}
