//! The hash can never change, so its quality is settled here.

use super::cases::is_likely;
use crate::worlds::LANDMARKS;
use fastrand::Rng;
use vastmap::internals::math::hash::{Key, below, hash, pair};

const SALTS: [&str; 11] = [
    "cells.warp",
    "cells.site",
    "cells.climate",
    "plants.presence",
    "plants.species",
    "plants.x",
    "plants.z",
    "plants.priority",
    "plants.size",
    "plants.yaw",
    "plants.trim",
];
/// Each counting test sorts its samples by twelve bits.
const BINS: usize = 1 << 12;
/// The bottom and the top six bits of each 16-bit half.
const SIX_BITS: [u32; 4] = [0, 10, 16, 26];

/// How many standard deviations the chi-square of twelve-bit numbers lies from its mean.
fn unevenness(numbers: impl Iterator<Item = u32>) -> f64 {
    let mut counts = vec![0_u32; BINS];
    numbers.for_each(|number| counts[number as usize % BINS] += 1);
    let mean = f64::from(counts.iter().sum::<u32>()) / BINS as f64;
    let chi_square: f64 = counts.iter().map(|it| (f64::from(*it) - mean).powi(2) / mean).sum();
    let freedom = (BINS - 1) as f64;
    ((chi_square - freedom) / (2.0 * freedom).sqrt()).abs()
}

/// The worst unevenness of six bits from the first list beside six bits from the second.
fn dependence(first: &[u32], second: &[u32]) -> f64 {
    let joint = |a: u32, b: u32| {
        unevenness(first.iter().zip(second).map(|(x, y)| (x >> a & 63) << 6 | (y >> b & 63)))
    };
    SIX_BITS.iter().flat_map(|a| SIX_BITS.map(|b| joint(*a, b))).fold(0.0, f64::max)
}

/// The hashes of 256×256 points around one.
fn square(key: Key, x: i64, z: i64) -> Vec<u32> {
    (0..1 << 16).map(|index| hash(key, x + index % 256 - 128, z + index / 256 - 128)).collect()
}

/// The first bit that is not set in about half of the words.
fn biased_bit(words: &[u32]) -> Option<u32> {
    let ones = |bit: u32| words.iter().filter(|word| *word >> bit & 1 == 1).count();
    (0..32).find(|bit| !is_likely(ones(*bit), words.len(), 0.5))
}

#[test]
fn the_statistics_notice_a_poor_hash() {
    let good = square(Key::new(1, "test"), 0, 0);
    let sticky: Vec<u32> = good.iter().map(|it| it | (it >> 9 & it >> 20 & it >> 25 & 1)).collect();
    assert_eq!(biased_bit(&sticky), Some(0));
    assert!(unevenness(sticky.into_iter()) > 5.0);
    assert!(dependence(&good, &good.iter().map(|it| it.rotate_left(16)).collect::<Vec<_>>()) > 5.0);
}

#[test]
fn every_bit_of_x_z_and_seed_flips_every_bit_of_the_hash_half_the_time() {
    let rng = &mut Rng::with_seed(1);
    let of = |[x, z, seed]: [u64; 3]| hash(Key::new(seed, "test"), x as i64, z as i64);
    // Real inputs are mostly small, which is harder on a hash than random ones.
    let small = |rng: &mut Rng| rng.i64(-100_000..100_000) as u64;
    for draw in [|rng: &mut Rng| rng.u64(..), small] {
        let inputs: Vec<[u64; 3]> = (0..8192).map(|_| [(); 3].map(|()| draw(rng))).collect();
        for (which, name) in ["x", "z", "seed"].into_iter().enumerate() {
            for bit in 0..64 {
                let change = |input: &[u64; 3]| {
                    let mut flipped = *input;
                    flipped[which] ^= 1 << bit;
                    of(*input) ^ of(flipped)
                };
                let changes: Vec<u32> = inputs.iter().map(change).collect();
                assert_eq!(biased_bit(&changes), None, "flipping bit {bit} of {name}");
            }
        }
    }
}

#[test]
fn hashes_are_uniform_over_squares_lines_and_sparse_lattices() {
    for (seed, at) in (0..).zip(LANDMARKS) {
        let key = Key::new(seed, "test");
        let line =
            |dx: i64, dz: i64| (0..1 << 16).map(|n| hash(key, at + n * dx, n * dz)).collect();
        let sets: [(&str, Vec<u32>); 6] = [
            ("square", square(key, at, -at)),
            ("row", line(1, 0)),
            ("column", line(0, 1)),
            ("diagonal", line(1, 1)),
            ("steps of 2^16", line(1 << 16, 0)),
            ("steps of 2^32", line(0, 1 << 32)),
        ];
        for (name, hashes) in sets {
            for shift in [0, 4, 10, 16, 20] {
                let score = unevenness(hashes.iter().map(|hash| hash >> shift));
                assert!(score < 5.0, "{name} at {at}, from bit {shift}: {score:.1} deviations");
            }
        }
    }
}

#[test]
fn the_fields_of_one_world_are_independent() {
    let fields = SALTS.map(|salt| square(Key::new(42, salt), 0, 0));
    for first in 0..SALTS.len() {
        for second in 0..first {
            let score = dependence(&fields[first], &fields[second]);
            assert!(score < 5.0, "{} and {}: {score:.1}", SALTS[first], SALTS[second]);
        }
    }
}

#[test]
fn the_two_halves_of_a_hash_are_independent() {
    for (seed, at) in (0..).zip(LANDMARKS) {
        let halves: Vec<[i32; 2]> =
            square(Key::new(seed, "test"), at, at).into_iter().map(pair).collect();
        for (a, b) in [0, 1, 5, 10].into_iter().flat_map(|a| [0, 1, 5, 10].map(|b| (a, b))) {
            let joint = |[low, high]: &[i32; 2]| ((low >> a & 63) << 6 | (high >> b & 63)) as u32;
            let score = unevenness(halves.iter().map(joint));
            assert!(score < 5.0, "bits from {a} and from {b}, at {at}: {score:.1}");
        }
    }
}

#[test]
fn neighbouring_seeds_are_independent_and_are_not_shifted_copies() {
    for seed in [0, 1, 41, (1 << 32) - 1, i64::MAX as u64, u64::MAX] {
        let own = square(Key::new(seed, "test"), 0, 0);
        for other in [seed.wrapping_add(1), seed ^ 1 << 32, seed ^ 1 << 63] {
            for (dx, dz) in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)] {
                let score = dependence(&own, &square(Key::new(other, "test"), dx, dz));
                assert!(score < 5.0, "seeds {seed} and {other}, moved by {dx},{dz}: {score:.1}");
            }
        }
    }
}

#[test]
fn a_point_is_independent_of_its_neighbours_and_of_its_images_in_narrower_arithmetic() {
    for (seed, at) in (0..).zip([0, 1 << 32, -(1 << 62)]) {
        let key = Key::new(seed, "test");
        let own = square(key, at, at);
        let steps = [1, 2, 16, 256, 1 << 16, 1 << 31, 1 << 32, 1 << 53];
        for (dx, dz) in steps.into_iter().flat_map(|n| [(n, 0), (0, n), (n, n), (n, -n)]) {
            let score = dependence(&own, &square(key, at + dx, at + dz));
            assert!(score < 5.0, "{dx},{dz} from {at}: {score:.1}");
        }
    }
}

#[test]
fn a_point_is_independent_of_its_mirror_images() {
    let key = Key::new(42, "test");
    let of = |place: fn(i64, i64) -> (i64, i64)| -> Vec<u32> {
        let points = (0..1 << 16).map(|index| place(1 + index % 256, 300 + index / 256));
        points.map(|(x, z)| hash(key, x, z)).collect()
    };
    let own = of(|x, z| (x, z));
    for mirrored in
        [of(|x, z| (z, x)), of(|x, z| (-x, z)), of(|x, z| (-x, -z)), of(|x, z| (!x, !z))]
    {
        assert!(dependence(&own, &mirrored) < 5.0);
    }
}

/// Hashes are joined from a column half and a row half, so a rectangle is where a flaw would show.
#[test]
fn the_four_corners_of_a_rectangle_are_independent() {
    for (seed, (width, height)) in (0..).zip([(1, 1), (1, 2), (3, 1), (64, 64), (1 << 32, 1)]) {
        let key = Key::new(seed, "test");
        let corners = |index: i64| {
            let (x, z) = (index % 512 * 131 - 30_000, index / 512 * 131 - 30_000);
            [(0, 0), (width, 0), (0, height), (width, height)]
                .map(|(dx, dz)| hash(key, x + dx, z + dz))
        };
        let rectangles: Vec<[u32; 4]> = (0..1 << 18).map(corners).collect();
        for shift in [0, 3, 13, 16, 29] {
            let joint = |four: &[u32; 4]| four.iter().fold(0, |all, it| all << 3 | it >> shift & 7);
            let score = unevenness(rectangles.iter().map(joint));
            assert!(score < 5.0, "{width}x{height}, from bit {shift}: {score:.1}");
        }
        let parities: Vec<u32> = rectangles.iter().map(|[a, b, c, d]| a ^ b ^ c ^ d).collect();
        assert_eq!(biased_bit(&parities), None, "{width}x{height}");
    }
}

#[test]
fn below_reaches_both_ends_of_its_range_and_no_further() {
    for count in [1, 2, 3, 1000, 32_000_000, u32::MAX] {
        assert_eq!([0, 1 << 31, u32::MAX].map(|it| below(it, count)), [0, count / 2, count - 1]);
    }
}
