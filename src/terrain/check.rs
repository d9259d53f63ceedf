//! Checks between the keys of a terrain world. Values that are wrong on their own are missing by now.

use super::classifier::{AXES, Classifier, MOST_ENTRIES};
use super::shapes::{self, LONGEST_SEGMENT, MOST_SEGMENTS};
use super::vegetation::LIMITS;
use crate::life::{keys::check_order, species::is_animal_shape};
use crate::noise::octave::level_within;
use crate::schema::node::{Node, Origin};
use crate::schema::problems::{Problems, shorten};

/// Any closer, and the climate's lattice could not follow the latitude.
const CLOSEST_POLE: u64 = 256;

pub fn check(world: &Node, problems: &mut Problems) {
    crate::life::keys::check(world, problems);
    for keys in [["erosion.finest", "erosion.coarsest"], ["cities.coldest", "cities.hottest"]] {
        check_order(keys.map(|key| world.get(key)), keys, problems);
    }
    check_shapes(world.get("shapes"), problems);
    check_latitudes(world.get("temperature.equator"), world.get("temperature.pole"), problems);
    check_classifier(world, problems);
    check_cities(world, problems);
    for (name, species) in world.get("species").entries() {
        check_needs(species, &format!("species.{}", shorten(name)), problems);
    }
}

fn check_needs(species: &Node, path: &str, problems: &mut Problems) {
    let is_animal = species.get("shape").text().is_some_and(is_animal_shape);
    for (key, needs) in LIMITS.map(|key| (key, species.get(key))) {
        check_bounds(needs, &format!("{path}.{key}"), problems);
        if is_animal && !needs.is_missing() && needs.origin != Origin::Preset {
            let message = format!("`{path}.{key}` would have no effect on an animal");
            problems.add(&needs.origin, message, "animals go by their biomes alone");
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
        let (points, path) = (shapes::points(shape), shape.get("path"));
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
    if segments > MOST_SEGMENTS {
        let message =
            format!("`shapes` have {segments} pieces in all, over the limit of {MOST_SEGMENTS}");
        problems.add(
            &list.origin,
            message,
            "an island, a peak and each step of a path count as one",
        );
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
        problems.add_joint(
            &[&pole.origin, &equator.origin],
            message,
            "for a world without latitudes, set `temperature.latitude = 0`",
        );
    }
}

fn check_classifier(world: &Node, problems: &mut Problems) {
    let method = world.get("classifier.method");
    let key = match method.text() {
        Some("rules") => "rules",
        Some("whittaker") => "bands",
        Some("nearest") => "points",
        _ => return,
    };
    let list = world.get(key);
    if list.items().is_empty() && !(list.is_missing() && world.names().contains(&key)) {
        let message = format!(
            "`classifier.method` is \"{}\", which needs at least one of `{key}`",
            method.text().unwrap_or_default()
        );
        problems.add_joint(
            &[&list.origin, &method.origin],
            message,
            format!("add a [[{key}]] table"),
        );
    }
    for unused in ["rules", "bands", "points"]
        .into_iter()
        .filter(|it| *it != key && method.origin == Origin::Preset)
    {
        if world.get(unused).origin != Origin::Preset && !world.get(unused).items().is_empty() {
            let help =
                "choose them with `method = \"whittaker\"` or `\"nearest\"` under [classifier]";
            problems.add(
                &world.get(unused).origin,
                format!("`{unused}` would have no effect"),
                help,
            );
        }
    }
    let mut names = Vec::new();
    for (index, item) in list.items().iter().enumerate() {
        let path = format!("{key}.{index}");
        names.push((item.get("biome"), format!("{path}.biome")));
        for axis in AXES.into_iter().chain(["band"]) {
            check_bounds(item.get(axis), &format!("{path}.{axis}"), problems);
        }
        if key == "bands" {
            check_band(list.items(), index, &mut names, problems);
        }
    }
    let biomes = world.get("biomes");
    let is_unknown = |name: &Node| {
        !biomes.is_missing() && name.text().is_some_and(|it| !biomes.names().contains(&it))
    };
    for (name, path) in names.iter().filter(|it| is_unknown(it.0)) {
        let text = name.text().unwrap_or_default();
        if name.origin == Origin::Preset {
            let help = "a file's biomes replace the preset's, so give it its own classifier too";
            problems.add(
                &biomes.origin,
                format!("the preset's `{key}` need `biomes.{text}`, which is gone"),
                help,
            );
            break;
        }
        problems.add_unknown(
            &name.origin,
            format!("`{path}` names an unknown biome, `{}`", shorten(text)),
            text,
            &biomes.names(),
        );
    }
    let entries = if problems.is_empty() { Classifier::read(world).entries.len() } else { 0 };
    if entries > MOST_ENTRIES {
        let message =
            format!("`{key}` have {entries} parts in all, over the limit of {MOST_ENTRIES}");
        problems.add(
            &list.origin,
            message,
            "a polygon's corner counts as one, and so does a run of one biome in a grid's row",
        );
    }
}

/// Adds the biomes that the band names to `names`.
fn check_band<'a>(
    bands: &'a [Node],
    index: usize,
    names: &mut Vec<(&'a Node, String)>,
    problems: &mut Problems,
) {
    let (band, path) = (&bands[index], format!("bands.{index}"));
    let has = |key: &str| band.names().contains(&key);
    if has("below") == (index + 1 == bands.len()) {
        let message = if has("below") {
            format!("`{path}` is the last band, so it takes no `below`")
        } else {
            format!("`{path}.below` is missing")
        };
        problems.add(&band.origin, message, "every band but the last ends at a height");
    }
    let floor = index.checked_sub(1).and_then(|before| bands[before].get("below").number());
    if let (Some(floor), Some(below)) = (floor, band.get("below").number())
        && below <= floor
    {
        problems.add(
            &band.get("below").origin,
            format!("`{path}.below` must be over {floor}, where the band before it ends"),
            "list the bands from the lowest up",
        );
    }
    let is_empty = |list: &Node| !list.is_missing() && list.items().is_empty();
    let (grid, polygons) = (band.get("grid"), band.get("polygons"));
    if has("grid") == has("polygons")
        || is_empty(grid)
        || is_empty(polygons)
        || grid.items().iter().any(is_empty)
    {
        problems.add(
            &band.origin,
            format!("`{path}` needs either a `grid` or `polygons`, with no empty list"),
            "the least is `grid = [[\"ocean\"]]`",
        );
    }
    for (row, cells) in grid.items().iter().enumerate() {
        names.extend(
            cells
                .items()
                .iter()
                .zip(0..)
                .map(|(name, column)| (name, format!("{path}.grid.{row}.{column}"))),
        );
    }
    for (number, polygon) in polygons.items().iter().enumerate() {
        let (path, points) = (format!("{path}.polygons.{number}"), polygon.get("points"));
        if !points.is_missing() && points.items().len() < 3 {
            problems.add(
                &points.origin,
                format!(
                    "`{path}.points` has {}, but a polygon needs at least 3",
                    points.items().len()
                ),
                "",
            );
        }
        names.push((polygon.get("biome"), format!("{path}.biome")));
    }
}

fn check_bounds(bounds: &Node, path: &str, problems: &mut Problems) {
    let [above, best, below] = ["above", "best", "below"].map(|key| bounds.get(key));
    if let (Some(low), Some(high)) = (above.number(), below.number())
        && low >= high
    {
        let message = format!("`{path}` cannot be above {low} and below {high}");
        return problems.add_joint(
            &[&above.origin, &below.origin],
            message,
            "`above` must be less than `below`",
        );
    }
    check_order([above, best], [&format!("{path}.above"), &format!("{path}.best")], problems);
    check_order([best, below], [&format!("{path}.best"), &format!("{path}.below")], problems);
}

fn check_cities(world: &Node, problems: &mut Problems) {
    let [name, spacing, radius] =
        ["biome", "spacing", "radius"].map(|key| world.get("cities").get(key));
    let known = world.get("biomes").names();
    let is_presets = |text: &str| text == "city";
    if let Some(text) =
        name.text().filter(|it| !is_presets(it) && !known.is_empty() && !known.contains(it))
    {
        problems.add_unknown(
            &name.origin,
            format!("`cities.biome` names an unknown biome, `{}`", shorten(text)),
            text,
            &known,
        );
    }
    if let (Some(blocks), Some(largest)) = (spacing.number(), radius.number()) {
        let most = (1_u32 << level_within(blocks)) / 8;
        if largest > f64::from(most) {
            let message = format!(
                "`cities.radius` ({largest}) can be at most {most} with a `cities.spacing` of {blocks}"
            );
            problems.add_joint(
                &[&radius.origin, &spacing.origin],
                message,
                "a city must fit well inside its square",
            );
        }
    }
}
