//! Roads and names on the map, and the ground under roads on a GPU.

use super::devices::{assert_parity, with_each_adapter};
use crate::places::{earthworks::settled, with};
use crate::worlds::region_around;
use glam::{DVec2, UVec2};
use std::collections::HashMap;
use std::time::Duration;
use vastmap::internals::paint::labels::{Label, Labels, Sheet};
use vastmap::internals::perspective::projection::Projection;
use vastmap::internals::tiles::{Tile, view::View};
use vastmap::internals::{evaluator, request};
use vastmap::{Block, World};

#[test]
fn graded_ground_and_masks_have_the_same_bits_on_every_adapter() {
    for (preset, seed, near) in [("terrain", 32, (1 << 62) - 100_000), ("frontier", 34, 0)] {
        let (world, roads) = settled(preset, seed, near);
        let road = roads.iter().max_by_key(|it| it.bridges().len()).unwrap();
        let [x, z, _] = road.points()[road.bridges().first().map_or(60, |it| it[0])];
        with_each_adapter(|engine| {
            for (level, shift) in [(0, 0), (0, 1), (1, 1), (2, 0)] {
                let region = region_around(
                    level,
                    road.from.at.x + shift * x as i64,
                    road.from.at.z + shift * z as i64,
                    100,
                    90,
                );
                for layer in ["height", "slope", "water_level", "biome", "road", "place_distance"] {
                    assert_parity(
                        engine,
                        evaluator(&world),
                        request(world.layer(layer).unwrap(), region),
                    );
                }
            }
        });
    }
}

#[test]
fn a_frame_leaves_routing_to_other_threads() {
    let world = with("terrain", crate::places::earthworks::KEYS);
    let tile = Tile { level: 1, x: -15, z: -24 };
    let stage = request(world.layer("height").unwrap(), tile.region()).plane.stage;
    with_each_adapter(|rig| {
        let world = world.with_seed(world.seed());
        let (evaluator, mut frames) = (evaluator(&world), 0);
        let is_prepared = || {
            evaluator
                .graph
                .slow_sources(stage, tile.stored_region())
                .iter()
                .all(|(source, region)| source.is_prepared(*region))
        };
        // Asking for a tile's key must not route.
        assert!(!rig.cache.has(&evaluator.graph, stage, tile) && !is_prepared());
        while rig.sampler.make_tiles(evaluator, &[stage], &[tile], Duration::from_secs(60)).unwrap()
            > 0
        {
            frames += 1;
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(frames > 0 && is_prepared() && rig.cache.has(&evaluator.graph, stage, tile));
    });
}

fn placed(labels: &mut Labels, view: &View) -> Vec<Label> {
    let projection = &Projection::flat(view);
    let sheet =
        Sheet { projection, pixels_per_point: 1.25, has_markers: true, bounds: None, taken: &[] };
    loop {
        let placed = labels.place(&sheet);
        if labels.is_complete().unwrap() {
            return placed;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn labels_never_collide_and_keep_their_places_while_the_view_pans() {
    let crowded = with(
        "flat",
        "[places.village]\nspacing = 240\nradius = 50\n[places.ruin]\nspacing = 300\n[names]",
    );
    let (frontier, size) = (World::preset("frontier").unwrap(), UVec2::new(900, 600));
    for (world, at, zoom) in
        [(&crowded, Block::new(1 << 61, -77), 2.0), (&frontier, Block::new(9000, 8000), 3.4)]
    {
        let (mut labels, mut view, mut before) =
            (Labels::new(world), View::centred_on(at, zoom, size), HashMap::new());
        for step in 0..40 {
            let (now, flat) = (placed(&mut labels, &view), Projection::flat(&view));
            let areas: Vec<_> = now
                .iter()
                .flat_map(|label| label.areas_in(&flat).map(|area| (label.id, area)))
                .collect();
            assert!(
                areas.iter().all(|a| areas.iter().all(|b| a.0 == b.0 || !a.1.overlaps(&b.1))),
                "step {step}"
            );
            let is_in_view = |label: &Label| {
                label.areas_in(&flat).any(|it| {
                    it.max.cmpgt(DVec2::ZERO).all() && it.min.cmplt(size.as_dvec2()).all()
                })
            };
            let now: HashMap<u64, Label> = now.into_iter().map(|it| (it.id, it)).collect();
            assert!(now.values().filter(|it| is_in_view(it)).count() > 10, "step {step}");
            for (these, others) in
                [(&now, &before), (&before, &now)].into_iter().filter(|_| step > 0)
            {
                for label in these.values().filter(|it| is_in_view(it)) {
                    assert_eq!(
                        others.get(&label.id).map(|it: &Label| &it.print),
                        Some(&label.print),
                        "step {step}"
                    );
                }
            }
            (before, view.centre) =
                (now, view.position_at(size.as_dvec2() / 2.0 + DVec2::new(13.3, 7.9)));
        }
    }
}
