//! What cannot work is refused by name, and no damage to a file ends in a panic.

use super::{terrain, try_terrain};
use crate::generator::damaged_files::{check, with_damaged_bytes, with_edited_lines};
use crate::generator::world_files::{assert_says, message};
use fastrand::Rng;
use vastmap::internals::world::load::preset_text;
use vastmap::{Block, Error, WORLD_LIMIT, World};

const WHITTAKER: &str = "classifier.method = 'whittaker'\n";
const NEAREST: &str = "classifier.method = 'nearest'\n";

/// `settings` are refused with these phrases, and work once `wrong` in them is changed to `right`.
#[track_caller]
fn assert_refused(settings: &str, [wrong, right]: [&str; 2], phrases: &[&str]) {
    assert_says(&message(try_terrain(settings)), phrases);
    terrain(&settings.replace(wrong, right));
}

#[test]
fn numbers_that_cannot_work_are_refused() {
    let cases: [(&str, [&str; 2], &str); 11] = [
        ("relief.octaves", ["300", "16"], "1 to 16"),
        ("continents.octaves", ["0", "1"], "1 to 12"),
        ("gullies.octaves", ["200", "8"], "0 to 8"),
        ("relief.period", ["0", "16"], "16 to 16000000"),
        ("humidity.period", ["-40", "40"], "16 to 16000000"),
        ("relief.gain", ["nan", "0.5"], "0.1 to 0.9"),
        ("wind.from", ["inf", "360"], "0 to 360"),
        ("relief.noise", ["'simplx'", "'simplex'"], "simplex"),
        ("erosion.mode", ["'quick'", "'none'"], "fast"),
        ("cities.coldest", ["0.95", "0.1"], "cities.hottest"),
        ("cities.radius", ["9000", "100"], "cities.spacing"),
    ];
    for (key, values, allowed) in cases {
        assert_refused(&format!("{key} = {}", values[0]), values, &[key, allowed]);
    }
    let pole = "temperature.equator = 0\ntemperature.pole = 255";
    assert_refused(pole, ["255", "256"], &["`temperature.pole` must lie at least 256"]);
    let levels = "erosion.finest = 9\nerosion.coarsest = 8";
    assert_refused(levels, ["9", "8"], &["erosion.finest", "erosion.coarsest"]);
}

#[test]
fn shapes_that_cannot_work_are_refused() {
    let cases = [
        ("'island', path = [0, 0]", ["path", "at"], "takes `at`, not `path`"),
        ("'ridge', at = [[0, 0], [1, 1]]", ["at =", "path ="], "takes `path`, not `at`"),
        ("'peak'", ["'peak'", "'peak', at = [0, 0]"], "`shapes.0.at` is missing"),
        ("'valley', path = [[0, 0]]", ["0]]", "0], [5, 5]]"], "at least two points"),
        ("'ridge', path = [[0, 0], [8000001, 0]]", ["8000001", "8000000"], "more than 8000000"),
        ("'peak', at = [0.5, 0]", ["0.5", "5"], "shapes.0.at"),
        ("'crater', at = [0, 0]", ["crater", "peak"], "shapes.0.shape"),
    ];
    for (shape, change, phrase) in cases {
        let settings = format!("shapes = [{{ radius = 100, height = 10, shape = {shape} }}]");
        assert_refused(&settings, change, &[phrase]);
    }
    let path = format!(
        "{{ shape = 'ridge', radius = 99, height = 9, path = [{}] }}",
        "[0, 0],".repeat(65)
    );
    let peak = ", { shape = 'peak', radius = 99, height = 9, at = [0, 0] }";
    assert_refused(&format!("shapes = [{path}, {path}{peak}]"), [peak, ""], &["129 pieces", "128"]);
}

#[test]
fn diagrams_that_cannot_work_are_refused() {
    let sea = "grid = [['ocean']]";
    let cases = [
        (
            "{ polygons = [{ biome = 'taiga', points = [[0, 0], [1, 1]] }] }",
            ["1]]", "1], [0, 1]]"],
            "`bands.0.polygons.0.points` has 2",
        ),
        (
            "{ polygons = [{ biome = 'tiaga', points = [[0, 0], [1, 1], [0, 1]] }] }",
            ["tiaga", "taiga"],
            "`bands.0.polygons.0.biome` names an unknown",
        ),
        (
            "{ grid = [['ocean', 'tiaga']] }",
            ["tiaga", "taiga"],
            "`bands.0.grid.0.1` names an unknown",
        ),
        ("{ grid = [['ocean'], []] }", [", []", ""], "no empty list"),
        ("{ }", ["{ }", "{ SEA }"], "either a `grid` or `polygons`"),
        ("{ SEA, below = 5 }", [", below = 5", ""], "takes no `below`"),
        ("{ SEA}, { SEA }", ["]}", "], below = 5 }"], "`bands.0.below` is missing"),
        ("{ SEA, below = 5 }, { SEA, below = 4 }, { SEA }", ["4", "6"], "must be over 5"),
    ];
    for (bands, [wrong, right], phrase) in cases {
        let settings = format!("{WHITTAKER}bands = [{}]", bands.replace("SEA", sea));
        assert_refused(&settings, [wrong, &right.replace("SEA", sea)], &[phrase]);
    }
    let rows = format!("[{}],", "'taiga', 'tundra',".repeat(16)).repeat(10);
    let grid = format!("{WHITTAKER}bands = [{{ grid = [{rows}['ocean']] }}]");
    assert_refused(&grid, ["['ocean']", ""], &["321 parts", "320"]);
}

#[test]
fn names_and_bounds_that_cannot_work_are_refused() {
    let point = "points = [{ biome = 'taiga' }]";
    let moor = "biomes = { moor = { id = 1, color = '#abc' } }\nRULES";
    let cases: [(&str, [&str; 2], &[&str]); 11] = [
        ("rules = [{ biome = 'tiaga' }]", ["tiaga", "taiga"], &["rules.0.biome", "`taiga`"]),
        (&format!("{NEAREST}{}", point.replace("ai", "ia")), ["tia", "tai"], &["points.0.biome"]),
        ("cities.biome = 'tiaga'", ["tiaga", "taiga"], &["cities.biome", "`taiga`"]),
        ("rules = []", ["[]", "[{ biome = 'taiga' }]"], &["at least one of `rules`"]),
        (NEAREST, ["\n", &format!("\n{point}")], &["at least one of `points`"]),
        (point, ["points", &format!("{NEAREST}points")], &["`points` would have no effect"]),
        (
            &moor.replace("RULES", "seed = 1"),
            ["seed = 1", "rules = [{ biome = 'moor' }]"],
            &["is gone"],
        ),
        (
            "rules = [{ biome = 'taiga', slope = { above = 9, below = 9 } }]",
            ["9 }", "10 }"],
            &["rules.0.slope"],
        ),
        (
            "species.oak.slope = { below = 30, best = 31 }",
            ["31", "30"],
            &["species.oak.slope.best"],
        ),
        (
            "species.oak.above_water = { below = -1 }",
            ["{", "{ above = -2,"],
            &["species.oak.above_water", "`above`"],
        ),
        ("species.deer.slope = { below = 30 }", ["deer", "oak"], &["species.deer.slope", "animal"]),
    ];
    for (settings, change, phrases) in cases {
        assert_refused(settings, change, phrases);
    }
}

/// Says whether it was a world. A chunk runs every stage but `abundance`.
fn works(result: Result<World, Error>) -> bool {
    let Ok(world) = &result else { return check(result) };
    let corner = Block::new(WORLD_LIMIT, -WORLD_LIMIT);
    world.chunk(corner.chunk(world.chunk_size())).is_ok() && world.sample("habitat", corner).is_ok()
}

#[test]
fn no_damage_to_a_terrain_file_panics() {
    let preset = preset_text("terrain").unwrap();
    // Biomes and species fill most of the preset, and are read as in every other kind.
    let keys = preset.split("[biomes.").next().unwrap();
    let examples = super::examples::NAMES.map(super::examples::text);
    let (rng, mut worlds) = (&mut Rng::with_seed(1), 0);
    for text in examples.iter().map(String::as_str).chain([keys, keys, keys, preset]) {
        for _ in 0..25 {
            for bytes in [with_edited_lines(text, rng).into_bytes(), with_damaged_bytes(text, rng)]
            {
                worlds += usize::from(works(World::from_bytes("my.toml", &bytes)));
            }
        }
    }
    assert!((50..450).contains(&worlds), "{worlds} of 500 were worlds");
}

#[test]
fn a_misspelt_or_missing_kind_is_the_only_problem_reported() {
    for kind in ["kind = 'Terrain'", "kind = ''", ""] {
        let text = format!("format = 1\n{kind}\n[wind]\nfrom = 90\n");
        let message = World::from_toml(&text).unwrap_err().to_string();
        assert_eq!(message.matches("error:").count(), 1, "{message}");
        assert!(message.contains("`kind`") && message.contains("terrain"), "{message}");
    }
}
