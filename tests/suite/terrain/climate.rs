//! Latitude, height and wind each do to the climate what their keys say.

use super::field::Field;
use super::{assert_near, plain, sample, terrain};
use vastmap::{Block, Region, WORLD_LIMIT, World};

/// A ridge 1 km high that runs through the origin, across the given wind.
fn ridge(path: &str, wind: &str) -> World {
    plain(&format!(
        "shapes = [{{ shape = 'ridge', path = {path}, radius = 1500, height = 1000, roughness = 0 }}]
        wind = {{ reach = 8000, {wind} }}"
    ))
}

#[test]
fn the_lee_of_a_ridge_is_drier_and_swaps_with_the_wind() {
    let ways = [
        ("[[0, -9000], [0, 9000]]", 90, [600, 0]),
        ("[[-9000, 0], [9000, 0]]", 0, [0, -600]),
        ("[[-9000, -9000], [9000, 9000]]", 45, [424, -424]),
    ];
    for (path, from, [x, z]) in ways {
        let sides = |wind: String| {
            let world = ridge(path, &wind);
            [1, -1].map(|side| sample(&world, "humidity", side * x, side * z))
        };
        let [windward, lee] = sides(format!("from = {from}, shadow = 1, lift = 1"));
        assert!(windward > 0.65 && lee < 0.42, "from {from}: {windward} and {lee}");
        let swapped = sides(format!("from = {}, shadow = 1, lift = 1", from + 180));
        assert_near(swapped[0], lee, 0.02);
        assert_near(swapped[1], windward, 0.02);
        assert_eq!(sides(format!("from = {from}, shadow = 0, lift = 0")), [0.5; 2]);
    }
}

#[test]
fn a_shadow_goes_by_the_crests_height_and_ends_at_the_winds_reach() {
    for shadow in [0.5_f64, 2.0] {
        let world = ridge("[[0, -9000], [0, 9000]]", &format!("from = 270, shadow = {shadow}"));
        assert_near(sample(&world, "humidity", 2500, 0), 0.5 * (-shadow).exp(), 0.015);
        assert_eq!(sample(&world, "humidity", 10_500, 0), 0.5);
        assert_eq!(sample(&world, "humidity", -3000, 0), 0.5);
    }
}

#[test]
fn peaks_are_colder_by_the_lapse_rate() {
    let layer = |rate: f64, name: &str| {
        let world = terrain(&format!("temperature.lapse_rate = {rate}"));
        Field::around(&world, name, 8, Block::new(0, 0), 200)
    };
    let (heights, without) = (layer(0.0, "height"), layer(0.0, "temperature"));
    assert!(heights.max() > 1000.0 && heights.share(|height| height < 0.0) > 0.1);
    for rate in [0.1, 0.4] {
        let with = layer(rate, "temperature");
        let samples = with.pairs(&without).zip(&heights.values);
        for ((with, without), height) in samples.filter(|it| it.0.1 < 1.0) {
            assert_near(with, (without - rate * height.max(0.0) / 1000.0).max(0.0), 0.001);
        }
    }
}

#[test]
fn poles_are_colder_than_equators_for_ever() {
    let world = plain(
        "temperature = { latitude = 1, variation = 0, lapse_rate = 0, bias = 0, equator = 1000, pole = -7192 }",
    );
    // Both repeat every 2^14 blocks.
    for start in [1000, 1000 + (1 << 32), 1000 - WORLD_LIMIT + (1 << 14)] {
        for (step, expected) in [(-4, 0.0), (-2, 0.5), (-1, 0.75), (0, 1.0), (3, 0.25), (8, 1.0)] {
            assert_near(sample(&world, "temperature", start, start + step * 2048), expected, 0.005);
        }
    }
}

#[test]
fn latitude_shows_through_the_presets_noise_and_mountains() {
    let contrast = |latitude: f64| {
        let world = terrain(&format!(
            "temperature.equator = 0\ntemperature.pole = 65536\ntemperature.latitude = {latitude}"
        ));
        let line = |z: i64| Field::of(&world, "temperature", Region::new(10, 0, z, 2000, 1)).mean();
        line(0) - line(64)
    };
    assert!(contrast(1.0) > 0.7, "{}", contrast(1.0));
    assert_near(contrast(0.0), 0.0, 0.05);
}

#[test]
fn a_bias_is_added_everywhere() {
    let world = plain("temperature.bias = -0.25\nhumidity.bias = 0.125");
    assert_eq!(sample(&world, "temperature", 77, -5), 0.25);
    assert_eq!(sample(&world, "humidity", 77, -5), 0.625);
}

#[test]
fn the_warp_lengthens_the_borders_of_biomes() {
    let border = |warp: u32| {
        let world = plain(&format!(
            "humidity = {{ variation = 0.8, period = 6000 }}\nclimate = {{ warp = {warp}, warp_period = 600 }}"
        ));
        let biomes = Field::around(&world, "biome", 5, Block::new(0, 0), 300);
        biomes.inside().filter(|&(x, z)| biomes.at(x, z) != biomes.at(x + 1, z)).count() as f64
    };
    assert!(border(400) > 1.2 * border(0), "{} and {}", border(400), border(0));
}
