//! Streams lie in valleys, and the land is the same near and far.

use super::places::LANDS;
use super::{Survey, square};
use vastmap::{Block, ChunkCoord, Region, World};

/// A stream drains at least 0.1 km² and 32 cells.
#[test]
fn streams_do_not_run_along_crests_at_any_level() {
    for land in LANDS.iter() {
        for level in 3..=land.coarsest {
            // Two large cells can reach over a ridge into the next valleys.
            let (mut streams, mut perched, sight) = (0, 0, if level <= 6 { 3 } else { 1 });
            for at in land.places() {
                let survey = Survey::new(&land.world, square(level, at, 160));
                for cell @ [x, z] in survey.rivers((1e5 / 4_f64.powi(level.into())).max(32.0), 3) {
                    let Some([next_x, next_z]) = survey.receiver(cell) else { continue };
                    let is_lower = |aside: i64| {
                        let other = [x - aside * (next_z - z), z + aside * (next_x - x)];
                        survey.surface(other) < survey.surface(cell) - 3.0
                    };
                    streams += 1;
                    perched +=
                        usize::from((1..=sight).any(|aside| is_lower(aside) && is_lower(-aside)));
                }
            }
            assert!(
                streams > 200 && perched * 200 < streams,
                "seed {}, level {level}: {perched} of {streams} stream cells are perched",
                land.world.seed()
            );
        }
    }
}

/// A sample of the land's, and the mean of its four children.
fn parents_and_children(world: &World, level: u8, at: Block) -> Vec<[f64; 2]> {
    let region = square(level, at, 64);
    let coarse = Survey::new(world, region);
    let fine = Survey::new(world, Region::new(level - 1, 2 * region.x, 2 * region.z, 128, 128));
    let pair = |[x, z]: [i64; 2]| {
        let children =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dz]| fine.height([2 * x + dx, 2 * z + dz]));
        [coarse.height([x, z]), children.iter().sum::<f64>() / 4.0]
    };
    coarse.cells(0).map(pair).filter(|pair| pair[0] > 0.0).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[test]
fn mountains_keep_their_height_from_the_bare_relief_down_to_blocks() {
    for land in LANDS.iter() {
        for level in 1..=land.coarsest + 1 {
            let mut pairs = parents_and_children(&land.world, level, land.mountains);
            // The higher half, since lowlands would hide what the ranges lose.
            pairs.sort_by(|a, b| (b[0] + b[1]).total_cmp(&(a[0] + a[1])));
            pairs.truncate(pairs.len() / 2);
            let [far, near] = [0, 1].map(|side| mean(pairs.iter().map(|pair| pair[side])));
            assert!(
                far > 100.0 && (near / far - 1.0).abs() < 0.05,
                "seed {}: {far} m at level {level}, and {near} m at the next",
                land.world.seed()
            );
        }
    }
}

#[test]
fn a_sample_is_within_a_tenth_of_its_width_of_its_children_and_has_no_bias() {
    for land in LANDS.iter() {
        for level in 1..=land.coarsest + 1 {
            for at in land.places() {
                let pairs = parents_and_children(&land.world, level, at);
                let errors =
                    || pairs.iter().map(|[far, near]| (near - far) / f64::from(1 << level));
                let (bias, spread) = (mean(errors()), mean(errors().map(|it| it * it)).sqrt());
                assert!(
                    pairs.is_empty() || (spread < 0.1 && bias.abs() < 0.015),
                    "seed {}, level {level} at {at:?}: {spread} of a sample, with a bias of {bias}",
                    land.world.seed()
                );
            }
        }
    }
}

#[test]
fn plants_at_their_own_heights_stand_on_the_ground_of_level_4() {
    let mut sunk = Vec::new();
    for land in LANDS.iter() {
        let (survey, first) =
            (Survey::new(&land.world, square(4, land.mountains, 72)), land.mountains.chunk(32));
        for (dx, dz) in
            (-15..15).step_by(3).flat_map(|dz| (-15..15).step_by(3).map(move |dx| (dx, dz)))
        {
            let coord = ChunkCoord::new(first.x + dx, first.z + dz);
            for plant in land.world.chunk(coord).unwrap().plants() {
                let [x, z] = [plant.x, plant.z].map(|it| it / 16.0 - 0.5);
                let corner = |dx: i64, dz: i64| {
                    survey.height([
                        2 * coord.x + x.floor() as i64 + dx,
                        2 * coord.z + z.floor() as i64 + dz,
                    ])
                };
                let along = |dz| corner(0, dz) + (corner(1, dz) - corner(0, dz)) * (x - x.floor());
                sunk.push(along(0) + (along(1) - along(0)) * (z - z.floor()) - plant.y);
            }
        }
    }
    let (bias, deep) = (mean(sunk.iter().copied()), sunk.iter().filter(|it| **it > 1.0).count());
    assert!(
        sunk.len() > 1000 && bias.abs() < 0.2 && deep * 10 < sunk.len(),
        "{deep} of {} plants are sunk over 1 m, and {bias} m on average",
        sunk.len()
    );
}
