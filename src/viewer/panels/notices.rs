//! Short notices, and the card that lists why a world could not be opened.

use super::theme::{self, card};
use crate::launch::Launch;
use crate::viewer::messages::Messages;
use egui::{Align2, Context, RichText};
use std::time::{Duration, Instant};

const NOTICE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Notices {
    pub notice: Option<(String, Instant)>,
    /// The last world that could not be opened, and why.
    pub problems: Option<(Launch, String)>,
}

impl Notices {
    pub fn notify(&mut self, message: impl Into<String>) {
        self.notice = Some((message.into(), Instant::now()));
    }

    pub fn show(&mut self, ctx: &Context, out: &mut Messages) {
        self.show_notice(ctx);
        self.show_problems(ctx, out);
    }

    fn show_notice(&mut self, ctx: &Context) {
        self.notice.take_if(|notice| notice.1.elapsed() >= NOTICE);
        let Some((text, since)) = &self.notice else { return };
        card(ctx, "notice", Align2::CENTER_BOTTOM, 96.0, |ui| {
            ui.set_max_width(widest_dialog(ctx));
            ui.add(egui::Label::new(text).wrap());
        });
        ctx.request_repaint_after(NOTICE.saturating_sub(since.elapsed()));
    }

    fn show_problems(&mut self, ctx: &Context, out: &mut Messages) {
        let Some((launch, text)) = self.problems.clone() else { return };
        card(ctx, "problems", Align2::CENTER_CENTER, 0.0, |ui| {
            let height = ctx.content_rect().height() * 0.6;
            ui.set_max_size(egui::vec2(widest_dialog(ctx), height + 80.0));
            ui.label(
                RichText::new("This world could not be opened").heading().color(theme::WARNING),
            );
            egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
                ui.add(egui::Label::new(RichText::new(text).monospace()).wrap());
            });
            ui.horizontal(|ui| {
                if ui.button("Try again").on_hover_text("Read the file once more").clicked() {
                    out.open(launch);
                }
                if ui.button("Keep the present world").clicked() {
                    self.problems = None;
                }
            });
        });
    }
}

fn widest_dialog(ctx: &Context) -> f32 {
    (ctx.content_rect().width() - 48.0).clamp(80.0, 820.0)
}
