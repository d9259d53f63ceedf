//! Buffers and SIMD selection that the terrain's stages share on the CPU.

use crate::graph::stage::Kernel;
use crate::math::{coords::Region, vectors::Vectors};
use std::ops::Range;

/// Few enough that a stage's lists stay in the cache, and enough to be worth setting up the octaves for.
const BAND_SAMPLES: usize = 4096;

pub fn vectors(kernel: Kernel) -> Vectors {
    if kernel == Kernel::Tuned { Vectors::Widest } else { Vectors::Baseline }
}

/// `N` lists of zeros.
pub fn lists<const N: usize>(length: usize) -> [Vec<i32>; N] {
    std::array::from_fn(|_| vec![0; length])
}

/// A region in bands of whole rows, each with the indices of its samples. The first is the largest.
pub fn bands(region: Region) -> impl Iterator<Item = (Region, Range<usize>)> {
    let count = region.samples().div_ceil(BAND_SAMPLES).max(1) as u32;
    let rows = region.height.div_ceil(count).max(1);
    (0..region.height).step_by(rows as usize).map(move |row| {
        let band = region.part(0, row, region.width, rows);
        let first = region.offset_of(&band);
        (band, first..first + band.samples())
    })
}

/// `N` lists that are long enough for any of a region's [`bands`].
pub fn band_lists<const N: usize>(region: Region) -> [Vec<i32>; N] {
    lists(bands(region).next().map_or(0, |it| it.1.len()))
}

/// One row of a plane that is being written.
pub fn line(plane: &mut [u8], width: u32, row: usize) -> &mut [i32] {
    &mut bytemuck::cast_slice_mut(plane)[row * width as usize..][..width as usize]
}
