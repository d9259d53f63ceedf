//! Row buffers and SIMD selection that the terrain's stages share on the CPU.

use crate::graph::stage::Kernel;
use crate::math::vectors::{ROW_STEP, Vectors};

pub fn vectors(kernel: Kernel) -> Vectors {
    if kernel == Kernel::Tuned { Vectors::Widest } else { Vectors::Baseline }
}

/// `N` rows of zeros, each long enough for `width` samples and a whole number of vectors.
pub fn rows<const N: usize>(width: u32) -> [Vec<i32>; N] {
    std::array::from_fn(|_| vec![0; (width as usize).next_multiple_of(ROW_STEP)])
}

/// One row of a plane that is being written.
pub fn line(plane: &mut [u8], width: u32, row: usize) -> &mut [i32] {
    &mut bytemuck::cast_slice_mut(plane)[row * width as usize..][..width as usize]
}
