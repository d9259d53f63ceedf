//! The GPU gives the CPU's bytes for every plane of random terrain worlds.

use super::biome_id;
use super::random::{CASES, Case};
use crate::graphics::devices::with_each_adapter;
use std::collections::BTreeSet;
use vastmap::MAX_LEVEL;
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::terrain::planes::{BLEND_WEIGHTS, WINNER};
use vastmap::internals::terrain::{
    planes::ABUNDANCE, planes::BIOME, planes::CLIMATE, planes::GROUND, planes::RAIN, planes::RELIEF,
};
use vastmap::internals::tiles::parity::{Difference, compare_planes};

/// Level 0, two of those at which kernels change, and one of the rest.
fn levels(number: u64) -> [u8; 4] {
    let number = number as u8;
    [0, 1 + number % 5, 6 + number % 11, 17 + number % 24]
}

#[test]
fn random_worlds_agree() {
    let cases: Vec<Case> = (0..CASES).map(Case::new).collect();
    with_each_adapter(|engine| {
        for (case, number) in cases.iter().zip(0..) {
            let evaluator = evaluator(&case.world);
            for (level, other) in levels(number).into_iter().zip([ABUNDANCE, RELIEF, RAIN, RELIEF])
            {
                for stage in [GROUND, CLIMATE, BIOME, other] {
                    let planes = 0..evaluator.graph.stage(stage).planes().len();
                    let region = case.region(level, 21, 8);
                    let found = compare_planes(engine, evaluator, stage, planes, region).unwrap();
                    if let Some((plane, difference)) = found {
                        panic!("case {number}, plane {plane} of stage {stage:?}: {difference}");
                    }
                }
            }
        }
    });
}

#[test]
fn the_random_worlds_cover_every_level_and_show_cities_and_blends() {
    let all: BTreeSet<u8> = (0..CASES).flat_map(levels).collect();
    assert!(all.into_iter().eq(0..=MAX_LEVEL));
    let [mut with_city, mut with_four] = [0; 2];
    for number in 0..CASES {
        let case = Case::new(number);
        let city = biome_id(&case.world, "city");
        for level in levels(number) {
            let region = case.region(level, 21, 8);
            let planes = evaluator(&case.world).all_planes(BIOME, region, Kernel::Tuned);
            with_city += u32::from(planes[WINNER.index].bytes().contains(&city));
            with_four +=
                u32::from(planes[BLEND_WEIGHTS.index].values().any(|word| word >> 24 != 0));
        }
    }
    assert!(with_city >= 8 && with_four >= 16, "{with_city} and {with_four} windows");
}

#[test]
fn a_blend_from_the_next_seed_does_not_agree() {
    let case = Case::new(11);
    let other = case.world.with_seed(case.world.seed().bits() ^ 1);
    let wanted = BLEND_WEIGHTS.over(case.region(7, 21, 8));
    let expected = evaluator(&case.world).plane(wanted, Kernel::Reference);
    with_each_adapter(|engine| {
        let found = engine.read(&evaluator(&other).graph, wanted, Kernel::Tuned).unwrap();
        assert!(Difference::between("the GPU", &expected, found).is_some());
    });
}
