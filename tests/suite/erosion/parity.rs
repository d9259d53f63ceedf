//! The GPU makes the same pyramid, and the same world on it.

use super::places::{Land, meeting};
use super::{CONTINENTS, MOUNTAINS, Survey, random_world, square};
use crate::graphics::devices::with_each_adapter;
use vastmap::internals::terrain::waters::WaterKind;
use vastmap::internals::terrain::{
    planes::ABUNDANCE, planes::BIOME, planes::CLIMATE, planes::DRAINAGE, planes::EROSION,
    planes::GROUND, planes::WATERS,
};
use vastmap::internals::tiles::{engine::Engine, parity::compare_planes};
use vastmap::internals::{evaluator, layer::id::StageId};
use vastmap::{Block, Region, WORLD_LIMIT, World};

#[track_caller]
fn assert_parity(engine: &mut Engine, world: &World, stages: &[StageId], region: Region) {
    for &stage in stages {
        let planes = 0..evaluator(world).graph.stage(stage).planes().len();
        if let Some((plane, difference)) =
            compare_planes(engine, evaluator(world), stage, planes, region).unwrap()
        {
            panic!("seed {}, stage {stage:?}, plane {plane}: {difference}", world.seed());
        }
    }
}

#[test]
fn every_layer_of_continents_is_identical_at_every_level() {
    // On a river, so that its banks are compared too.
    let survey = Survey::new(&CONTINENTS, square(5, MOUNTAINS, 160));
    survey.assert_land_and_channels();
    let [x, z] = survey.cells(0).max_by_key(|[x, z]| survey.areas.at(*x, *z)).unwrap();
    with_each_adapter(|engine| {
        for level in (0..=16).chain([28, 40]) {
            let region = square(level, Block::new(32 * x + 16, 32 * z + 16), 48);
            assert_parity(
                engine,
                &CONTINENTS,
                &[GROUND, CLIMATE, BIOME, ABUNDANCE, DRAINAGE, WATERS],
                region,
            );
        }
    });
}

#[test]
fn lakes_estuaries_and_meanders_are_identical() {
    let land = Land::new(
        "frontier",
        &["rivers.lakes=10", "erosion.coarsest=7"],
        Block::new(WORLD_LIMIT, 0),
    );
    let places = [WaterKind::Lake, WaterKind::Sea]
        .map(|kind| land.follow(land.coast, 6, meeting(kind)).unwrap());
    with_each_adapter(|engine| {
        for (at, level) in
            places.into_iter().flat_map(|at| [0, 2, 3, 4, 6].map(|level| (at, level)))
        {
            let stages = [EROSION, GROUND, CLIMATE, DRAINAGE, WATERS];
            assert_parity(
                engine,
                &land.world,
                &stages[usize::from(level < 3)..],
                square(level, at, 96),
            );
        }
    });
}

#[test]
fn any_settings_are_identical_also_far_out() {
    let mut cases = 0..;
    // A root costs seconds in software, so each backend takes cases of its own.
    with_each_adapter(|engine| {
        for (case, at) in
            cases.by_ref().take(2).zip([Block::default(), Block::new(-WORLD_LIMIT, WORLD_LIMIT)])
        {
            let (world, finest) = random_world(case);
            assert_parity(engine, &world, &[EROSION], square(finest, at, 48));
            for level in [0, finest - 1, finest, finest + 1, finest + 2] {
                assert_parity(
                    engine,
                    &world,
                    &[GROUND, BIOME, DRAINAGE, WATERS],
                    square(level, at, 48),
                );
            }
        }
    });
}
