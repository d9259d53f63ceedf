//! A tiling noise that keeps large areas of one colour from looking like paper.

use crate::math::hash::Key;
use crate::noise::value::value_noise;

pub const SIDE: u32 = 256;
/// Periods in texels, each with its weight.
const OCTAVES: [(u32, f32); 6] =
    [(64, 0.34), (32, 0.32), (16, 0.28), (8, 0.24), (4, 0.24), (2, 0.24)];

/// One byte a texel, around 128.
pub fn texels() -> Vec<u8> {
    let key = Key::new(0, "paint.mottling");
    let mut sums = vec![0.0_f32; SIDE.pow(2) as usize];
    for (octave, (period, weight)) in (0_u32..).zip(OCTAVES) {
        let squares = SIDE / period;
        let corner = |index: u32| {
            value_noise(key, (index % squares).into(), (index / squares + octave * SIDE).into(), 1)
                [0]
        };
        let corners: Vec<f32> =
            (0..squares.pow(2)).map(|index| corner(index) as f32 / 65535.0 - 0.5).collect();
        for (index, sum) in (0..).zip(&mut sums) {
            // Shearing by whole periods still tiles, and hides the lattice.
            let (x, y) = (index % SIDE, index / SIDE);
            let (x, y) = if octave % 2 == 0 {
                (x + y, y + SIDE - x)
            } else {
                (x + 37 * octave, y + 11 * octave)
            };
            let at = |dx: u32, dy: u32| {
                corners
                    [((y / period + dy) % squares * squares + (x / period + dx) % squares) as usize]
            };
            let ease = |along: u32| {
                crate::layer::color::smoothstep(0.0, period.into(), (along % period).into())
            };
            let row = |dy: u32| at(0, dy) + (at(1, dy) - at(0, dy)) * ease(x);
            *sum += weight * (row(0) + (row(1) - row(0)) * ease(y));
        }
    }
    sums.into_iter().map(|sum| (128.0 + 255.0 * sum) as u8).collect()
}
