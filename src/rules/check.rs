//! Validates a world file's `rules`: their biome names and their bounds.

use crate::schema::node::{Node, Origin};
use crate::schema::problems::{Problems, shorten};

/// Each of `world`'s rules names a biome, and leaves room between its bounds on each axis.
pub fn check_rules(world: &Node, axes: &[&str], problems: &mut Problems) {
    let mut names = Vec::new();
    for (index, rule) in world.get("rules").items().iter().enumerate() {
        names.push((rule.get("biome"), format!("rules.{index}.biome")));
        for axis in axes {
            check_bounds(rule.get(axis), &format!("rules.{index}.{axis}"), problems);
        }
    }
    check_biome_names(world, &names, problems);
}

/// `names` come with their paths.
pub fn check_biome_names(world: &Node, names: &[(&Node, String)], problems: &mut Problems) {
    let biomes = world.get("biomes");
    let known = biomes.names();
    for (name, path) in names.iter().filter(|_| !biomes.is_missing()) {
        let Some(text) = name.text().filter(|text| !known.contains(text)) else { continue };
        if name.origin == Origin::Preset {
            let message = format!("the preset's `rules` need `biomes.{text}`, which is gone");
            let help = "a file's biomes replace the preset's, so list its own [[rules]] too";
            return problems.add(&biomes.origin, message, help);
        }
        let message = format!("`{path}` names an unknown biome, `{}`", shorten(text));
        problems.add_unknown(&name.origin, message, text, &known);
    }
}

/// Says whether some value lies between `above` and `below`, and reports it if none does.
pub fn check_bounds(bounds: &Node, path: &str, problems: &mut Problems) -> bool {
    let (above, below) = (bounds.get("above"), bounds.get("below"));
    let Some((low, high)) = above.number().zip(below.number()).filter(|it| it.0 >= it.1) else {
        return true;
    };
    let message = format!("`{path}` cannot be above {low} and below {high}");
    let origins = [&above.origin, &below.origin];
    problems.add_for_several(&origins, message, "`above` must be less than `below`");
    false
}
