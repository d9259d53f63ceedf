//! The side world on the GPU, and as it is painted.

use super::devices::with_each_adapter;
use super::pictures::Picture;
use crate::side::{Area, DIAMOND, LEAVES, PLACES, SURVEYS, random::random_side, side};
use crate::worlds::region_around;
use glam::UVec2;
use std::collections::HashSet;
use vastmap::internals::evaluator;
use vastmap::internals::paint::{Look, source::Source};
use vastmap::internals::request;
use vastmap::internals::tiles::{engine::Engine, parity::compare_planes, view::View};
use vastmap::{Block, Region, World};

fn assert_all_planes_agree(engine: &mut Engine, world: &World, region: Region) {
    for stage in world.layers().iter().map(|layer| request(layer, region).plane.stage) {
        let planes = 0..evaluator(world).graph.stage(stage).planes().len();
        if let Some((plane, difference)) =
            compare_planes(engine, evaluator(world), stage, planes, region).unwrap()
        {
            panic!("{world:?}, plane {plane} of stage {stage:?}: {difference}");
        }
    }
}

#[test]
fn every_layer_of_the_side_preset_agrees_through_a_whole_tier() {
    with_each_adapter(|engine| {
        for (seed, place) in PLACES {
            for (level, width, height) in [(0, 24, 1100), (4, 90, 70)] {
                assert_all_planes_agree(
                    engine,
                    &side(seed),
                    region_around(level, place.x, place.z, width, height),
                );
            }
        }
    });
}

#[test]
fn every_layer_of_random_side_worlds_agrees() {
    with_each_adapter(|engine| {
        for (case, (_, place)) in (100..116).zip(PLACES.iter().cycle()) {
            let world = random_side(case);
            for (level, width, height) in
                [(case as u8 % 3, 8, 500), (3 + case as u8 % 8, 48, 48), (case as u8 - 75, 32, 32)]
            {
                assert_all_planes_agree(
                    engine,
                    &world,
                    region_around(level, place.x, place.z, width, height),
                );
            }
        }
    });
}

#[test]
fn close_up_a_side_world_shows_its_trees_textured_and_its_diamonds_bright() {
    let (world, survey): &(World, Area) = &SURVEYS[0];
    let source = Source::new(world.clone(), "block").unwrap();
    with_each_adapter(|painter| {
        // The pixels of one block, at 16 to a block.
        let mut pixels = |at: Block| {
            let picture = Picture::still(
                painter,
                &source,
                Look::default(),
                &View::centred_on(at, -4.0, UVec2::splat(14)),
            );
            picture.places().map(|px| picture.at(px)).collect::<Vec<_>>()
        };
        let is_amid_leaves = |(_, around): &(Block, [u8; 4])| *around == [LEAVES; 4];
        let crown = pixels(survey.with_neighbours(LEAVES).find(is_amid_leaves).unwrap().0);
        assert!(crown.iter().all(|[red, green, blue, _]| green > red && green > blue), "{crown:?}");
        assert!(crown.iter().collect::<HashSet<_>>().len() > 5);
        let diamond = pixels(survey.with_neighbours(DIAMOND).last().unwrap().0);
        assert!(diamond.iter().any(|[_, green, blue, _]| *green > 240 && *blue > 240));
    });
}
