//! Checks between the keys of a terrain world. Values that are wrong on their own are missing by now.

mod classifier;

use super::keys::{MAX_SEGMENTS, Shape};
use super::shapes::LONGEST_SEGMENT;
use crate::kind::IdleKeys;
use crate::life::species::is_animal_shape;
use crate::math::coords::level_within;
use crate::rules::check::{check_biome_names, check_bounds};
use crate::schema::check::check_order;
use crate::schema::node::{Node, Origin};
use crate::schema::problems::{Problems, shorten};
use crate::schema::typed::Table;

/// Any closer, and the climate's lattice could not follow the latitude.
const CLOSEST_POLE: u64 = 256;

pub fn check(world: &Node, problems: &mut Problems) {
    crate::life::check::check(world, problems);
    crate::kind::features::Features::check(world, problems);
    for keys in [["erosion.finest", "erosion.coarsest"], ["cities.coldest", "cities.hottest"]] {
        check_order(keys.map(|key| world.get(key)), keys, problems);
    }
    check_shapes(world.get("shapes"), problems);
    check_latitudes(world.get("temperature.equator"), world.get("temperature.pole"), problems);
    classifier::check(world, problems);
    check_cities(world, problems);
    for (name, species) in world.get("species").entries() {
        check_needs(species, &format!("species.{}", shorten(name)), problems);
    }
}

/// The simulation's keys look as if they would tame the default erosion too.
pub fn idle_keys(world: &Node) -> Option<IdleKeys> {
    let why = match world.get("erosion.mode").text()? {
        "fast" => "`erosion.mode` is \"fast\"; use `gullies.strength`, or the mode \"simulated\"",
        "none" => "`erosion.mode` is \"none\"",
        _ => return None,
    };
    let keys = ["erosion", "rivers"].into_iter().flat_map(|table| {
        let names = world.get(table).names().into_iter().filter(|it| *it != "mode");
        names.map(move |key| vec![table.to_owned(), key.to_owned()])
    });
    Some((keys.collect(), why))
}

fn check_needs(species: &Node, path: &str, problems: &mut Problems) {
    let is_animal = species.get("shape").text().is_some_and(is_animal_shape);
    for key in ["height", "slope", "above_water", "temperature", "humidity"] {
        let needs = species.get(key);
        if check_bounds(needs, &format!("{path}.{key}"), problems) {
            for sides in [["above", "best"], ["best", "below"]] {
                let keys = sides.map(|side| format!("{path}.{key}.{side}"));
                let keys = keys.each_ref().map(String::as_str);
                check_order(sides.map(|side| needs.get(side)), keys, problems);
            }
        }
        if is_animal && !needs.is_missing() && needs.origin != Origin::Preset {
            let message = format!("`{path}.{key}` would have no effect on an animal");
            problems.add(
                &needs.origin,
                message,
                "animals go by their biomes, and keep to ground that they can walk",
            );
        }
    }
    let water = species.get("above_water");
    if !water.names().contains(&"above") && water.get("below").number().is_some_and(|it| it <= 0.0)
    {
        let message = format!("`{path}.above_water` leaves it nowhere to grow");
        problems.add(&water.origin, message, "to let it into the water, set `above` under 0 too");
    }
}

fn check_shapes(list: &Node, problems: &mut Problems) {
    let mut segments = 0;
    for (index, shape) in list.items().iter().enumerate() {
        let Some(form) = shape.get("shape").text() else { continue };
        let (needed, other, example) = match form {
            "island" | "peak" => ("at", "path", "at = [0, 0]"),
            _ => ("path", "at", "path = [[0, 0], [1000, 2000]]"),
        };
        let (points, path) = (Shape::read(shape).points(), shape.get("path"));
        let help = format!("write it as in `{example}`");
        if shape.names().contains(&other) {
            problems.add(
                &shape.get(other).key_origin,
                format!("`shapes.{index}`, the {form}, takes `{needed}`, not `{other}`"),
                help,
            );
        } else if !shape.names().contains(&needed) {
            problems.add(&shape.origin, format!("`shapes.{index}.{needed}` is missing"), help);
        } else if !path.is_missing() && path.items().len() < 2 {
            problems.add(
                &path.origin,
                format!("`shapes.{index}.path` needs at least two points"),
                help,
            );
        }
        check_shape_height(shape, form, index, problems);
        let is_long = |pair: &[[i64; 2]]| {
            (0..2).any(|axis| pair[0][axis].abs_diff(pair[1][axis]) > LONGEST_SEGMENT as u64)
        };
        if let Some(step) = points.windows(2).position(is_long) {
            let message = format!(
                "`shapes.{index}.path` moves more than {LONGEST_SEGMENT} blocks after point {step}"
            );
            problems.add(&path.origin, message, "add points between");
        }
        segments += points.len().max(2) - 1;
    }
    if segments > MAX_SEGMENTS {
        let message =
            format!("`shapes` have {segments} pieces in all, over the limit of {MAX_SEGMENTS}");
        problems.add(
            &list.origin,
            message,
            "an island, a peak and each step of a path count as one",
        );
    }
}

fn check_shape_height(shape: &Node, form: &str, index: usize, problems: &mut Problems) {
    let [has_height, has_summit] = ["height", "summit"].map(|key| shape.names().contains(&key));
    let summit = &shape.get("summit").key_origin;
    if has_summit && form != "island" {
        let message = format!("`shapes.{index}`, the {form}, takes `height`, not `summit`");
        problems.add(summit, message, "only an island has a `summit`");
    } else if has_summit && has_height {
        let message = format!("`shapes.{index}` has both a `summit` and a `height`");
        problems.add(summit, message, "keep `summit`, the height of the island's top");
    } else if !has_summit && !has_height {
        let key = if form == "island" { "summit" } else { "height" };
        let help = format!("give it in metres, as in `{key} = 500`");
        problems.add(&shape.origin, format!("`shapes.{index}.{key}` is missing"), help);
    }
}

fn check_latitudes(equator: &Node, pole: &Node, problems: &mut Problems) {
    if !equator.is_missing()
        && !pole.is_missing()
        && equator.integer().abs_diff(pole.integer()) < CLOSEST_POLE
    {
        let message = format!(
            "`temperature.pole` must lie at least {CLOSEST_POLE} blocks from `temperature.equator`"
        );
        problems.add_for_several(
            &[&pole.origin, &equator.origin],
            message,
            "for a world without latitudes, set `temperature.latitude = 0`",
        );
    }
}

fn check_cities(world: &Node, problems: &mut Problems) {
    let [name, spacing, radius] =
        ["biome", "spacing", "radius"].map(|key| world.get("cities").get(key));
    // A world whose own biomes leave out the preset's name simply has no cities.
    if name.text() != Some("city") {
        check_biome_names(world, &[(name, "cities.biome".into())], problems);
    }
    if let (Some(blocks), Some(largest)) = (spacing.number(), radius.number()) {
        let max_radius = (1_u32 << level_within(blocks)) / 8;
        if largest > f64::from(max_radius) {
            let message = format!(
                "`cities.radius` ({largest}) can be at most {max_radius} with a `cities.spacing` of {blocks}"
            );
            problems.add_for_several(
                &[&radius.origin, &spacing.origin],
                message,
                "a city must fit well inside its square",
            );
        }
    }
}
