//! Every instruction set that this processor has gives the reference's bits.

use super::cases::assert_same;
use super::sampling::filled;
use crate::terrain::random::Case;
use crate::worlds::region_around;
use fearless_simd::Level;
use vastmap::World;
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::math::simd_lane::Lane;
use vastmap::internals::math::vectors::{NARROWER, Sweep, Vectors};
use vastmap::internals::terrain::planes::{BIOME, CLIMATE, EROSION, GROUND};

/// Runs a check with each of them on this thread.
pub fn with_each_instruction_set(mut check: impl FnMut(Level)) {
    let levels = [Level::baseline(), Level::new()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain(
        [
            Level::new().as_sse4_2().map(fearless_simd::Simd::level),
            Level::new().as_avx2().map(fearless_simd::Simd::level),
        ]
        .into_iter()
        .flatten(),
    );
    for level in levels {
        NARROWER.set(Some(level));
        check(level);
    }
    NARROWER.set(None);
}

#[test]
fn random_terrain_worlds_are_the_same_in_regions_of_any_width() {
    for number in 0..24 {
        let case = Case::new(number);
        let (width, height) =
            [(1, 70), (5, 9), (34, 5), (67, 3), (130, 33), (16, 16)][number as usize % 6];
        for level in [0, 1 + number as u8 % 5, 6 + number as u8 % 11] {
            let region = case.region(level, width, height);
            let make =
                |kernel| evaluator(&case.world).stages(&[GROUND, CLIMATE, BIOME], region, kernel);
            let expected = make(Kernel::Reference);
            with_each_instruction_set(|instructions| {
                let context = format!("case {number}, {region:?}, {instructions:?}");
                assert!(make(Kernel::Tuned) == expected, "{context}");
                // These two are made without the other planes of their stages.
                for (layer, plane) in [("height", &expected[0][0]), ("biome", &expected[2][0])] {
                    assert_same(
                        &filled(&case.world, layer, region),
                        &Vec::from_iter(plane.values()),
                        &context,
                    );
                }
            });
        }
    }
}

#[test]
fn erosion_is_the_same() {
    let region = region_around(12, 1_000_000, 1_100_000, 40, 40);
    let make = |kernel| {
        evaluator(&World::preset("continents").unwrap()).all_planes(EROSION, region, kernel)
    };
    let expected = make(Kernel::Reference);
    with_each_instruction_set(|level| assert!(make(Kernel::Tuned) == expected, "{level:?}"));
}

struct Rounding {
    inputs: [Vec<i32>; 2],
    results: [Vec<i32>; 3],
}

impl Sweep for Rounding {
    #[inline(always)]
    fn step<L: Lane>(&mut self, lane: L, _: usize, at: usize) {
        let (number, divisor) = (lane.read(&self.inputs[0], at), lane.read(&self.inputs[1], at));
        number.root().write(&mut self.results[0], at);
        number.over(divisor, 0).write(&mut self.results[1], at);
        (number >> 9).min_with(divisor).over(divisor, 16).write(&mut self.results[2], at);
    }
}

#[test]
fn roots_and_quotients_that_begin_as_floats_are_exact() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let edges = (1..=46_340).flat_map(|side: i32| [side * side - 1, side * side]);
    let numbers: Vec<i32> = edges.chain([i32::MAX]).collect();
    let divisor = |it: &i32| [it.isqrt(), rng.i32(1..1 << 22)][rng.usize(..2)].max(1 + (it >> 21));
    let divisors: Vec<i32> = numbers.iter().map(divisor).collect();
    let results = [(); 3].map(|()| vec![0; numbers.len()]);
    let mut work = Rounding { inputs: [numbers.clone(), divisors], results };
    Vectors::Baseline.sweep(1, numbers.len(), &mut work);
    let expected = work.results.clone();
    assert!(numbers.iter().map(|it| it.isqrt()).eq(expected[0].iter().copied()));
    with_each_instruction_set(|level| {
        work.results.iter_mut().for_each(|list| list.fill(-1));
        Vectors::Widest.sweep(1, numbers.len(), &mut work);
        assert!(work.results == expected, "{level:?}");
    });
}
