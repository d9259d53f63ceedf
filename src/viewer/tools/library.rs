//! The Library tool: lists stored worlds, each with its bookmarks.

use super::thumbnail::Thumbnail;
use crate::math::coords::Block;
use crate::store::worlds::{Bookmark, Identity, Visit, now_ms};
use crate::tiles::view::View;
use crate::viewer::library::{Library, history};
use crate::viewer::panels::theme::{ACCENT, CAUTION, WARNING};
use crate::viewer::{map_labels::pin, messages::Messages, scene::Scene, text::edit_count};
use egui::{Align, Button, Context, Key, Label, Layout, RichText, Sense, TextEdit, Ui, vec2};
use std::{collections::HashMap, path::Path};

const PICTURE: [f32; 2] = [104.0, 65.0];
const LONGEST_NAME: usize = 200;

#[derive(Default)]
pub struct LibraryPanel {
    name: String,
    shows_only_kept: bool,
    /// The bookmark being renamed, and the name typed so far.
    renaming: Option<(i64, String)>,
    /// The world to forget. One with bookmarks or edits asks for confirmation first.
    forgetting: Option<Identity>,
    removing: Option<i64>,
    /// Where bookmarks lie, by their flags, which take long to read.
    places: HashMap<String, Option<Block>>,
}

pub fn show(
    ui: &mut Ui,
    panel: &mut LibraryPanel,
    library: &mut Library,
    view: &View,
    out: &mut Messages,
) {
    history::refresh(library);
    show_failure(ui, library);
    let hint = history::default_name(view);
    row(ui, |ui| {
        let is_pressed =
            ui.add(Button::new("Bookmark").fill(ACCENT)).on_hover_text("Ctrl+D").clicked();
        let field = ui.add(name_field(&mut panel.name).hint_text(hint));
        if is_pressed || (field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter))) {
            let name = std::mem::take(&mut panel.name);
            history::add_bookmark(library, view, &name);
        }
    });
    ui.checkbox(&mut panel.shows_only_kept, "Only worlds with bookmarks or edits");
    let entries = std::mem::take(&mut library.history.entries);
    let shows_all = !panel.shows_only_kept;
    for (visit, thumbnail) in entries.iter().filter(|it| shows_all || is_kept(&it.0)) {
        ui.separator();
        world(ui, panel, library, out, visit, thumbnail.as_ref());
        visit
            .bookmarks
            .iter()
            .for_each(|it| bookmark(ui, panel, library, out, &visit.identity, it));
    }
    library.history.entries = entries;
}

/// Marks the open world's bookmarks on the map.
pub fn pin_bookmarks(
    ctx: &Context,
    panel: &mut LibraryPanel,
    library: &mut Library,
    scene: &Scene,
) {
    history::refresh(library);
    let shown = library.shown().map(|it| &it.identity);
    let visits = library.history.entries.iter().filter(|it| Some(&it.0.identity) == shown);
    for Bookmark { name, viewport, .. } in visits.flat_map(|it| &it.0.bookmarks) {
        let place = panel
            .places
            .entry(viewport.clone())
            .or_insert_with(|| history::viewport_of(viewport).at);
        let Some(at) = *place else { continue };
        scene
            .painters(ctx)
            .iter()
            .for_each(|it| pin(it, &scene.projection(), at, CAUTION, name.clone()));
    }
}

/// Shows the store's last failure, with a button to try again.
pub fn show_failure(ui: &mut Ui, library: &mut Library) {
    let Some(failure) = &library.failure else { return };
    let text = format!("Nothing is being saved: {failure}.");
    let frame = egui::Frame::new().fill(WARNING.gamma_multiply(0.12)).corner_radius(6);
    frame.inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(text).color(WARNING).small());
        if ui.button("Try again").clicked() {
            library.try_again();
        }
    });
}

fn is_kept(visit: &Visit) -> bool {
    visit.edit_count > 0 || !visit.bookmarks.is_empty()
}

/// A line whose buttons come first, from the right, so that text takes what is left.
fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), 24.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents);
}

fn name_field(name: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(name)
        .char_limit(LONGEST_NAME)
        .desired_width(f32::INFINITY)
        .margin(vec2(7.0, 4.0))
}

fn world(
    ui: &mut Ui,
    panel: &mut LibraryPanel,
    library: &mut Library,
    out: &mut Messages,
    visit: &Visit,
    thumbnail: Option<&Thumbnail>,
) {
    let identity = &visit.identity;
    let is_shown = library.shown().is_some_and(|shown| shown.identity == *identity);
    ui.horizontal_top(|ui| {
        let (area, picture) = ui.allocate_exact_size(PICTURE.into(), Sense::click());
        match thumbnail.filter(|_| ui.is_rect_visible(area)) {
            Some(thumbnail) => thumbnail.image(ui, area.width()).paint_at(ui, area),
            None => drop(ui.painter().rect_filled(area, 5.0, ui.visuals().extreme_bg_color)),
        }
        let mut opens = picture.on_hover_text(&identity.origin).clicked();
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            row(ui, |ui| {
                if is_shown {
                    ui.label(RichText::new("on the map").weak().small());
                } else {
                    if ui.button("×").on_hover_text("Forget this world").clicked() {
                        panel.forgetting = Some(identity.clone());
                    }
                    opens |= ui.button("Open").clicked();
                }
                let name = Path::new(&identity.origin).file_stem().unwrap_or_default();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(name.to_string_lossy()).strong()).truncate());
                });
            });
            ui.add(
                Label::new(RichText::new(format!("Seed {}", visit.seed_text)).small()).truncate(),
            );
            let edits = Some(visit.edit_count as usize).filter(|count| *count > 0);
            let edits = edits.map_or(String::new(), |it| format!(", {}", edit_count(it)));
            ui.label(RichText::new(ago(now_ms() - visit.opened_ms) + &edits).weak().small());
        });
        if opens {
            history::go(library, identity.clone(), None, out);
        }
    });
    if panel.forgetting.as_ref() == Some(identity) {
        let has_work = is_kept(visit) || library.queue.holds_work_of(identity);
        match if has_work && !is_shown {
            confirm(ui, "Its bookmarks and edits go too.", "Forget")
        } else {
            Some(!is_shown)
        } {
            None => return,
            Some(true) => history::forget(library, identity.clone()),
            Some(false) => {}
        }
        panel.forgetting = None;
    }
}

fn confirm(ui: &mut Ui, warning: &str, verb: &str) -> Option<bool> {
    let answers = ui.horizontal(|ui| {
        ui.label(RichText::new(warning).color(WARNING).small());
        [(verb, true), ("Keep", false)].map(|(label, it)| ui.button(label).clicked().then_some(it))
    });
    answers.inner.into_iter().flatten().next()
}

fn bookmark(
    ui: &mut Ui,
    panel: &mut LibraryPanel,
    library: &mut Library,
    out: &mut Messages,
    world: &Identity,
    bookmark: &Bookmark,
) {
    row(ui, |ui| {
        if let Some((id, name)) = panel.renaming.as_mut().filter(|it| it.0 == bookmark.id) {
            let field = ui.add(name_field(name).hint_text(&bookmark.name));
            if !field.lost_focus() {
                return field.request_focus();
            }
            if !name.trim().is_empty() && !ui.input(|it| it.key_pressed(Key::Escape)) {
                history::rename_bookmark(library, *id, name.trim().to_owned());
            }
            panel.renaming = None;
            return;
        }
        if ui.button("×").on_hover_text("Remove this bookmark").clicked() {
            panel.removing = Some(bookmark.id);
        }
        if ui.button("Rename").clicked() {
            panel.renaming = Some((bookmark.id, String::new()));
        }
        let entry = Button::new(format!("★  {}", bookmark.name)).truncate().right_text("");
        let entry = entry.frame_when_inactive(false).min_size(vec2(ui.available_width(), 0.0));
        if ui.add(entry).on_hover_text(&bookmark.viewport).clicked() {
            history::go(library, world.clone(), Some(bookmark.clone()), out);
        }
    });
    let is_asked = panel.removing == Some(bookmark.id);
    if let Some(removes) =
        is_asked.then(|| confirm(ui, "This cannot be undone.", "Remove")).flatten()
    {
        panel.removing = None;
        if removes {
            history::remove_bookmark(library, bookmark.id);
        }
    }
}

fn ago(milliseconds: i64) -> String {
    match milliseconds / 60_000 {
        ..1 => "Just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
