//! Colours the text of a formula.

use super::completion::{Glossary, Sort};
use crate::formula::syntax::tokens::{TokenKind, tokens};
use crate::viewer::panels::theme::{TEXT, WARNING};
use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Stroke};
use std::ops::Range;

pub const FONT: FontId = FontId::monospace(12.5);
const NUMBER: Color32 = Color32::from_rgb(240, 190, 130);
const FAINT: Color32 = Color32::from_rgb(150, 158, 172);

pub fn color_of(sort: Sort) -> Color32 {
    match sort {
        Sort::Argument => FAINT,
        Sort::Parameter => Color32::from_rgb(240, 222, 130),
        Sort::Field => Color32::from_rgb(244, 160, 190),
        Sort::Layer => Color32::from_rgb(120, 214, 204),
        Sort::Function => Color32::from_rgb(132, 184, 255),
        Sort::Keyword => Color32::from_rgb(200, 164, 250),
        Sort::Label => Color32::from_rgb(166, 218, 140),
    }
}

/// The tokens that overlap `fault` are underlined.
pub fn highlighted(formula: &str, glossary: &Glossary, fault: Option<&Range<usize>>) -> LayoutJob {
    let (tokens, mut job, mut done) = (tokens(formula), LayoutJob::default(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let color = match token.kind {
            TokenKind::Number => NUMBER,
            TokenKind::Text => color_of(Sort::Label),
            TokenKind::Comment => FAINT,
            TokenKind::Name if tokens.get(index + 1).is_some_and(|it| it.text == "=") => FAINT,
            _ => glossary.meaning(&tokens, index).map_or(TEXT, |word| color_of(word.sort)),
        };
        let mut format = TextFormat::simple(FONT, color);
        job.append(&formula[done..token.span.start], 0.0, format.clone());
        if fault.is_some_and(|it| it.start < token.span.end && token.span.start < it.end) {
            (format.underline, format.background) =
                (Stroke::new(1.5, WARNING), WARNING.gamma_multiply(0.2));
        }
        job.append(token.text, 0.0, format);
        done = token.span.end;
    }
    job.append(&formula[done..], 0.0, TextFormat::simple(FONT, TEXT));
    job
}
