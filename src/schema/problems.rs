//! Collects everything wrong with a world file and prints it with the lines at fault.

use super::node::Origin;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// More than this would bury the first ones, which usually cause the rest.
const MOST_SHOWN: usize = 50;

#[derive(Default)]
pub struct Problems {
    shown: Vec<Problem>,
    count: usize,
}

struct Problem {
    origin: Origin,
    message: String,
    help: String,
}

impl Problems {
    pub fn add(&mut self, origin: &Origin, message: String, help: impl Into<String>) {
        self.count += 1;
        if self.shown.len() < MOST_SHOWN {
            self.shown.push(Problem { origin: origin.clone(), message, help: help.into() });
        }
    }

    /// Reports a fault of several values together at the first one that the user wrote.
    pub fn add_joint(&mut self, origins: &[&Origin], message: String, help: impl Into<String>) {
        let written = origins.iter().find(|origin| ***origin != Origin::Preset);
        self.add(written.unwrap_or(&&Origin::Preset), message, help);
    }

    pub fn add_unknown(&mut self, origin: &Origin, message: String, name: &str, known: &[&str]) {
        let help = if self.shown.len() < MOST_SHOWN { suggest(name, known) } else { String::new() };
        self.add(origin, message, help);
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn render(mut self, file_name: &str, text: &str) -> String {
        self.shown.sort_by_key(|problem| match &problem.origin {
            Origin::File(span) => span.start,
            _ => usize::MAX,
        });
        let render = |problem: &Problem| {
            let mut group = Group::with_title(Level::ERROR.primary_title(problem.message.as_str()));
            group = match &problem.origin {
                Origin::File(span) => {
                    let start = text.floor_char_boundary(span.start);
                    let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
                    let end = text.ceil_char_boundary(span.end.clamp(start, line_end));
                    let mark = AnnotationKind::Primary.span(start..end);
                    group.element(Snippet::source(text).path(file_name).annotation(mark))
                }
                Origin::Override(setting) => {
                    group.element(Level::NOTE.message(format!("in --set {setting}")))
                }
                Origin::Preset => group.element(
                    Level::NOTE.message(format!("{file_name} takes this from its preset")),
                ),
            };
            if !problem.help.is_empty() {
                group = group.element(Level::HELP.message(problem.help.as_str()));
            }
            Renderer::plain().render(&[group]).replace('\0', "\u{2400}")
        };
        let mut parts: Vec<String> = self.shown.iter().map(render).collect();
        if self.count > self.shown.len() {
            parts.push(format!("... and {} more problems", self.count - self.shown.len()));
        }
        parts.join("\n\n")
    }
}

/// Offers the nearest spelling, if one is near, and lists what is known.
pub fn suggest(name: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 32;
    let name = shorten(name).to_lowercase();
    let scored =
        known.iter().map(|other| (strsim::jaro_winkler(&name, &other.to_lowercase()), other));
    let nearest = scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0));
    let listed: Vec<String> = known.iter().take(MOST_LISTED).map(|name| shorten(name)).collect();
    let list = listed.join(", ") + if known.len() > MOST_LISTED { ", ..." } else { "" };
    match nearest {
        Some((_, nearest)) => format!("did you mean `{}`? Known: {list}", shorten(nearest)),
        None => format!("known: {list}"),
    }
}

/// Users' text, cut to a length that suits a message.
pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(70) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
