//! The form's extra rows for a biome: its share, the "how common" slider, and its rules.

use super::form_row::{cell, row};
use super::{form::Form, inputs::slide};
use crate::viewer::text::percent;
use egui::{DragValue, RichText, Slider, Ui};

const FACTORS: [f64; 2] = [0.1, 10.0];

impl Form<'_> {
    pub fn share_text(&self, biome: &str) -> String {
        let world = self.world;
        let share = self.shares.of(world, &world.layers()[0], biome);
        share.map(|it| percent(it.into())).unwrap_or_default()
    }

    /// The slider that moves a biome's rules, and those rules.
    pub fn share_slider(&mut self, ui: &mut Ui, biome: &str) {
        let world = self.world;
        let reasons = world.reasons();
        let is_own = |id: u8| world.biome(id).is_some_and(|it| it.name == biome);
        let mut causes: Vec<_> =
            reasons.causes().iter().filter(|it| is_own(it.biome)).map(|it| &it.path[..2]).collect();
        causes.dedup();
        if reasons.rule_step().is_some() && !causes.is_empty() {
            let share_slider = self.design.share_slider.as_ref().filter(|it| it.biome == biome);
            let mut factor = share_slider.map_or(1.0, |it| it.factor);
            let tip = |ui: &mut Ui| {
                ui.label("Moves the bounds of its rules until it covers this many times as much");
            };
            if row(ui, "how common", tip, None, |ui| factor_input(ui, &mut factor)).0 {
                self.outcome.scale = Some((biome.to_owned(), factor));
            }
            let before = share_slider.and_then(|it| it.base_share).map(|it| percent(it.into()));
            let before = before.map(|it| format!(", from {it}")).unwrap_or_default();
            let now = format!("it covers {}{before}", self.share_text(biome));
            row(ui, "", |_| {}, None, |ui| ui.label(RichText::new(now).weak().small()));
        }
        causes.retain(|path| !self.node(path).is_missing());
        for path in causes {
            if self.header(ui, path, true, false).on_hover_text("Edit this rule").clicked() {
                self.outcome.reveal = Some(path.to_vec());
            }
        }
    }
}

fn factor_input(ui: &mut Ui, factor: &mut f64) -> bool {
    let (before, mut slid, range) = (*factor, *factor, FACTORS[0]..=FACTORS[1]);
    ui.spacing_mut().slider_width = ui.available_width() - 66.0;
    if slide(ui, Slider::new(&mut slid, range.clone()).logarithmic(true)) {
        // Steps wide enough that a round number is easy to hit.
        let steps = if slid < 1.0 {
            20.0
        } else if slid < 2.0 {
            10.0
        } else {
            4.0
        };
        *factor = (slid * steps).round() / steps;
    }
    let number = DragValue::new(factor).range(range).speed(0.02).suffix("×");
    let number = number.custom_formatter(|factor, _| format!("{factor:.2}"));
    cell(ui, 62.0, |ui| ui.add_sized([62.0, 22.0], number.update_while_editing(false)));
    *factor != before
}
