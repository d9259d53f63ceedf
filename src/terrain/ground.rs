//! The stage that finishes the ground: it adds gullies and bumps to the relief or to the eroded
//! heights, and computes slope and water.

use super::erosion::{Erosion, cell};
use super::height_bounds::height_bounds;
use super::keys::{Mode, WorldFile};
use super::planes::{BARE_HEIGHT, EROSION, HEIGHT, HIGHEST, RELIEF};
use super::program::{params_and_job, pass, program};
use super::relief::Relief;
use super::resample::{Curve, Stretched, around};
use super::row_loops::{band_lists, bands, line, vectors};
use super::slope::Slopes;
use super::streams::{REACH, RiverSettings};
use super::terraces::Terraces;
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, level_within};
use crate::math::curves::{bound, scale};
use crate::math::fixed::{ONE, to_fixed};
use crate::math::{hash::Key, vectors::Vectors};
use crate::noise::fractal::{Fractal, FractalSpan, Spectrum};
use crate::noise::gullies::{Gullies, STEEPEST};
use crate::noise::{gullies_simd, octave::Grid};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut};

/// Finer than this, the relief is interpolated: its own rounding would show in the slope.
pub const RELIEF_LEVEL: u8 = 4;
/// A spline reads one sample further than a straight blend, and a shader's four lanes two more.
const MARGIN: u32 = 3;
/// A stream within reach bends round the next two cells.
const RIVER_MARGIN: u32 = REACH as u32 + 2;

pub static PROGRAM: Program = program!(
    "ground",
    [
        "noise/basis/simplex",
        "noise/fractal",
        "noise/gullies",
        "terrain/terraces",
        "terrain/slope",
        "terrain/ground"
    ],
    &["direct", "coarse_heights", "fine_heights", "finish"]
);

pub static RIVERS_PROGRAM: Program = program!(
    "ground with rivers",
    [
        "noise/basis/simplex",
        "noise/fractal",
        "noise/gullies",
        "terrain/terraces",
        "terrain/slope",
        "terrain/ground",
        "terrain/erosion/cell",
        "terrain/streams",
        "terrain/rivers"
    ],
    &["direct", "coarse_heights", "fine_heights", "finish", "spans", "pour"]
);

/// The start of the shader's `Params`; the octaves follow, the gullies' last.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Detail {
    pub grain: FractalSpan,
    pub terraces: Terraces,
    pub waters: RiverSettings,
    pub gullies_end: u32,
    pub tilt: i32,
    pub roughness: i32,
    /// Finer levels interpolate this one's heights.
    pub base_level: u32,
    /// Its slope steers the gullies of all finer levels alike.
    pub steering_level: u32,
    /// From these levels outward there are no gullies, and no grain.
    pub gully_levels: u32,
    pub grain_levels: u32,
    /// The ground is cut off at these heights.
    pub lowest: i32,
    pub highest: i32,
    pub padding: [u32; 3],
}

pub struct Ground {
    detail: Detail,
    gullies: Gullies,
    grain: Fractal,
    params: Vec<u8>,
}

/// The settings that differ between heights from the bare relief and from simulated erosion.
struct Source {
    /// Finer levels interpolate this one's heights.
    level: u8,
    gully_wavelength: f64,
    /// From this level outward it takes no grain.
    grain_levels: u32,
    terraces: Terraces,
    waters: RiverSettings,
    limits: [i32; 2],
}

impl Source {
    fn relief(world: &WorldFile, relief: &Relief) -> Self {
        Self {
            level: relief.lattice_level.min(RELIEF_LEVEL),
            gully_wavelength: world.gullies.wavelength,
            grain_levels: u32::MAX,
            terraces: Terraces::read(world),
            waters: RiverSettings::zeroed(),
            limits: height_bounds(world).map(to_fixed),
        }
    }

    /// Simulated levels stay as they are, so that every cell still drains to a lower one.
    fn simulation(erosion: &Erosion) -> Self {
        let level = *erosion.levels.start();
        Self {
            level,
            gully_wavelength: f64::from(2 << level),
            grain_levels: level.into(),
            terraces: Terraces::NONE,
            waters: RiverSettings::new(erosion),
            limits: [-HIGHEST, 16_000 * ONE],
        }
    }
}

impl Ground {
    pub fn new(world: &WorldFile, seed: u64, relief: &Relief, erosion: Option<&Erosion>) -> Self {
        let is_eroded = world.erosion.mode != Mode::None;
        let source = match erosion {
            Some(erosion) => Source::simulation(erosion),
            None => Source::relief(world, relief),
        };
        let gullies = Gullies::new(
            Key::new(seed, "gullies"),
            source.gully_wavelength,
            if is_eroded { world.gullies.octaves } else { 0 },
            world.gullies.strength,
        );
        let grain = Fractal::new(
            Key::new(seed, "relief.grain"),
            Spectrum { gain: 0.55, ..Spectrum::new(40.0, 4) },
        );
        let mut octaves = Vec::new();
        let detail = Detail {
            grain: grain.append_to(&mut octaves),
            terraces: source.terraces,
            waters: source.waters,
            gullies_end: (octaves.len() + gullies.octaves.len()) as u32,
            tilt: gullies.tilt,
            roughness: to_fixed(world.relief.roughness),
            base_level: source.level.into(),
            steering_level: level_within(source.gully_wavelength / 1.5).into(),
            gully_levels: gullies.octaves.first().map_or(0, |it| it.last_level + 1),
            grain_levels: (grain.octaves[0].last_level + 1).min(source.grain_levels),
            lowest: source.limits[0],
            highest: source.limits[1],
            padding: [0; 3],
        };
        octaves.extend(&gullies.octaves);
        let params = [bytes_of(&detail), cast_slice(&octaves)].concat();
        Self { detail, gullies, grain, params }
    }

    fn has_rivers(&self, level: u8) -> bool {
        u32::from(level) < self.detail.waters.levels_end
    }

    /// Heights over a region, from the stage's inputs, before any water.
    fn heights(&self, area: Region, vectors: Vectors, inputs: &[Plane], heights: &mut [i32]) {
        let (detail, level) = (self.detail, u32::from(area.level));
        let stretch = |plane: &Plane, curve| Stretched::new(plane, area, curve, vectors);
        let base = (level < detail.base_level).then(|| stretch(&inputs[0], Curve::Spline));
        // The finest simulated level steers the gullies too, so it is read only once.
        let steering_input = usize::from(!self.has_rivers(area.level));
        let steering = (level < detail.gully_levels).then(|| {
            [Curve::SplineSlope, Curve::Spline].map(|curve| stretch(&inputs[steering_input], curve))
        });
        let mut buffers = band_lists::<4>(area);
        for (band, indices) in bands(area) {
            let (grid, out) = (Grid::of_samples(band), &mut heights[indices]);
            let [xs, zs, cuts, grains] = buffers.each_mut().map(|it| &mut it[..out.len()]);
            match &base {
                Some(base) => base.rows(band.z, Curve::Spline, vectors, out),
                None => inputs[0].copy_to(band, out),
            }
            if let Some([along_x, along_z]) = &steering {
                along_x.rows(band.z, Curve::Spline, vectors, xs);
                along_z.rows(band.z, Curve::SplineSlope, vectors, zs);
                vectors.run(
                    #[inline(always)]
                    || {
                        for slopes in [&mut *xs, zs] {
                            for slope in slopes {
                                *slope = bound(
                                    *slope >> (detail.steering_level + 2),
                                    -STEEPEST,
                                    STEEPEST,
                                );
                            }
                        }
                    },
                );
                let fill =
                    if vectors == Vectors::Widest { gullies_simd::fill } else { Gullies::fill };
                fill(&self.gullies, grid, area.level, [xs, zs], cuts);
            }
            if level < detail.grain_levels {
                self.grain.fill(grid, area.level, None, vectors, grains);
            }
            vectors.run(
                #[inline(always)]
                || {
                    for ((height, cut), grain) in out.iter_mut().zip(&*cuts).zip(&*grains) {
                        *height += cut + scale(detail.roughness, *grain);
                    }
                    detail.terraces.shape(out);
                    for height in out {
                        *height = bound(*height, detail.lowest, detail.highest);
                    }
                },
            );
        }
    }
}

impl Stage for Ground {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 4]
    }

    fn reads(&self) -> Vec<StageId> {
        [RELIEF].into_iter().chain(self.has_rivers(0).then_some(EROSION)).collect()
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let area = Region { width: region.width + 4, ..region.grown(1) };
        if self.has_rivers(region.level) {
            let region = around(area, region.level.max(self.detail.base_level as u8), RIVER_MARGIN);
            let planes = [cell::HEIGHT, cell::LINK, cell::RIVER, cell::SURFACE];
            return planes.map(|plane| plane.over(region)).to_vec();
        }
        let heights =
            |level: u32| BARE_HEIGHT.over(around(area, region.level.max(level as u8), MARGIN));
        let has_gullies = u32::from(region.level) < self.detail.gully_levels;
        let base = heights(self.detail.base_level);
        [base].into_iter().chain(has_gullies.then(|| heights(self.detail.steering_level))).collect()
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let (vectors, width, stride) =
            (vectors(kernel), region.width as usize, region.width as usize + 2);
        let mut heights = Plane::new(region.grown(1), Encoding::Fixed);
        self.heights(heights.region, vectors, inputs, heights.words_mut());
        let poured =
            self.has_rivers(region.level).then(|| self.detail.waters.pour(inputs, &mut heights));
        heights.copy_to(region, cast_slice_mut(planes[HEIGHT.index]));
        let [_, slopes, waters, wets] = planes else { return };
        vectors.sweep(
            region.height as usize,
            width,
            &mut Slopes { heights: &heights, out: cast_slice_mut(slopes) },
        );
        vectors.run(
            #[inline(always)]
            || {
                for row in 0..region.height as usize {
                    let (waters, wets) =
                        (line(waters, region.width, row), line(wets, region.width, row));
                    let (first, out) = ((row + 1) * stride + 1, waters.iter_mut().zip(wets));
                    let words = |[above_water, cover]: [i32; 2]| {
                        ((-above_water).max(0), above_water & !0xFF | cover)
                    };
                    match &poured {
                        Some(all) => out
                            .zip(&all[first..])
                            .for_each(|((water, wet), it)| (*water, *wet) = words(*it)),
                        None => out
                            .zip(&heights.words()[first..])
                            .for_each(|((water, wet), it)| (*water, *wet) = words([*it, 0])),
                    }
                }
            },
        );
    }

    fn fill_alone(&self, plane: usize, region: Region, inputs: &[Plane], out: &mut [u8]) -> bool {
        let is_alone = plane == HEIGHT.index && !self.has_rivers(region.level);
        if is_alone {
            self.heights(region, Vectors::Widest, inputs, cast_slice_mut(out));
        }
        is_alone
    }

    fn program(&self) -> &'static Program {
        if self.has_rivers(0) { &RIVERS_PROGRAM } else { &PROGRAM }
    }

    fn plan(&self, region: Region, kernel: Kernel) -> Plan {
        let samples = region.samples() as u32;
        if kernel == Kernel::Reference && !self.has_rivers(region.level) {
            return Plan { scratch_words: 0, passes: vec![pass("direct", samples)] };
        }
        let scratch_words = (region.width + 4) * (region.height + 2);
        let Detail { base_level, gully_levels, grain_levels, .. } = self.detail;
        let is_fine = u32::from(region.level) < base_level.max(gully_levels).max(grain_levels);
        let heights =
            pass(if is_fine { "fine_heights" } else { "coarse_heights" }, scratch_words / 4);
        let finish = pass("finish", samples / 4);
        if !self.has_rivers(region.level) {
            return Plan { scratch_words, passes: vec![heights, finish] };
        }
        let steps = base_level.saturating_sub(region.level.into());
        let cells_over = |count: u32| ((count + 4) >> steps) + 3 + 2 * RIVER_MARGIN;
        let cells = cells_over(region.width) * cells_over(region.height);
        let passes = vec![pass("spans", cells), heights, pass("pour", scratch_words), finish];
        Plan { scratch_words: scratch_words + cells, passes }
    }
}
