//! The loader and the population, driven through the interface.

use super::*;
use std::sync::Arc;
use std::time::{Duration, Instant};
use vastmap::{Block, LoadedChunks, Position};

const FAR: Block = Block::new(-(1 << 61), (1 << 60) + 7);

/// Updates until nothing is pending, and mirrors the changes in `chunks`.
fn settle(loader: &mut VastmapLoader, focus: VastmapPosition, chunks: &mut LoadedChunks) {
    let (world, start) = (isles(), Instant::now());
    // SAFETY: the loader lends its changed chunks until the next update.
    let check = |chunk: *const VastmapChunk| check_chunk(unsafe { &*chunk }, &world);
    while start.elapsed() < Duration::from_secs(120) {
        let changes = result_of(|out| vastmap_loader_update(Some(loader), focus, out));
        for coord in list(changes.loaded, changes.loaded_count).into_iter().map(check) {
            assert!(!list(changes.pending, changes.pending_count).contains(&coord));
            chunks.insert(Arc::new(world.chunk(coord.into()).unwrap()));
        }
        for coord in list(changes.unloaded, changes.unloaded_count).into_iter().map(check) {
            chunks.remove(coord.into()).expect("only a loaded chunk is unloaded");
        }
        if changes.pending_count == 0 {
            return;
        }
        std::thread::yield_now();
    }
    panic!("the loader hangs");
}

#[test]
fn the_loader_follows_a_floating_origin_and_outlives_its_world() {
    let (world, mut chunks) = (load(ISLES), LoadedChunks::default());
    let mut loader = result_of(|out| vastmap_loader_new(Some(&world), 2, out)).unwrap();
    vastmap_world_free(Some(world));

    settle(&mut loader, position(FAR.x, FAR.z), &mut chunks);
    let first = FAR.chunk(48).into();
    let kept = result_of(|out| vastmap_loader_chunk(Some(&loader), first, out)).unwrap();

    settle(&mut loader, VastmapPosition { dx: -4800.0, ..position(FAR.x, FAR.z) }, &mut chunks);
    let columns: Vec<i64> = chunks.iter().map(|chunk| chunk.coord().x - first.x).collect();
    assert_eq!(columns, [[-102; 5], [-101; 5], [-100; 5], [-99; 5], [-98; 5]].concat());

    vastmap_loader_free(Some(loader));
    assert_eq!(check_chunk(&kept, &isles()), first);
}

#[test]
fn the_animals_are_those_of_the_rust_api() {
    let (world, mut chunks, here) = (load(ISLES), LoadedChunks::default(), position(FAR.x, FAR.z));
    let mut loader = result_of(|out| vastmap_loader_new(Some(&world), 1, out)).unwrap();
    settle(&mut loader, here, &mut chunks);

    let mut handle = result_of(|out| vastmap_population_new(Some(&world), 5, out)).unwrap();
    let mut expected = isles().population(5);
    for _ in 0..40 {
        succeeds(vastmap_population_update(Some(&mut handle), 0.25, here, Some(&loader)));
        expected.update(Duration::from_millis(250), Position::centre(FAR), &chunks);
    }
    let [caught, tamed] = [0, 1].map(|index| expected.animals()[index].id);
    succeeds(vastmap_population_remove(Some(&mut handle), caught));
    succeeds(vastmap_population_set_persistent(Some(&mut handle), tamed, true));

    let info = result_of(|out| vastmap_population_info(Some(&handle), out));
    assert_eq!([info.spawn_min, info.spawn_max, info.despawn], [24.0, 96.0, 112.0]);
    assert_eq!([info.max_alive, info.max_per_chunk], [48, 4]);
    assert_eq!(info.animal_count, expected.animals().len() - 1);
    for (got, animal) in list(info.animals, info.animal_count).iter().zip(&expected.animals()[1..])
    {
        let Position { block, fraction: [dx, dz] } = animal.position;
        assert_eq!(got.position, VastmapPosition { block: block.into(), dx, dz });
        assert_eq!((got.id, got.species), (animal.id, u32::from(animal.species)));
        assert_eq!(
            (got.heading, got.size, got.home),
            (animal.heading, animal.size, animal.home.into())
        );
        assert_eq!((got.walking, got.persistent), (animal.walking, got.id == tamed));
    }
}
