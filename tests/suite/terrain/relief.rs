//! Each key of the relief does what it says.

use super::field::{Field, share};
use super::{assert_near, plain, sample, terrain, try_terrain};
use std::f64::consts::PI;
use vastmap::{Block, WORLD_LIMIT, World};

const ORIGIN: Block = Block::new(0, 0);
const HIGHLANDS: &str = "continents.land = 1\nranges.share = 1";

fn wide(world: &World, layer: &str) -> Field {
    Field::around(world, layer, 12, ORIGIN, 160)
}

/// The km² of land that can be walked to from a place, unless that leads 4 km away.
fn island_area(world: &World, centre: Block) -> Option<f64> {
    let (mut heights, mut open, mut area) =
        (Field::around(world, "height", 6, centre, 128), vec![64 * 129], 0.0);
    while let Some(at) = open.pop() {
        if std::mem::replace(&mut heights.values[at], -1.0) >= 0.0 {
            if [at % 128, at / 128].iter().any(|index| [0, 127].contains(index)) {
                return None;
            }
            open.extend([at - 1, at + 1, at - 128, at + 128]);
            area += 0.064 * 0.064;
        }
    }
    Some(area)
}

#[test]
fn an_island_is_surrounded_by_sea_even_in_the_middle_of_a_continent() {
    let far = Block::new(WORLD_LIMIT - 9000, -(1 << 40));
    for (seed, at, roughness) in [(1, ORIGIN, 0.5), (2, far, 0.5), (3, ORIGIN, 1.0), (4, far, 0.0)]
    {
        let mainland = format!("seed = {seed}\ncontinents.land = 1");
        let world = terrain(&format!(
            "{mainland}\nshapes = [{{ shape = 'island', at = [{}, {}], radius = 2000, height = 500, \
             roughness = {roughness} }}]",
            at.x, at.z
        ));
        assert_near(island_area(&world, at).expect("it is an island"), PI * 2.0 * 2.0, 3.0);
        assert!(sample(&world, "height", at.x + 5000, at.z) > 0.0);
        assert_eq!(island_area(&terrain(&mainland), at), None);
    }
}

#[test]
fn peaks_ridges_and_valleys_have_their_height_and_end_at_their_foot() {
    let path = "path = [[0, -3000], [0, 0], [3000, 3000]]";
    for (form, place, top) in
        [("peak", "at = [0, 0]", 600.0), ("ridge", path, 600.0), ("valley", path, -600.0)]
    {
        let world = plain(&format!(
            "shapes = [{{ shape = '{form}', {place}, radius = 1000, height = 600, roughness = 0 }}]"
        ));
        let rise = |x: i64, z: i64| (sample(&world, "height", x, z) - 100.0) / top;
        assert_near(rise(0, 0), 1.0, 0.03);
        assert!((1..12).all(|step| rise(-100 * step, 0) < rise(100 - 100 * step, 0)), "{form}");
        assert_near(rise(-1000, 0), 0.0, 0.03);
        assert_eq!(rise(-1400, 0), 0.0);
        for (x, z) in [(0, -2000), (2000, 2000)] {
            assert_near(rise(x, z), if form == "peak" { 0.0 } else { 1.0 }, 0.01);
        }
    }
}

#[test]
fn terraces_make_flats_at_whole_steps() {
    let measure = |terraces: f64| {
        let world = terrain(&format!(
            "{HIGHLANDS}\nshaping = {{ terraces = {terraces}, terrace_height = 80 }}"
        ));
        let [heights, slopes] =
            ["height", "slope"].map(|it| Field::around(&world, it, 3, ORIGIN, 300));
        [slopes.share(|slope| slope < 2.0), heights.share(|height| height % 80.0 < 2.0)]
    };
    let (with, without) = (measure(1.0), measure(0.0));
    assert!(with[0] > 0.5 && with[1] > 0.7, "{with:?}");
    assert!(without[0] < 0.1 && without[1] < 0.05, "{without:?}");
}

#[test]
fn the_share_of_land_is_as_asked_for_with_every_noise() {
    for noise in ["simplex", "perlin", "value"] {
        for (land, tolerance) in [(0.0, 0.0), (0.2, 0.05), (0.5, 0.05), (0.8, 0.05), (1.0, 0.0)] {
            let world = terrain(&format!("relief.noise = '{noise}'\ncontinents.land = {land}"));
            assert_near(wide(&world, "height").share(|height| height >= 0.0), land, tolerance);
        }
    }
}

#[test]
fn a_far_map_keeps_its_share_of_land() {
    let world = terrain("");
    let land = |level| Field::around(&world, "height", level, ORIGIN, 160).share(|it| it >= 0.0);
    for level in (13..=40).step_by(3) {
        assert_near(land(level), land(12), 0.04);
    }
}

#[test]
fn the_sea_level_lowers_every_height_alike() {
    let [before, after] =
        [0, 75].map(|it| wide(&terrain(&format!("shaping.sea_level = {it}")), "height"));
    assert!(before.pairs(&after).all(|(before, after)| before - after == 75.0));
}

#[test]
fn a_higher_power_lowers_valleys_more_than_peaks() {
    let [gentle, sharp] = [1, 3].map(|power| {
        let heights = wide(&terrain(&format!("{HIGHLANDS}\nshaping.power = {power}")), "height");
        heights.mean() / heights.max()
    });
    assert!(sharp < 0.85 * gentle, "{sharp} and {gentle}");
}

#[test]
fn the_slope_is_that_of_the_heights() {
    let world = terrain(HIGHLANDS);
    for level in [0, 3, 7] {
        let [heights, slopes] =
            ["height", "slope"].map(|it| Field::around(&world, it, level, ORIGIN, 64));
        assert!(slopes.deviation() > 1.0);
        for (column, row) in heights.inside() {
            let [x, z] = heights.gradient(column, row);
            let angle = (x.hypot(z) / f64::from(1 << level)).atan().to_degrees();
            assert_near(slopes.at(column, row), angle, 0.15);
        }
    }
}

#[test]
fn gullies_run_downhill_and_leave_level_ground_alone() {
    let cone =
        "shapes = [{ shape = 'peak', at = [0, 0], radius = 3000, height = 2500, roughness = 0 }]";
    let heights = |mode: &str| {
        let world = plain(&format!(
            "{cone}\nerosion.mode = '{mode}'\ngullies = {{ wavelength = 150, octaves = 1 }}"
        ));
        assert_eq!(sample(&world, "height", 9000, 0), 100.0);
        Field::around(&world, "height", 3, ORIGIN, 400)
    };
    let (smooth, eroded) = (heights("none"), heights("fast"));
    let cuts = Field { width: 400, values: eroded.pairs(&smooth).map(|(a, b)| a - b).collect() };
    assert!(cuts.deviation() > 2.0);
    assert_near(cuts.mean(), 0.0, 0.1 * cuts.deviation());

    // A gully's own flanks fall across the slope that it runs down.
    let across = |field: &Field| {
        share(field.inside().map(|(column, row)| {
            let ([x, z], [dx, dz]) = (smooth.gradient(column, row), field.gradient(column, row));
            (x * dz - z * dx).abs() > (x * dx + z * dz).abs()
        }))
    };
    assert!(across(&cuts) > 0.75, "{}", across(&cuts));
    let unrelated = Field::around(&terrain(HIGHLANDS), "height", 7, ORIGIN, 400);
    assert_near(across(&unrelated), 0.5, 0.05);
}

fn summit_island(at: [i64; 2], radius: u32, summit: u32) -> String {
    format!("shapes = [{{ shape = 'island', at = {at:?}, radius = {radius}, summit = {summit} }}]")
}

#[test]
fn an_island_reaches_its_summit_and_has_its_shore_near_its_radius() {
    for seed in 0..6 {
        for (at, radius, summit) in [([0, 0], 1280, 1152), ([1 << 61, -77], 2000, 300)] {
            let island = summit_island(at, radius, summit);
            let world = terrain(&format!("seed = {seed}\ncontinents.land = 0\n{island}"));
            let heights = Field::around(&world, "height", 4, Block::new(at[0], at[1]), 400);
            assert_near(heights.max(), summit.into(), 0.06 * f64::from(summit));
            let land = heights.share(|height| height > 0.0) * 6400.0 * 6400.0;
            assert_near((land / PI).sqrt(), radius.into(), 0.15 * f64::from(radius));
        }
    }
}

#[test]
fn an_island_with_a_summit_never_lowers_the_ground() {
    let world = plain(&summit_island([0, 0], 1280, 1152));
    let heights = Field::around(&world, "height", 4, Block::new(0, 0), 400);
    assert!(heights.share(|height| height < 100.0) == 0.0 && heights.max() > 1100.0);
}

#[test]
fn a_shape_has_one_of_height_and_summit() {
    for (keys, words) in [
        ("'island'", "`shapes.0.summit` is missing"),
        ("'peak'", "`shapes.0.height` is missing"),
        ("'peak', summit = 5", "takes `height`, not `summit`"),
        ("'island', summit = 5, height = 5", "both"),
    ] {
        let shapes = format!("shapes = [{{ shape = {keys}, at = [0, 0], radius = 99 }}]");
        assert!(try_terrain(&shapes).unwrap_err().to_string().contains(words), "{keys}");
    }
}
