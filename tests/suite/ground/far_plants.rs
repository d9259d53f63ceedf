//! The plants and buildings on patches, against their meshes and against the chunks.

use super::{FRONTIER, SITES, VILLAGE, height_on, triangles};
use std::collections::BTreeSet;
use vastmap::{Block, Chunk, ChunkCoord, Edit, Edits, Patch, PatchCoord, Position, World};

const WOODS: Block = Block::new(4050, 1620);

/// A plant's block, id and species.
type Identity = (i64, i64, u32, u16);

fn far(patch: &Patch) -> BTreeSet<Identity> {
    let Block { x, z } = patch.origin();
    patch
        .plants()
        .iter()
        .map(|it| (x + it.position[0] as i64, z + it.position[2] as i64, it.id, it.species))
        .collect()
}

fn chunks_under(world: &World, patch: &Patch) -> Vec<Chunk> {
    let (first, side) = (patch.origin(), patch.size() as i64 - 1);
    let [first, last] =
        [first, Block::new(first.x + side, first.z + side)].map(|it| it.chunk(world.chunk_size()));
    (first.z..=last.z)
        .flat_map(|z| (first.x..=last.x).map(move |x| world.chunk(ChunkCoord::new(x, z)).unwrap()))
        .collect()
}

fn near(world: &World, patch: &Patch, min_height: f64) -> BTreeSet<Identity> {
    let mut all = BTreeSet::new();
    for chunk in chunks_under(world, patch) {
        let tall = chunk.plants().iter().filter(|it| it.size[1] >= min_height);
        let blocks = tall.map(|it| (chunk.position_of(it).block, it));
        let inside =
            blocks.filter(|it| PatchCoord::holding(patch.coord().level, it.0) == patch.coord());
        all.extend(inside.map(|(at, it)| (at.x, at.z, it.id, it.species)));
    }
    all
}

#[test]
fn far_plants_stand_on_their_levels_mesh_before_and_after_its_morph() {
    let mut checked = 0;
    for (world, at) in &*SITES {
        for level in [0, 1, 3, 5] {
            let patch = world.patch_with_plants(PatchCoord::holding(level, *at), 2.0).unwrap();
            let meshes = [false, true].map(|it| triangles(&patch, patch.origin(), it));
            for plant in patch.plants().iter().step_by(patch.plants().len() / 60 + 1) {
                let [x, y, z] = plant.position.map(f64::from);
                let may_float = world.species()[usize::from(plant.species)].shape == "mangrove";
                for (height, [land, water]) in
                    [y, plant.morph_height.into()].into_iter().zip(&meshes)
                {
                    let is_on =
                        |mesh| height_on(mesh, [x, z]).is_some_and(|it| (it - height).abs() < 1e-3);
                    assert!(
                        is_on(land) || (may_float && is_on(water)),
                        "{plant:?} on {:?}",
                        patch.coord()
                    );
                }
                assert!(plant.size[1] >= 2.0);
                checked += 1;
            }
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn the_finest_patches_have_the_chunks_own_plants_whatever_the_chunk_size() {
    let odd = World::from_toml(
        "format = 1\nkind = 'terrain'\nseed = 11\nchunks.size = 48\nplants.max_per_chunk = 20",
    )
    .unwrap();
    let others = [
        (odd, SITES[3].1),
        (FRONTIER.clone(), WOODS),
        (FRONTIER.clone(), Block::new(3480, 1700)),
        (World::preset("flat").unwrap(), Block::new(1 << 60, 99)),
    ];
    let mut count = 0;
    for (world, at) in SITES.iter().chain(&others) {
        for (step, min_height) in [(0, 0.0), (0, 2.0), (1, 1.0), (2, 5.0), (3, 2.0)] {
            let patch = world
                .patch_with_plants(
                    PatchCoord::holding(0, Block::new(at.x + 32 * step, at.z)),
                    min_height,
                )
                .unwrap();
            assert_eq!(far(&patch), near(world, &patch, min_height), "{:?}", patch.coord());
            count += patch.plants().len();
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
fn most_plants_of_coarser_patches_are_the_chunks_own() {
    for (world, at) in [(&*FRONTIER, WOODS), (&*FRONTIER, VILLAGE), (&SITES[3].0, SITES[3].1)] {
        for level in [2, 4] {
            let patch = world.patch_with_plants(PatchCoord::holding(level, at), 2.0).unwrap();
            let (far, near) = (far(&patch), near(world, &patch, 2.0));
            let share =
                far.intersection(&near).count() as f64 / far.len().max(near.len()).max(1) as f64;
            println!("level {level}: {share:.3} of {}", near.len());
            assert!(
                near.len() < 20 || share > 0.85,
                "{share} of {} at {:?}",
                near.len(),
                patch.coord()
            );
        }
    }
}

#[test]
fn far_plants_keep_off_roads_and_follow_edits_and_villages_have_their_buildings_and_bridges() {
    let coord = PatchCoord::holding(5, VILLAGE);
    let patch = FRONTIER.patch_with_plants(coord, 2.0).unwrap();
    let place = |[x, _, z]: [f32; 3]| Position::corner(patch.origin()).moved(x.into(), z.into());
    for plant in patch.plants().iter().step_by(20) {
        assert!(FRONTIER.sample("road_distance", place(plant.position).block).unwrap() > 0.0);
    }
    let chunks = chunks_under(&FRONTIER, &patch);
    let bridges = chunks.iter().flat_map(Chunk::roads).filter(|it| it.is_bridge).count();
    let buildings = chunks.iter().flat_map(Chunk::buildings).count();
    assert!(buildings > 8 && bridges > 0);
    assert_eq!((patch.buildings().len(), patch.bridges().len()), (buildings, bridges));

    let (felled, mut edits) = (patch.plants()[0], Edits::default());
    edits.add(&FRONTIER, Edit::RemovePlants(place(felled.position).block)).unwrap();
    let free = FRONTIER.find_safe_place(VILLAGE, 64).unwrap().unwrap();
    edits.add(&FRONTIER, Edit::Plant(Position::centre(free), "oak")).unwrap();
    let (before, after) =
        (far(&patch), far(&FRONTIER.with_edits(&edits).patch_with_plants(coord, 2.0).unwrap()));
    assert_eq!(Vec::from_iter(before.difference(&after).map(|it| it.2)), [felled.id]);
    assert_eq!(Vec::from_iter(after.difference(&before).map(|it| Block::new(it.0, it.1))), [free]);
}

#[test]
fn a_species_formula_holds_far_away() {
    let (_, at) = SITES[3];
    let count = |keys: &str| {
        let world =
            World::from_toml(&format!("format = 1\nkind = 'terrain'\nseed = 11\n{keys}")).unwrap();
        let patch = world.patch_with_plants(PatchCoord::holding(4, at), 2.0).unwrap();
        let mut names: Vec<String> = patch
            .plants()
            .iter()
            .map(|it| world.species()[usize::from(it.species)].name.clone())
            .collect();
        names.sort();
        names
    };
    let usual = count("");
    let name = &usual[usual.len() / 2];
    assert!(!count(&format!("species.{name}.when = 'height < -50'")).contains(name));
}
