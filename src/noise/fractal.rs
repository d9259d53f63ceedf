//! Fractal noise: a sum of octaves, each rotated by its own angle to hide the lattice.

use super::basis::{Basis, fold, perlin, simplex, value};
use super::octave::{Grid, Octave, Points, shown_at};
use super::simplex_simd::{self, simplex_list};
use crate::math::coords::level_within;
use crate::math::curves::{UNIT, bound};
use crate::math::fixed::{quantize, to_share};
use crate::math::{hash::Key, vectors::Vectors};
use bytemuck::{Pod, Zeroable};

/// Samples worked on together.
const RUN: usize = 128;

/// What a fractal is made from. Lengths are in blocks.
#[derive(Clone, Copy, Debug)]
pub struct Spectrum {
    pub basis: Basis,
    pub period: f64,
    pub octaves: u32,
    pub lacunarity: f64,
    pub gain: f64,
    /// From 0 to 1: how far each octave is folded into crests.
    pub ridged: f64,
    pub warp: f64,
    /// How many octaves stay at every level, so that a far map has true shares instead of one value.
    pub kept: u32,
}

impl Spectrum {
    pub fn new(period: f64, octaves: u32) -> Self {
        Self {
            basis: Basis::Simplex,
            period,
            octaves,
            lacunarity: 2.0,
            gain: 0.5,
            ridged: 0.0,
            warp: 0.0,
            kept: 0,
        }
    }

    /// Each octave's period, leaving out any that even level 0 could not show.
    pub fn periods(&self) -> impl Iterator<Item = f64> + use<> {
        let lacunarity = self.lacunarity;
        let all = std::iter::successors(Some(self.period), move |period| Some(period / lacunarity));
        all.take(self.octaves as usize).filter(|period| *period >= 2.0)
    }
}

/// Its mean is 0 at every level, and its deviation with all octaves about 0.27 [`UNIT`]. Folding it
/// into ridges moves each by up to 0.05.
#[derive(Clone, Debug)]
pub struct Fractal {
    basis: Basis,
    ridged: i32,
    pub octaves: Vec<Octave>,
}

/// Where a fractal's octaves lie in a shader's table of them.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FractalSpan {
    pub first: u32,
    pub end: u32,
    pub ridged: i32,
    pub padding: u32,
}

impl Fractal {
    pub fn new(key: Key, spectrum: Spectrum) -> Self {
        let gains = std::iter::successors(Some(1.0), |gain| Some(gain * spectrum.gain));
        let parts: Vec<(f64, f64)> = spectrum.periods().zip(gains).collect();
        let size = parts.iter().map(|(_, gain)| gain * gain).sum::<f64>().sqrt();
        let octave = |(index, (period, gain)): (u32, &(f64, f64))| {
            let mut octave = Octave::new(key, index.into(), spectrum.basis, *period, spectrum.warp);
            octave.amplitude = quantize(gain / size, 1 << 14) as i32;
            if index >= spectrum.kept {
                octave.last_level = level_within(period / 2.0).into();
            }
            octave
        };
        let ridged = to_share(spectrum.ridged);
        Self { basis: spectrum.basis, ridged, octaves: (0..).zip(&parts).map(octave).collect() }
    }

    /// Adds its octaves to a shader's table.
    pub fn append_to(&self, table: &mut Vec<Octave>) -> FractalSpan {
        let first = table.len() as u32;
        table.extend(&self.octaves);
        FractalSpan { first, end: table.len() as u32, ridged: self.ridged, padding: 0 }
    }

    /// Its values on a grid, within ±[`UNIT`], without the octaves finer than two samples of `level`.
    /// `warp` moves each sample along x and z.
    pub fn fill(
        &self,
        grid: Grid,
        level: u8,
        warp: Option<[&[i32]; 2]>,
        vectors: Vectors,
        out: &mut [i32],
    ) {
        if self.basis == Basis::Simplex && vectors == Vectors::Widest {
            return simplex_simd::fractal(
                shown_at(&self.octaves, level),
                self.ridged,
                grid,
                warp,
                out,
            );
        }
        for (row, start, line) in grid.rows(out) {
            self.fill_runs(
                Points::Row(row),
                level,
                warp.map(|[x, z]| [&x[start..], &z[start..]]),
                vectors,
                line,
            );
        }
    }

    /// The same at any points.
    pub fn fill_at(
        &self,
        points: Points,
        level: u8,
        warp: Option<[&[i32]; 2]>,
        vectors: Vectors,
        out: &mut [i32],
    ) {
        match points {
            Points::Row(first) => {
                self.fill(Grid { first, width: out.len() as u32 }, level, warp, vectors, out)
            }
            Points::List(_) => self.fill_runs(points, level, warp, vectors, out),
        }
    }

    fn fill_runs(
        &self,
        points: Points,
        level: u8,
        warp: Option<[&[i32]; 2]>,
        vectors: Vectors,
        out: &mut [i32],
    ) {
        vectors.run(
            #[inline(always)]
            || {
                for (run, sums) in out.chunks_mut(RUN).enumerate() {
                    let start = run * RUN;
                    let warp = warp.map(|[x, z]| [&x[start..], &z[start..]]);
                    self.fill_run(points.skip(start), level, warp, vectors, sums);
                }
            },
        );
    }

    pub fn at(&self, x: i64, z: i64, level: u8) -> i32 {
        let mut sum = 0;
        for octave in shown_at(&self.octaves, level) {
            let [u, v] = octave.place([x, z]);
            let noise = [simplex, perlin, value][self.basis as usize](u, v, octave.salt);
            sum += (fold(noise, sum, self.ridged) * octave.amplitude) >> 5;
        }
        bound(sum >> 9, -UNIT, UNIT)
    }

    #[inline(always)]
    fn fill_run(
        &self,
        points: Points,
        level: u8,
        warp: Option<[&[i32]; 2]>,
        vectors: Vectors,
        sums: &mut [i32],
    ) {
        let (mut us, mut vs, mut noises) = ([0; RUN], [0; RUN], [0; RUN]);
        let count = sums.len();
        let (us, vs, noises) = (&mut us[..count], &mut vs[..count], &mut noises[..count]);
        sums.fill(0);
        for &octave in shown_at(&self.octaves, level) {
            octave.warped_places(points, warp, us, vs);
            match self.basis {
                Basis::Simplex => simplex_list(us, vs, octave.salt, vectors, noises),
                Basis::Perlin => {
                    for n in 0..count {
                        noises[n] = perlin(us[n], vs[n], octave.salt);
                    }
                }
                Basis::Value => {
                    for n in 0..count {
                        noises[n] = value(us[n], vs[n], octave.salt);
                    }
                }
            }
            if self.ridged != 0 {
                for n in 0..count {
                    noises[n] = fold(noises[n], sums[n], self.ridged);
                }
            }
            for n in 0..count {
                sums[n] += (noises[n] * octave.amplitude) >> 5;
            }
        }
        for sum in sums {
            *sum = bound(*sum >> 9, -UNIT, UNIT);
        }
    }
}

/// What to add to a fractal for it to be positive over about this share of the world.
pub fn bias_for(part: f64) -> i32 {
    let off_centre = 2.0 * part - 1.0;
    let square = off_centre * off_centre;
    // Close to the inverse of its distribution, and past its extremes at both ends.
    let tail = (0..5).fold(square, |power, _| power * power);
    to_share(off_centre * (0.35 + square * (0.07 + 0.16 * square) + 0.92 * tail))
}
