//! Traces the erosion simulation's narrow rivers as smooth curves, at any level.
//!
//! Lengths are in 1/4096 of a simulated cell, which is the sample's own or the finest.

use super::erosion::Erosion;
use super::erosion::cell::{NO_BANK, SINK, USUAL_RAIN, WAYS, area_code, half_width, nearest_on};
use super::erosion::parents::Parents;
use crate::math::coords::Region;
use crate::math::curves::{UNIT, bound, scale, times};
use crate::math::simd_lane::Lane;
use bytemuck::{Pod, Zeroable};

pub const CELL: i32 = 4096;
/// How many cells away a stream can pass a sample.
pub const REACH: i64 = 3;
/// Wider rivers have banks in the simulation. A stream shapes the ground this far beyond its own.
pub const WIDEST: i32 = CELL * 3 / 4;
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
pub struct Stream {
    /// The distance to its bank, and its surface.
    pub bank: [i32; 2],
    /// How much of the sample is covered by streams too thin to hold it.
    pub cover: i32,
}

impl RiverSettings {
    pub fn new(erosion: &Erosion) -> Self {
        Self {
            source: erosion.settings.source,
            width_factor: erosion.settings.width_factor,
            finest: (*erosion.levels.start()).into(),
            levels_end: u32::from(*erosion.levels.end()) + 1,
        }
    }

    /// The smallest area code that a level shows.
    fn threshold(&self, level: u8) -> i32 {
        (area_code(DRAWN_FROM * USUAL_RAIN, 3) + (i32::from(level) - 3) * 2048).max(self.source)
    }

    pub fn streams(&self, cells: &Parents, area: Region) -> Vec<Stream> {
        let threshold = self.threshold(area.level);
        let steps = cells.region.level - area.level;
        let mut streams = vec![Stream { bank: [NO_BANK << 6, 0], cover: 0 }; area.samples()];
        let span = |start: i64, count: u32| {
            (start >> steps) - REACH..=((start + i64::from(count) - 1) >> steps) + REACH
        };
        for (x, z) in
            span(area.z, area.height).flat_map(|z| span(area.x, area.width).map(move |x| (x, z)))
        {
            let at = cells.index(x, z);
            let (link, code) = (cells.link(at), cells.code(at));
            if code < threshold || !link.is_channel() || link.way() == SINK {
                continue;
            }
            let curve = Bend::new(cells, at);
            let metres = half_width(code, cells.heights[at], self.width_factor);
            let appearance = Appearance::new(metres, code - threshold, area.level, steps);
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
}

/// How one river shows. A half width of zero means that it does not show in that way.
struct Appearance {
    water: i32,
    line: i32,
    opacity: i32,
}

impl Appearance {
    /// `metres` is its half width in 1/256 m, and `size` how far its area code passes the level's least.
    fn new(metres: i32, size: i32, level: u8, steps: u8) -> Self {
        let (half_width, sample) = ((metres << 4) >> (level + steps), (CELL >> steps).max(1));
        Self {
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
        }
    }

    fn offer(&self, stream: &mut Stream, curve: &Bend, place: [i32; 2], steps: u8) {
        let (distance, surface) = curve.nearest(place);
        if distance >= 2 * WIDEST {
            return;
        }
        if self.water > 0 && distance - self.water < WIDEST {
            stream.bank = stream.bank.min([distance - self.water, surface]);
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
    fn new(cells: &Parents, mut at: usize) -> Self {
        let mut offset = [0; 2];
        let [a, b, c] = [(); 3].map(|()| {
            let (link, surface) = (cells.link(at), cells.surface(at));
            let point = [0, 1].map(|axis| CELL * offset[axis] + 32 * link.place()[axis] + 16);
            offset = [0, 1].map(|axis| offset[axis] + WAYS[link.way() as usize][axis]);
            at = cells.toward(at, link.way());
            (point, surface)
        });
        let weights = [[16, 16, 0], [7, 23, 2], [2, 23, 7], [0, 16, 16]];
        let points = weights.map(|[first, second, third]| {
            [0, 1].map(|axis| (first * a.0[axis] + second * b.0[axis] + third * c.0[axis]) >> 5)
        });
        Self { points, heights: [(a.1 + b.1) >> 1, (b.1 + c.1) >> 1] }
    }

    /// The distance from a place, and the height of the surface there.
    fn nearest(&self, place: [i32; 2]) -> (i32, i32) {
        let points = self.points.map(|point| [point[0] - place[0], point[1] - place[1]]);
        let piece = |index: usize| {
            let (square, along) = nearest_on(points[index], points[index + 1]);
            (square, along + CELL * index as i32)
        };
        let (square, along) = piece(0).min(piece(1)).min(piece(2));
        (
            square.root(),
            self.heights[0] + scale(self.heights[1] - self.heights[0], (along * 683) >> 8),
        )
    }
}
