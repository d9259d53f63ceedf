//! The ground under roads and levelled places, and the layers that show them.

use super::{around, block_of, chunks_around, distance, nearest, roads, with};
use crate::edits::edits_of;
use vastmap::{Block, Edit, Position, Region, Road, SculptTool, World};

pub const KEYS: &str = "[places.village]\nspacing = 900\nseparation = 400\nwhen = 'slope < 12 and height > 2'\nradius = 30\nlevel = true\n\
                        [roads.lane]\nbetween = ['village']\nwidth = 6\nsteepest = 10\n";

/// A world of a preset that has not been tuned for, with some of its roads.
pub fn settled(preset: &str, seed: u64, near: i64) -> (World, Vec<Road>) {
    let world = with(preset, KEYS).with_seed(seed);
    let land =
        world.find_where("height > 60", Block::new(near, -near), 1 << 20).unwrap().unwrap().at;
    let all = roads(&world, world.find("village", land, 20_000).unwrap().unwrap().at, 900);
    assert!(all.len() > 1, "{preset} {seed}");
    (world, all)
}

/// The height of a chunk's mesh at a point that counts from a block.
fn ground(world: &World, origin: Block, [x, z]: [f64; 2]) -> f64 {
    let mut corners = [0_i32; 4];
    world
        .fill(
            "height",
            Region::new(0, origin.x + x.floor() as i64, origin.z + z.floor() as i64, 2, 2),
            &mut corners,
        )
        .unwrap();
    let ([a, b, c, d], [across, down]) =
        (corners.map(|it| f64::from(it) / 65536.0), [x, z].map(|it| it - it.floor()));
    (a + (b - a) * across) * (1.0 - down) + (c + (d - c) * across) * down
}

#[test]
fn the_ground_meets_a_road_and_is_level_across_it() {
    for (preset, seed, near) in
        [("terrain", 31, 0), ("terrain", 32, (1 << 62) - 100_000), ("frontier", 33, 1 << 40)]
    {
        let ((world, all), natural) =
            (settled(preset, seed, near), with(preset, "").with_seed(seed));
        let [mut now, mut before] = [Vec::new(), Vec::new()];
        for road in &all {
            let is_dry = |index: &usize| {
                road.bridges().iter().all(|[first, last]| index + 2 < *first || *index > last + 2)
            };
            for index in (0..road.points().len() - 1).step_by(7).filter(is_dry) {
                let [[x, z, height], [next_x, next_z, _]] =
                    [road.points()[index], road.points()[index + 1]];
                let run = (next_x - x).hypot(next_z - z);
                for side in [-2.5, 0.0, 2.5] {
                    let at = [x - side * (next_z - z) / run, z + side * (next_x - x) / run];
                    now.push((ground(&world, road.from.at, at) - height).abs());
                    before.push((ground(&natural, road.from.at, at) - height).abs());
                }
            }
        }
        let [now, before] = [now, before].map(|mut gaps| {
            gaps.sort_by(f64::total_cmp);
            [50, 95, 99].map(|percent| gaps[gaps.len() * percent / 100])
        });
        assert!(
            now[0] < 0.01 && now[1] < 0.15 && now[2] < 0.6 && before[1] > 3.0 * now[1],
            "{preset} {seed}: {now:?}, not {before:?}"
        );
    }
}

#[test]
fn chunks_and_layers_have_one_height_and_no_water_moves() {
    let ((world, all), natural) = (settled("eroded", 34, 0), with("eroded", "").with_seed(34));
    let road = all.iter().max_by_key(|it| it.bridges().len()).unwrap();
    let (centre, mut moved) = (block_of(road, road.points()[road.bridges()[0][0]]), 0);
    for chunk in chunks_around(&world, centre, 48) {
        let region = Region::from_block(0, chunk.origin(), 33, 33);
        let read = |world: &World, layer: &str| {
            let mut stored = vec![0_i32; region.samples()];
            world.fill(layer, region, &mut stored).unwrap();
            Vec::from_iter(stored.into_iter().map(|it| f64::from(it) / 65536.0))
        };
        let surface = chunk.surface().unwrap();
        assert!(
            surface.heights() == read(&world, "height")
                && surface.water() == read(&natural, "water")
        );
        for (index, (now, before)) in surface
            .heights()
            .iter()
            .zip(read(&natural, "height"))
            .enumerate()
            .filter(|it| *it.1.0 != it.1.1)
        {
            let at = Block::new(region.x + index as i64 % 33, region.z + index as i64 / 33);
            assert!(
                surface.water()[index] == 0.0
                    && (now - before).abs() < 6.0
                    && world.sample("road_distance", at).unwrap() < 18.0
            );
            moved += 1;
        }
    }
    assert!(moved > 100, "{moved}");
}

#[test]
fn a_levelled_place_is_flat_with_a_bank_and_can_be_sculpted() {
    let (world, all) = settled("terrain", 35, 0);
    for centre in all.iter().map(|it| it.from.at) {
        let height = |x: i64, z: i64| {
            world.sample("height", Block::new(centre.x + x, centre.z + z)).unwrap()
        };
        for [x, z] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            let is_dry = |by: &i64| {
                world.sample("water", Block::new(centre.x + x * by, centre.z + z * by)).unwrap()
                    == 0.0
            };
            assert!(
                (0..26)
                    .filter(is_dry)
                    .all(|by| (height(x * by, z * by) - height(0, 0)).abs() < 0.05),
                "{centre:?}"
            );
            assert!(
                (26..70)
                    .all(|by| (height(x * by, z * by) - height(x * (by + 1), z * (by + 1))).abs()
                        < 2.0),
                "{centre:?}"
            );
        }
    }
    let at = all[0].from.at;
    let raised = world.with_edits(&edits_of(
        &world,
        [Edit::Sculpt(Position::centre(at), 20.0, SculptTool::Raise(5.0))],
    ));
    assert!(
        (raised.sample("height", at).unwrap() - world.sample("height", at).unwrap() - 5.0).abs()
            < 0.3
    );
    assert_eq!(roads(&raised, at, 0), roads(&world, at, 0));
}

#[test]
fn the_layers_give_masks_and_true_distances_that_formulas_can_read() {
    let keys = "[fields]\nverge = 'road_distance < 9 and not road'\n[formulas]\nplant_density = 'plant_density * (place_distance > 60)'\n\
                [places.a]\nspacing = 700\nradius = 20\n[roads.r]\nbetween = ['a']\nwidth = 8";
    for (preset, centre) in
        [("flat", Block::new(1 << 62, -(1 << 62))), ("terrain", Block::new(-7192, -12272))]
    {
        let (world, rng) = (with(preset, keys), &mut fastrand::Rng::with_seed(1));
        let (all, places) = (roads(&world, centre, 1500), around(&world, "a", centre, 1500));
        let near_roads = all
            .iter()
            .flat_map(|road| road.points().iter().step_by(7).map(|it| block_of(road, *it)));
        let blocks: Vec<Block> = near_roads
            .map(|at| Block::new(at.x + rng.i64(-40..40) * rng.i64(0..4) / 3, at.z))
            .filter(|at| at.is_in_world() && distance(*at, centre) < 1000.0)
            .collect();
        assert!(blocks.len() > 10, "{preset}");
        for at in blocks {
            let sample = |layer: &str| world.sample(layer, at).unwrap();
            let to_road = |road: &Road| {
                let [x, z] =
                    [at.x - road.from.at.x, at.z - road.from.at.z].map(|it| it as f64 + 0.5);
                let points = road.points().array_windows().flat_map(|[a, b]| {
                    (0..=16).map(move |n| {
                        [0, 1].map(|it| a[it] + (b[it] - a[it]) * f64::from(n) / 16.0)
                    })
                });
                points.map(|it| (it[0] - x).hypot(it[1] - z)).fold(f64::MAX, f64::min)
            };
            let beyond = all.iter().map(to_road).fold(f64::MAX, f64::min) - 4.0;
            assert!((sample("road_distance") - beyond.max(0.0)).abs() < 0.05, "{at:?}");
            assert!((sample("road") - (0.5 - beyond).clamp(0.0, 1.0)).abs() < 0.05, "{at:?}");
            assert_eq!(
                sample("verge") == 1.0,
                sample("road_distance") < 9.0 && sample("road") == 0.0
            );
            let outside = if places.contains(&at) {
                0.0
            } else {
                (nearest(at, &places) - 20.5).clamp(0.0, 250.0)
            };
            assert!(
                (sample("place_distance") - outside).abs() < 0.05
                    && (outside > 59.0 || sample("plant_density") == 0.0),
                "{at:?}"
            );
        }
    }
}

#[test]
fn a_formula_that_has_a_say_in_the_roads_cannot_read_them() {
    for keys in [
        "[formulas]\nheight = 'height - road'",
        "[places.b]\nwhen = 'road_distance < 30'",
        "[fields]\nf = 'place'\n[places.b]\nprefer = 'f'",
    ] {
        let error =
            World::from_toml(&format!("format = 1\nkind = 'terrain'\n{KEYS}{keys}")).unwrap_err();
        assert!(error.to_string().contains("makes a circle"), "{error}");
    }
}

#[test]
fn the_start_stays_a_place_to_stand_among_roads_and_houses() {
    let keys = "start = { near = [0, 0] }\n[places.a]\nspacing = 90\nradius = 45\nbuildings = 24\n[roads.r]\nbetween = ['a']";
    let (file, mut moved) = (crate::worlds::flat(keys), 0);
    for seed in 0..16 {
        let world = file.with_seed(seed);
        let start = world.start().unwrap();
        moved += usize::from(
            start
                != crate::worlds::flat("start = { near = [0, 0] }")
                    .with_seed(seed)
                    .start()
                    .unwrap(),
        );
        for chunk in chunks_around(&world, start, 16) {
            let [x, z] =
                [start.x - chunk.origin().x, start.z - chunk.origin().z].map(|it| it as f64 + 0.5);
            assert!(
                chunk
                    .buildings()
                    .iter()
                    .all(|it| (it.x - x).hypot(it.z - z) > it.size[0].hypot(it.size[2]) / 2.0),
                "seed {seed}"
            );
        }
    }
    assert!(moved > 0);
}
