//! Checks between the keys of places, and refuses rules that could never be met or would take too long.

use super::keys::{CITY, LAND_KINDS, PlaceKeys, STREET};
use crate::formula::syntax::tokens::is_name;
use crate::life::species::is_animal_shape;
use crate::schema::problems::{Problems, shorten};
use crate::schema::{node::Node, typed::Table};

/// The C interface holds a marker's name in 32 bytes.
const MAX_NAME_BYTES: usize = 31;
/// One place may depend on places this many of their own squares away, at most.
const MAX_SQUARES_AWAY: u64 = 16;
const WIDEST_LEVELLED: u32 = 512;

/// How far around itself a place of a kind looks, and the smallest squares that it looks at.
#[derive(Clone, Copy)]
struct Reach {
    blocks: u64,
    finest: u64,
}

pub fn check(world: &Node, problems: &mut Problems) {
    let cities = world.named("cities").named("spacing").number();
    let cities = cities.map(|side| (CITY, Some(Reach { blocks: 0, finest: side as u64 })));
    // A kind with a `count` is a list, which costs the same from any distance.
    let mut above: Vec<(&str, Option<Reach>)> = Vec::from_iter(cities);
    let all = world.get("places").names();
    for (name, node) in world.get("places").entries() {
        let (keys, path) = (PlaceKeys::read(node), format!("places.{}", shorten(name)));
        check_kind_name(world, "a kind of place", name, node, problems);
        check_deposit(world, node, &path, problems);
        check_numbers(node, &keys, &path, problems);
        let (side, mut furthest) = (u64::from(keys.spacing()), 0);
        let mut finest = side;
        for key in ["near", "away_from"] {
            for (other, distance) in node.get(key).entries() {
                // A world without cities is far from all of them.
                if (key, &**other) == ("away_from", CITY) && cities.is_none() {
                    continue;
                }
                let Some((_, known)) = above.iter().find(|it| it.0 == other) else {
                    let (message, origin) = (
                        format!("`{path}.{key}` cannot name `{}`", shorten(other)),
                        &distance.key_origin,
                    );
                    if all.contains(&&**other) {
                        problems.add(origin, message, "it can name only kinds above it in the file; `separation` keeps its own apart");
                    } else {
                        problems.add_unknown(
                            origin,
                            message,
                            other,
                            &Vec::from_iter(above.iter().map(|it| it.0)),
                        );
                    }
                    continue;
                };
                let Some(known) = known else { continue };
                let blocks = distance.integer() as u64 + known.blocks;
                (furthest, finest) = (furthest.max(blocks), finest.min(known.finest));
                if blocks > MAX_SQUARES_AWAY * known.finest {
                    let message =
                        format!("`{path}.{key}.{}` would take too long to test", shorten(other));
                    let help = format!(
                        "it depends on places {blocks} m away, which is over {MAX_SQUARES_AWAY} of their squares of {} m; \
                         lower the distance, or raise their `spacing`",
                        known.finest
                    );
                    problems.add(&distance.origin, message, help);
                }
            }
        }
        for (other, within) in keys.near.iter() {
            if keys.away_from.get(other).is_some_and(|beyond| beyond > within) {
                let message = format!(
                    "`{path}` cannot be both within {within} m of `{}` and further from it",
                    shorten(other)
                );
                problems.add(
                    &node.get("near").named(other).origin,
                    message,
                    "make `near` the greater distance",
                );
            }
        }
        let reach = Reach { blocks: side + u64::from(keys.separation()) + furthest, finest };
        above.push((name, keys.count.is_none().then_some(reach)));
    }
}

/// Checks the name of a kind of place or of road, or of a style. `noun` says which.
pub fn check_kind_name(world: &Node, noun: &str, name: &str, node: &Node, problems: &mut Problems) {
    let help = if !is_name(name) || name.len() > MAX_NAME_BYTES {
        format!("a name has up to {MAX_NAME_BYTES} bytes of letters, digits and `_`")
    } else if [CITY, STREET].contains(&name)
        || LAND_KINDS.contains(&name) && !world.get("names").is_missing()
    {
        "that is a built-in kind of feature".into()
    } else {
        return;
    };
    problems.add(&node.key_origin, format!("{noun} cannot be called `{}`", shorten(name)), help);
}

fn check_deposit(world: &Node, node: &Node, path: &str, problems: &mut Problems) {
    let (scatter, species) = (node.get("scatter"), world.get("species"));
    let is_plant =
        |name: &&str| !species.named(name).named("shape").text().is_some_and(is_animal_shape);
    let plants: Vec<&str> = species.names().into_iter().filter(is_plant).collect();
    if let Some(name) = scatter.text().filter(|name| !plants.contains(name)) {
        let message =
            format!("`{path}.scatter` must name a plant or a rock, not `{}`", shorten(name));
        problems.add_unknown(&scatter.origin, message, name, &plants);
    } else if !node.names().contains(&"scatter") && !node.get("richness").is_missing() {
        let message = format!("`{path}.richness` needs a `scatter`");
        problems.add(&node.get("richness").origin, message, "name the species that it counts");
    }
}

fn check_numbers(node: &Node, keys: &PlaceKeys, path: &str, problems: &mut Problems) {
    let mut refuse = |key: &str, why: &str, help: &str| {
        problems.add(&node.get(key).origin, format!("`{path}.{key}` {why}"), help);
    };
    if keys.level && keys.radius() > WIDEST_LEVELLED {
        refuse(
            "level",
            &format!("needs a `radius` of at most {WIDEST_LEVELLED}"),
            "sculpt a wider plain",
        );
    }
    let is_given = |key: &&str| !node.get(key).is_missing();
    let Some(count) = keys.count else {
        if keys.ring_km.is_some() && !node.names().contains(&"count") {
            refuse(
                "ring_km",
                "needs a `count`",
                "for places all over the world, use `distance_km` in `when`",
            );
        }
        for (key, length) in [("separation", keys.separation()), ("radius", keys.radius())] {
            if length > keys.spacing() {
                refuse(
                    key,
                    &format!("must be at most its `spacing`, {}, not {length}", keys.spacing()),
                    "raise `spacing`",
                );
            }
        }
        return;
    };
    for key in ["spacing", "chance"].into_iter().filter(is_given) {
        refuse(key, "has no meaning beside `count`", "remove one of the two");
    }
    let ([inner, outer], half) = (keys.ring().map(f64::from), f64::from(keys.separation()) / 2.0);
    // Discs of half the separation do not overlap, and lie in the ring grown by as much.
    let room = (outer + half).powi(2) - (inner - half).max(0.0).powi(2);
    if inner >= outer {
        refuse("ring_km", "must rise by a metre or more", "give the nearest distance first");
    } else if f64::from(count) * half * half > room {
        refuse("count", "does not fit in its ring", "lower `separation`, or widen `ring_km`");
    }
}
