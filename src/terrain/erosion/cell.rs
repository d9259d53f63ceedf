//! The five words that an eroded level stores for each cell, and helpers to decode them.

use crate::layer::id::PlaneId;
use crate::math::curves::{bound, scale};
use crate::math::fixed::ONE;
use crate::math::simd_lane::Lane;
use crate::terrain::planes::EROSION;

/// The ground, or the water's surface in a river. Outside lakes it falls along every link.
pub const HEIGHT: PlaneId = EROSION.plane(0);
/// See [`Link`].
pub const LINK: PlaneId = EROSION.plane(1);
/// From its low bits up: 16 of [`area_code`], and the distance to a wide river's bank in 1/64 cell.
pub const RIVER: PlaneId = EROSION.plane(2);
/// The surface of the cell's lake, or else of the nearest wide river.
pub const SURFACE: PlaneId = EROSION.plane(3);
/// See [`Valley`].
pub const VALLEY: PlaneId = EROSION.plane(4);
pub const PLANES: [PlaneId; 5] = [HEIGHT, LINK, RIVER, SURFACE, VALLEY];

/// The way to each neighbour: east first, and on clockwise.
pub const WAYS: [[i32; 2]; 9] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [0, 0]];
/// In place of a way: the cell drains nowhere, and lies under the sea or a lake.
pub const SINK: i32 = 8;
/// Banks are no further than this, in 1/64 cell.
pub const NO_BANK: i32 = 160;
/// The rain that one cell usually gets.
pub const USUAL_RAIN: i32 = 16;
/// The level whose cell, with one unit of rain, is the unit of area: 4 m².
pub const FINEST_LEVEL: u8 = 3;

/// From its low bits up: the way that the cell drains, three flags, the river's place in the cell
/// along x and z in 1/128, and how mountainous the land is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(pub i32);

impl Link {
    /// Finer levels inherit the cell as a river.
    pub const CHANNEL: i32 = 16;
    /// The cell lies under the lake whose level is in [`SURFACE`].
    pub const LAKE: i32 = 32;
    /// If the river meanders, it swings to its left here. This alternates along its way.
    pub const LEFT: i32 = 64;

    pub const ROUGHNESS_BIT: u32 = 21;

    pub fn new(way: i32, flags: i32, [x, z]: [i32; 2]) -> Self {
        Self(way | flags | x << 7 | z << 14)
    }

    pub fn way(self) -> i32 {
        self.0 & 15
    }

    pub fn is_channel(self) -> bool {
        self.0 & Self::CHANNEL != 0
    }

    pub fn is_lake(self) -> bool {
        self.0 & Self::LAKE != 0
    }

    pub fn place(self) -> [i32; 2] {
        [(self.0 >> 7) & 127, (self.0 >> 14) & 127]
    }

    /// From 0 to 255.
    pub fn roughness(self) -> i32 {
        self.0 >> Self::ROUGHNESS_BIT
    }
}

/// From its low bits up: how much the water nearby wets the ground, from 0 to 255, and the nearest
/// river's current along x and z in 1/32 m/s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Valley(pub i32);

impl Valley {
    pub fn new(moisture: i32, [x, z]: [i32; 2]) -> Self {
        Self(moisture | (x & 255) << 8 | (z & 255) << 16)
    }

    pub fn moisture(self) -> i32 {
        self.0 & 255
    }

    pub fn current(self) -> [i32; 2] {
        [self.0 << 16 >> 24, self.0 << 8 >> 24]
    }
}

/// The index of the neighbour that lies one way from a cell, in rows of `width`.
#[inline(always)]
pub fn neighbour(at: usize, way: i32, width: u32) -> usize {
    let [x, z] = WAYS[way as usize];
    at.wrapping_add_signed((z * width as i32 + x) as isize)
}

/// A drained area as a power of two and ten more bits. `rain` is the sum over cells of `level`.
pub fn area_code(rain: i32, level: u8) -> i32 {
    let power = rain.max(1).ilog2();
    let mantissa = ((rain as u32) << (31 - power) >> 21) & 1023;
    ((power + 2 * u32::from(level - FINEST_LEVEL)) << 10 | mantissa) as i32
}

/// In 1/1024 km², up to about two million km².
pub fn drained_area(code: i32) -> i32 {
    let (digits, power) = ((1024 + (code & 1023)) * 4295, code >> 10);
    let up = (power - 30).max(0);
    ((digits >> (30 - power).max(0)).min(i32::MAX >> up) << up).max(1)
}

/// Half a river's width in 1/256 m. It is four times as wide where its `surface` meets the sea.
pub fn half_width(code: i32, surface: i32, width_factor: i32) -> i32 {
    let inland = |code: i32| {
        let root = ((1024 + ((code >> 1) & 1023)) << (code >> 11).min(19) >> 10)
            << ((code >> 11) - 19).max(0);
        scale(root, width_factor)
    };
    // The estuary begins at the height that the tide of a river of its size reaches.
    let tide = 2 * ONE + 12 * inland(code).min(1 << 18);
    inland((code + bound(tide - surface, 0, tide) / (tide >> 12)).min(44 << 10))
}

/// A river's depth at a distance from its bank in 1/256 m: steep at first, and at most 12 m.
pub fn river_depth(from_bank: i32) -> i32 {
    (128 * from_bank.min(256)).min(ONE / 3) + 16 * from_bank.min(3072) + 4 * from_bank.min(179_200)
}

/// In 1/32 m/s, from a gradient in 1/65536: faster where it is steeper, and where it is larger.
pub fn river_speed(code: i32, gradient: i32) -> i32 {
    let steepness = bound(gradient, 0, 6400).root();
    (8 + steepness + ((code >> 10) - 18).max(0)).min(127)
}

/// The squared distance from the origin to a line, and how far along it that is, in 1/4096.
#[inline]
pub fn nearest_on(start: [i32; 2], end: [i32; 2]) -> (i32, i32) {
    let [dx, dz] = [end[0] - start[0], end[1] - start[1]];
    let square = dx * dx + dz * dz;
    let along =
        ((-start[0] * dx - start[1] * dz).clamp(0, square) / (square >> 12).max(1)).min(4096);
    let [x, z] = [start[0] + ((dx * along) >> 12), start[1] + ((dz * along) >> 12)];
    (x * x + z * z, along)
}
