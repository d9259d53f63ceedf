//! Checks between the keys of a side world. Those on blocks stop fluids leaking and keep diamonds
//! rare.

use super::blocks::{
    BACK_WALL, CLOUD, DIAMOND, DIRT, GRASS, ICE, NAMES, SHARD, WOOD, id_of, is_fluid, is_solid,
};
use super::params::BODY_MARGIN;
use super::rules;
use crate::schema::check::check_order;
use crate::schema::node::Node;
use crate::schema::problems::{Problems, shorten};

/// Leaves out a block or a body that the preset has.
const NONE: &str = "none";
/// A body's slot fits half of the smallest cell.
const TALLEST_BODY: i64 = 128 - 4 * BODY_MARGIN as i64;

pub fn check(world: &Node, problems: &mut Problems) {
    for key in ["cells.size", "density.tier_height"] {
        check_power_of_two(world.get(key), key, problems);
    }
    for key in ["climate.period", "density.period"] {
        for (axis, period) in world.get(key).items().iter().enumerate() {
            check_power_of_two(period, &format!("{key}.{axis}"), problems);
        }
    }
    let keys = ["ground.shelves_from", "ground.rock_from"];
    check_order(keys.map(|key| world.get(key)), keys, problems);
    for (name, color) in world.get("blocks").entries().iter().filter(|it| id_of(&it.0).is_none()) {
        let message = format!("`blocks.{}` is not a block", shorten(name));
        problems.add_unknown(&color.key_origin, message, name, NAMES);
    }
    for (name, body) in world.get("bodies").entries() {
        check_body(body, &format!("bodies.{}", shorten(name)), problems);
    }
    let bodies = [world.get("bodies").names(), vec![NONE]].concat();
    for (name, biome) in world.get("biomes").entries() {
        check_biome(biome, &format!("biomes.{}", shorten(name)), &bodies, problems);
    }
    for (index, ore) in world.get("ores").items().iter().enumerate() {
        let hosts = ore.get("replaces").items().iter().zip(0..);
        let hosts = hosts.map(|(host, number)| (host, format!("ores.{index}.replaces.{number}")));
        for (block, path) in hosts.chain([(ore.get("block"), format!("ores.{index}.block"))]) {
            check_block_name(block, &path, &is_rock, problems);
        }
    }
    crate::life::check::check_biome_ids(world, problems);
    rules::check(world, problems);
}

fn check_power_of_two(number: &Node, path: &str, problems: &mut Problems) {
    let value = number.integer() as u32;
    if value > 0 && !value.is_power_of_two() {
        let above = value.next_power_of_two();
        let message = format!("`{path}` must be a power of two, not {value}");
        problems.add(&number.origin, message, format!("the nearest are {} and {above}", above / 2));
    }
}

fn check_body(body: &Node, path: &str, problems: &mut Problems) {
    let (up, down) = (body.get("up"), body.get("down"));
    let height = up.integer() + down.integer();
    if height > TALLEST_BODY {
        let message = format!("`{path}` is {height} blocks tall, over the limit of {TALLEST_BODY}");
        problems.add_for_several(&[&up.origin, &down.origin], message, "lower `up` or `down`");
    }
    let is_hollow = body.get("role").text() == Some("hollow");
    let suits = |id| is_ground(id) || (!is_hollow && (CLOUD..=BACK_WALL).contains(&id));
    for key in ["block", "trim"] {
        check_block(body, path, key, &suits, problems);
    }
}

fn check_biome(biome: &Node, path: &str, bodies: &[&str], problems: &mut Problems) {
    for key in ["bed", "soil", "subsoil", "bands", "cap", "rock", "vein", "ore"] {
        check_block(biome, path, key, &is_ground, problems);
    }
    for key in ["tuft", "bloom"] {
        check_block(biome, path, key, &|id| (GRASS..=SHARD).contains(&id), problems);
    }
    check_block(biome, path, "fluid", &|id| is_fluid(id) || id == ICE, problems);
    for key in ["above", "below"] {
        if let Some(name) = biome.get(key).text().filter(|name| !bodies.contains(name)) {
            let message = format!("`{path}.{key}` names an unknown body, `{}`", shorten(name));
            problems.add_unknown(&biome.get(key).origin, message, name, bodies);
        }
    }
}

/// Wood is only ever a trunk, and diamonds have a rule of their own.
fn is_ground(block: u8) -> bool {
    is_solid(block) && block != DIAMOND && block != WOOD
}

/// What an ore can be or replace. Grass has been put on the dirt by then, and needs it.
fn is_rock(block: u8) -> bool {
    is_ground(block) && block != DIRT
}

fn check_block(
    table: &Node,
    path: &str,
    key: &str,
    suits: &dyn Fn(u8) -> bool,
    out: &mut Problems,
) {
    if table.get(key).text() != Some(NONE) {
        check_block_name(table.get(key), &format!("{path}.{key}"), suits, out);
    }
}

fn check_block_name(node: &Node, path: &str, suits: &dyn Fn(u8) -> bool, out: &mut Problems) {
    let Some(name) = node.text() else { return };
    if !id_of(name).is_some_and(suits) {
        let allowed = (0..).zip(NAMES).filter(|(id, _)| suits(*id)).map(|(_, name)| *name);
        let message = format!("`{path}` cannot be `{}`", shorten(name));
        out.add_unknown(&node.origin, message, name, &allowed.collect::<Vec<_>>());
    }
}
