//! Fields, formulas and parameters. Their parity on GPUs is tested in `graphics/formulas.rs`.

mod biomes;
mod bounds;
mod errors;
mod example;
mod language;
mod life;
mod parameters;
mod places;
pub mod random;
mod recipes;
mod sources;

use vastmap::internals::formula::arithmetic::Op;
use vastmap::internals::world::load::preset_text;
use vastmap::{Block, Encoding, Region, World};

pub const KINDS: [&str; 3] = ["flat", "terrain", "side"];
pub const OPS: [Op; 19] = {
    use Op::*;
    [
        Add, Subtract, Multiply, Min, Max, Less, AtMost, Equal, Select, Abs, Floor, Divide, Modulo,
        Terrace, Root, Hypot, Log2, Exp2, Sine,
    ]
};

pub fn file(kind: &str, keys: &str) -> String {
    format!("format = 1\nkind = \"{kind}\"\n{keys}")
}

pub fn world(kind: &str, keys: &str) -> World {
    World::from_toml(&file(kind, keys)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn refusal(kind: &str, keys: &str) -> String {
    World::from_toml(&file(kind, keys)).expect_err(keys).to_string()
}

/// A world whose field `f` has this formula.
pub fn with_field(kind: &str, formula: &str) -> World {
    world(kind, &format!("fields.f = '''{formula}'''"))
}

/// A preset with more rules before its own, and more keys.
pub fn with_rules(kind: &str, rules: &str, keys: &str) -> World {
    let mut document: toml_edit::DocumentMut = preset_text(kind).unwrap().parse().unwrap();
    let own = document.remove("rules").unwrap().into_value().unwrap().to_string();
    let own = own.trim().strip_prefix('[').unwrap();
    world(kind, &format!("rules = [{rules}, {own}\n{keys}"))
}

/// A layer over a region, in its unit.
pub fn values(world: &World, layer: &str, region: Region) -> Vec<f64> {
    let layer = world.layer(layer).unwrap();
    if layer.encoding() == Encoding::Id {
        let mut ids = vec![0_u8; region.samples()];
        world.fill(layer.name(), region, &mut ids).unwrap();
        return ids.into_iter().map(f64::from).collect();
    }
    let mut stored = vec![0_i32; region.samples()];
    world.fill(layer.name(), region, &mut stored).unwrap();
    stored.into_iter().map(|it| f64::from(it) * layer.scale()).collect()
}

pub fn at(world: &World, layer: &str, x: i64, z: i64) -> f64 {
    world.sample(layer, Block::new(x, z)).unwrap()
}

pub fn id_of(world: &World, biome: &str) -> f64 {
    world.biomes().iter().find(|it| it.name == biome).unwrap().id.into()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn share(values: &[f64], holds: impl Fn(f64) -> bool) -> f64 {
    values.iter().filter(|it| holds(**it)).count() as f64 / values.len() as f64
}

/// One world of each kind, in which formulas do all that they can.
pub fn steered_worlds() -> [World; 3] {
    let climate = "fields.wave = 'noise(900, 3) + spots(70, 9)'\n\
        formulas.temperature = 'temperature + 0.4 * wave'\nformulas.humidity = 'humidity * temperature + 0.2'";
    let rules = |first: &str, second: &str| {
        format!(
            "{{ biome = '{first}', when = 'wave > 0.2', humidity = {{ above = 0.3 }} }}, {{ biome = '{second}', when = 'cells(700) > 0.8 and temperature < 0.7' }}"
        )
    };
    let life = "formulas.plant_density = 'plant_density * (1 + wave)'\nspecies.oak.when = '0.5 + wave'\nspecies.deer.when = 'wave'";
    let ores = "ores = [{ block = 'gold', when = 'spots(40, 6) and density > 0.4' }, { block = 'coal', when = \"block == 'slate' and wave\", replaces = ['slate'] }]";
    [
        with_rules("flat", &rules("volcano", "swamp"), &format!("{climate}\n{life}")),
        with_rules(
            "terrain",
            &rules("badlands", "swamps"),
            &format!("{climate}\n{life}\nformulas.height = 'height + 300 * noise(5000, 2)'"),
        ),
        with_rules("side", &rules("desert", "crystal_caves"), &format!("{climate}\n{ores}")),
    ]
}
