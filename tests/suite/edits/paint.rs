//! What follows from paint and from clearing.

use super::{chunk_at, edits_of, square, wood};
use crate::worlds::preset;
use vastmap::{Block, Chunk, Edit, Edits, World};

fn species(world: &World, chunk: &Chunk) -> Vec<String> {
    let names =
        chunk.plants().iter().map(|it| world.species()[usize::from(it.species)].name.clone());
    Vec::from_iter(std::collections::BTreeSet::from_iter(names))
}

fn painted(world: &World, corner: Block, side: i64, name: &str) -> World {
    world.with_edits(&edits_of(world, square(corner, side).map(|at| Edit::Biome(at, name))))
}

#[test]
fn a_painted_biome_has_its_own_plants_and_animals() {
    let (world, wood) = (preset(), wood());
    let corner = Block::new(wood.origin().x - 16, wood.origin().z - 16);
    let desert = painted(&world, corner, 64, "desert").chunk(wood.coord()).unwrap();
    let grown = species(&world, &desert);
    assert!(
        !grown.is_empty() && grown.iter().all(|it| !species(&world, &wood).contains(it)),
        "{grown:?}"
    );
    let swamp = painted(&world, corner, 64, "swamp").chunk(wood.coord()).unwrap();
    assert_eq!(swamp.spawn_plots().len(), 64);
    assert!(swamp.spawn_plots().iter().all(|it| (it.biome, it.weight) == (5, 4.0)));
}

#[test]
fn a_forest_painted_on_a_desert_grows_trees_and_blends_at_its_edge() {
    let world = World::preset("terrain").unwrap();
    let desert = world.find("sandy_desert", Block::new(0, 0), 1 << 24).unwrap().unwrap().at;
    let coord = desert.chunk(32);
    let origin = world.chunk(coord).unwrap().origin();
    let edited = painted(&world, Block::new(origin.x - 12, origin.z - 4), 40, "tropical_jungle");
    let trees =
        |of: &World| of.chunk(coord).unwrap().plants().iter().filter(|it| it.size[1] > 6.0).count();
    assert!(trees(&edited) >= trees(&world) + 3, "{} and {}", trees(&edited), trees(&world));

    let jungle = edited.biome_at(origin).unwrap().id;
    let chunk = edited.chunk(coord).unwrap();
    let weights: Vec<u32> = (chunk.surface().unwrap().blends()[10 * 32..][23..32].iter())
        .map(|it| {
            (0..4).filter(|n| it.biomes[*n] == jungle).map(|n| u32::from(it.weights[n])).sum()
        })
        .collect();
    assert!(
        weights[0] == 255 && weights[8] == 0 && weights.is_sorted_by(|a, b| a >= b),
        "{weights:?}"
    );
    assert!(weights.iter().filter(|it| (1..255).contains(*it)).count() >= 4, "{weights:?}");
}

#[test]
fn water_that_is_painted_on_dry_land_sinks_it() {
    let (world, at) = crate::worlds::inland();
    let edited = painted(&world, Block::new(at.x - 10, at.z - 10), 20, "ocean");
    let [before, after] = [&world, &edited].map(|it| it.sample("water", at).unwrap());
    assert!(before == 0.0 && after > 2.0 && edited.sample("height", at).unwrap() == -after);
    let beside = Block::new(at.x + 14, at.z);
    assert_eq!(edited.sample("height", beside), world.sample("height", beside));
}

#[test]
fn clearing_removes_a_building_and_restoring_brings_it_back() {
    let world = World::preset("terrain").unwrap();
    let city = world.find("city", Block::new(0, 0), 1 << 24).unwrap().unwrap().at;
    let chunks =
        (-3..3).map(|x| chunk_at(&world, &Edits::default(), Block::new(city.x + 32 * x, city.z)));
    let chunk = chunks.max_by_key(|it| it.surface().unwrap().buildings().len()).unwrap();
    let buildings = chunk.surface().unwrap().buildings();
    let at = Block::new(
        chunk.origin().x + buildings[0].x as i64,
        chunk.origin().z + buildings[0].z as i64,
    );
    let mut edits = edits_of(&world, [Edit::RemovePlants(at)]);
    assert_eq!(chunk_at(&world, &edits, at).surface().unwrap().buildings(), &buildings[1..]);
    edits.add(&world, Edit::Restore(at)).unwrap();
    assert_eq!(chunk_at(&world, &edits, at), chunk);
}
