//! Each recipe makes what its page promises, on seeds other than its own too.

use super::{at, id_of, mean, share, values};
use crate::generator::page;
use vastmap::{Block, Region, World};

fn worlds(name: &str) -> [World; 4] {
    let world = World::from_toml(&page::read(&format!("examples/recipes/{name}.toml")))
        .unwrap_or_else(|why| panic!("{why}"));
    [world.with_seed(101), world.with_seed(202), world.with_seed(303), world]
}

/// A layer at 48 places on a circle around the origin.
fn ring(world: &World, layer: &str, km: f64) -> Vec<f64> {
    let angles = (0..48).map(|n| f64::from(n) * std::f64::consts::TAU / 48.0);
    angles
        .map(|it| {
            at(world, layer, (1000.0 * km * it.cos()) as i64, (1000.0 * km * it.sin()) as i64)
        })
        .collect()
}

fn square(level: u8) -> Region {
    Region::new(level, -128, -128, 256, 256)
}

#[test]
fn the_page_shows_every_recipe_whole_with_a_picture_and_none_has_a_warning() {
    let page = page::read("docs/how-to/recipes.md");
    let files: Vec<_> =
        std::fs::read_dir("examples/recipes").unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(files.len(), page::blocks(&page, "toml").len());
    for path in files {
        let (name, text) =
            (path.file_stem().unwrap().to_str().unwrap(), page::read(path.to_str().unwrap()));
        let picture = format!("images/recipe-{name}.jpg");
        assert!(
            page.contains(&text)
                && page.contains(&picture)
                && std::path::Path::new("docs").join(picture).exists(),
            "{name}"
        );
        assert_eq!(vastmap::internals::world::warnings::warnings(&worlds(name)[3]), [], "{name}");
    }
}

#[test]
fn danger_comes_in_rings() {
    for world in worlds("danger-rings") {
        for (km, tier, biome) in [
            (0.5, 0.0, "grassland"),
            (2.25, 1.0, "forest"),
            (3.75, 2.0, "swamp"),
            (5.25, 3.0, "desert"),
            (40.0, 4.0, "volcano"),
        ] {
            assert!(ring(&world, "tier", km).iter().all(|it| *it == tier), "{km}");
            assert!(ring(&world, "biome", km).iter().all(|it| *it == id_of(&world, biome)), "{km}");
        }
    }
}

#[test]
fn the_safe_start_is_dry_gentle_and_mild_and_has_no_bears() {
    for world in worlds("safe-start") {
        let Block { x, z } = world.start().unwrap();
        assert!(x.abs().max(z.abs()) < 50);
        for km in [0.1, 0.5] {
            assert!(
                ring(&world, "water", km).iter().all(|it| *it == 0.0)
                    && mean(&ring(&world, "slope", km)) < 6.0
            );
            assert!(
                ring(&world, "biome", km).iter().all(|it| *it == id_of(&world, "green_plains"))
            );
            assert!(ring(&world, "safety", km).iter().all(|it| *it == 1.0));
        }
    }
}

#[test]
fn ore_lies_in_patches_on_high_ground_and_follows_its_slider() {
    for world in worlds("ore-patches") {
        let patch =
            world.find_where("iron > 1", world.start().unwrap(), 100_000).unwrap().unwrap().at;
        assert!(at(&world, "height", patch.x, patch.z) > 100.0);
        let around = Region::from_block(4, Block::new(patch.x - 2000, patch.z - 2000), 256, 256);
        let covered = |richness: f64| {
            share(
                &values(
                    &world.with_parameters(&[("ore_richness", richness)]).unwrap(),
                    "iron",
                    around,
                ),
                |it| it > 0.0,
            )
        };
        assert!(covered(0.0) == 0.0 && covered(1.0) > 1.4 * covered(0.5) && covered(1.0) < 0.2);
    }
}

#[test]
fn an_archipelago_has_many_islands_in_much_sea() {
    for world in worlds("archipelago") {
        let heights = values(&world, "height", square(7));
        let shores = heights.windows(2).filter(|it| (it[0] > 0.0) != (it[1] > 0.0)).count();
        assert!(
            (0.08..0.35).contains(&share(&heights, |it| it > 0.0)) && shores > 1500,
            "{shores}"
        );
    }
}

#[test]
fn a_crater_has_a_floor_a_rim_and_a_peak() {
    for world in worlds("crater") {
        let [peak, floor, rim] = [0.0, 1.4, 3.0].map(|km| mean(&ring(&world, "height", km)));
        assert!(peak > floor + 100.0 && rim > floor + 400.0, "{peak} {floor} {rim}");
    }
}

#[test]
fn a_finite_world_is_land_in_an_endless_sea() {
    for world in worlds("finite-world") {
        assert!(share(&ring(&world, "height", 4.0), |it| it > 0.0) > 0.9);
        assert!(
            [14.0, 300.0, 4e15]
                .iter()
                .all(|km| ring(&world, "height", *km).iter().all(|it| *it < -20.0))
        );
        assert!(world.start().is_ok_and(|it| it.x.abs().max(it.z.abs()) < 5000));
    }
}

#[test]
fn the_grid_gives_each_pair_of_noises_its_biome() {
    for world in worlds("biome-grid") {
        let [magic, decay, biomes] =
            ["magic", "decay", "biome"].map(|it| values(&world, it, square(7)));
        assert!(
            world
                .biomes()
                .iter()
                .all(|biome| share(&biomes, |it| it == f64::from(biome.id)) > 0.005)
        );
        let [sea, ash] = ["sea", "ashlands"].map(|it| id_of(&world, it));
        assert!(
            (0..biomes.len())
                .filter(|n| biomes[*n] != sea)
                .all(|n| (biomes[n] == ash) == (magic[n] > 0.125 && decay[n] > 0.0))
        );
    }
}

#[test]
fn frontier_has_danger_and_ores() {
    for world in [42, 7].map(|seed| World::preset("frontier").unwrap().with_seed(seed)) {
        assert!(at(&world, "danger", 0, 0) == 0.0 && at(&world, "danger", 30_000, 0) == 1.0);
        for ore in ["copper", "iron", "gold"] {
            let found = world.find_where(ore, world.start().unwrap(), 60_000).unwrap().expect(ore);
            let around =
                Region::from_block(4, Block::new(found.at.x - 2000, found.at.z - 2000), 256, 256);
            let covered = share(&values(&world, ore, around), |it| it > 0.0);
            assert!(covered > 0.0 && covered < 0.05, "{ore}: {covered}");
        }
    }
}

#[test]
fn frontier_starts_on_a_meadow_near_a_village_and_keeps_its_altars_in_the_wilds() {
    for seed in [42, 8101, 8102, 8103] {
        let world = World::preset("frontier").unwrap().with_seed(seed);
        let start = world.start().unwrap();
        let value = |layer: &str, block: Block| at(&world, layer, block.x, block.z);
        let nearest = |kind: &str, reach| {
            let found = world.find(kind, start, reach).unwrap();
            found.unwrap_or_else(|| panic!("seed {seed} has no {kind} within {reach} m")).at
        };
        assert_eq!(value("biome", start), id_of(&world, "green_plains"), "seed {seed}");
        assert!(value("danger", start) == 0.0 && value("water", start) == 0.0, "seed {seed}");
        let village = nearest("village", 1200);
        assert!(!world.roads(village, village).unwrap().is_empty(), "seed {seed}");
        assert!(value("danger", nearest("ruin", 30_000)) > 0.15, "seed {seed}");
        assert!(value("danger", nearest("altar", 30_000)) > 0.45, "seed {seed}");
    }
}
