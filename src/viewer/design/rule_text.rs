//! Describes a biome rule in words.

use super::{inputs::describe, inspector_task::BlockInfo};
use crate::formula::syntax::tokens::{TokenKind, tokens};
use crate::viewer::text::{capitalised, display_name};
use crate::{kind::biome_reasons::Cause, schema::node::Node};

/// A rule's bounds in a line, as its kind tests them. `is_brief` cuts the names short.
pub fn conditions(rule: &Node, is_brief: bool, includes_above: bool) -> String {
    let [less, greater] = if includes_above { ["<=", ">="] } else { ["<", ">"] };
    let condition = |(key, node): &(String, Node)| {
        if key == "when" {
            return Some(on_one_line(node));
        }
        let name = match key.as_str() {
            "temperature" | "humidity" if is_brief => {
                key.trim_end_matches("erature").trim_end_matches("idity")
            }
            _ => key,
        };
        match [node.get("above"), node.get("below")].map(Node::number) {
            [Some(above), Some(below)] => Some(format!("{above} {less} {name} < {below}")),
            [Some(above), None] => Some(format!("{name} {greater} {above}")),
            [None, Some(below)] => Some(format!("{name} < {below}")),
            [None, None] => node.number().map(|_| format!("{name} {}", describe(node))),
        }
    };
    let conditions: Vec<String> = rule.entries().iter().filter_map(condition).collect();
    if rule.names() == ["biome"] { "all that is left".into() } else { conditions.join(", ") }
}

fn on_one_line(formula: &Node) -> String {
    let text = formula.text().map_or_else(|| describe(formula), str::to_owned);
    let mut line = String::new();
    for token in tokens(&text).iter().filter(|token| token.kind != TokenKind::Comment) {
        let is_apart = !line.is_empty() && text[..token.span.start].ends_with(char::is_whitespace);
        line += if is_apart { " " } else { "" };
        line += token.text;
    }
    line
}

/// Says that a rule lost by its `when` alone.
pub fn passed_over(info: &BlockInfo, cause: &Cause) -> String {
    let (rule, number) =
        (info.world.tree().at(&cause.path), cause.path[1].parse().map_or(0, |it: usize| it + 1));
    let biome = display_name(rule.get("biome").text().unwrap_or_default());
    format!("Not {biome}: rule {number} needs {}", on_one_line(rule.get("when")))
}

pub fn singular(key: &str) -> &str {
    match key {
        "species" => key,
        "bodies" => "body",
        "path" => "point",
        _ => key.strip_suffix('s').unwrap_or(key),
    }
}

/// Describes what chose a biome. Rules and bands are numbered from 1.
pub fn reason(info: &BlockInfo, cause: &Cause, is_only_nearest: bool) -> String {
    let (path, node) = (&cause.path, info.world.tree().at(&cause.path));
    let number = |depth: usize| path[depth].parse::<usize>().map_or(0, |index| index + 1);
    let title = match path.len() {
        1 => return format!("The {} put it here, over what the climate gives", path[0]),
        2 => format!("{} {}", capitalised(singular(&path[0])), number(1)),
        4 => return format!("Band {}, {} {}", number(1), singular(&path[2]), number(3)),
        _ => return format!("Band {}, row {}, column {}", number(1), number(3), number(4)),
    };
    let note = if is_only_nearest { " is the nearest, as none matches" } else { "" };
    format!("{title}{note}: {}", conditions(node, false, info.includes_above))
}
