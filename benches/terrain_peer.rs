//! The `terrain` preset's heights on one thread, against a `quick-noise` graph with the same octaves, warps and ridges.

use quick_noise::simd::{Arch, Simd, dispatch_simd};
use quick_noise::{BatchGenerator, Simplex};
use std::{hint::black_box, time::Instant};
use vastmap::{Error, Region, World};

const SIDE: usize = 256;
const TILES: usize = 32;
const ROUNDS: usize = 7;

/// Each fractal's period and octaves, and the fewest samples across an octave that vastmap still computes.
/// The gullies are given as plain ridged octaves, which is less work than they are.
const FRACTALS: [(f32, u32, f32); 7] = [
    (7000.0, 3, 0.0),
    (7000.0, 3, 0.0),
    (20000.0, 7, 2.0),
    (18000.0, 2, 2.0),
    (7000.0, 6, 2.0),
    (640.0, 6, 3.0),
    (40.0, 4, 2.0),
];

fn main() -> Result<(), Error> {
    let world = World::preset("terrain")?;
    let (mut heights, mut floats) = (vec![0_i32; SIDE * SIDE], vec![0.0; SIDE * SIDE]);
    let all = FRACTALS.map(|it| it.1);
    println!(
        "level  Msamples/s  times all {} octaves  times those that the level shows",
        all.iter().sum::<u32>()
    );
    for level in [0, 4, 8] {
        let step = (1 << level) as f32;
        let shown = FRACTALS.map(|(period, octaves, fewest)| {
            (0..octaves).filter(|it| period / (1 << it) as f32 >= fewest * step).count() as u32
        });
        let mut best = [f64::INFINITY; 3];
        for (rival, seconds) in (0..ROUNDS).flat_map(|_| 0..3).map(|it| (it, Instant::now())) {
            for tile in 0..TILES {
                match rival {
                    0 => {
                        let far = (tile as i64).wrapping_mul(0x1E37_79B9_7F4A_7C15) >> 24;
                        world.fill(
                            "height",
                            Region::tile(level, far, !far / 3),
                            black_box(&mut heights[..]),
                        )?;
                    }
                    _ => graph(tile, step, [all, shown][rival - 1], black_box(&mut floats)),
                }
            }
            best[rival] = best[rival].min(seconds.elapsed().as_secs_f64());
        }
        // A rival that is set up wrongly can be fast because it makes nothing.
        assert!(floats.iter().all(|it| it.is_finite()) && floats[0] != floats[SIDE * SIDE / 2]);
        let rate = (TILES * SIDE * SIDE) as f64 / best[0] / 1e6;
        println!("{level:5}{rate:12.1}{:22.2}{:34.2}", best[1] / best[0], best[2] / best[0]);
    }
    Ok(())
}

// Closures and iterator adapters would lose the target's features, so the loops are plain.
#[dispatch_simd(A)]
fn graph(tile: usize, step: f32, octaves: [u32; 7], out: &mut [f32]) {
    let of = Simd::<f32, A>::splat;
    for index in (0..SIDE * SIDE).step_by(Simd::<f32, A>::LANES) {
        let at = [
            Simd::iota((tile * SIDE + index % SIDE) as f32) * of(step),
            of((index / SIDE) as f32 * step),
        ];
        let moved = [
            at[0] + fractal::<A, false>(0, octaves, at) * of(600.0),
            at[1] + fractal::<A, false>(1, octaves, at) * of(600.0),
        ];
        let (inland, detail) =
            (fractal::<A, false>(2, octaves, moved), fractal::<A, true>(4, octaves, moved));
        let mask =
            (inland * of(3.0)).clamp(of(0.0), of(1.0)) * fractal::<A, true>(3, octaves, moved);
        let fine =
            fractal::<A, true>(5, octaves, at) * of(40.0) + fractal::<A, false>(6, octaves, at);
        (inland * of(400.0) + detail * (mask * of(2300.0) + of(70.0)) + fine)
            .copy_to_slice(&mut out[index..]);
    }
}

#[inline(always)]
fn fractal<A: Arch, const IS_RIDGED: bool>(
    which: usize,
    octaves: [u32; 7],
    at: [Simd<f32, A>; 2],
) -> Simd<f32, A> {
    let (mut sum, mut frequency, mut amplitude) = (Simd::zero(), 1.0 / FRACTALS[which].0, 0.5);
    for octave in 0..octaves[which] {
        let seed = 0x9E37_79B1_u32.wrapping_mul(16 * which as u32 + 2 * octave + 1);
        let noise = Simplex::sample_batch(seed, at, [Simd::splat(frequency); 2]);
        let noise = if IS_RIDGED { Simd::splat(1.0) - noise.abs() } else { noise };
        sum = noise.mul_add(Simd::splat(amplitude), sum);
        (frequency, amplitude) = (frequency * 2.0, amplitude * 0.5);
    }
    sum
}
