//! Draws the palette: a text field over the entries that match it.

use super::entries::{Entry, matching};
use crate::viewer::panels::theme::{card, scrolling};
use crate::viewer::{actions::Action, keyboard::field_id, messages::Messages};
use egui::{Align2, Button, Context, Key, Modifiers, RichText, TextEdit, TextWrapMode, Ui, vec2};

const WIDTH: f32 = 460.0;
const LIST_HEIGHT: f32 = 340.0;
/// Between the window's top and the card.
const INSET: f32 = 60.0;

#[derive(Default)]
pub struct Palette {
    query: String,
    /// The row that Enter runs.
    selected: usize,
    /// Whether a frame has shown it. The click that opens it must not close it.
    was_shown: bool,
}

impl Palette {
    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, entries: Vec<Entry>, out: &mut Messages) -> bool {
        // The keys are taken, so that a field which the entry opens does not get them too.
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let screen = ctx.content_rect();
        let shown = card(ctx, "palette", Align2::CENTER_TOP, INSET, |ui| {
            ui.set_width(WIDTH.min(screen.width() - 50.0).max(0.0));
            let is_retyped = self.field(ui);
            let mut found = matching(entries, &self.query);
            let from = if is_retyped { 0 } else { self.selected };
            self.selected = (from + down).saturating_sub(up).min(found.len().saturating_sub(1));
            let list = scrolling(LIST_HEIGHT.min(screen.height() - INSET - 90.0));
            let clicked = list.show(ui, |ui| self.rows(ui, &found, is_retyped || up + down > 0));
            let entered = (enter > 0 && !found.is_empty()).then_some(self.selected);
            clicked.inner.or(entered).map(|row| found.swap_remove(row).message)
        });
        let is_left =
            std::mem::replace(&mut self.was_shown, true) && shown.response.clicked_elsewhere();
        let stays = shown.inner.is_none() && !is_left;
        ctx.memory_mut(|memory| match stays {
            true if memory.has_focus(field_id(Action::Palette)) => {}
            true => memory.request_focus(field_id(Action::Palette)),
            false => memory.surrender_focus(field_id(Action::Palette)),
        });
        out.0.extend(shown.inner);
        stays
    }

    /// Returns whether the query has changed.
    fn field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.query)
            .id(field_id(Action::Palette))
            .hint_text("Search actions, layers, worlds and settings")
            .desired_width(f32::INFINITY)
            .margin(vec2(7.0, 5.0));
        ui.add(field).changed()
    }

    /// Returns the row that was clicked.
    fn rows(&self, ui: &mut Ui, found: &[Entry], follows_selection: bool) -> Option<usize> {
        if found.is_empty() {
            ui.label(RichText::new("Nothing has all of these words.").weak());
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut clicked = None;
        for (row, entry) in found.iter().enumerate() {
            let button = Button::selectable(row == self.selected, &entry.label)
                .shortcut_text(entry.shortcut)
                .wrap_mode(TextWrapMode::Truncate)
                .min_size(vec2(ui.available_width(), 24.0));
            let response = ui.add(button);
            if follows_selection && row == self.selected {
                response.scroll_to_me(None);
            }
            clicked = clicked.or(response.clicked().then_some(row));
        }
        clicked
    }
}
