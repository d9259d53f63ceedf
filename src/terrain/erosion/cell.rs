//! The four words that an eroded level stores for each cell, and helpers to decode them.

use crate::layer::id::PlaneId;
use crate::math::curves::scale;
use crate::terrain::planes::EROSION;

pub const HEIGHT: PlaneId = EROSION.plane(0);
/// See [`Link`].
pub const LINK: PlaneId = EROSION.plane(1);
/// The distance to the nearest wide river's bank in 1/64 cell, over 16 bits of [`area_code`].
pub const RIVER: PlaneId = EROSION.plane(2);
/// That river's surface in 1/256 m, over a byte that says how mountainous the land is.
pub const SURFACE: PlaneId = EROSION.plane(3);

/// The way to each neighbour: east first, and on clockwise.
pub const WAYS: [[i32; 2]; 9] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [0, 0]];
/// In place of a way: the cell drains nowhere, and lies under the sea or a lake.
pub const SINK: i32 = 8;
pub const NO_BANK: i32 = 32767;
/// The rain that one cell usually gets.
pub const USUAL_RAIN: i32 = 16;
/// The level whose cell, with one unit of rain, is the unit of area: 4 m².
pub const FINEST_LEVEL: u8 = 3;

/// From its low bits up: the way that the cell drains, whether finer levels inherit it as a river,
/// the river's place in the cell along x and z in 1/128, and the level of its lake in steps of 2 m.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(pub i32);

impl Link {
    pub const CHANNEL: i32 = 16;

    pub fn new(way: i32, is_channel: bool, [x, z]: [i32; 2], lake: i32) -> Self {
        Self(way | i32::from(is_channel) << 4 | x << 5 | z << 12 | lake << 19)
    }

    pub fn way(self) -> i32 {
        self.0 & 15
    }

    pub fn is_channel(self) -> bool {
        self.0 & Self::CHANNEL != 0
    }

    pub fn place(self) -> [i32; 2] {
        [(self.0 >> 5) & 127, (self.0 >> 12) & 127]
    }

    /// Zero for a cell that drains to the sea.
    pub fn lake(self) -> i32 {
        (self.0 >> 19) & 0x1FFF
    }

    pub fn water_level(self) -> i32 {
        self.lake() << 17
    }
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

/// Half a river's width in 1/256 m.
pub fn half_width(code: i32, width_factor: i32) -> i32 {
    let root =
        ((1024 + ((code >> 1) & 1023)) << (code >> 11).min(19) >> 10) << ((code >> 11) - 19).max(0);
    scale(root, width_factor)
}

pub fn river_depth(half_width: i32) -> i32 {
    19_661 + 8 * half_width.min(25_600)
}

/// The squared distance from the origin to a line, and how far along it that is, in 1/4096.
pub fn nearest_on(start: [i32; 2], end: [i32; 2]) -> (i32, i32) {
    let [dx, dz] = [end[0] - start[0], end[1] - start[1]];
    let square = dx * dx + dz * dz;
    let along =
        ((-start[0] * dx - start[1] * dz).clamp(0, square) / (square >> 12).max(1)).min(4096);
    let [x, z] = [start[0] + ((dx * along) >> 12), start[1] + ((dz * along) >> 12)];
    (x * x + z * z, along)
}
