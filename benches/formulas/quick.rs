//! The typical formula in `quick-noise`. Closures and iterator adapters would lose the target's
//! features, so the loops are plain.

use crate::SIDE;
use quick_noise::simd::{Arch, Simd, dispatch_simd};
use quick_noise::{BatchGenerator, BatchNoise, Fbm, Grid, Simplex};

/// The period and the octaves of each noise.
const NOISES: [(f32, usize); 4] = [(2048.0, 4), (512.0, 3), (256.0, 3), (32.0, 2)];
/// Rows made at once: the 4,096 samples that the library recommends.
const BAND: usize = 16;

/// As its manual has it: a builder for each noise.
#[dispatch_simd(A)]
pub fn built(tile: usize, out: &mut [f32]) {
    let mut noises = [[0.0; SIDE * BAND]; 4];
    for first in (0..SIDE).step_by(BAND) {
        let grid =
            Grid::<2, A>::new(SIDE, BAND).sample_position((tile * SIDE) as f64, first as f64);
        for index in 0..4 {
            BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
                .seed(index as _)
                .octaves(NOISES[index].1)
                .frequency(1.0 / NOISES[index].0)
                .fill(&mut noises[index]);
        }
        for index in (0..SIDE * BAND).step_by(Simd::<f32, A>::LANES) {
            let mut values = [Simd::<f32, A>::zero(); 4];
            for noise in 0..4 {
                values[noise] = Simd::from_slice(&noises[noise][index..]);
            }
            let index = first * SIDE + index;
            combine(values, position(tile, index)).copy_to_slice(&mut out[index..]);
        }
    }
}

/// Its kernel called directly, with the whole graph compiled into one loop.
#[dispatch_simd(A)]
pub fn fused(tile: usize, out: &mut [f32]) {
    for index in (0..SIDE * SIDE).step_by(Simd::<f32, A>::LANES) {
        let (at, mut values) = (position::<A>(tile, index), [Simd::zero(); 4]);
        for noise in 0..4 {
            for octave in 0..NOISES[noise].1 {
                let seed = 0x9E37_79B1_u32.wrapping_mul((16 * noise + 2 * octave + 1) as u32);
                let scale = (1 << octave) as f32;
                let value =
                    Simplex::sample_batch(seed, at, [Simd::splat(scale / NOISES[noise].0); 2]);
                values[noise] = value.mul_add(Simd::splat(0.5 / scale), values[noise]);
            }
        }
        combine(values, at).copy_to_slice(&mut out[index..]);
    }
}

#[inline(always)]
fn position<A: Arch>(tile: usize, index: usize) -> [Simd<f32, A>; 2] {
    [Simd::iota((tile * SIDE + index % SIDE) as f32), Simd::splat((index / SIDE) as f32)]
}

#[inline(always)]
fn combine<A: Arch>(noises: [Simd<f32, A>; 4], [x, z]: [Simd<f32, A>; 2]) -> Simd<f32, A> {
    let ([land, hills, folded, bumps], of) = (noises, Simd::<f32, A>::splat);
    let crests = of(1.0) - of(2.0) * folded.abs();
    let away = ((x * x + z * z).sqrt() * of(0.000125) + of(0.125)).clamp(of(0.0), of(1.0));
    let rise = ((land - of(0.05)) * of(2.5)).clamp(of(0.0), of(1.0));
    let mask = rise * rise * (of(3.0) - of(2.0) * rise);
    let (low, high) =
        (of(200.0) * land + of(40.0) * hills, of(300.0) + of(600.0) * crests * crests);
    let roughness = hills.simd_gt(of(0.2)).select(of(3.0), of(1.0));
    (low + (high - low) * mask * away).max(of(-50.0)) + bumps * roughness * (of(1.0) - mask)
}
