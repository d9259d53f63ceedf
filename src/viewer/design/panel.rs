//! The design panel: its header, its tabs, the form, and the list of problems.

use super::tabs::{FORMULA_KEYS, Tab};
use super::{designer::Designer, diagram, document::Document, form::Form, new_biome, shapes};
use super::{
    field_thumbnails::update_thumbnails, parameters, share_slider::ShareSlider, statistics,
};
use crate::export::file::file_name;
use crate::viewer::actions::{Action, Command, Switch, tip};
use crate::viewer::panels::theme::{ACCENT, CARD, CAUTION, WARNING, side_card};
use crate::viewer::{
    biome_shares::Shares, library::edits::UndoableEdits, messages::Message, messages::Messages,
    scene::Scene,
};
use crate::world::warnings::warnings;
use egui::{
    Align, Button, Context, FontId, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2,
};

pub const WIDTH: f32 = 392.0;
/// Keys that the form leaves out. The toolbar has the seed.
const HEADER: [&str; 4] = ["format", "kind", "seed", "edits"];

/// `is_behind` says that the map still shows an earlier world.
pub fn show(
    ctx: &Context,
    design: &mut Designer,
    scene: &Scene,
    shares: &mut Shares,
    edits: &UndoableEdits,
    is_behind: bool,
    out: &mut Messages,
) {
    if !design.is_showing(scene) {
        return;
    }

    let tabs = Tab::all(design.document.draft.keys);
    if !tabs.contains(&design.tab) {
        design.tab = Tab::World;
    }
    let world = scene.source.world.clone();
    shares.update(ctx, &world, &world.layers()[0]);
    let world = world.unedited().clone();
    design.warnings.request(ctx, world.clone(), move || warnings(&world));

    if design.tab == Tab::Fields {
        update_thumbnails(ctx, &mut design.thumbnails, scene);
    }
    if let Some(name) = design.is_built().then(|| design.wanted_layer.take()).flatten() {
        out.0.extend(scene.source.world.layer(&name).cloned().map(Message::SetLayer));
    }

    side_card(ctx, scene.is_on(Switch::Performance), "design", |ui, height| {
        ui.set_width(WIDTH);
        ui.set_height(height);

        let floor = ui.cursor().top() + height;
        // Both take effect after the form, which must first commit any text being typed.
        let command = header(ui, &design.document, scene);
        let slid = ui.scope(|ui| parameters::show(ui, &design.document.draft.tree, height)).inner;
        design.document.edit(&slid);
        let tab = design.tab;
        let picked = tab_row(ui, &tabs, tab);
        let line = ui.separator().rect;
        if is_behind {
            let text =
                RichText::new(" updating the map… ").weak().size(11.0).background_color(CARD);
            ui.place(line.expand2(vec2(0.0, 4.0)), Label::new(text));
        }
        if tab == Tab::Rules && height > 420.0 {
            diagram::at_cursor(ui, &mut design.cursor, scene, 170.0, out);
        }
        // Messages take their room from below, so that no slider moves under the pointer.
        let messages = messages(design);
        let room = floor - ui.cursor().top() - if messages.is_empty() { 0.0 } else { 76.0 };
        let scroll = ScrollArea::vertical().id_salt(tab).auto_shrink(false).animated(false);
        scroll.max_height(room.max(0.0)).min_scrolled_height(0.0).show(ui, |ui| {
            ui.set_width(WIDTH - 12.0);
            if tab == Tab::Statistics {
                statistics::show(ui, &mut design.statistics, &mut design.cursor, scene, out)
            } else {
                edit(ui, design, scene, shares, edits, out)
            }
        });
        footer(ui, &messages);
        // Only a click changes the tab here, since the form may have opened another.
        if picked != tab {
            design.tab = picked;
        }
        if let Some(command) = command {
            out.perform(Action::Design(command));
        }
    });
}

fn header(ui: &mut Ui, document: &Document, scene: &Scene) -> Option<Command> {
    let mut pressed = None;
    ui.allocate_ui_with_layout(vec2(WIDTH, 24.0), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for (label, command, is_enabled) in [
            ("×", Command::Panel, true),
            ("Save as", Command::SaveAs, true),
            ("Save", Command::Save, true),
            ("Redo", Command::Redo, document.can_redo()),
            ("Undo", Command::Undo, document.can_undo()),
        ] {
            let mut button = Button::new(label);
            if command == Command::Save && document.is_edited() {
                button = button.fill(ACCENT);
            }
            if ui
                .add_enabled(is_enabled, button)
                .on_hover_text(tip(Action::Design(command)))
                .clicked()
            {
                pressed = Some(command);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let mark = if document.is_edited() { " (edited)" } else { "" };
            let name = file_name(scene.world_args.path());
            ui.add(Label::new(format!("{}{mark}", name.trim_end_matches(".toml"))).truncate());
        });
    });
    pressed
}

/// The tabs fill one row.
fn tab_row(ui: &mut Ui, tabs: &[Tab], mut shown: Tab) -> Tab {
    const GAP: f32 = 2.0;
    let font = FontId::proportional(if tabs.len() > 8 { 12.0 } else { 13.0 });
    let width_of =
        |tab: &Tab| ui.painter().layout_no_wrap(tab.title(), font.clone(), CARD).size().x;
    let widths = Vec::from_iter(tabs.iter().map(width_of));
    let padding = (WIDTH - widths.iter().sum::<f32>()) / tabs.len() as f32 - GAP;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 0.0;
        for (tab, width) in tabs.iter().zip(widths) {
            let title = RichText::new(tab.title()).font(font.clone());
            let button = Button::new(title).selected(shown == *tab).corner_radius(4);
            if ui.add_sized([width + padding, 24.0], button).clicked() {
                shown = *tab;
            }
        }
    });
    shown
}

fn edit(
    ui: &mut Ui,
    design: &mut Designer,
    scene: &Scene,
    shares: &Shares,
    edits: &UndoableEdits,
    out: &mut Messages,
) {
    let (tab, keys) = (design.tab, design.document.draft.keys);
    let shapes = scene.source.world.entry().shapes.filter(|it| tab == Tab::Table(it.key));
    if let Some(shapes) = shapes {
        shapes::buttons(ui, &mut design.placing, shapes);
    }
    if tab == Tab::Table("images") {
        let hint =
            "Drop an image on the window to place it. Greys are heights, and colours are biomes.";
        ui.label(RichText::new(hint).weak().small());
    }
    if tab == Tab::Table("biomes") {
        let world = &scene.source.world;
        let caption = RichText::new(shares.caption(world, &world.layers()[0]));
        let row = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width() - 6.0, 24.0));
        let builder = UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center));
        ui.new_child(builder).label(caption.weak().size(11.0));
    }
    let mut form = Form::new(design, scene, shares, edits);
    form.offers_adding = shapes.is_none();
    let mut fields: Vec<_> =
        keys.iter().filter(|it| Tab::of(it) == tab && !HEADER.contains(&it.key)).collect();
    // Settings that designers seldom change go last.
    fields.sort_by_key(|field| {
        let among_formulas = FORMULA_KEYS.iter().position(|key| *key == field.key);
        (["start", "chunks", "streaming"].contains(&field.key), among_formulas)
    });
    fields.into_iter().for_each(|field| form.section(ui, field, tab != Tab::Table(field.key)));
    if tab == Tab::Fields {
        form.function_list(ui);
    }

    let outcome = form.outcome;
    if let Some(problem) = outcome.limit {
        out.notify(format!("That is the limit. Past it: {}", problem.replace('`', "")));
    }

    (design.must_scroll, design.is_typing) = (false, outcome.is_typing);
    design.wanted_layer = outcome.show_layer.or(design.wanted_layer.take());
    let is_renamed = !outcome.renames.is_empty();
    design.document.edit(&[outcome.edits, outcome.renames].concat());
    design.document.add_renames(&outcome.renamed_edits);
    if let Some(path) = outcome.unfold {
        (design.unfolded, design.must_scroll) = (path, !is_renamed);
        ui.ctx().request_repaint();
    }
    if let Some(path) = outcome.reveal {
        design.reveal(&path);
    }
    if let Some((biome, factor)) = outcome.scale {
        design.share_slider.take_if(|it| it.biome != biome);
        if design.share_slider.is_none() && design.is_built() && design.problems.is_empty() {
            let world = &scene.source.world;
            let share = shares.of(world, &world.layers()[0], &biome);
            design.share_slider = Some(ShareSlider::new(&biome, share, world, &design.document));
        }
        design.share_slider.iter_mut().for_each(|share_slider| share_slider.factor = factor);
    }
    new_biome::add(ui.ctx(), design, scene, edits, outcome.adds_biome, out);
}

/// The errors, or else the warnings, each with whether it is an error.
fn messages(design: &Designer) -> Vec<(bool, String)> {
    if design.problems.is_empty() {
        let warnings = design.warnings.result().into_iter().flatten();
        return warnings.map(|warning| (false, warning.message.clone())).collect();
    }
    design.problems.iter().map(|problem| (true, problem.line.clone())).collect()
}

fn footer(ui: &mut Ui, messages: &[(bool, String)]) {
    let Some((is_error, _)) = messages.first() else { return };
    let (color, title) = match is_error {
        true => (WARNING, "The map waits until this is mended or undone".to_owned()),
        false if messages.len() == 1 => (CAUTION, "1 warning".to_owned()),
        false => (CAUTION, format!("{} warnings", messages.len())),
    };
    let frame = egui::Frame::new().fill(color.gamma_multiply(0.12)).corner_radius(6);
    frame.inner_margin(6).show(ui, |ui| {
        let scroll = ScrollArea::vertical().id_salt("messages").auto_shrink(false);
        scroll.max_height(58.0).min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(title).color(color).small());
            for (_, message) in messages {
                ui.label(RichText::new(message.replace('`', "")).small());
            }
        });
    });
}
