//! Makes new `shapes` entries for the designer, and the outlines by which they are dragged.

use super::keys::{Form, RADII, Shape};
use crate::kind::shapes::{Outline, Shapes};
use crate::math::{coords::Block, position::Position};
use crate::schema::edit::{key_path, under};
use crate::schema::node::{Node, Value};
use crate::schema::typed::Table;

pub const SHAPES: Shapes = Shapes { key: "shapes", forms: Form::WORDS, new, outline };

fn new(form: &str, at: Block, radius: f64) -> Value {
    let radius = radius.clamp(RADII[0], RADII[1]).round();
    let place = |dx: f64, dz: f64| {
        let Block { x, z } = Position::corner(at).moved(dx * radius, dz * radius).block;
        Value::list([x, z].map(Value::Integer))
    };
    let (place, radius) = match form {
        "island" | "peak" => (("at", place(0.0, 0.0)), radius),
        _ => {
            let path = Value::list([place(-1.5, 0.5), place(0.0, 0.0), place(1.5, 0.5)]);
            (("path", path), (radius * 0.6).round().max(RADII[0]))
        }
    };
    let height = (radius * if form == "valley" { 0.4 } else { 0.9 }).min(2500.0).round();
    Value::table([
        ("shape", Value::Text(form.to_owned())),
        place,
        ("radius", Value::number(radius)),
        (if form == "island" { "summit" } else { "height" }, Value::number(height)),
    ])
}

fn outline(entry: &Node) -> Outline {
    let shape = Shape::read(entry);
    let steps = (0..shape.path.len()).map(|step| under(&key_path("path"), step));
    let blocks = shape.points().into_iter().map(|[x, z]| Block::new(x, z));
    Outline {
        form: entry.get("shape").text().unwrap_or_default().to_owned(),
        points: steps.chain([key_path("at")]).zip(blocks).collect(),
        radius: shape.radius,
        radius_key: "radius",
        radii: RADII,
    }
}
