//! Images that replace the heights.

use super::{grey, ids, island, numbers, placed};
use vastmap::{Block, Region, WORLD_LIMIT, World};

fn with_island(preset: &str, at: Block) -> World {
    let keys = "size = [6144, 6144]\nrange = [-40, 600]\nfade = 900\nreplaces = 'height'";
    placed(preset, grey([64, 64], island), &format!("at = [{}, {}]\n{keys}", at.x, at.z))
}

#[test]
fn a_sketch_becomes_an_island_with_valleys_and_rivers_on_any_seed_and_far_out() {
    // The last lies on what was a mainland.
    let far = Block::new(WORLD_LIMIT - (1 << 20), -(1 << 61));
    for (seed, at) in [(1, Block::new(0, 0)), (2, far), (7, Block::new(4000, 4000))] {
        let world = with_island("eroded", at).with_seed(seed);
        let region = Region::new(4, (at.x >> 4) - 144, (at.z >> 4) - 144, 288, 288);
        let heights = numbers(&world, "height", region);
        let drawn = |n: usize| island(8 + n as u32 % 288 / 6, 8 + n as u32 / 288 / 6);
        let share = |is_counted: &dyn Fn(u8) -> bool| {
            let counted: Vec<usize> =
                (0..heights.len()).filter(|n| is_counted(drawn(*n))).collect();
            counted.iter().filter(|n| heights[**n] > 0.0).count() as f64 / counted.len() as f64
        };
        let (land, sea) = (share(&|it| it > 40), share(&|it| it == 0));
        assert!(
            land > 0.97 && sea < 0.2,
            "seed {seed}: {land} of the land and {sea} of the sea are dry"
        );
        let summit = heights.iter().copied().fold(0.0, f64::max);
        assert!((350.0..750.0).contains(&summit), "seed {seed}: {summit}");

        // Streams are narrower than these samples, so each is looked at closely.
        let (drained, labels) =
            (numbers(&world, "drainage", region), world.layer("water_kind").unwrap().labels());
        let river = labels.iter().find(|it| it.name == "river").unwrap().id;
        let courses: Vec<i64> = (0..288 * 288)
            .filter(|n| drained[*n as usize] > 0.4 && heights[*n as usize] > 3.0)
            .collect();
        assert!(courses.len() > 40, "seed {seed}: {} samples of river", courses.len());
        for n in courses.iter().step_by(courses.len() / 4) {
            let near = Region::new(
                0,
                (region.x + n % 288) * 16 - 24,
                (region.z + n / 288) * 16 - 24,
                64,
                64,
            );
            assert!(ids(&world, "water_kind", near).contains(&river), "seed {seed}: {near:?}");
        }
        // The sketch is a few smooth domes, on which no ground lies well below both of its sides.
        let is_valley = |row: &[f64]| row[4] > 30.0 && row[4] + 6.0 < row[0].min(row[8]);
        let valleys =
            heights.chunks(288).flat_map(|row| row.windows(9)).filter(|it| is_valley(it)).count();
        assert!(valleys > 300, "seed {seed}: {valleys} samples of valley");
    }
}

#[test]
fn the_edge_of_an_image_is_no_rougher_than_the_land_on_both_sides() {
    for preset in ["terrain", "frontier"] {
        let world = with_island(preset, Block::new(0, 0)).with_seed(5);
        // Columns of samples across the east edge, which lies between the 16th and the 17th.
        let heights = numbers(&world, "height", Region::new(3, 384 - 16, -200, 32, 400));
        let roughness = |column: usize| -> f64 {
            heights
                .chunks(32)
                .map(|it| (it[column - 1] - 2.0 * it[column] + it[column + 1]).abs())
                .sum()
        };
        let beside = [3, 8, 23, 28].map(roughness).into_iter().fold(0.0, f64::max);
        assert!([15, 16].map(roughness).iter().all(|it| *it < 1.3 * beside), "{preset}");
    }
}

#[test]
fn land_out_of_an_image_s_reach_keeps_every_bit() {
    for (preset, level, x) in [("terrain", 0, 3072 + 256), ("frontier", 5, 1 << 20)] {
        let region = Region::new(level, x, -20, 48, 48);
        let (world, bare) = (with_island(preset, Block::new(0, 0)), World::preset(preset).unwrap());
        assert_eq!(numbers(&world, "height", region), numbers(&bare, "height", region), "{preset}");
    }
}
