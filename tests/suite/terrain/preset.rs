//! What the preset promises for any seed.

use super::field::{Field, mean, share};
use super::{biome_id, sample, terrain};
use vastmap::{Block, Region, World};

fn seeds(count: u64) -> impl Iterator<Item = World> {
    let preset = terrain("");
    [42].into_iter().chain(0..count - 1).map(move |seed: u64| preset.with_seed(seed))
}

/// The biomes that no sample of level 8 has, searching outward as far as 200 km.
fn missing_biomes(world: &World) -> Vec<String> {
    let mut missing = world.biomes().to_vec();
    // The corners of the outermost squares lie 185 km out.
    let mut squares: Vec<(i64, i64)> = (0..64).map(|n| (n % 8 - 4, n / 8 - 4)).collect();
    squares.sort_by_key(|(x, z)| ((2 * x + 1).abs(), (2 * z + 1).abs()));
    for (x, z) in squares {
        let mut ids = vec![0_u8; 128 * 128];
        world.fill("biome", Region::new(8, 128 * x, 128 * z, 128, 128), &mut ids).unwrap();
        missing.retain(|biome| !ids.contains(&biome.id));
        if missing.is_empty() {
            break;
        }
    }
    missing.into_iter().map(|biome| biome.name).collect()
}

#[test]
fn all_26_biomes_occur_within_200_km_for_every_seed() {
    for world in seeds(8) {
        assert_eq!(world.biomes().len(), 26);
        assert_eq!(missing_biomes(&world), [""; 0], "{world:?}");
    }
    assert!(missing_biomes(&terrain("relief.height = 0")).contains(&"snowy_peak".into()));
}

#[test]
fn peaks_beaches_and_hot_biomes_are_a_visible_share_of_the_land() {
    let world = terrain("");
    let [heights, biomes] =
        ["height", "biome"].map(|it| Field::around(&world, it, 10, Block::new(0, 0), 500));
    let of_land = |name: &str| {
        let (id, land) = (biome_id(&world, name), heights.pairs(&biomes).filter(|it| it.0 >= 0.0));
        share(land.map(|(_, biome)| biome == f64::from(id)))
    };
    let groups: [(&[&str], f64); 3] = [
        (&["snowy_peak", "alpine_tundra", "canyons", "gray_rocks"], 0.004),
        (&["rocky_beach", "mangroves", "bright_sand", "sandy_beach"], 0.003),
        (
            &["badlands", "sand_dunes", "sandy_desert", "dry_shrubs", "savanna", "tropical_jungle"],
            0.02,
        ),
    ];
    for (names, min) in groups {
        for name in names {
            assert!((min..0.15).contains(&of_land(name)), "{name}: {}", of_land(name));
        }
    }
}

/// How often a level and the one four below it agree on land and sea, around the start.
fn agreement(world: &World, level: u8, lines: i64) -> f64 {
    let Region { x, z, .. } = Region::from_block(level, world.start().unwrap(), 1, 1);
    let lines = (-lines / 2..lines / 2).flat_map(|line| {
        let (x, z) = (x - 256, z + 40 * line);
        let coarse = Field::of(world, "height", Region::new(level, x, z, 512, 1));
        let fine = Field::of(world, "height", Region::new(level - 4, 16 * x, 16 * z + 8, 8192, 1));
        (0..512).map(move |n| (coarse.at(n, 0) < 0.0) == (fine.at(16 * n + 8, 0) < 0.0))
    });
    share(lines)
}

#[test]
fn land_and_sea_agree_with_the_level_four_below_up_to_a_32nd_of_a_continent() {
    for world in seeds(2) {
        let last =
            (vastmap::internals::generator(&world).catalog.feature_blocks / 32.0).log2() as u8;
        let shares: Vec<f64> = (4..=last)
            .map(|level| agreement(&world, level, if level == last { 10 } else { 2 }))
            .collect();
        assert!(shares.iter().all(|share| *share >= 0.97), "{world:?}: {shares:?}");
        assert!(agreement(&world, last + 4, 2) < 0.97);
    }
}

#[test]
fn slopes_are_mostly_under_45_degrees() {
    let steep = |world: &World| {
        let patches = (0..400).map(|n| Region::new(0, n % 20 * 7001, n / 20 * 7001, 8, 8));
        let land = patches.filter(|it| sample(world, "height", it.x, it.z) > 0.0);
        mean(land.map(|patch| Field::of(world, "slope", patch).share(|slope| slope > 45.0)))
    };
    for world in seeds(3) {
        assert!(steep(&world) < 0.1, "{world:?}: {}", steep(&world));
    }
    assert!(steep(&terrain("relief.height = 9000")) > 0.15);
}

#[test]
fn the_start_is_a_mild_coast_below_mountains() {
    let is_handsome = |world: &World, at: Block| {
        let view = Field::around(world, "height", 7, at, 80);
        (0.1..0.7).contains(&view.share(|height| height < 0.0))
            && view.max() > 500.0
            && sample(world, "height", at.x, at.z) > 0.0
            && Field::around(world, "height", 4, at, 50).share(|height| height < 0.0) > 0.0
            && (0.35..0.8).contains(&sample(world, "temperature", at.x, at.z))
    };
    for world in seeds(8) {
        assert!(is_handsome(&world, world.start().unwrap()), "{world:?}");
    }
    assert!(share(seeds(8).map(|world| is_handsome(&world, Block::new(0, 0)))) < 0.3);
}
