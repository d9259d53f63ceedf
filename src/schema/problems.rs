//! Collects everything wrong with a world file and prints it with the lines at fault.

use super::{literal::offset_in_literal, node::Origin};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use std::ops::Range;

/// More than this would bury the first ones, which usually cause the rest.
const MAX_SHOWN: usize = 50;

#[derive(Default)]
pub struct Problems {
    shown: Vec<Problem>,
    count: usize,
}

struct Problem {
    origin: Origin,
    message: String,
    help: String,
    in_formula: Option<InFormula>,
}

/// A fault at some bytes of a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct InFormula {
    /// The formula's key.
    pub path: Vec<String>,
    pub text: String,
    pub span: Range<usize>,
    pub message: String,
}

/// A problem without the excerpt from the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub line: String,
    /// Its message includes the help.
    pub in_formula: Option<InFormula>,
}

impl From<String> for Summary {
    fn from(line: String) -> Self {
        Self { line, in_formula: None }
    }
}

impl Problems {
    pub fn add(&mut self, origin: &Origin, message: String, help: impl Into<String>) {
        self.count += 1;
        if self.is_under_limit() {
            let (origin, help) = (origin.clone(), help.into());
            self.shown.push(Problem { origin, message, help, in_formula: None });
        }
    }

    /// `title` names the formula, whose text lies at `origin`.
    pub fn add_in_formula(&mut self, origin: &Origin, title: &str, fault: InFormula, help: String) {
        let index = self.shown.len();
        self.add(origin, format!("in {title}, {}", fault.message), help);
        if let Some(problem) = self.shown.get_mut(index) {
            problem.in_formula = Some(fault);
        }
    }

    /// Reports a fault of several values together at the first one that the user wrote.
    pub fn add_for_several(
        &mut self,
        origins: &[&Origin],
        message: String,
        help: impl Into<String>,
    ) {
        let written = origins.iter().find(|origin| ***origin != Origin::Preset);
        self.add(written.unwrap_or(&&Origin::Preset), message, help);
    }

    pub fn add_unknown(&mut self, origin: &Origin, message: String, name: &str, known: &[&str]) {
        let help = if self.is_under_limit() { suggest(name, known) } else { String::new() };
        self.add(origin, message, help);
    }

    /// Whether another problem would be shown, and so is worth a search for a spelling.
    pub fn is_under_limit(&self) -> bool {
        self.shown.len() < MAX_SHOWN
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn summaries(&self) -> Vec<Summary> {
        let summary = |Problem { message, help, in_formula, .. }: &Problem| {
            let helped =
                |text: &str| if help.is_empty() { text.into() } else { format!("{text}; {help}") };
            let in_formula =
                in_formula.clone().map(|it| InFormula { message: helped(&it.message), ..it });
            Summary { line: helped(message), in_formula }
        };
        self.shown.iter().map(summary).collect()
    }

    /// For problems that have no lines in a file, since they come from a later change.
    pub fn render_apart(mut self) -> String {
        self.shown.iter_mut().for_each(|problem| problem.origin = Origin::Preset);
        self.render("the world", "")
    }

    pub fn render(mut self, file_name: &str, text: &str) -> String {
        self.shown.sort_by_key(|problem| match &problem.origin {
            Origin::File(span) => span.start,
            _ => usize::MAX,
        });
        let render = |problem: &Problem| {
            let mut group = Group::with_title(Level::ERROR.primary_title(problem.message.as_str()));
            let note = |text: String| Level::NOTE.message(text);
            if let Some(InFormula { text, span, .. }) = &problem.in_formula
                && !matches!(problem.origin, Origin::File(_))
            {
                group = group.element(excerpt(text, span));
            }
            group = match (&problem.origin, &problem.in_formula) {
                (Origin::File(literal), Some(InFormula { span, .. })) => {
                    let place =
                        |at: usize| literal.start + offset_in_literal(&text[literal.clone()], at);
                    group.element(
                        excerpt(text, &(place(span.start)..place(span.end))).path(file_name),
                    )
                }
                (Origin::File(span), None) => group.element(excerpt(text, span).path(file_name)),
                (Origin::Override(it), _) => {
                    group.element(note(format!("in --set {}", shorten(it))))
                }
                (Origin::Preset, Some(_)) => group,
                (Origin::Preset, None) => {
                    group.element(note(format!("{file_name} takes this from its preset")))
                }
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

/// The line on which `span` starts, with the span marked. Of a very long line, only the part near it.
fn excerpt<'a>(text: &'a str, span: &Range<usize>) -> Snippet<'a, Annotation<'a>> {
    const CONTEXT_BYTES: usize = 400;
    let start = text.floor_char_boundary(span.start);
    let line = line_around(text, start);
    let from = text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES)).max(line.start);
    let to = text.ceil_char_boundary(start + CONTEXT_BYTES).min(line.end);
    let end = text.ceil_char_boundary(span.end.clamp(start, to));
    let line_number = 1 + text[..start].bytes().filter(|byte| *byte == b'\n').count();
    let mark = AnnotationKind::Primary.span(start - from..end - from);
    Snippet::source(&text[from..to]).line_start(line_number).annotation(mark)
}

pub fn line_around(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// Offers the nearest spelling, if one is near, and lists what is known.
pub fn suggest(name: &str, known: &[&str]) -> String {
    const MAX_LISTED: usize = 32;
    let listed: Vec<String> = known.iter().take(MAX_LISTED).map(|name| shorten(name)).collect();
    let list = listed.join(", ") + if known.len() > MAX_LISTED { ", ..." } else { "" };
    match nearest(name, known) {
        Some(nearest) => format!("did you mean `{}`? Known: {list}", shorten(nearest)),
        None => format!("known: {list}"),
    }
}

/// The known name with the smallest edit distance, if that is small or one contains the other.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = shorten(name).to_lowercase();
    let holds = |whole: &str, part: &str| part.len() >= 3 && whole.contains(part);
    let distance = |other: &str| {
        let other = shorten(other).to_lowercase();
        let distance = strsim::osa_distance(&name, &other);
        let is_typo = distance <= (name.chars().count() + 1) / 3;
        (is_typo || holds(&name, &other) || holds(&other, &name)).then_some(distance)
    };
    known.iter().filter_map(|other| Some((distance(other)?, *other))).min().map(|best| best.1)
}

/// Users' text, cut to a length that suits a message, without control characters.
pub fn shorten(text: &str) -> String {
    let mut letters =
        text.chars().map(|letter| if letter.is_control() { '\u{FFFD}' } else { letter });
    let kept: String = letters.by_ref().take(70).collect();
    if letters.next().is_some() { kept + "..." } else { kept }
}
