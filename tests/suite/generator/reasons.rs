//! What a kind says of its own classifier, against what it generates.

use crate::worlds::flat;
use vastmap::internals::rules::overlap::{Extent, never_first};
use vastmap::internals::world::warnings::warnings;
use vastmap::internals::{evaluator, reasons};
use vastmap::{Region, World};

const BANDS: &str = r#"classifier.method = "whittaker"
bands = [
  { below = -9000, grid = [["abyss"]] },
  { below = 0, polygons = [{ biome = "ocean", points = [[0, 0], [1, 0], [1, 1]] }, { biome = "abyss", points = [[0, 0], [0, 1], [1, 1]] }] },
  { grid = [["tundra", "tundra", "taiga"], ["steppe", "savanna"]] },
]"#;
const POINTS: &str = r#"classifier.method = "nearest"
points = [
  { biome = "ocean", band = { below = 0 } },
  { biome = "taiga", temperature = 0.2, band = { above = 0 } },
  { biome = "savanna", temperature = 0.8, slope = 10, band = { above = 0 } },
  { biome = "steppe", temperature = 0.2, band = { above = 50 } },
]"#;

fn of_kind(kind: &str, keys: &str) -> World {
    World::from_toml(&format!("format = 1\nkind = \"{kind}\"\n{keys}")).unwrap()
}

#[test]
fn the_cause_that_a_kind_names_gives_the_biome_that_it_generates() {
    let worlds =
        [("flat", ""), ("side", ""), ("terrain", ""), ("terrain", BANDS), ("terrain", POINTS)];
    for (kind, keys) in worlds {
        let world = of_kind(kind, keys);
        let (reasons, region) = (reasons(&world), Region::new(9, -32, -32, 64, 64));
        let mut ids = vec![0_u8; region.samples()];
        world.fill("biome", region, &mut ids).unwrap();
        let mut winners = reasons.choose(&reasons.climates(region, evaluator(&world)));
        for (id, winner) in ids.iter().zip(&winners) {
            let is_excepted = reasons.exception().is_some_and(|it| it.biome == *id);
            assert!(is_excepted || reasons.causes()[*winner].biome == *id, "{kind} {keys}");
        }
        winners.sort_unstable();
        winners.dedup();
        assert!(winners.len() >= 3, "{kind} {keys}");
    }
}

#[test]
fn a_rule_is_called_idle_exactly_when_no_value_reaches_it() {
    let (mut random, mut idle) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..300 {
        let mut extent = || [(); 3].map(|()| [random.i32(0..3), random.i32(1..5)]);
        let rules: Vec<Extent<3>> = (0..12).map(|_| extent()).collect();
        let first = |n: i32| {
            let holds = |rule: &Extent<3>| {
                rule.iter()
                    .zip([n % 5, n / 5 % 5, n / 25])
                    .all(|(it, value)| (it[0]..=it[1]).contains(&value))
            };
            rules.iter().position(holds)
        };
        let used: Vec<usize> = (0..125).filter_map(first).collect();
        let found: Vec<usize> = never_first(&rules, |_| true).iter().map(|it| it.0).collect();
        assert_eq!(found, Vec::from_iter((0..12).filter(|it| !used.contains(it))));
        idle += found.len();
    }
    assert!((600..3000).contains(&idle), "{idle}");
}

#[test]
fn every_kind_warns_of_what_can_never_match_and_no_preset_has_a_warning() {
    const COVERED: &str = r#"rules = [
      { biome = "A", humidity = { below = 0.6 } }, { biome = "A", humidity = { above = 0.4 } }, { biome = "B" },
    ]"#;
    let covered = |a: &str, b: &str| COVERED.replace('A', a).replace('B', b);
    let too_high =
        r#"rules = [{ biome = "taiga", height = { above = 9000 } }, { biome = "ocean" }]"#;
    for (kind, keys, path) in [
        ("flat", &*covered("forest", "desert"), "rules.2"),
        ("side", &covered("sky", "desert"), "rules.2"),
        ("terrain", &covered("taiga", "ocean"), "rules.2"),
        ("terrain", too_high, "rules.0"),
        ("terrain", BANDS, "bands.0"),
        ("terrain", POINTS, "points.3"),
    ] {
        let found = warnings(&of_kind(kind, keys));
        assert!(found.iter().all(|it| it.message.contains("can never match")));
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.path.join("."))), [path], "{kind}");
    }
    for preset in World::presets() {
        assert_eq!(warnings(&World::preset(preset).unwrap()), [], "{preset}");
    }
}

#[test]
fn a_files_own_biome_that_nothing_gives_is_warned_of() {
    let found = warnings(&of_kind("side", "biomes.moor = { id = 31, color = \"#abc\" }"));
    let messages: Vec<_> = found.iter().map(|it| &it.message).collect();
    assert_eq!(messages, ["`biomes.moor` never appears: nothing gives it"]);
}

#[test]
fn a_cap_under_a_biomes_mean_is_warned_of() {
    let found = warnings(&flat("plants.max_per_chunk = 14"));
    let paths: Vec<_> = found.iter().map(|it| it.path.join(".")).collect();
    // Grassland has 15.8 candidates in a chunk, but spacing has thinned them before the cap.
    assert_eq!(paths, ["biomes.swamp"]);
}
