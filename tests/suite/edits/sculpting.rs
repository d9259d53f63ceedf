//! Moving the ground.

use super::{edits_of, loader::walk};
use crate::images::{ids, numbers};
use crate::worlds::{inland, preset, region_around};
use std::sync::{Arc, Mutex};
use vastmap::{Block, Edit, Edits, Loader, Position, Region, SculptTool, WORLD_LIMIT, World};

fn touch(at: Block, radius: f64, tool: SculptTool) -> Edit<'static> {
    Edit::Sculpt(Position::centre(at), radius, tool)
}

fn sculpted(world: &World, at: Block, radius: f64, tools: &[SculptTool]) -> World {
    world.with_edits(&edits_of(world, tools.iter().map(|tool| touch(at, radius, *tool))))
}

/// Along the row of `at`, from `reach` blocks before it to as many after.
fn profile(world: &World, layer: &str, at: Block, reach: u32) -> Vec<f64> {
    numbers(world, layer, Region::new(0, at.x - i64::from(reach), at.z, 2 * reach + 1, 1))
}

#[test]
fn raising_makes_a_soft_hill_of_the_same_shape_anywhere_and_lowering_takes_it_back() {
    let (world, start) = inland();
    let hills = [start, Block::new(WORLD_LIMIT - 30, -WORLD_LIMIT)].map(|at| {
        let raised =
            profile(&sculpted(&world, at, 20.0, &[SculptTool::Raise(8.0)]), "height", at, 24);
        Vec::from_iter(raised.iter().zip(profile(&world, "height", at, 24)).map(|it| it.0 - it.1))
    });
    assert!(
        hills[0] == hills[1]
            && [0, 4, 14, 24, 44].map(|n| hills[0][n]) == [0.0, 0.0, 4.0, 8.0, 0.0]
    );
    assert!(hills[0][..25].is_sorted() && hills[0][5] < 0.1);
    assert!(
        edits_of(
            &world,
            [SculptTool::Raise, SculptTool::Lower].map(|it| touch(start, 20.0, it(8.0)))
        )
        .is_empty()
    );
}

#[test]
fn flattening_levels_the_middle_and_smoothing_wears_down_a_spike() {
    let (world, at) = inland();
    // A wide brush leaves the bumps that are smaller than its cells.
    for (radius, slack) in [(30.0, 0.002), (900.0, 3.0)] {
        let heights =
            profile(&sculpted(&world, at, radius, &[SculptTool::Flatten(77.0)]), "height", at, 14);
        assert!(heights.iter().all(|it| (it - 77.0).abs() < slack), "{heights:?}");
    }
    let mut edits = edits_of(&world, [touch(at, 1.0, SculptTool::Raise(20.0))]);
    edits.add(&world, touch(at, 20.0, SculptTool::Smooth(1.0))).unwrap();
    let left = world.with_edits(&edits).sample("height", at).unwrap()
        - world.sample("height", at).unwrap();
    assert!((0.0..2.0).contains(&left), "{left}");
}

#[test]
fn slope_biome_normals_and_plants_follow_the_ground() {
    let (world, at) = inland();
    let peak = sculpted(&world, at, 4000.0, &[SculptTool::Raise(4000.0)]);
    let flank = Block::new(at.x + 2000, at.z);
    assert!(
        peak.sample("slope", flank).unwrap() > 45.0 && world.sample("slope", flank).unwrap() < 30.0
    );
    assert_ne!(peak.biome_at(at).unwrap().name, world.biome_at(at).unwrap().name);
    let normals = peak.chunk(flank.chunk(32)).unwrap().surface().unwrap().normals().to_vec();
    assert!(normals.iter().all(|it| it[0] > 0.5));

    let lifted = sculpted(&world, at, 2000.0, &[SculptTool::Raise(2.0)]);
    let [before, after] = [&world, &lifted].map(|it| it.chunk(at.chunk(32)).unwrap());
    let pairs = before
        .plants()
        .iter()
        .filter_map(|old| Some((old, after.plants().iter().find(|it| it.id == old.id)?)));
    assert!(
        pairs.clone().count() > 3
            && pairs.clone().all(|(old, new)| (new.y - old.y - 2.0).abs() < 0.02)
    );
}

#[test]
fn a_wide_brush_takes_few_records_shows_at_every_level_and_comes_back_from_its_file() {
    let (world, at) = inland();
    let edits = edits_of(
        &world,
        [touch(at, 20_000.0, SculptTool::Raise(900.0)), touch(at, 3.0, SculptTool::Lower(1.0))],
    );
    assert!(edits.len() < 4000, "{}", edits.len());
    assert_eq!(Edits::from_bytes(&world, "e", edits.to_json(&world).as_bytes()).unwrap(), edits);
    for level in [0, 3, 7, 10] {
        let region = region_around(level, at.x, at.z, 1, 1);
        let rise = numbers(&world.with_edits(&edits), "height", region)[0]
            - numbers(&world, "height", region)[0];
        assert!((880.0..=901.0).contains(&rise), "{rise} at level {level}");
    }
}

#[test]
fn digging_below_the_sea_floods_and_a_hollow_in_the_hills_stays_dry() {
    let (world, at) = inland();
    let height = world.sample("height", at).unwrap();
    let depth = |metres: f64| {
        sculpted(&world, at, 9.0, &[SculptTool::Lower(metres)]).sample("water", at).unwrap()
    };
    assert!(depth(height - 0.5) == 0.0 && (depth(height + 4.0) - 4.0).abs() < 0.01);
}

#[test]
fn a_lake_runs_into_a_trench_that_opens_to_it_and_not_into_a_pit_beside_it() {
    let world = World::preset("frontier").unwrap();
    let lake =
        world.layer("water_kind").unwrap().labels().iter().find(|it| it.name == "lake").unwrap().id;
    let start = world.start().unwrap();
    let region = region_around(3, start.x, start.z, 768, 768);
    let kinds = ids(&world, "water_kind", region);
    // A lake's east shore, with dry land beyond.
    let is_shore =
        |run: &[u8]| run[..4].iter().all(|it| *it == lake) && run[4..].iter().all(|it| *it == 0);
    let index =
        kinds.windows(16).enumerate().position(|it| it.0 % 768 < 750 && is_shore(it.1)).unwrap()
            as i64;
    let wet = Block::new((region.x + index % 768 + 2) * 8 + 4, (region.z + index / 768) * 8 + 4);
    let (level, inland) =
        (world.sample("water_level", wet).unwrap(), Block::new(wet.x + 60, wet.z));
    assert!(level > 3.0 && world.sample("water", wet).unwrap() > 0.0, "{level}");
    let dig = |x: i64| touch(Block::new(x, wet.z), 6.0, SculptTool::Flatten(level - 2.0));

    let pit = world.with_edits(&edits_of(&world, [dig(inland.x)]));
    let trench = world.with_edits(&edits_of(&world, (wet.x..=inland.x).rev().step_by(3).map(dig)));
    assert_eq!(pit.sample("water", inland).unwrap(), 0.0);
    assert!((trench.sample("water", inland).unwrap() - 2.0).abs() < 0.05);
}

#[test]
fn a_loader_s_chunks_meet_across_a_stroke_and_come_back_the_same() {
    let world = World::from_toml("format = 1\nkind = 'terrain'\n[streaming]\nradius = 1").unwrap();
    let (corner, storage) = (
        world.chunk(world.start().unwrap().chunk(32)).unwrap().origin(),
        Arc::new(Mutex::new(Edits::default())),
    );
    // The second ends just inside its own chunk, and still reaches the next.
    let list = [
        touch(corner, 9.0, SculptTool::Raise(6.0)),
        Edit::Biome(Block::new(corner.x + 31, corner.z + 20), "ocean"),
    ];
    let expected = world.with_edits(&edits_of(&world, list));
    let is_right = |loader: &Loader| {
        loader.chunks().iter().all(|it| **it == expected.chunk(it.coord()).unwrap())
    };
    let mut loader = Loader::with_storage(&world, 2, storage.clone()).unwrap();
    walk(&mut loader, corner);
    assert_eq!(list.map(|edit| loader.edit(edit).unwrap().len()), [4, 2]);
    assert!(is_right(&loader));
    drop(loader);

    let mut loader = Loader::with_storage(&world, 2, storage).unwrap();
    for x in [64, 32, 0, -32] {
        walk(&mut loader, Block::new(corner.x + x, corner.z));
        assert!(is_right(&loader), "{x}");
    }
}

#[test]
fn a_wrong_touch_is_refused_with_its_cause() {
    let ((terrain, at), mut edits) = (inland(), Edits::default());
    for (world, edit, cause) in [
        (&preset(), touch(at, 5.0, SculptTool::Raise(1.0)), "no heights to sculpt"),
        (&terrain, touch(at, f64::NAN, SculptTool::Raise(1.0)), "the radius"),
        (&terrain, touch(at, 1e9, SculptTool::Raise(1.0)), "the radius"),
        (&terrain, touch(at, 5.0, SculptTool::Lower(-1.0)), "the metres"),
        (&terrain, touch(at, 5.0, SculptTool::Flatten(f64::INFINITY)), "the height"),
        (&terrain, touch(at, 5.0, SculptTool::Smooth(2.0)), "the share"),
    ] {
        let error = edits.add(world, edit).unwrap_err().to_string();
        assert!(error.contains(cause) && edits.is_empty(), "{error}");
    }
}
