//! Checks whichever of `rules`, `bands` and `points` the classifier uses.

use crate::rules::check::{check_biome_names, check_bounds};
use crate::schema::node::{Node, Origin};
use crate::schema::problems::Problems;
use crate::schema::typed::Table;
use crate::terrain::{biome_keys::MAX_ENTRIES, classifier::Classifier, keys::WorldFile};

pub fn check(world: &Node, problems: &mut Problems) {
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
        problems.add_for_several(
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
        let bounded: &[&str] = match key {
            "rules" => &["height", "temperature", "humidity", "slope"],
            "points" => &["band"],
            _ => {
                check_band(list.items(), index, &mut names, problems);
                continue;
            }
        };
        names.push((item.get("biome"), format!("{key}.{index}.biome")));
        for axis in bounded {
            check_bounds(item.get(axis), &format!("{key}.{index}.{axis}"), problems);
        }
    }
    check_biome_names(world, &names, problems);
    if !problems.is_empty() {
        return;
    }
    let entries = Classifier::read(&WorldFile::read(world)).entries.len();
    if entries > MAX_ENTRIES {
        let message =
            format!("`{key}` have {entries} parts in all, over the limit of {MAX_ENTRIES}");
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
