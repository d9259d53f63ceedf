//! The editor of one formula: coloured text, completion, help, and its fault under it.

use super::completion::{Glossary, Word};
use super::highlight::{FONT, color_of, highlighted};
use crate::formula::syntax::tokens::tokens;
use crate::schema::problems::InFormula;
use crate::viewer::panels::theme::{ACCENT, WARNING};
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{
    Id, Key, Label, Modifiers, Pos2, Rect, Response, RichText, TextBuffer, TextEdit, Ui, vec2,
};
use std::ops::Range;

const LIST_WIDTH: f32 = 280.0;

/// The list of completions that is open.
#[derive(Clone)]
struct Offers {
    /// The text that they were made for, and the bytes of it that one replaces.
    formula: String,
    replaced: Range<usize>,
    words: Vec<Word>,
    chosen: usize,
    /// Where each was last drawn.
    rows: Vec<Rect>,
}

pub struct Edited {
    /// The new text, as soon as it differs.
    pub text: Option<String>,
    pub has_focus: bool,
}

pub fn show(ui: &mut Ui, present: &str, glossary: &Glossary, fault: Option<&InFormula>) -> Edited {
    let (id, mut text) = (ui.make_persistent_id("formula"), present.to_owned());
    let mut offers = ui.data(|data| data.get_temp::<Offers>(id)).filter(|it| it.formula == present);
    let is_completed = offers.take_if(|offers| steer(ui, id, offers, &mut text)).is_some();

    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let span = fault.filter(|it| it.text == text.as_str()).map(|it| &it.span);
        let mut job = highlighted(text.as_str(), glossary, span);
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let edit =
        TextEdit::multiline(&mut text).id(id).font(FONT).desired_rows(1).margin(vec2(6.0, 4.0));
    let edit = edit.desired_width(f32::INFINITY).lock_focus(offers.is_some() || is_completed);
    let output = edit.layouter(&mut layouter).show(ui);
    if is_completed {
        output.response.request_focus();
    }
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let caret =
        output.cursor_range.filter(|_| has_focus).map(|range| byte_of(&text, range.primary));
    offers = match caret {
        Some(caret) if text != present && !is_completed => {
            let new = |(replaced, words)| Offers {
                formula: text.clone(),
                replaced,
                words,
                chosen: 0,
                rows: Vec::new(),
            };
            glossary.offers(&text, caret).map(new)
        }
        _ => offers.filter(|it| Some(it.replaced.end) == caret),
    };
    if let Some(offers) = &mut offers {
        list(ui, id, offers, output.response.rect.left_bottom());
    }
    ui.data_mut(|data| match offers {
        Some(offers) => drop(data.insert_temp(id, offers)),
        None => data.remove::<Offers>(id),
    });
    explain_hovered(&output, &text, glossary);
    notes(ui, fault, caret.and_then(|caret| glossary.call_around(&text, caret)));
    Edited { text: (text != present).then_some(text), has_focus }
}

fn byte_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.into()).map_or(text.len(), |it| it.0)
}

/// Takes the keys and the click that are meant for the list. Returns whether a word was put in.
fn steer(ui: &Ui, id: Id, offers: &mut Offers, text: &mut String) -> bool {
    let takes = |key: Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let count = offers.words.len();
    for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, count - 1)] {
        offers.chosen = (offers.chosen + usize::from(takes(key)) * step) % count;
    }
    let pressed =
        ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed()));
    let clicked = pressed.and_then(|at| offers.rows.iter().position(|row| row.contains(at)));
    let Some(index) = clicked.or((takes(Key::Tab) || takes(Key::Enter)).then_some(offers.chosen))
    else {
        return false;
    };
    let typed = offers.words[index].typed();
    text.replace_range(offers.replaced.clone(), &typed);
    let caret = CCursor::new(text[..offers.replaced.start + typed.len()].chars().count());
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(caret)));
    state.store(ui.ctx(), id);
    true
}

fn list(ui: &Ui, id: Id, offers: &mut Offers, corner: Pos2) {
    let area = egui::Area::new(id.with("offers")).order(egui::Order::Tooltip).fixed_pos(corner);
    area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(4).show(ui, |ui| {
            ui.set_width(LIST_WIDTH);
            ui.spacing_mut().item_spacing.y = 0.0;
            offers.rows.clear();
            for (index, word) in offers.words.iter().enumerate() {
                let fill = ACCENT.gamma_multiply(if index == offers.chosen { 0.35 } else { 0.0 });
                let row =
                    egui::Frame::new().fill(fill).corner_radius(4).inner_margin(vec2(5.0, 2.0));
                let row = row.show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.add(
                        Label::new(code(word))
                            .truncate()
                            .selectable(false)
                            .show_tooltip_when_elided(false),
                    );
                });
                offers.rows.push(row.response.rect);
            }
            let help = &offers.words[offers.chosen].help;
            if !help.is_empty() {
                ui.add_space(4.0);
                ui.label(RichText::new(help).weak().small());
            }
        });
    });
}

fn code(word: &Word) -> RichText {
    RichText::new(&word.title).font(FONT).color(color_of(word.sort))
}

/// A word as it is written, and what it does.
pub fn describe(ui: &mut Ui, word: &Word) {
    ui.label(code(word).size(11.5));
    ui.label(RichText::new(&word.help).weak().small());
}

fn explain_hovered(output: &TextEditOutput, text: &str, glossary: &Glossary) {
    let Some(pointer) = output.response.hover_pos() else { return };
    let (at, tokens) =
        (byte_of(text, output.galley.cursor_from_pos(pointer - output.galley_pos)), tokens(text));
    let index = tokens.iter().position(|token| token.span.contains(&at));
    if let Some(word) =
        index.and_then(|it| glossary.meaning(&tokens, it)).filter(|it| !it.help.is_empty())
    {
        Response::clone(&output.response).on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(LIST_WIDTH);
            describe(ui, word);
        });
    }
}

/// One widget whatever it holds, so that those below keep their ids.
fn notes(ui: &mut Ui, fault: Option<&InFormula>, call: Option<&Word>) {
    ui.scope(|ui| {
        if let Some(fault) = fault {
            // Completion offers the names, so the list of them is left out.
            let end = [" Known:", "; known:"].iter().find_map(|it| fault.message.find(it));
            let message = fault.message[..end.unwrap_or(fault.message.len())].replace('`', "");
            ui.label(RichText::new(message).color(WARNING).small());
        }
        call.inspect(|word| describe(ui, word));
    });
}
