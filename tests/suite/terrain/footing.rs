//! Animals and planted trees keep to ground that bears them.

use super::*;
use std::{sync::Arc, time::Duration};
use vastmap::internals::terrain::vegetation::crowds_building;
use vastmap::{Animal, Edit, Edits, LoadedChunks, Position};

/// Every animal, once a second for a minute.
fn animals_around(world: &World, centre: Block) -> Vec<Animal> {
    let (mut chunks, mut population) = (LoadedChunks::default(), world.population(3));
    chunks_around(world, centre, 4).into_iter().for_each(|chunk| chunks.insert(Arc::new(chunk)));
    let second = |_| {
        population.update(Duration::from_secs(1), Position::centre(centre), &chunks);
        population.animals().to_vec()
    };
    (0..60).flat_map(second).collect()
}

#[test]
fn animals_keep_off_cliffs() {
    let (world, mut seen) = (terrain(""), 0);
    for centre in [[-9184, -13792], [-9300, -13600], [-8900, -14000]] {
        for animal in animals_around(&world, Block::new(centre[0], centre[1])) {
            assert!(world.sample("slope", animal.position.block).unwrap() < 35.2, "{animal:?}");
            seen += 1;
        }
    }
    assert!(seen > 100 && sample(&world, "slope", -9184, -13792) > 35.0);
}

#[test]
fn only_swimmers_enter_deep_water() {
    let world = plain(
        "shaping.sea_level = 20
        rules = [{ biome = 'green_plains' }]
        biomes.green_plains.animals = { sheep = 1, frog = 1 }",
    );
    let animals = animals_around(&world, Block::new(0, 0));
    let name = |animal: &Animal| &*world.species()[usize::from(animal.species)].name;
    assert!(!animals.is_empty() && animals.iter().all(|animal| name(animal) == "frog"));
}

#[test]
fn no_animal_or_planted_tree_stands_in_a_house() {
    let town = &*crate::relief::CITY_CHUNK;
    let world = terrain("seed = 7\nbiomes.city.animals = { sheep = 1 }");
    let house = town.surface().unwrap().buildings()[0];
    let middle = Position::corner(town.origin()).moved(house.x, house.z);
    let refusal = Edits::default().add(&world, Edit::Plant(middle, "oak")).unwrap_err();
    assert!(refusal.to_string().contains("a building stands there"));

    let (animals, chunks) =
        (animals_around(&world, middle.block), chunks_around(&world, middle.block, 4));
    assert!(animals.len() > 100);
    for chunk in &chunks {
        for house in chunk.surface().unwrap().buildings() {
            let middle = Position::corner(chunk.origin()).moved(house.x, house.z);
            assert!(animals.iter().all(|animal| animal.position.distance(middle) > 1.7));
        }
    }
}

#[test]
fn a_plant_is_refused_in_deeper_water_than_it_grows_in() {
    let (sea, mut edits) = (Position::centre(Block::new(-10976, -8448)), Edits::default());
    let refusal = edits.add(&terrain(""), Edit::Plant(sea, "oak")).unwrap_err().to_string();
    assert!(refusal.contains("`oak`") && refusal.contains("m deep, and it needs dry ground"));
    assert!(edits.add(&terrain(""), Edit::Plant(sea, "water_lily")).is_err() && edits.is_empty());
    edits.add(&plain("shaping.sea_level = 1"), Edit::Plant(sea, "water_lily")).unwrap();
}

#[test]
fn a_planted_tree_that_is_flooded_later_stays_on_the_ground() {
    let (at, mut edits) = (Position::centre(Block::new(3, 3)), Edits::default());
    edits.add(&plain(""), Edit::Plant(at, "oak")).unwrap();
    let flooded = plain("shaping.sea_level = 50");
    let mut chunk = flooded.chunk(ChunkCoord::new(0, 0)).unwrap();
    edits.apply(&flooded, &mut chunk);
    assert_eq!(chunk.plants().last().unwrap().y, -50.0);
}

#[test]
fn the_room_around_a_building_is_exact_to_the_millimetre() {
    // Half the diagonal is 5 units, and a quarter of the plant is 5 more.
    for unit in 1..2000 {
        let crowds = |x: i64| crowds_building([x, 8 * unit], [6 * unit, 8 * unit], 20 * unit);
        assert!(crowds(6 * unit - 1) && !crowds(6 * unit), "{unit}");
    }
}
