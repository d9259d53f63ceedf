//! How formulas steer the land and its biomes in each kind.

use super::{at, id_of, share, steered_worlds, values, with_rules, world};
use crate::worlds::region_around;
use std::collections::HashMap;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::{evaluator, generator, reasons, request};
use vastmap::{Block, ChunkCoord, Region, WORLD_LIMIT, World};

const PLAIN: &str = "formulas.height = '50'\ncities.chance = 0";

#[test]
fn a_when_that_never_holds_and_formulas_that_change_nothing_leave_a_world_as_it_was() {
    let same = "[formulas]\ntemperature = 'temperature'\nhumidity = 'humidity'";
    for (kind, biome) in [("flat", "swamp"), ("terrain", "swamps"), ("side", "desert")] {
        let (preset, steered) = (
            World::preset(kind).unwrap(),
            with_rules(kind, &format!("{{ biome = '{biome}', when = 'cells(90) > 1' }}"), same),
        );
        for (level, x, z) in [(0, 250, -260), (3, WORLD_LIMIT, -WORLD_LIMIT), (8, 0, 0)] {
            for layer in preset.layers() {
                let region = region_around(level, x, z, 70, 50);
                assert!(
                    values(&preset, layer.name(), region) == values(&steered, layer.name(), region),
                    "{kind} {}",
                    layer.name()
                );
            }
        }
        let start = preset.start().unwrap();
        assert_eq!(steered.start(), Ok(start));
        assert!(steered.chunk(start.chunk(32)) == preset.chunk(start.chunk(32)), "{kind}");
        let corners = [-30_000, 30_000].map(|it| Block::new(it, it));
        assert_eq!(steered.markers(corners[0], corners[1]), preset.markers(corners[0], corners[1]));
    }
}

#[test]
fn steered_worlds_have_no_seams_and_their_fast_paths_equal_the_reference() {
    for world in steered_worlds() {
        for (level, x, z) in [
            (0, 0, 0),
            (2, WORLD_LIMIT, 1 << 32),
            (5, -WORLD_LIMIT, 77),
            (8, 9, 9),
            (9, 0, 0),
            (35, 0, 0),
        ] {
            let whole = region_around(level, x, z, 75, 30);
            let part = Region::new(level, whole.x + 41, whole.z + 7, 19, 20);
            for layer in world.layers() {
                let read = |region, kernel| evaluator(&world).plane(request(layer, region), kernel);
                assert!(
                    read(whole, Kernel::Tuned).cropped(part) == read(part, Kernel::Reference),
                    "{world:?} {} {level}",
                    layer.name()
                );
            }
        }
    }
}

#[test]
fn the_reason_for_a_biome_takes_its_when_into_account() {
    for world in steered_worlds() {
        let (region, reasons) = (Region::new(6, -50, -50, 100, 100), reasons(&world));
        let winners = reasons.choose(&reasons.climates(region, evaluator(&world)));
        assert!([0, 1].iter().all(|rule| winners.contains(rule)), "{world:?}");
        let city = reasons.exception().map(|it| f64::from(it.biome));
        for (winner, id) in
            winners.iter().zip(values(&world, "biome", region)).filter(|it| Some(it.1) != city)
        {
            assert_eq!(f64::from(reasons.causes()[*winner].biome), id);
        }
        assert_eq!(reasons.never_matching(), []);
    }
}

#[test]
fn a_flat_cell_stays_whole_and_follows_the_when_at_its_site() {
    let world =
        with_rules("flat", "{ biome = 'volcano', when = 'f > 0' }", "fields.f = 'noise(20, 3)'");
    let (cells, mut biomes) = (generator(&world).cells.unwrap(), HashMap::new());
    for region in
        [Region::new(0, -300, -300, 600, 600), region_around(3, WORLD_LIMIT - 9000, 0, 200, 200)]
    {
        for (n, biome) in (0..).zip(values(&world, "biome", region)) {
            let [x, z] =
                [region.x + n % i64::from(region.width), region.z + n / i64::from(region.width)];
            let cell = cells.cell_at(
                ((2 * x + 1) as i128 * (1 << region.level) / 2 - i128::from(x < 0)) as i64,
                ((2 * z + 1) << region.level) >> 1,
            );
            assert_eq!(*biomes.entry(cell).or_insert(biome), biome);
        }
    }
    let (preset, volcano) = (World::preset("flat").unwrap(), id_of(&world, "volcano"));
    for (cell, biome) in biomes {
        let [x, z] = cells.site_block(cell);
        let usual = (cells.cell_at(x, z) == cell).then(|| at(&preset, "biome", x, z));
        assert_eq!(
            biome,
            if at(&world, "f", x, z) > 0.0 { volcano } else { usual.unwrap_or(biome) }
        );
    }
}

#[test]
fn a_side_cell_follows_the_when_at_its_centre_and_its_chunks_are_built_of_that_biome() {
    let steered = with_rules("side", "{ biome = 'desert', when = 'east_km(0) > 0' }", "");
    let (preset, desert) =
        (World::preset("side").unwrap(), world("side", "rules = [{ biome = 'desert' }]"));
    for z in -12..12 {
        for (x, like) in [(-40, &preset), (40, &desert)] {
            assert!(
                steered.chunk(ChunkCoord::new(x, 3 * z)) == like.chunk(ChunkCoord::new(x, 3 * z))
            );
        }
    }
}

#[test]
fn ores_lie_in_rock_where_their_when_holds_in_layers_and_chunks() {
    let world = world(
        "side",
        "fields.vein = 'spots(30, 7)'\nores = [{ block = 'obsidian', when = 'vein > 0.2' }]",
    );
    let (preset, region) = (World::preset("side").unwrap(), Region::new(0, 0, 0, 256, 1024));
    let name = |id: f64| &*world.layer("block").unwrap().labels()[id as usize].name;
    let [before, after, vein] = [
        values(&preset, "block", region),
        values(&world, "block", region),
        values(&world, "vein", region),
    ];
    for n in 0..region.samples() {
        let is_rock = ["stone", "slate", "granite", "marble", "basalt", "sandstone"]
            .contains(&name(before[n]));
        assert_eq!(
            name(after[n]),
            if is_rock && vein[n] > 13107.0 / 65536.0 { "obsidian" } else { name(before[n]) }
        );
    }
    let first = (0..region.samples()).find(|n| before[*n] != after[*n]).unwrap() as i64;
    let block = Block::new(first % 256, first / 256);
    let chunk = world.chunk(block.chunk(32)).unwrap();
    assert_eq!(
        name(chunk.section().unwrap().blocks()[chunk.index_of(block).unwrap()].into()),
        "obsidian"
    );
}

/// The weight of the swamps at each block of a line to the east.
fn weights(when: &str, from: i64, blocks: i64) -> Vec<f64> {
    let rules =
        format!("rules = [{{ biome = 'swamps', when = '{when}' }}, {{ biome = 'green_plains' }}]");
    let world = world(
        "terrain",
        &format!(
            "{rules}\n{PLAIN}\nfields.danger = 'ramp(east_km(0), 1, 3)'\nfields.holds = '({when}) > 0'"
        ),
    );
    let (region, swamps) = (Region::new(0, from, 0, blocks as u32, 1), id_of(&world, "swamps"));
    assert!(
        values(&world, "biome", region)
            .iter()
            .map(|it| f64::from(*it == swamps))
            .eq(values(&world, "holds", region)),
        "{when}"
    );
    let blend = generator(&world).blend.unwrap();
    let [biomes, weights] = [blend.biomes, blend.weights]
        .map(|it| evaluator(&world).plane(it.over(region), Kernel::Tuned));
    let weight = |(biomes, weights): (i32, i32)| {
        let own = biomes
            .to_le_bytes()
            .into_iter()
            .zip(weights.to_le_bytes())
            .filter(|it| f64::from(it.0) == swamps);
        own.map(|it| f64::from(it.1) / 255.0).sum()
    };
    biomes.values().zip(weights.values()).map(weight).collect()
}

#[test]
fn a_when_blends_smoothly_across_its_border_and_nowhere_else() {
    for when in [
        "east_km(0) > 2",
        "danger > 0.5",
        "danger > 0.02",
        "not (danger * 400 <= 100 or slope > 60)",
        "distance_km(0, 0) - 2",
        "pow(danger, 1.5) > 0.3",
    ] {
        let weights = weights(when, 0, 4000);
        let steepest = weights.windows(2).map(|it| (it[1] - it[0]).abs()).fold(0.0, f64::max);
        let mixed = weights.iter().filter(|it| (0.1..0.9).contains(*it)).count();
        assert!(steepest < 0.08 && (15..400).contains(&mixed), "{when}: {steepest}, {mixed}");
        assert!(
            weights[..990].iter().all(|it| *it == 0.0)
                && weights[3000..].iter().all(|it| *it == 1.0),
            "{when}"
        );
    }
}

#[test]
fn a_value_that_rests_at_or_near_the_threshold_does_not_leak_its_biome() {
    for when in [
        "danger > 0",
        "danger * noise(300, name = \"a\") > 0.001",
        "spots(300, 60, name = \"a\") > 0.01",
        "spots(300, 60, name = \"a\")",
        "cells(200, name = \"a\") > 0.5",
        "floor(east_km(0)) == -2",
    ] {
        let weights = weights(when, -4000, 4990);
        assert!(share(&weights, |it| it > 0.02 && it < 0.98) < 0.02, "{when}");
    }
}

#[test]
fn a_rule_whose_when_fails_never_wins_by_being_nearest() {
    let rules = "rules = [{ biome = 'swamps', when = 'east_km(0) > 1' }, { biome = 'tundra', height = { above = 900 } }]";
    let world = world("terrain", &format!("{rules}\n{PLAIN}"));
    assert_eq!(
        [990, 1010].map(|x| at(&world, "biome", x, 0)),
        ["tundra", "swamps"].map(|it| id_of(&world, it))
    );
}

#[test]
fn sixty_four_rules_with_a_when_of_their_own_work_in_every_kind() {
    for kind in super::KINDS {
        let names: Vec<String> =
            World::preset(kind).unwrap().biomes()[..3].iter().map(|it| it.name.clone()).collect();
        let rule = |n: usize| {
            format!(
                "{{ biome = '{}', when = 'east_km(0) + noise({}, 3) / 9 < {} * 4' }},",
                names[n % 2],
                900 + n,
                n + 1
            )
        };
        let world = world(
            kind,
            &format!(
                "rules = [{}{{ biome = '{}' }}]",
                (0..64).map(rule).collect::<String>(),
                names[2]
            ),
        );
        for n in 0..=64 {
            assert_eq!(
                at(&world, "biome", 4000 * n as i64 + 2000, 0),
                id_of(&world, &names[if n < 64 { n % 2 } else { 2 }]),
                "{kind} {n}"
            );
        }
    }
}

#[test]
fn rivers_follow_the_heights_formula() {
    let keys = "erosion = { mode = 'simulated', coarsest = 9, finest = 6 }\nformulas.height = '900 - 100 * distance_km(0, 0)'";
    let (world, region) = (world("terrain", keys), Region::new(6, -160, -160, 320, 320));
    let [height, flow, area] = ["height", "flow", "drainage"].map(|it| values(&world, it, region));
    let (mut outward, mut rivers) = (0.0, 0.0);
    for n in 0..region.samples() {
        let [x, z] = [n % 320, n / 320].map(|it| (it as f64 - 159.5) * 0.064);
        let cone = 900.0 - 100.0 * x.hypot(z);
        assert!((height[n] - cone).abs() < 250.0, "{} for {cone}", height[n]);
        assert!(world.layer("height").unwrap().range().contains(&height[n]));
        if area[n] > 1.0 && flow[n] < 8.0 {
            outward += (flow[n] * std::f64::consts::FRAC_PI_4 - z.atan2(x)).cos();
            rivers += 1.0;
        }
    }
    assert!(rivers > 500.0 && outward / rivers > 0.6, "{outward} of {rivers}");
}

#[test]
fn small_forms_of_the_heights_formula_reach_the_ground_in_every_mode_of_erosion() {
    for mode in ["'none'", "'fast'", "'simulated', coarsest = 7, finest = 3"] {
        let formula = "200 + 60 * smoothstep(distance_km(0, 0), 0.2, 0.03)";
        let world = world(
            "terrain",
            &format!("erosion = {{ mode = {mode} }}\nformulas.height = '{formula}'"),
        );
        // A simulation wears a hill of 400 m down by about a third.
        let rise = at(&world, "height", 0, 0) - at(&world, "height", 300, 0);
        let least = if mode.contains("simulated") { 30.0 } else { 45.0 };
        assert!((least..75.0).contains(&rise), "{mode}: {rise}");
    }
}
