//! Nothing depends on how an area is cut up, on the kernel or on the level.

use super::random::random_side;
use super::*;
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::math::coords::sample_block;
use vastmap::internals::request;

#[test]
fn chunks_of_any_size_and_order_agree() {
    for ((seed, _), (_, survey)) in PLACES.into_iter().zip(&*SURVEYS) {
        let trunks = assert_trunks_stand_on_dirt(survey);
        let middle =
            trunks.get(trunks.len() / 2).copied().unwrap_or(survey.place(survey.ids.len() / 2));
        for size in [17, 32, 100] {
            let world = side_with(&[&format!("chunks.size={size}")]).unwrap().with_seed(seed);
            let area = Area::finished(&world, region_around(0, middle.x, middle.z, 150, 100));
            for (index, id) in area.ids.iter().enumerate() {
                let at = area.place(index);
                assert!(
                    survey.index(at).is_none_or(|it| survey.ids[it] == *id),
                    "{at:?} in chunks of {size}"
                );
            }
        }
    }
}

#[test]
fn chunks_add_to_the_block_layer_only_what_grows_or_is_built() {
    let world = side_with(&["structures.frequency=0", "chunks.size=128", "seed=7"]).unwrap();
    let finished = Area::finished(&world, Region::new(0, 0, -768, 768, 768));
    let ground = Area::ground(&world, finished.region);
    let changes: Vec<(u8, u8)> =
        ground.ids.into_iter().zip(finished.ids).filter(|it| it.0 != it.1).collect();
    assert!(changes.len() > 1000);
    for (old, new) in changes {
        let has_grown = [WOOD, LEAVES, VINE, CACTUS, STALK, MUSHROOM, KELP, CORAL].contains(&new);
        assert!(
            (has_grown && !is_solid(old)) || (old, new) == (DIAMOND, STONE),
            "{old} became {new}"
        );
    }
}

#[test]
fn the_map_shows_the_chunks_close_up() {
    let (world, survey) = &SURVEYS[0];
    for level in 0..=vastmap::internals::generator(world).looks.close_up.unwrap().coarsest_level {
        let region = region_around(level, 0, 0, 150, 300);
        let plane = vastmap::internals::generator(world)
            .blocks
            .as_ref()
            .unwrap()
            .finished_plane(region, vastmap::internals::evaluator(world));
        for (index, id) in (0..).zip(plane.bytes()) {
            let [x, z] = [region.x + index % 150, region.z + index / 150]
                .map(|it| sample_block(it, level, 256));
            assert_eq!(*id, survey.get(Block::new(x, z)));
        }
    }
}

#[test]
fn a_sample_of_any_level_is_the_point_query_at_its_block() {
    for (level, (seed, place)) in (0..=vastmap::MAX_LEVEL).zip(PLACES.into_iter().cycle()) {
        let (world, region) = (side(seed), region_around(level, place.x / 2, place.z / 2, 13, 9));
        for layer in world.layers() {
            let plane = evaluator(&world).plane(request(layer, region), Kernel::Tuned);
            for (index, stored) in (0..).zip(plane.values()) {
                let [x, z] = [region.x + index % 13, region.z + index / 13]
                    .map(|it| sample_block(it, level, 256));
                let point = world.sample(layer.name(), Block::new(x, z)).unwrap();
                assert_eq!(
                    f64::from(stored) * layer.scale(),
                    point,
                    "{} at level {level}",
                    layer.name()
                );
            }
        }
    }
}

#[test]
fn the_tuned_kernel_is_the_reference_in_random_worlds() {
    for (case, (_, place)) in (0..24).zip(PLACES.iter().cycle()) {
        let world = random_side(case);
        for (level, width, height) in
            [(0, 5, 700), (2, 300, 7), (5, 41, 40), (9 + case as u8, 30, 30)]
        {
            let region = region_around(level, place.x, place.z, width, height);
            for stage in world.layers().iter().map(|layer| request(layer, region).plane.stage) {
                let [reference, tuned] = [Kernel::Reference, Kernel::Tuned]
                    .map(|it| evaluator(&world).all_planes(stage, region, it));
                assert!(reference == tuned, "case {case}, stage {stage:?}, {region:?}");
            }
        }
    }
}
