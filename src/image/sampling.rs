//! Reads a placed image at a world's samples, and roughens it with that world's noise.

use super::{biome_map::BiomeMap, placed::Placed, sea::Sea};
use crate::math::coords::{Region, level_within, sample_block};
use crate::math::curves::{UNIT, scale};
use crate::math::fixed::{ONE, from_fixed, quantize};
use crate::math::hash::{Key, hash_bytes};
use crate::math::vectors::Vectors;
use crate::noise::fractal::{Fractal, Spectrum};
use crate::noise::octave::{Points, Row};
use crate::noise::voronoi::Voronoi;
use crate::overlay::weights::{BITS, Cubic, votes};
use crate::overlay::{Covered, Dab, Paint, Raster, UNPAINTED, ballot::Ballot};
use std::sync::Arc;

/// The relief is read on a lattice that could show no finer octave, in metres.
const FINEST_BUMPS: f64 = 32.0;
/// No site lies further from a block of its cell, in cells.
const SITE_REACH: i64 = 4;

/// The noises of one image in one world.
struct Roughness {
    warps: [Fractal; 2],
    /// In fixed-point metres.
    warp: i64,
    bumps: Fractal,
    /// Bumps are this tall at the value 0, in fixed point. They grow with the value, up to `tallest`.
    lowest: i64,
    tallest: i64,
    growth: i64,
}

impl Roughness {
    fn new(image: &Placed, seed: u64, span: f64) -> Option<Self> {
        let (side, pixel) = (image.size[0].min(image.size[1]) as f64, image.pixel_metres());
        let fractal = |purpose: &str, period: f64, finest: f64, ridged: f64| {
            let octaves = (u32::from(level_within(period / finest)) + 1).min(8);
            let key = Key::new(seed, &format!("image {} {purpose}", image.name));
            Fractal::new(key, Spectrum { ridged, ..Spectrum::new(period.max(2.0), octaves) })
        };
        // A sketch has only large forms, and an elevation model has all down to its pixels.
        let period =
            if image.pixels.layout.holds_numbers { 8.0 * pixel } else { (side / 5.0).min(6000.0) };
        let fixed = |value: f64| quantize(image.detail * value, ONE as u32);
        (image.detail > 0.0).then(|| Self {
            warps: ["x", "z"].map(|axis| fractal(axis, 5.0 * pixel, (pixel / 8.0).max(4.0), 0.0)),
            warp: fixed((2.0 * pixel).min(side / 24.0)),
            bumps: fractal("bumps", period, FINEST_BUMPS, 0.5),
            lowest: fixed(0.06 * span),
            tallest: fixed((0.5 * span).min(0.3 * period)),
            growth: fixed(0.5),
        })
    }
}

/// An image in a world with a seed.
pub struct Seeded {
    image: Arc<Placed>,
    roughness: Option<Roughness>,
    /// With these, each sample is read at its cell's site.
    cells: Option<Voronoi>,
    /// The least and the most of its pixels, in fixed point.
    extremes: [i64; 2],
    digest: u64,
}

impl Seeded {
    pub fn new(image: &Arc<Placed>, seed: u64, cells: Option<Voronoi>) -> Self {
        Self::within(image, seed, cells, image.extremes())
    }

    fn within(image: &Arc<Placed>, seed: u64, cells: Option<Voronoi>, extremes: [i64; 2]) -> Self {
        let span = (extremes[1] - extremes[0]) as f64 / f64::from(ONE);
        let digest = hash_bytes(format!("{:?}", (image.digest, seed, cells)).as_bytes());
        Self {
            image: image.clone(),
            roughness: Roughness::new(image, seed, span),
            cells,
            extremes,
            digest,
        }
    }

    /// Bounds on an image's values, in any world.
    pub fn bounds(image: &Arc<Placed>) -> [f64; 2] {
        let Self { extremes: [least, most], roughness, .. } = Self::new(image, 0, None);
        let bumps = roughness.map_or(0, |it| it.tallest);
        [least - bumps, most + bumps].map(|it| from_fixed(saturated(it)))
    }

    fn part_of(&self, region: Region) -> Option<Region> {
        // At a level that is wider than a cell, samples lie anywhere in their squares.
        let margin =
            self.cells.map_or(0, |it| (1 << region.level) + SITE_REACH * i64::from(it.cell_size));
        self.image.part_of(region, margin)
    }

    /// Calls `visit` with each sample on the image: its index in the region, its place in the pixels
    /// after the warp, its cover, and its bump from -[`UNIT`] to [`UNIT`].
    fn each(
        &self,
        region: Region,
        has_bumps: bool,
        mut visit: impl FnMut(usize, [i64; 2], i32, i32),
    ) {
        let Some(part) = self.part_of(region) else { return };
        let level = if self.cells.is_some() { 0 } else { region.level };
        let mut noises = [(); 3].map(|()| vec![0; part.width as usize]);
        for row in 0..part.height {
            let line = part.part(0, row, part.width, 1);
            let sites: Option<Vec<[i64; 2]>> = self.cells.map(|cells| {
                let block = |index: i64| sample_block(index, region.level, cells.cell_size);
                line.pieces(1)
                    .map(|it| cells.site_block(cells.cell_at(block(it.x), block(it.z))))
                    .collect()
            });
            let points = sites
                .as_deref()
                .map_or(Points::Row(Row::of_samples(level, line.x, line.z)), Points::List);
            if let Some(Roughness { warps, bumps, .. }) = &self.roughness {
                for (fractal, out) in
                    warps.iter().chain(has_bumps.then_some(bumps)).zip(&mut noises)
                {
                    fractal.fill_at(points, level, None, Vectors::Widest, out);
                }
            }
            let (first, warp) =
                (region.offset_of(&line), self.roughness.as_ref().map_or(0, |it| it.warp));
            let [across, down, bumps] = &noises;
            for (n, bump) in bumps.iter().enumerate() {
                let place = self.image.locate(points.block(n), level);
                let cover = self.image.cover(place);
                if cover > 0 {
                    let moved = [(place[0], across[n]), (place[1], down[n])];
                    let moved = moved.map(|(at, noise)| at + ((i64::from(noise) * warp) >> 15));
                    visit(first + n, self.image.in_pixels(moved), cover, *bump);
                }
            }
        }
    }
}

fn saturated(value: i64) -> i32 {
    value.clamp((-i32::MAX).into(), i32::MAX.into()) as i32
}

impl Raster<Covered> for Seeded {
    fn reaches(&self, region: Region) -> bool {
        self.part_of(region).is_some()
    }

    fn digest(&self, _: Region) -> u64 {
        self.digest
    }

    fn records(&self, region: Region) -> Vec<Covered> {
        let (image, mut records) = (&self.image, vec![Covered::default(); region.samples()]);
        let spacing = if self.cells.is_some() { 1.0 } else { f64::from(region.level).exp2() };
        let grids = &image.pixels.pyramid().grids;
        let halvings =
            usize::from(level_within(spacing / image.pixel_metres())).min(grids.len() - 1);
        let cubic = if self.roughness.is_some() { Cubic::Smooth } else { Cubic::Through };
        let sea = Sea::of(image, self.extremes[0], grids.len());
        self.each(region, true, |at, place, cover, bump| {
            let read = |halvings: usize| {
                let (value, alpha) = grids[halvings].at(place.map(|it| it >> halvings), cubic);
                (image.meaning(value).clamp(self.extremes[0], self.extremes[1]), alpha)
            };
            let (mut value, alpha) = read(halvings);
            let cover = (i64::from(cover) * alpha / (255 * 128)) as i32;
            let shares = match sea.as_ref().filter(|_| value < 0) {
                Some(sea) => sea.shares(place, value, read(sea.blur).0, bump),
                None => [UNIT; 2],
            };
            let [cover, cover_of_lower] = shares.map(|share| scale(cover, share));
            if let Some(it) = &self.roughness {
                let height = (it.lowest + ((value.max(0) * it.growth) >> 16)).min(it.tallest);
                value += (height * i64::from(bump)) >> 15;
            }
            records[at] = Covered {
                value: if cover > 0 { saturated(value) } else { 0 },
                cover,
                cover_of_lower,
            };
        });
        records
    }
}

/// An image whose colours are biomes.
pub struct Sketch {
    seeded: Seeded,
    map: Arc<BiomeMap>,
}

impl Sketch {
    /// `palette` has each biome's id and colour.
    pub fn new(image: &Arc<Placed>, seed: u64, palette: &[(u8, [u8; 3])]) -> Self {
        let mut seeded = Seeded::within(image, seed, None, [0; 2]);
        seeded.digest ^= hash_bytes(format!("{palette:?}").as_bytes());
        Self { seeded, map: image.pixels.biome_map(palette) }
    }
}

impl Raster<Dab> for Sketch {
    fn reaches(&self, region: Region) -> bool {
        self.seeded.reaches(region)
    }

    fn digest(&self, _: Region) -> u64 {
        self.seeded.digest
    }

    fn records(&self, region: Region) -> Vec<Dab> {
        let (mut dabs, mut ballot) = (vec![Dab::NONE; region.samples()], Ballot::default());
        let is_enlarged = self.seeded.image.pixel_metres() > f64::from(region.level).exp2();
        self.seeded.each(region, false, |at, place, cover, _| {
            let [(left, across), (top, down)] = place.map(votes);
            let taps = (0..9).map(|n| {
                (self.map.id(left + n as i64 % 3, top + n as i64 / 3), across[n % 3] * down[n / 3])
            });
            let (own, other, share) = match is_enlarged {
                true => ballot.count(taps, None),
                false => (self.map.id(place[0] >> BITS, place[1] >> BITS), UNPAINTED, 0),
            };
            let faded = ((UNIT - cover) * 255 / UNIT) as u8;
            dabs[at] = match faded {
                128.. => Dab::new(UNPAINTED, own, 255 - faded),
                _ if faded > share => Dab::new(own, UNPAINTED, faded),
                _ => Dab::new(own, other, share),
            };
        });
        dabs
    }
}

impl Paint for Sketch {
    fn has_any(&self, region: Region, ids: &[bool; 256]) -> bool {
        self.reaches(region) && ids.iter().zip(self.map.is_used).any(|it| *it.0 && it.1)
    }
}
