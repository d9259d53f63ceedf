//! Each setting does what it says.

use super::{CONTINENTS, MOUNTAINS, Survey, continents, neighbours, small, square};
use vastmap::internals::evaluator;
use vastmap::internals::terrain::{planes::BIOME, planes::EROSION};
use vastmap::{Block, World};

/// A mesa with cliffs, on a plain, with no running water to shape it.
fn cliffs(settings: &[&str]) -> Survey {
    let mesa = [
        "continents={ land = 1, height = 30 }",
        "relief={ height = 0, hills = 0 }",
        "shaping={ terraces = 1, terrace_height = 120 }",
        "shapes=[{ shape = \"peak\", at = [0, 0], radius = 900, height = 330, roughness = 0 }]",
        "erosion.coarsest=3",
        "erosion.finest=3",
        "erosion.passes=0",
    ];
    Survey::new(&small(&[&mesa, settings].concat()), square(3, Block::default(), 128))
}

/// How far `after` lies above `before` on average, over the wanted cells.
fn mean_change(before: &Survey, after: &Survey, wanted: impl Fn([i64; 2]) -> bool) -> f64 {
    let cells: Vec<[i64; 2]> = before.cells(4).filter(|cell| wanted(*cell)).collect();
    assert!(cells.len() > 30, "only {} cells are of that kind", cells.len());
    cells.iter().map(|cell| after.height(*cell) - before.height(*cell)).sum::<f64>()
        / cells.len() as f64
}

/// Gentle ground with steep ground close above it, or close below it.
fn is_beside_steep(survey: &Survey, [x, z]: [i64; 2], is_foot: bool) -> bool {
    let is_steep = |[x, z]: [i64; 2]| survey.slopes.at(x, z) > 45 << 16;
    let mut near = (-2..=2).flat_map(|dz| (-2..=2).map(move |dx| [x + dx, z + dz]));
    survey.slopes.at(x, z) < 25 << 16
        && near.any(|other| {
            is_steep(other) && (survey.height(other) > survey.height([x, z])) == is_foot
        })
}

#[test]
fn thermal_erosion_eases_cliffs_and_leaves_scree_below_them() {
    let [sharp, crumbled] = ["erosion.thermal_passes=0", "erosion.thermal_passes=64"]
        .map(|it| cliffs(&[it, "shaping.terrace_height=40"]));
    let steep = |survey: &Survey| survey.slopes.values().filter(|slope| *slope > 40 << 16).count();
    assert!(
        steep(&sharp) > 300 && steep(&crumbled) < steep(&sharp) / 2,
        "{} then {}",
        steep(&sharp),
        steep(&crumbled)
    );
    let [feet, brinks] = [true, false].map(|is_foot| {
        mean_change(&sharp, &crumbled, |cell| is_beside_steep(&sharp, cell, is_foot))
    });
    assert!(feet > 2.0 && brinks < -2.0, "feet moved {feet} m and brinks {brinks} m");
}

#[test]
fn thermal_erosion_reduces_the_share_of_mountain_slopes_above_the_talus_angle() {
    let share = |passes: &str| {
        let survey = Survey::new(
            &small(&["continents.land=1", "ranges.share=1", passes]),
            square(4, Block::default(), 192),
        );
        survey.slopes.values().filter(|slope| *slope > 40 << 16).count() as f64
            / survey.region.samples() as f64
    };
    let (without, with) = (share("erosion.thermal_passes=0"), share("erosion.thermal_passes=32"));
    assert!(without > 0.05 && with < 0.75 * without, "{without} without, and {with} with");
}

#[test]
fn droplets_carry_sediment_from_steep_ground_to_where_it_flattens() {
    let [dry, rained] = ["erosion.droplets=0", "erosion.droplets=4"]
        .map(|it| cliffs(&[it, "erosion.thermal_passes=0"]));
    let feet = mean_change(&dry, &rained, |cell| is_beside_steep(&dry, cell, true));
    let faces = mean_change(&dry, &rained, |[x, z]| dry.slopes.at(x, z) > 55 << 16);
    assert!(feet > 1.0 && faces < -1.0, "feet moved {feet} m and faces {faces} m");
}

#[test]
fn stronger_water_cuts_deeper_and_each_order_gives_its_own_land() {
    let land = |setting: &str| {
        Survey::new(
            &small(&["continents.land=1", "ranges.share=1", setting]),
            square(6, Block::default(), 64),
        )
    };
    let [weak, usual, strong] =
        ["erosion.strength=0.05", "erosion.strength=0.25", "erosion.strength=1"].map(land);
    let depth = |survey: &Survey| {
        let rivers = survey.rivers(16.0, 1);
        let below = |cell: &[i64; 2]| {
            neighbours(*cell).map(|it| survey.height(it) - survey.height(*cell)).sum::<f64>() / 8.0
        };
        rivers.iter().map(below).sum::<f64>() / rivers.len() as f64
    };
    let depths = [&weak, &usual, &strong].map(depth);
    assert!(depths[0] + 1.0 < depths[1] && depths[1] + 1.0 < depths[2], "{depths:?}");
    // Only uplift decides how high the land ends up.
    assert!((strong.mean_height() / weak.mean_height() - 1.0).abs() < 0.02);
    assert!(land("erosion.uplift=0").mean_height() < usual.mean_height() - 10.0);
    let [first, last] =
        ["erosion.order=\"hydraulic_first\"", "erosion.order=\"thermal_first\""].map(land);
    assert!(
        first.heights != last.heights
            && first.heights != usual.heights
            && last.heights != usual.heights
    );
}

#[test]
fn a_small_island_and_a_narrow_ridge_survive_and_erode() {
    let (sea, plain) = (Block::default(), Block::new(1_340_000, 1_606_000));
    let shapes = format!(
        "shapes=[{{ shape = \"island\", at = [0, 0], radius = 1500, height = 500 }}, \
         {{ shape = \"ridge\", path = [[{0}, {1}], [{0}, {2}]], radius = 500, height = 400 }}]",
        plain.x,
        plain.z - 2000,
        plain.z + 2000
    );
    let world = continents(&[&shapes]);
    assert!(
        Survey::new(&CONTINENTS, square(12, sea, 4))
            .heights
            .values()
            .all(|height| height < -1000 << 16)
    );
    let island = Survey::new(&world, square(5, sea, 192));
    island.assert_land_and_channels();
    let land =
        island.cells(0).filter(|cell| island.height(*cell) > 0.0).count() as f64 * 0.032 * 0.032;
    assert!((4.0..11.0).contains(&land), "the island covers {land} km²");
    assert!(island.cells(0).any(|cell| island.height(cell) > 200.0));

    let ridge = Survey::new(&world, square(5, plain, 96));
    ridge.assert_land_and_channels();
    let along = |x: i64| {
        (-40..40).map(|row| ridge.height([x >> 5, (plain.z >> 5) + row])).sum::<f64>() / 80.0
    };
    let rise = along(plain.x) - (along(plain.x - 1200) + along(plain.x + 1200)) / 2.0;
    assert!(rise > 200.0, "the ridge stands {rise} m high");
}

#[test]
fn rain_shadows_starve_the_rivers_behind_a_ridge() {
    let flows = |wind: &str| {
        let ridge = "shapes=[{ shape = \"ridge\", path = [[0, -20000], [0, 20000]], radius = 3000, height = 1500, roughness = 0 }]";
        let world = small(&["continents.land=1", "relief.height=0", "wind.shadow=3", wind, ridge]);
        let survey = Survey::new(&world, square(6, Block::default(), 96));
        survey.assert_land_and_channels();
        [-22, 22].map(|x| (-48..48).map(|z| survey.square_kilometres([x, z])).sum::<f64>())
    };
    let ([west, east], [later_west, later_east]) = (flows("wind.from=270"), flows("wind.from=90"));
    assert!(
        west > 1.5 * east && later_east > 1.5 * later_west,
        "{west} and {east}, then {later_west} and {later_east}"
    );
}

#[test]
fn rivers_wind_more_with_meanders() {
    let length = |meanders: &str| {
        let world = continents(&[meanders, "erosion.finest=9", "relief.height=0"]);
        let survey = Survey::new(&world, square(9, Block::new(1_340_000, 1_500_000), 256));
        survey.assert_land_and_channels();
        survey.rivers(8000.0, 0).len() as f64
    };
    let (straight, winding) = (length("rivers.meanders=0"), length("rivers.meanders=1"));
    assert!(winding > 1.1 * straight, "{straight} cells of river, then {winding}");
}

#[test]
fn a_climate_setting_does_not_erode_again_but_the_wind_does() {
    let digests = |world: &World| {
        [EROSION, BIOME].map(|stage| evaluator(world).graph.digest(stage, square(5, MOUNTAINS, 8)))
    };
    let [usual, warmer, windier] =
        [&[][..], &["temperature.bias=0.2"], &["wind.from=0"]].map(|it| digests(&continents(it)));
    assert!(usual[0] == warmer[0] && usual[1] != warmer[1]);
    assert_ne!(usual[0], windier[0]);
}

#[test]
fn levels_in_the_wrong_order_are_refused_by_name() {
    let text = "format = 1\nkind = \"terrain\"\n[erosion]\nfinest = 9\ncoarsest = 5";
    assert!(
        World::from_toml(text)
            .unwrap_err()
            .to_string()
            .contains("`erosion.finest` (9) can be at most `erosion.coarsest` (5)")
    );
}
