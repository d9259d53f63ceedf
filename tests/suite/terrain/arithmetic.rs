//! The curves and noises are as accurate as their comments say.

use super::assert_near;
use super::field::{Field, max};
use fastrand::Rng;
use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use vastmap::internals::math::curves::{UNIT, decay, degrees, ease, root, scale, wave};
use vastmap::internals::math::fixed::sine;
use vastmap::internals::math::{hash::Key, vectors::Vectors};
use vastmap::internals::noise::basis::{self, Basis};
use vastmap::internals::noise::fractal::{Fractal, Spectrum};
use vastmap::internals::noise::octave::{Points, Row};

pub const BASES: [Basis; 3] = [Basis::Simplex, Basis::Perlin, Basis::Value];
const ONE: f64 = UNIT as f64;

/// The worst error is under `claim`, and near enough to it that a tighter claim would fail.
#[track_caller]
fn assert_within(claim: f64, inputs: RangeInclusive<i32>, error: impl Fn(i32) -> f64) {
    let worst = max(inputs.map(|input| error(input).abs()));
    assert!((claim / 4.0..claim).contains(&worst), "off by {worst}, against a claim of {claim}");
}

#[test]
fn curves_are_as_accurate_as_they_say() {
    let real = |value: i32| f64::from(value) / ONE;
    assert_within(0.0002, 0..=20 * UNIT, |it| real(decay(it)) - (-real(it)).exp2());
    assert_within(0.1, 0..=12 * 4096, |it| {
        f64::from(degrees(it)) / 65536.0 - (f64::from(it) / 4096.0).atan().to_degrees()
    });
    assert_within(0.0002, -UNIT..=2 * UNIT, |it| {
        let t = real(it).clamp(0.0, 1.0);
        real(ease(it)) - t * t * (3.0 - 2.0 * t)
    });
    assert_within(0.06, -4 * UNIT..=4 * UNIT, |it| real(wave(it)) - (real(it) * TAU / 2.0).sin());
    let sines =
        (0..=450).map(f64::from).map(|angle| (sine(angle) - angle.to_radians().sin()).abs());
    assert!(max(sines) < 1e-12);
}

#[test]
fn roots_and_shares_are_rounded_down_exactly() {
    let rng = &mut Rng::with_seed(1);
    let edges = (1..=u32::from(u16::MAX)).flat_map(|side| [side * side - 1, side * side]);
    for square in edges.chain([u32::MAX]) {
        assert_eq!(root(square) as u32, square.isqrt());
    }
    for _ in 0..100_000 {
        let value = rng.i32(1 - (1 << 29)..1 << 29) >> rng.u8(..29);
        let share = [2 * UNIT, -2 * UNIT, rng.i32(-2 * UNIT..2 * UNIT)][rng.usize(..3)];
        assert_eq!(i64::from(scale(value, share)), (i64::from(value) * i64::from(share)) >> 15);
    }
}

/// A square of a fractal's values, as shares of one.
pub fn noise_field(fractal: &Fractal, corner: Row, side: usize) -> Field {
    let mut stored = vec![0; side * side];
    for (line, index) in stored.chunks_mut(side).zip(0..) {
        let row = Row { z: corner.z + index * corner.step, ..corner };
        fractal.fill_at(Points::Row(row), 0, None, Vectors::Widest, line);
    }
    Field { width: side, values: stored.iter().map(|it| f64::from(*it) / ONE).collect() }
}

#[test]
fn every_fractal_has_a_mean_of_zero_and_the_same_deviation() {
    for basis in BASES {
        for (octaves, ridged) in [(1, 0.0), (6, 0.0), (6, 1.0)] {
            let spectrum = Spectrum { basis, ridged, ..Spectrum::new(500.0, octaves) };
            let fractal = Fractal::new(Key::new(3, "test"), spectrum);
            let field = noise_field(&fractal, Row { x: 0, z: 0, step: 777 }, 200);
            assert_near(field.mean(), 0.0, if ridged > 0.0 { 0.05 } else { 0.01 });
            assert_near(field.deviation(), 0.27, if ridged > 0.0 { 0.05 } else { 0.02 });
        }
    }
}

#[test]
fn noise_has_no_seam_between_squares_or_where_its_lattice_wraps() {
    let noises: [fn(u32, u32, u32) -> i32; 3] = [basis::simplex, basis::perlin, basis::value];
    for noise in noises {
        let largest_jump = |other_salt: u32| {
            let jumps = (0..4000_u32).flat_map(|n| {
                let (edge, along) = ((n % 3) << 16, n.wrapping_mul(0x9E37_79B9));
                let before = edge.wrapping_sub(1);
                [
                    noise(before, along, 7) - noise(edge, along, other_salt),
                    noise(along, before, 7) - noise(along, edge, other_salt),
                ]
            });
            max(jumps.map(|jump| f64::from(jump.abs()) / ONE))
        };
        assert!(largest_jump(7) < 0.002, "{}", largest_jump(7));
        assert!(largest_jump(8) > 0.5);
    }
}
