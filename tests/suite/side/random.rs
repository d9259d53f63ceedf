//! Random world files that reach both ends of every range in the schema.

use super::{NAMES, is_solid};
use crate::worlds::edgy;
use fastrand::Rng;
use std::fmt::Write;
use vastmap::World;
use vastmap::internals::schema::{Field, Type};
use vastmap::internals::side::KIND;

const BODIES: usize = 6;
/// The preset's ids end here.
const FIRST_ID: usize = 24;
const BIOMES: usize = 20;

/// In odd cases, the fields and the ground are the preset's, so that there is land to look at.
pub fn random_side(case: u64) -> World {
    let rng = &mut Rng::with_seed(case);
    let mut text = format!("format = 1\nkind = \"side\"\nseed = \"{}\"\n", rng.u64(..));
    let shared = ["start", "parameters", "fields", "functions", "formulas", "images"];
    for field in KIND.keys.iter().filter(|field| !shared.contains(&field.key)) {
        let is_kept = case % 2 == 1 && ["climate", "density", "ground"].contains(&field.key);
        match (field.key, field.ty) {
            (key, Type::Table(fields)) if !is_kept => {
                writeln!(text, "{key} = {}", table(rng, fields, 0)).unwrap();
            }
            (key, Type::Named { entry: Type::Table(fields), .. }) => {
                for index in 0..if key == "bodies" { BODIES } else { BIOMES } {
                    writeln!(text, "{key}.n{index} = {}", table(rng, fields, index)).unwrap();
                }
            }
            _ => {}
        }
    }
    for (index, axis) in (0..BIOMES).zip(["temperature", "humidity", "density"].iter().cycle()) {
        let above = rng.u32(0..19);
        let [above, below] = [above, above + 2].map(|step| f64::from(step) / 20.0);
        writeln!(text, "[[rules]]\nbiome = \"n{index}\"").unwrap();
        if index + 1 < BIOMES {
            writeln!(text, "{axis} = {{ above = {above}, below = {below} }}").unwrap();
        }
    }
    World::from_toml(&text).unwrap_or_else(|error| panic!("{error}"))
}

fn table(rng: &mut Rng, fields: &[Field], index: usize) -> String {
    // What `rock_from` and `down` must go with.
    let mut previous = 0.0;
    let mut entries = Vec::new();
    for Field { key, ty, required, .. } in fields {
        let value = match (*key, ty) {
            ("id", _) => (FIRST_ID + 2 * index + 1).to_string(),
            ("rock_from", _) => edgy(rng, previous, 1.0).to_string(),
            ("down", Type::Integer(_, max)) => {
                edgy(rng, 0.0, *max as f64 - previous).floor().to_string()
            }
            ("sea", _) if rng.u8(..3) > 0 => "0".into(),
            (_, Type::Text) if !required && rng.u8(..4) == 0 => continue,
            _ => value(rng, key, ty),
        };
        previous = value.parse().unwrap_or(0.0);
        entries.push(format!("{key} = {value}"));
    }
    format!("{{ {} }}", entries.join(", "))
}

fn value(rng: &mut Rng, key: &str, ty: &Type) -> String {
    let one_of = |rng: &mut Rng, names: &[&str]| format!("\"{}\"", names[rng.usize(..names.len())]);
    match (key, *ty) {
        ("size" | "period" | "tier_height", Type::Integer(min, max)) => {
            edgy(rng, min.ilog2().into(), max.ilog2().into()).round().exp2().to_string()
        }
        (_, Type::Integer(min, max)) => edgy(rng, min as f64, max as f64).round().to_string(),
        (_, Type::Decimal(min, max)) => edgy(rng, min, max).to_string(),
        (_, Type::Tuple(entry, _)) => {
            format!("[{}, {}]", value(rng, key, entry), value(rng, key, entry))
        }
        (_, Type::Choice(names)) => one_of(rng, names),
        (_, Type::Table(fields)) => table(rng, fields, 0),
        (_, Type::Color) => "\"#abc\"".into(),
        ("above" | "below", _) => format!("\"n{}\"", rng.usize(..BODIES)),
        ("fluid", _) => one_of(rng, &["water", "lava", "ice"]),
        ("tuft" | "bloom", _) => one_of(rng, &["grass", "flower", "shard", "none"]),
        _ if rng.bool() => one_of(rng, &["stone", "dirt"]),
        _ => {
            let solids = (0..)
                .zip(NAMES)
                .filter(|(id, name)| is_solid(*id) && !["diamond", "wood"].contains(name));
            one_of(rng, &solids.map(|it| *it.1).collect::<Vec<_>>())
        }
    }
}
