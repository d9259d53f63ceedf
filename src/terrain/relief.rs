//! The stage that makes the land before erosion: continents, ranges, hills and placed shapes.

use super::keys::{MAX_SEGMENTS, WorldFile};
use super::planes::HIGHEST;
use super::program::{params_and_job, pass, program};
use super::row_loops::{band_lists, bands, vectors};
use super::shapes::{self, Segment};
use super::terraces::Terraces;
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, level_within};
use crate::math::curves::{UNIT, bound, ease, scale, times};
use crate::math::fixed::{to_fixed, to_share};
use crate::math::hash::Key;
use crate::noise::basis::Basis;
use crate::noise::fractal::{Fractal, FractalSpan, Spectrum, bias_for};
use crate::noise::octave::Grid;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut};

macro_rules! relief_program {
    ($name:expr, $basis:expr) => {
        program!(
            $name,
            [$basis, "noise/fractal", "terrain/terraces", "terrain/shapes", "terrain/relief"],
            &["direct", "heights"]
        )
    };
}

/// One for each basis, since a software adapter would run all three branches.
pub static PROGRAMS: [Program; 3] = [
    relief_program!("simplex relief", "noise/basis/simplex"),
    relief_program!("perlin relief", "noise/basis/perlin"),
    relief_program!("value relief", "noise/basis/value"),
];

/// The start of the shader's `Params`; the segments and octaves follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Forms {
    pub warps: [FractalSpan; 2],
    pub continents: FractalSpan,
    pub ranges: FractalSpan,
    pub detail: FractalSpan,
    pub terraces: Terraces,
    pub land_bias: i32,
    pub range_bias: i32,
    pub lowland: i32,
    pub depth: i32,
    pub mountains: i32,
    pub hills: i32,
    pub sea_level: i32,
    pub power: i32,
    pub segment_count: u32,
    pub padding: u32,
    pub more_padding: [u32; 2],
}

pub struct Relief {
    pub forms: Forms,
    warps: [Fractal; 2],
    continents: Fractal,
    ranges: Fractal,
    detail: Fractal,
    segments: Vec<Segment>,
    basis: Basis,
    /// The coarsest level that still has four samples across its finest feature.
    pub lattice_level: u8,
    params: Vec<u8>,
}

impl Relief {
    pub fn new(world: &WorldFile, seed: u64, terraces: Terraces) -> Self {
        let basis = world.relief.noise;
        let spectrum = |period: f64, octaves: u32| Spectrum {
            basis,
            warp: world.relief.warp,
            kept: 2,
            ..Spectrum::new(period, octaves)
        };
        let warp = Spectrum { warp: 0.0, kept: 3, ..spectrum(world.relief.warp_period, 3) };
        let continents = Spectrum {
            gain: world.continents.gain,
            ..spectrum(world.continents.period, world.continents.octaves)
        };
        let ranges = Spectrum { ridged: 1.0, ..spectrum(world.ranges.period, 2) };
        let detail = Spectrum {
            lacunarity: world.relief.lacunarity,
            gain: world.relief.gain,
            ridged: world.relief.ridged,
            ..spectrum(world.relief.period, world.relief.octaves)
        };
        let periods = [warp, continents, ranges, detail].into_iter().flat_map(|it| it.periods());
        let radii = world.shapes.iter().map(|shape| shape.radius);
        let finest = periods.chain(radii).fold(f64::MAX, f64::min);

        let fractal = |name: &str, spectrum| Fractal::new(Key::new(seed, name), spectrum);
        let warps = [fractal("relief.warp.x", warp), fractal("relief.warp.z", warp)];
        let (continents, ranges, detail) = (
            fractal("continents", continents),
            fractal("ranges", ranges),
            fractal("relief", detail),
        );
        let (segments, mut octaves) = (shapes::read(world), Vec::new());
        let forms = Forms {
            warps: [warps[0].append_to(&mut octaves), warps[1].append_to(&mut octaves)],
            continents: continents.append_to(&mut octaves),
            ranges: ranges.append_to(&mut octaves),
            detail: detail.append_to(&mut octaves),
            terraces,
            land_bias: bias_for(world.continents.land),
            range_bias: bias_for(world.ranges.share),
            lowland: to_fixed(world.continents.height),
            depth: to_fixed(world.continents.depth),
            mountains: to_fixed(world.relief.height),
            hills: to_fixed(world.relief.hills),
            sea_level: to_fixed(world.shaping.sea_level),
            power: to_share(world.shaping.power),
            segment_count: segments.len() as u32,
            padding: 0,
            more_padding: [0; 2],
        };
        let mut table = segments.clone();
        table.resize(MAX_SEGMENTS, Segment::zeroed());
        let parts = [bytes_of(&forms), cast_slice(&table), cast_slice(&octaves)];
        let params = parts.concat();
        let lattice_level = level_within(finest / 4.0);
        Self { forms, warps, continents, ranges, detail, segments, basis, lattice_level, params }
    }
}

impl Forms {
    #[inline(always)]
    fn height(&self, continent: i32, range: i32, detail: i32) -> i32 {
        let inland = continent + self.land_bias;
        let offshore = bound(-2 * inland, 0, UNIT);
        let base = scale(self.lowland, bound(2 * inland, 0, 2 * UNIT))
            - scale(self.depth, (offshore + 3 * ease(offshore)) >> 2);
        let mask =
            times(self.coast_mask(continent), ease(2 * (range + self.range_bias) + UNIT / 2));
        let rise = bound(UNIT * 7 / 16 + ((detail * 5) >> 3), 0, UNIT);
        let mountains = scale(scale(self.mountains, mask), self.raised(rise));
        let hills = scale(self.hills, times(detail, UNIT / 2 + ease(2 * inland)));
        bound(base + mountains + hills, -HIGHEST, HIGHEST)
    }

    #[inline(always)]
    fn coast_mask(&self, continent: i32) -> i32 {
        ease(3 * (continent + self.land_bias) + UNIT / 4)
    }

    /// A share to the power of `power`: whole powers, and a straight blend between two of them.
    #[inline(always)]
    fn raised(&self, rise: i32) -> i32 {
        let factor =
            |whole: i32| UNIT - times(UNIT - rise, bound(self.power - whole * UNIT, 0, UNIT));
        times(times(rise, factor(1)), times(factor(2), factor(3)))
    }
}

impl Stage for Relief {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed]
    }

    fn fill(&self, region: Region, kernel: Kernel, _: &[Plane], planes: &mut [&mut [u8]]) {
        let (vectors, forms, level) = (vectors(kernel), self.forms, region.level);
        let mut buffers = band_lists::<5>(region);
        for (band, indices) in bands(region) {
            let (grid, count) = (Grid::of_samples(band), indices.len());
            let [warp_x, warp_z, continents, ranges, details] =
                buffers.each_mut().map(|it| &mut it[..count]);
            self.warps[0].fill(grid, level, None, vectors, warp_x);
            self.warps[1].fill(grid, level, None, vectors, warp_z);
            let warps = [&*warp_x, &*warp_z];
            self.continents.fill(grid, level, Some(warps), vectors, continents);
            // Out at sea the ranges are multiplied by nothing.
            if kernel == Kernel::Reference || continents.iter().any(|it| forms.coast_mask(*it) > 0)
            {
                self.ranges.fill(grid, level, Some(warps), vectors, ranges);
            }
            self.detail.fill(grid, level, Some(warps), vectors, details);
            let heights = &mut cast_slice_mut(planes[0])[indices];
            vectors.run(
                #[inline(always)]
                || {
                    for (((height, continent), range), detail) in
                        heights.iter_mut().zip(&*continents).zip(&*ranges).zip(&*details)
                    {
                        *height = forms.height(*continent, *range, *detail) - forms.sea_level;
                    }
                },
            );
            for (row, start, line) in grid.rows(heights) {
                shapes::blend(
                    &self.segments,
                    row,
                    level,
                    warps.map(|it| &it[start..]),
                    &details[start..],
                    line,
                );
            }
            vectors.run(
                #[inline(always)]
                || {
                    heights
                        .iter_mut()
                        .for_each(|height| *height = bound(*height, -HIGHEST, HIGHEST))
                },
            );
            forms.terraces.shape(heights);
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAMS[self.basis as usize]
    }

    fn plan(&self, region: Region, kernel: Kernel) -> Plan {
        let pass = match kernel {
            Kernel::Reference => pass("direct", region.samples() as u32),
            Kernel::Tuned => pass("heights", region.samples() as u32 / 4),
        };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
