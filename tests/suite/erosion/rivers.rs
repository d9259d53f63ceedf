//! Water runs downhill, reaches the sea or a lake, and keeps its course from level to level.

use super::{CONTINENTS, MOUNTAINS, Survey, random_world, square};
use vastmap::internals::terrain::waters::WaterKind;
use vastmap::{Block, Region};

#[track_caller]
fn assert_drains(survey: &Survey) {
    survey.assert_land_and_channels();
    survey.assert_drains();
}

/// The share of the coarse survey's river cells that have a like river within two fine cells.
fn share_followed(coarse: &Survey, fine: &Survey) -> f64 {
    let is_inside = |[x, z]: &[i64; 2]| {
        let inside = |at: i64, start: i64| {
            (start + 2..start + i64::from(fine.region.width) - 3).contains(&(2 * at))
        };
        inside(*x, fine.region.x) && inside(*z, fine.region.z)
    };
    let rivers: Vec<[i64; 2]> = coarse.rivers(100.0, 0).into_iter().filter(is_inside).collect();
    assert!(rivers.len() > 10, "{:?} has no rivers", fine.region);
    let is_followed = |cell: &&[i64; 2]| {
        let mut near =
            (-2..4).flat_map(|dz| (-2..4).map(move |dx| [2 * cell[0] + dx, 2 * cell[1] + dz]));
        near.any(|child| fine.square_kilometres(child) >= coarse.square_kilometres(**cell) / 2.0)
    };
    rivers.iter().filter(is_followed).count() as f64 / rivers.len() as f64
}

#[test]
fn at_every_level_each_cell_drains_to_a_lower_one_and_rivers_keep_their_course() {
    let surveys: Vec<Survey> = (3..=14)
        .rev()
        .map(|level| Survey::new(&CONTINENTS, square(level, MOUNTAINS, 160)))
        .collect();
    surveys.iter().for_each(assert_drains);
    for pair in surveys.windows(2) {
        let share = share_followed(&pair[0], &pair[1]);
        assert!(
            share > 0.98,
            "only {share} of the rivers of level {} are followed",
            pair[0].region.level
        );
    }
}

#[test]
fn any_settings_drain_downhill_and_keep_their_rivers() {
    for case in 0..6 {
        let (world, finest) = random_world(case);
        let surveys =
            [2, 1, 0].map(|up| Survey::new(&world, square(finest + up, Block::default(), 192)));
        surveys.iter().for_each(assert_drains);
        for pair in surveys.windows(2) {
            let share = share_followed(&pair[0], &pair[1]);
            assert!(
                share > 0.95,
                "case {case}: only {share} of the rivers of level {} are followed",
                pair[0].region.level
            );
        }
    }
}

#[test]
fn rivers_traced_across_many_windows_end_in_the_sea_or_a_lake() {
    const SIDE: i64 = 64;
    let level = 10;
    let source = Survey::new(&CONTINENTS, square(level, MOUNTAINS, 160));
    source.assert_land_and_channels();
    let (rivers, mut max_windows) = (source.rivers(64.0, 0), 0);
    for &spring in rivers.iter().step_by(rivers.len() / 6) {
        let (mut cell, mut height, mut windows) = (spring, f64::MAX, 0);
        let end = 'river: loop {
            let corner = cell.map(|at| at.div_euclid(SIDE) * SIDE);
            let survey = Survey::new(
                &CONTINENTS,
                Region::new(level, corner[0], corner[1], SIDE as u32, SIDE as u32),
            );
            windows += 1;
            while cell.map(|at| at.div_euclid(SIDE) * SIDE) == corner {
                assert!(
                    survey.surface(cell) <= height,
                    "the river from {spring:?} climbs at {cell:?}"
                );
                height = survey.surface(cell);
                let Some(next) = survey.receiver(cell) else { break 'river survey.kind(cell) };
                cell = next;
            }
        };
        assert!(
            matches!(end, WaterKind::Sea | WaterKind::Lake),
            "the river from {spring:?} ends at {cell:?}"
        );
        max_windows = max_windows.max(windows);
    }
    assert!(max_windows >= 5, "the longest river crossed only {max_windows} windows");
}

#[test]
fn a_land_without_sea_drains_into_lakes() {
    let world = super::small(&["continents.land=1", "relief.hills=20"]);
    let survey = Survey::new(&world, square(5, Block::default(), 256));
    assert_drains(&survey);
    let sinks: Vec<[i64; 2]> =
        survey.cells(0).filter(|cell| survey.receiver(*cell).is_none()).collect();
    assert!(!sinks.is_empty() && sinks.iter().all(|cell| survey.height(*cell) > 0.0));
    let lake_cells = survey.water.values().filter(|depth| *depth > 0).count();
    assert!(lake_cells > 10 * sinks.len(), "{} lakes cover only {lake_cells} cells", sinks.len());
}

#[test]
fn a_river_has_its_true_width_close_up_and_is_water_in_chunks() {
    // The largest river of each window leads the way down to the blocks.
    let mut at = MOUNTAINS;
    let mut area = 0.0;
    for (level, side) in [(6, 160), (4, 16), (3, 8)] {
        let survey = Survey::new(&CONTINENTS, square(level, at, side));
        let fitting = survey.cells(0).filter(|cell| survey.square_kilometres(*cell) < 400.0);
        let cell =
            fitting.max_by_key(|cell| (survey.square_kilometres(*cell) * 1024.0) as i64).unwrap();
        (at, area) = (
            Block::new((2 * cell[0] + 1) << level >> 1, (2 * cell[1] + 1) << level >> 1),
            survey.square_kilometres(cell),
        );
    }
    assert!(area > 10.0, "the river drains only {area} km²");
    let blocks = Survey::new(&CONTINENTS, square(0, at, 96));
    let distance_to_bank = |[x, z]: [i64; 2]| {
        let dry = blocks.cells(0).filter(|cell| blocks.water.at(cell[0], cell[1]) == 0);
        dry.map(|cell| ((cell[0] - x) as f64).hypot((cell[1] - z) as f64)).fold(f64::MAX, f64::min)
    };
    let width = 2.0 * blocks.cells(32).map(distance_to_bank).fold(0.0, f64::max);
    assert!((0.75..1.5).contains(&(width / (2.0 * area.sqrt()))), "{width} m wide for {area} km²");

    let chunk = CONTINENTS.chunk(at.chunk(32)).unwrap();
    let index = (at.z.rem_euclid(32) * 33 + at.x.rem_euclid(32)) as usize;
    assert!(chunk.surface().unwrap().water()[index] > 0.0);
    assert_eq!(CONTINENTS.biome(chunk.biome_at(at).unwrap()).unwrap().name, "shallow_water");
    for plant in chunk
        .plants()
        .iter()
        .filter(|it| CONTINENTS.species()[usize::from(it.species)].shape != "lily")
    {
        assert_eq!(chunk.surface().unwrap().water()[plant.z as usize * 33 + plant.x as usize], 0.0);
    }
}
