//! The type in which each kind of name is set.

use crate::paint::fonts::Face;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub face: Face,
    /// In tenths of a point.
    pub size: u16,
    /// The space between letters, in hundredths of the size.
    pub tracking: u8,
    /// sRGB and opacity.
    pub ink: [u8; 4],
    pub halo: [u8; 4],
}

pub const INK: [u8; 4] = [38, 30, 26, 255];
const HALO: [u8; 4] = [252, 248, 236, 200];

pub const VILLAGE: Type =
    Type { face: Face::Regular, size: 135, tracking: 1, ink: INK, halo: HALO };
pub const CITY: Type = Type { face: Face::Bold, size: 165, tracking: 3, ..VILLAGE };
/// A place without buildings.
pub const SITE: Type = Type { face: Face::Italic, size: 120, ink: [72, 44, 62, 255], ..VILLAGE };
pub const SUMMIT: Type = Type { size: 120, ink: [78, 46, 22, 255], ..VILLAGE };
pub const SUMMIT_HEIGHT: Type = Type { face: Face::Italic, size: 105, ..SUMMIT };
pub const WATER: Type = Type {
    face: Face::Italic,
    size: 125,
    tracking: 5,
    ink: [20, 72, 124, 255],
    halo: [232, 244, 248, 190],
};
pub const BAY: Type =
    Type { size: 150, tracking: 12, ink: [232, 244, 250, 255], halo: [24, 70, 112, 110], ..WATER };
pub const SEA: Type =
    Type { size: 220, tracking: 36, ink: [214, 232, 244, 235], halo: [20, 56, 96, 70], ..WATER };
pub const REGION: Type = Type {
    face: Face::Bold,
    size: 160,
    tracking: 38,
    ink: [66, 52, 36, 205],
    halo: [250, 246, 230, 120],
};
