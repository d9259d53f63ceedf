//! Formulas that steer plants and animals.

use super::{at, world};
use std::time::Duration;
use vastmap::{Block, ChunkCoord, Edit, Edits, LoadedChunks, Plant, Position, World};

fn meadow(kind: &str, keys: &str) -> World {
    let land = if kind == "terrain" {
        "formulas.height = '50'\nformulas.temperature = '0.5'\nformulas.humidity = '0.6'\ncities.chance = 0"
    } else {
        ""
    };
    let biome = "biomes.meadow = { id = 1, color = '#abc', density = 3, plants = { daisy = 9 }, animals = { deer = 1, boar = 1 } }";
    let daisy = "species.daisy.shape = 'flower'\nspecies.daisy.color = '#fff'\nspecies.daisy.smallest = [0.1, 0.1, 0.1]";
    world(
        kind,
        &format!(
            "rules = [{{ biome = 'meadow' }}]\n{biome}\n{daisy}\n{land}\nplants.max_per_chunk = 200\n{keys}"
        ),
    )
}

fn plants(world: &World, x: i64) -> Vec<Plant> {
    (0..60).flat_map(|z| world.chunk(ChunkCoord::new(x, z)).unwrap().plants().to_vec()).collect()
}

#[test]
fn a_plants_when_is_the_share_of_it_that_grows() {
    for kind in ["flat", "terrain"] {
        let (all, some) =
            (meadow(kind, ""), meadow(kind, "species.daisy.when = 'floor(east_km(0) * 10) / 4'"));
        for (x, expected) in [(-2, 0.0), (1, 0.0), (4, 0.25), (10, 0.75), (30, 1.0)] {
            let share = plants(&some, x).len() as f64 / plants(&all, x).len() as f64;
            assert!((share - expected).abs() < 0.04, "{kind} {x}: {share}");
        }
        assert_eq!(plants(&some, 30), plants(&all, 30));
    }
}

#[test]
fn the_plant_density_formula_changes_the_layer_and_the_chunks_alike() {
    for kind in ["flat", "terrain"] {
        let (usual, changed) = (
            meadow(kind, ""),
            meadow(kind, "formulas.plant_density = 'plant_density * if(east_km(0) > 0, 2, -1)'"),
        );
        assert_eq!(
            [-9, 9]
                .map(|x| at(&changed, "plant_density", x, 0) / at(&usual, "plant_density", x, 0)),
            [0.0, 2.0]
        );
        let factor = plants(&changed, 3).len() as f64 / plants(&usual, 3).len() as f64;
        assert!(
            plants(&changed, -3).is_empty() && (1.85..2.15).contains(&factor),
            "{kind}: {factor}"
        );
        assert!(changed.layer("plant_density").unwrap().range().contains(&at(
            &changed,
            "plant_density",
            9,
            0
        )));
    }
}

#[test]
fn an_animal_neither_spawns_nor_walks_where_its_when_is_zero() {
    for kind in ["flat", "terrain"] {
        let world = meadow(kind, "species.boar.when = 'east_km(0) > 0'");
        let mut chunks = LoadedChunks::default();
        for coord in (-4..4).flat_map(|x| (-4..4).map(move |z| ChunkCoord::new(x, z))) {
            let chunk = world.chunk(coord).unwrap();
            let weight = if coord.x < 0 { 1.0 } else { 2.0 };
            assert!(
                chunk
                    .spawn_plots()
                    .iter()
                    .filter(|it| it.plot[0] != 0)
                    .all(|plot| plot.weight == weight)
            );
            chunks.insert(chunk.into());
        }
        let mut seen = [[0; 2]; 2];
        for mut population in (0..8).map(|seed| world.population(seed)) {
            for _ in 0..60 {
                population.update(Duration::from_secs(1), Position::default(), &chunks);
                for animal in population.animals() {
                    let is_boar = world.species()[usize::from(animal.species)].name == "boar";
                    seen[usize::from(is_boar)][usize::from(animal.position.block.x > 0)] += 1;
                }
            }
        }
        assert!(
            seen.map(|it| it.map(|count| count > 0)) == [[true, true], [false, true]],
            "{kind}: {seen:?}"
        );

        let (mut edits, mut painted) =
            (Edits::default(), world.chunk(ChunkCoord::new(-1, 0)).unwrap());
        (-9..-1).for_each(|n| edits.add(&world, Edit::Biome(Block::new(n, -n), "meadow")).unwrap());
        edits.apply(&world, &mut painted);
        assert!(painted.spawn_plots().iter().all(|plot| plot.weight == 1.0));
    }
}
