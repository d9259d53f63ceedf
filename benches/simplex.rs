//! Eight octaves of simplex on one thread, against float noise libraries.
//!
//! `cargo bench --no-default-features --bench simplex`. Rivals take turns within each round and keep
//! their best round, so a ratio holds up on a machine whose speed drifts.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use quick_noise::simd::{Simd, dispatch_simd};
use quick_noise::{BatchGenerator, BatchNoise, Fbm, Grid, Simplex};
use std::{hint::black_box, time::Instant};
use vastmap::internals::math::{curves::UNIT, hash::Key, vectors::Vectors};
use vastmap::internals::noise::fractal::{Fractal, Spectrum};
use vastmap::internals::noise::octave::{self, Row};

const SIDE: usize = 256;
const OCTAVES: usize = 8;
/// The finest octave is two samples wide, so that none is left out.
const PERIOD: f32 = 256.0;
const TILES: usize = 8;
const ROUNDS: usize = 15;

/// Fills the tile with this index, and gives its deviation if asked to.
type Rival<'a> = (&'a str, Box<dyn FnMut(usize, bool) -> f64 + 'a>);

fn main() {
    let fractal = Fractal::new(Key::new(1, "bench"), Spectrum::new(PERIOD.into(), OCTAVES as u32));
    assert_eq!(fractal.octaves.len(), OCTAVES);
    let mut lite = FastNoiseLite::with_seed(1);
    lite.set_noise_type(Some(NoiseType::OpenSimplex2));
    lite.set_fractal_type(Some(FractalType::FBm));
    lite.set_fractal_octaves(Some(OCTAVES as i32));
    lite.set_frequency(Some(1.0 / PERIOD));

    let mut rivals = [
        rival("vastmap", UNIT.into(), |tile, out| fill(&fractal, tile, out)),
        rival("quick-noise, builder", 1.0, quick_builder),
        rival("quick-noise, kernel", 1.0, quick_kernel),
        rival("fastnoise-lite", 1.0, |tile, out: &mut [f32]| {
            for (index, value) in out.iter_mut().enumerate() {
                *value =
                    lite.get_noise_2d((tile * SIDE + index % SIDE) as f32, (index / SIDE) as f32);
            }
        }),
    ];
    // A rival that is set up wrongly can be fast because it makes nothing.
    for (name, fill) in &mut rivals {
        let deviation = fill(1, true);
        assert!((0.03..1.0).contains(&deviation), "{name} has a deviation of {deviation}");
    }
    let mut best = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        for ((_, fill), seconds) in rivals.iter_mut().zip(&mut best) {
            let start = Instant::now();
            (0..TILES).for_each(|tile| _ = fill(black_box(tile), false));
            *seconds = seconds.min(start.elapsed().as_secs_f64());
        }
    }
    if cfg!(debug_assertions) {
        println!("This is a debug build, so its figures mean nothing.");
    }
    println!(
        "{OCTAVES} octaves of simplex over {TILES} tiles on one thread, best of {ROUNDS} rounds"
    );
    println!("{:<22}{:>12}{:>16}", "", "Msamples/s", "vastmap / this");
    for ((name, _), seconds) in rivals.iter().zip(best) {
        let rate = (TILES * SIDE * SIDE) as f64 / seconds / 1e6;
        println!("{name:<22}{rate:>12.1}{:>15.2}x", seconds / best[0]);
    }
}

/// `one` is what `fill` writes for a value of one.
fn rival<'a, T: Copy + Default + Into<f64> + 'a>(
    name: &'a str,
    one: f64,
    fill: impl Fn(usize, &mut [T]) + 'a,
) -> Rival<'a> {
    let mut out = vec![T::default(); SIDE * SIDE];
    let run = move |tile, is_measured: bool| {
        fill(tile, black_box(&mut out));
        let values = out.iter().take(if is_measured { SIDE * SIDE } else { 1 });
        let [sum, squares] =
            values.map(|it| (*it).into() / one).fold([0.0; 2], |[a, b], it| [a + it, b + it * it]);
        (squares / out.len() as f64 - (sum / out.len() as f64).powi(2)).sqrt()
    };
    (name, Box::new(run))
}

fn fill(fractal: &Fractal, tile: usize, out: &mut [i32]) {
    let grid =
        octave::Grid { first: Row::of_samples(0, (tile * SIDE) as i64, 0), width: SIDE as u32 };
    fractal.fill(grid, 0, None, Vectors::Widest, out);
}

/// As its manual has it. The library has no grid form of simplex.
#[dispatch_simd(A)]
fn quick_builder(tile: usize, out: &mut [f32]) {
    let grid = Grid::<2, A>::new(SIDE, SIDE).sample_position((tile * SIDE) as f64, 0.0);
    BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
        .octaves(OCTAVES)
        .frequency(1.0 / PERIOD)
        .fill(out);
}

// Closures and iterator adapters would lose the target's features, so the loops are plain.
#[dispatch_simd(A)]
fn quick_kernel(tile: usize, out: &mut [f32]) {
    let first_x = Simd::<f32, A>::iota((tile * SIDE) as f32);
    for index in (0..SIDE * SIDE).step_by(Simd::<f32, A>::LANES) {
        let at = [first_x + Simd::splat((index % SIDE) as f32), Simd::splat((index / SIDE) as f32)];
        let mut sum = Simd::zero();
        for octave in 0..OCTAVES as u32 {
            let (seed, scale) =
                (0x9E37_79B1_u32.wrapping_mul(2 * octave + 1), (1 << octave) as f32);
            let noise = Simplex::sample_batch(seed, at, [Simd::splat(scale / PERIOD); 2]);
            sum = noise.mul_add(Simd::splat(0.5 / scale), sum);
        }
        sum.copy_to_slice(&mut out[index..]);
    }
}
