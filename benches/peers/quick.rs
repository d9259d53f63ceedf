//! `quick-noise`: the same steps fused in vector registers, with run-time dispatch.
//!
//! It does less than a biome map needs. Its cellular noise gives only a distance, from four sites
//! unless a lane needs more, so climate is taken at the cell that holds the warped point. Its faster
//! grid form of cellular noise cannot be warped. The kernels are called directly, which spares them
//! the builders' octave loop.

use crate::workload::{
    BORDER_JITTER, Bound, CELL_SIZE, CLIMATE_PERIOD, FALLBACK_BIOME, RULES, SIDE, WARP_PERIOD,
    Window,
};
use quick_noise::simd::{Arch, Mask, Simd, dispatch_simd};
use quick_noise::{BatchGenerator, Cellular, Fbm, Grid, Value};
use std::hint::black_box;

/// Rows of grid noise made at once: the 4,096 samples that the library recommends.
const BAND: usize = 16;
/// The library multiplies coordinates by its seed, so these are large and odd.
const SEEDS: [u32; 5] = [0x9E37_79B1, 0x85EB_CA77, 0xC2B2_AE3D, 0x27D4_EB2F, 0x1656_67B1];

/// Every way to make tiles at this step; the fastest counts. Grid noise shares the warp's hashes
/// between samples, but only works while samples are closer than its period.
pub fn forms(step: f32) -> Vec<fn(Window, &mut [u8])> {
    if step < WARP_PERIOD { vec![fill::<false>, fill::<true>] } else { vec![fill::<false>] }
}

// Closures and iterator adapters would lose the target's features, so the loops are plain.
#[dispatch_simd(A)]
fn fill<const GRID_WARP: bool>(window: Window, out: &mut [u8]) {
    let lanes = Simd::<f32, A>::LANES;
    let (step, reach) = (Simd::<f32, A>::splat(window.step), Simd::splat(BORDER_JITTER));
    let first_x = Simd::iota(0.0).mul_add(step, Simd::splat(window.x));
    let mut warps = [[0.0; SIDE * BAND]; 2];
    let mut ids = [0; SIDE];
    let mut distances = Simd::zero();
    for (row, line) in out.chunks_mut(SIDE).enumerate() {
        let z = window.z + row as f32 * window.step;
        if GRID_WARP && row.is_multiple_of(BAND) {
            let grid = Grid::<2, A>::new(SIDE, BAND)
                .sample_position((window.x / window.step).into(), (z / window.step).into());
            for (warp, seed) in warps.iter_mut().zip(0..) {
                let noise = grid.builder::<Fbm, Value>().seed(seed).octaves(1);
                noise.frequency(window.step / WARP_PERIOD).fill(warp);
            }
        }
        for column in (0..SIDE).step_by(lanes) {
            let at = [first_x + Simd::splat(column as f32 * window.step), Simd::splat(z)];
            let warp = if GRID_WARP {
                let index = row % BAND * SIDE + column;
                [Simd::from_slice(&warps[0][index..]), Simd::from_slice(&warps[1][index..])]
            } else {
                [value(SEEDS[0], at, WARP_PERIOD), value(SEEDS[1], at, WARP_PERIOD)]
            };
            let moved = [warp[0].mul_add(reach, at[0]), warp[1].mul_add(reach, at[1])];
            let per_cell = Simd::splat(1.0 / CELL_SIZE);
            distances += Cellular::sample_batch(SEEDS[2], moved, [per_cell; 2]);
            let cell = [(moved[0] * per_cell).floor(), (moved[1] * per_cell).floor()];
            let temperature = value(SEEDS[3], cell, CLIMATE_PERIOD);
            let humidity = value(SEEDS[4], cell, CLIMATE_PERIOD);
            classify(temperature, humidity).copy_to_slice(&mut ids[column..]);
        }
        for column in 0..SIDE {
            line[column] = ids[column] as u8;
        }
    }
    // Nothing else reads the search, which must not be optimised away.
    black_box(distances);
}

#[inline(always)]
fn value<A: Arch>(seed: u32, at: [Simd<f32, A>; 2], period: f32) -> Simd<f32, A> {
    Value::sample_batch(seed, at, [Simd::splat(1.0 / period); 2])
}

/// Takes the rules last to first, so that the first match is written last.
#[inline(always)]
fn classify<A: Arch>(temperature: Simd<f32, A>, humidity: Simd<f32, A>) -> Simd<u32, A> {
    let mut biome = Simd::splat(FALLBACK_BIOME.into());
    for rule in RULES.iter().rev() {
        let matches = holds(rule.temperature, temperature) & holds(rule.humidity, humidity);
        biome = matches.raw_cast::<u32>().select(Simd::splat(rule.biome.into()), biome);
    }
    biome
}

#[inline(always)]
fn holds<A: Arch>(bound: Bound, value: Simd<f32, A>) -> Mask<f32, A> {
    match bound {
        Bound::Any => Simd::zero().simd_eq(Simd::zero()),
        Bound::Above(limit) => value.simd_gt(Simd::splat(limit)),
        Bound::Below(limit) => value.simd_lt(Simd::splat(limit)),
    }
}
