//! Describes a biome rule in words.

use super::{inputs::describe, inspector_task::BlockInfo};
use crate::viewer::text::capitalised;
use crate::{kind::biome_reasons::Cause, schema::node::Node};

/// A rule's bounds in a line, as its kind tests them. `is_brief` cuts the names short.
pub fn conditions(rule: &Node, is_brief: bool, includes_above: bool) -> String {
    let [less, greater] = if includes_above { ["<=", ">="] } else { ["<", ">"] };
    let condition = |(key, node): &(String, Node)| {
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
