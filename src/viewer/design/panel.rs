//! The design panel: its tabs, which come from the kind's keys, and what surrounds them.

use super::form::Form;
use super::{
    Command, biomes, commonness::Scaling, diagram, dialogs::file_name, shapes, statistics,
};
use crate::schema::{Field, Type};
use crate::viewer::actions::{Action, Switch, tip};
use crate::viewer::app::App;
use crate::viewer::panels::theme::{ACCENT, CARD, WARNING, side_card};
use crate::world::warnings::warnings;
use egui::{
    Align, Button, Context, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2,
};

pub const WIDTH: f32 = 392.0;
/// The keys that say what a file is. The toolbar has the seed.
const HEADER: [&str; 3] = ["format", "kind", "seed"];

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Tab {
    /// Every table of plain settings.
    World,
    /// Every list that chooses biomes.
    Rules,
    /// One table of named entries, or one other list.
    Table(&'static str),
    Statistics,
}

impl Tab {
    pub fn holding(keys: &[Field], key: &str) -> Self {
        keys.iter().find(|field| field.key == key).map_or(Self::World, Self::of)
    }

    fn of(field: &Field) -> Self {
        match field.ty {
            Type::List { .. } if names_biomes(field) => Self::Rules,
            Type::List { .. } | Type::Named { .. } => Self::Table(field.key),
            _ => Self::World,
        }
    }

    fn all(keys: &[Field]) -> Vec<Self> {
        let mut tabs = vec![Self::World, Self::Table("biomes"), Self::Rules];
        let mut others: Vec<Self> = keys.iter().map(Self::of).collect();
        others.retain(|tab| !tabs.contains(tab));
        tabs.extend(others.into_iter().rev().chain([Self::Statistics]));
        tabs
    }

    fn title(self) -> String {
        match self {
            Self::Table(key) => capitalised(key),
            _ => format!("{self:?}"),
        }
    }
}

fn names_biomes(field: &Field) -> bool {
    match field.ty {
        Type::Table(fields) => fields.iter().any(names_biomes),
        Type::List { entry, .. } => names_biomes(&Field { ty: *entry, ..*field }),
        _ => field.names == "biomes",
    }
}

pub fn capitalised(key: &str) -> String {
    let mut letters = key.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('_', " ")
}

pub fn is_showing(app: &App) -> bool {
    app.design.is_open && app.is_on(Switch::Panels)
}

/// `is_behind` says that the map still shows an earlier world.
pub fn show(ctx: &Context, app: &mut App, is_behind: bool) {
    if !is_showing(app) {
        return;
    }

    let tabs = Tab::all(app.design.document.draft.keys);
    if !tabs.contains(&app.design.tab) {
        app.design.tab = Tab::World;
    }
    let world = app.source.world.clone();
    app.biome_shares.update(ctx, &world, &world.layers()[0]);
    app.design.warnings.want(ctx, world.clone(), move || warnings(&world));

    side_card(ctx, app.is_on(Switch::Performance), "design", |ui, height| {
        ui.set_width(WIDTH);
        ui.set_height(height);

        let floor = ui.cursor().top() + height;
        // Both take effect after the form, which may first have to give up what was typed.
        let command = header(ui, app);
        let tab = app.design.tab;
        let picked = tab_row(ui, &tabs, tab);
        let line = ui.separator().rect;
        if is_behind {
            let text =
                RichText::new(" updating the map… ").weak().size(11.0).background_color(CARD);
            ui.place(line.expand2(vec2(0.0, 4.0)), Label::new(text));
        }
        if tab == Tab::Rules && height > 420.0 {
            diagram::at_cursor(ui, app, 170.0);
        }
        // Messages take their room from below, so that no slider moves under the pointer.
        let messages = messages(app);
        let room = floor - ui.cursor().top() - if messages.is_empty() { 0.0 } else { 76.0 };
        let scroll = ScrollArea::vertical().id_salt(tab).auto_shrink(false).animated(false);
        scroll.max_height(room.max(0.0)).min_scrolled_height(0.0).show(ui, |ui| {
            ui.set_width(WIDTH - 12.0);
            if tab == Tab::Statistics { statistics::show(ui, app) } else { edit(ui, app) }
        });
        footer(ui, &messages);
        // The form may have opened another tab, which must stand.
        if picked != tab {
            app.design.tab = picked;
        }
        if let Some(command) = command {
            super::perform(app, command);
        }
    });
}

fn header(ui: &mut Ui, app: &App) -> Option<Command> {
    let (document, mut pressed) = (&app.design.document, None);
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
            let name = file_name(app.recipe.path());
            ui.add(Label::new(format!("{}{mark}", name.trim_end_matches(".toml"))).truncate());
        });
    });
    pressed
}

fn tab_row(ui: &mut Ui, tabs: &[Tab], mut shown: Tab) -> Tab {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for tab in tabs {
            ui.selectable_value(&mut shown, *tab, tab.title());
        }
    });
    shown
}

fn edit(ui: &mut Ui, app: &mut App) {
    let (tab, keys) = (app.design.tab, app.design.document.draft.keys);
    let shapes = app.source.world.entry().shapes.filter(|it| tab == Tab::Table(it.key));
    if let Some(shapes) = shapes {
        shapes::buttons(ui, app, shapes);
    }
    if tab == Tab::Table("biomes") {
        let world = &app.source.world;
        let caption = RichText::new(app.biome_shares.caption(world, &world.layers()[0]));
        let row = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width() - 6.0, 24.0));
        let builder = UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center));
        ui.new_child(builder).label(caption.weak().size(11.0));
    }
    let mut form = Form::new(app);
    form.offers_adding = shapes.is_none();
    let mut fields: Vec<_> =
        keys.iter().filter(|it| Tab::of(it) == tab && !HEADER.contains(&it.key)).collect();
    // What every kind has, and a designer seldom wants, goes last.
    fields.sort_by_key(|field| ["chunks", "streaming"].contains(&field.key));
    fields.into_iter().for_each(|field| form.section(ui, field, tab != Tab::Table(field.key)));

    let outcome = form.outcome;
    if let Some(problem) = outcome.limit {
        app.fields.tell(format!("That is the limit. Past it: {}", problem.replace('`', "")));
    }
    let design = &mut app.design;
    design.must_scroll = false;
    design.document.edit(&[outcome.edits, outcome.renames].concat());
    design.document.add_renames(&outcome.renamed_edits);
    if let Some(path) = outcome.unfold {
        (design.unfolded, design.must_scroll) = (path, true);
        ui.ctx().request_repaint();
    }
    if let Some(path) = outcome.reveal {
        design.reveal(&path);
    }
    if let Some((biome, factor)) = outcome.scale {
        design.scaling.take_if(|it| it.biome != biome);
        if design.scaling.is_none() && design.is_built() && design.problems.is_empty() {
            let world = &app.source.world;
            let share = app.biome_shares.of(world, &world.layers()[0], &biome);
            design.scaling = Some(Scaling::new(&biome, share, world, &design.document));
        }
        design.scaling.iter_mut().for_each(|scaling| scaling.factor = factor);
    }
    biomes::add(ui.ctx(), app, outcome.adds_biome);
}

/// What is wrong, or else what is suspect, each with whether it stops the map from following.
fn messages(app: &App) -> Vec<(bool, String)> {
    let design = &app.design;
    if design.problems.is_empty() {
        let warnings = design.warnings.answer().into_iter().flatten();
        return warnings.map(|warning| (false, warning.message.clone())).collect();
    }
    design.problems.iter().map(|problem| (true, problem.clone())).collect()
}

fn footer(ui: &mut Ui, messages: &[(bool, String)]) {
    let Some((is_error, _)) = messages.first() else { return };
    let (color, title) = match is_error {
        true => (WARNING, "The map waits until this is mended or undone".to_owned()),
        false if messages.len() == 1 => (super::entries::CAUTION, "1 warning".to_owned()),
        false => (super::entries::CAUTION, format!("{} warnings", messages.len())),
    };
    egui::Frame::new().fill(color.gamma_multiply(0.12)).corner_radius(6).inner_margin(6).show(
        ui,
        |ui| {
            let scroll = ScrollArea::vertical().id_salt("messages").auto_shrink(false);
            scroll.max_height(58.0).min_scrolled_height(0.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(RichText::new(title).color(color).small());
                for (_, message) in messages {
                    ui.label(RichText::new(message.replace('`', "")).small());
                }
            });
        },
    );
}
