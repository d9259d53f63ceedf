//! Draws the erosion simulation's lakes and rivers on the ground, as smooth curves at any level.
//!
//! Lengths are in 1/4096 of a simulated cell, which is the sample's own or the finest.

use super::erosion::Erosion;
use super::erosion::cell::{HEIGHT, LINK, Link, NO_BANK, RIVER, SINK, SURFACE, USUAL_RAIN, WAYS};
use super::erosion::cell::{area_code, half_width, nearest_on, river_depth};
use super::keys::WorldFile;
use super::resample::{Between, blend_square};
use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::math::curves::{UNIT, bound, ease, scale, times};
use crate::math::fixed::ONE;
use bytemuck::{Pod, Zeroable};

const CELL: i32 = 4096;
/// How many cells away a stream can pass a sample.
pub const REACH: i64 = 3;
/// Wider rivers have banks in the simulation. A stream shapes the ground this far beyond its own.
const WIDEST: i32 = CELL * 3 / 4;
/// A river is drawn as a line once it drains this many samples.
const DRAWN_FROM: i32 = 300;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RiverSettings {
    /// The area code from which a stream holds water.
    pub source: i32,
    pub width_factor: i32,
    pub finest: u32,
    /// The simulated levels end before this one; zero if there are none.
    pub levels_end: u32,
}

/// The nearest stream to a sample.
#[derive(Clone, Copy)]
struct Stream {
    /// The distance to its bank, its surface, and its depth.
    bank: (i32, i32, i32),
    /// How much of the sample is covered by streams too thin to hold it.
    cover: i32,
}

impl RiverSettings {
    pub fn new(world: &WorldFile, erosion: &Erosion) -> Self {
        Self {
            // A km² is 61.035 cells of level 7.
            source: area_code((world.rivers.source * 61.035 * f64::from(USUAL_RAIN)) as i32, 7),
            width_factor: erosion.settings.width_factor,
            finest: (*erosion.levels.start()).into(),
            levels_end: u32::from(*erosion.levels.end()) + 1,
        }
    }

    /// The smallest area code that a level shows.
    fn threshold(&self, level: u8) -> i32 {
        (area_code(DRAWN_FROM * USUAL_RAIN, 3) + (i32::from(level) - 3) * 2048).max(self.source)
    }

    /// Cuts beds into `heights`, and returns each sample's height over the nearest water and its cover.
    pub fn pour(&self, cells: &[Plane], heights: &mut Plane) -> Vec<[i32; 2]> {
        let (area, streams) = (heights.region, self.streams(cells, heights.region));
        let (parents, steps) =
            (cells[LINK.index].region, cells[LINK.index].region.level - area.level);
        let stride = parents.width as usize;
        let index = |x: i64, z: i64| (z - parents.z) as usize * stride + (x - parents.x) as usize;
        let metres = |length: i32| {
            bound(length, -(1 << (23 - parents.level)), 1 << (23 - parents.level))
                << (parents.level + 4)
        };
        let samples =
            (area.z..).flat_map(|z| (area.x..).take(area.width as usize).map(move |x| (x, z)));
        let pour = |((height, stream), (x, z)): ((&mut i32, &Stream), (i64, i64))| {
            let (across, down) = (Between::new(x, steps), Between::new(z, steps));
            let corner = index(across.node, down.node);
            let shares = [across.share, down.share];
            let still =
                Link(cells[LINK.index].words()[index(x >> steps, z >> steps)]).water_level();
            let wide = blend_square(&cells[RIVER.index], corner, shares, |word| (word >> 16) << 6);
            let (bank, surface, depth) = stream.bank;
            if steps > 0 && bank < WIDEST && surface > still {
                let gap = metres(bank);
                let bed = surface + (gap >> 1).min(ONE + (gap >> 5)).max(-depth).min(gap.max(0));
                let shaped = bed + scale(*height - bed, ease(bank * 11));
                *height = if wide < 0 { shaped.min(*height) } else { shaped };
            }
            let (bank, surface) = if wide < bank {
                (wide, blend_square(&cells[SURFACE.index], corner, shares, |word| word & !255))
            } else {
                (bank, surface)
            };
            let beside = (metres(bank) >> 2).max((*height - surface).min(-ONE / 4));
            let is_near = bank < (NO_BANK << 6) && metres(bank) < 1 << 27;
            [if is_near { beside.min(*height - still) } else { *height - still }, stream.cover]
        };
        heights.words_mut().iter_mut().zip(&streams).zip(samples).map(pour).collect()
    }

    fn streams(&self, cells: &[Plane], area: Region) -> Vec<Stream> {
        let (parents, threshold) = (cells[LINK.index].region, self.threshold(area.level));
        let steps = parents.level - area.level;
        let mut streams = vec![Stream { bank: (NO_BANK << 6, 0, 0), cover: 0 }; area.samples()];
        let span = |start: i64, count: u32| {
            (start >> steps) - REACH..=((start + i64::from(count) - 1) >> steps) + REACH
        };
        for (x, z) in
            span(area.z, area.height).flat_map(|z| span(area.x, area.width).map(move |x| (x, z)))
        {
            let (link, code) =
                (Link(cells[LINK.index].at(x, z)), cells[RIVER.index].at(x, z) & 0xFFFF);
            if code < threshold || !link.is_channel() || link.way() == SINK {
                continue;
            }
            let (curve, appearance) =
                (Bend::new(cells, x, z), self.appearance(code, threshold, area.level, steps));
            // Only the samples around the curve's own box can be near it.
            let near = |cell: i64, axis: usize, start: i64, count: u32| {
                let (low, high) = curve.points.iter().fold((CELL, 0), |(low, high), point| {
                    (low.min(point[axis]), high.max(point[axis]))
                });
                let sample = |length: i32| (cell << steps) + ((i64::from(length) << steps) >> 12);
                sample(low - 2 * WIDEST).max(start).max((cell - REACH) << steps)
                    ..(sample(high + 2 * WIDEST) + 1)
                        .min(start + i64::from(count))
                        .min((cell + REACH + 1) << steps)
            };
            for row in near(z, 1, area.z, area.height) {
                for column in near(x, 0, area.x, area.width) {
                    let place = |index: i64, cell: i64| {
                        (((2 * (index - (cell << steps)) + 1) << 11) >> steps) as i32
                    };
                    let stream =
                        &mut streams[area.offset_of(&Region { x: column, z: row, ..area })];
                    appearance.offer(stream, &curve, [place(column, x), place(row, z)], steps);
                }
            }
        }
        streams
    }

    fn appearance(&self, code: i32, threshold: i32, level: u8, steps: u8) -> Appearance {
        let (metres, sample) = (half_width(code, self.width_factor), (CELL >> steps).max(1));
        let half_width = (metres << 4) >> (level + steps);
        let size = code - threshold;
        Appearance {
            // Among blocks, every stream is wide enough to be unbroken.
            water: if level == 0 {
                half_width.max(sample * 3 / 4)
            } else if 2 * half_width >= sample {
                half_width
            } else {
                0
            }
            .min(WIDEST),
            line: if level > 0 && half_width < sample {
                half_width.max(times(sample, (9000 + 2 * size).min(UNIT)))
            } else {
                0
            },
            opacity: (110 + size / 12).min(255),
            depth: river_depth(metres),
        }
    }
}

/// How one river shows. A half width of zero means that it does not show in that way.
struct Appearance {
    water: i32,
    line: i32,
    opacity: i32,
    depth: i32,
}

impl Appearance {
    fn offer(&self, stream: &mut Stream, curve: &Bend, place: [i32; 2], steps: u8) {
        let (distance, bed) = curve.nearest(place);
        if distance >= 2 * WIDEST {
            return;
        }
        if self.water > 0 && distance - self.water < WIDEST {
            stream.bank =
                stream.bank.min((distance - self.water, bed + self.depth / 4, self.depth));
        }
        if self.line > 0 {
            let inside = bound(
                ((self.line - distance) << steps) + CELL / 2,
                0,
                (self.line << (steps + 1)).min(CELL),
            );
            stream.cover = stream.cover.max((inside * self.opacity) >> 12);
        }
    }
}

/// A river's way round the next cell: from the middle of one link to the middle of the next.
struct Bend {
    /// From the first cell's corner.
    points: [[i32; 2]; 4],
    heights: [i32; 2],
}

impl Bend {
    fn new(cells: &[Plane], x: i64, z: i64) -> Self {
        let mut offset = [0; 2];
        let [a, b, c] = [(); 3].map(|()| {
            let (x, z) = (x + i64::from(offset[0]), z + i64::from(offset[1]));
            let link = Link(cells[LINK.index].at(x, z));
            let point = [0, 1].map(|axis| CELL * offset[axis] + 32 * link.place()[axis] + 16);
            offset = [0, 1].map(|axis| offset[axis] + WAYS[link.way() as usize][axis]);
            (point, cells[HEIGHT.index].at(x, z))
        });
        let weights = [[16, 16, 0], [7, 23, 2], [2, 23, 7], [0, 16, 16]];
        let points = weights.map(|[first, second, third]| {
            [0, 1].map(|axis| (first * a.0[axis] + second * b.0[axis] + third * c.0[axis]) >> 5)
        });
        Self { points, heights: [(a.1 + b.1) >> 1, (b.1 + c.1) >> 1] }
    }

    /// The distance from a place, and the height of the bed there.
    fn nearest(&self, place: [i32; 2]) -> (i32, i32) {
        let points = self.points.map(|point| [point[0] - place[0], point[1] - place[1]]);
        let piece = |index: usize| {
            let (square, along) = nearest_on(points[index], points[index + 1]);
            (square, along + CELL * index as i32)
        };
        let (square, along) = piece(0).min(piece(1)).min(piece(2));
        (
            (square as u32).isqrt() as i32,
            self.heights[0] + scale(self.heights[1] - self.heights[0], (along * 683) >> 8),
        )
    }
}
