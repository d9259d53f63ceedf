//! Painted pixels, and ways to compare them.

use super::rig::Rig;
use glam::UVec2;
use vastmap::internals::paint::{Look, source::Source};
use vastmap::internals::tiles::view::View;
use vastmap::{Block, Position, World};

pub const PLAIN: Look = Look::PLAIN;

pub fn biomes(world: &World) -> Source {
    Source::new(world.clone(), "biome").unwrap()
}

/// A view that lines up with neither samples nor pixels.
pub fn askew(block: Block, zoom: f64, size_px: UVec2) -> View {
    let centre = Position::corner(block).moved(3.37 * zoom.exp2(), -7.61 * zoom.exp2());
    View { centre, zoom, size_px }
}

pub struct Picture {
    pub size_px: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn new(size_px: UVec2, bytes: &[u8]) -> Self {
        assert_eq!(bytes.len(), 4 * size_px.element_product() as usize);
        Self { size_px, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// The view once everything in it has been made.
    pub fn still(painter: &mut Rig, source: &Source, look: Look, view: &View) -> Self {
        Self::new(view.size_px, &painter.rows(source, look, view, 0, view.size_px.y).unwrap())
    }

    /// The frame that was prepared last.
    pub fn captured(painter: &mut Rig, view: &View) -> Self {
        Self::new(view.size_px, &painter.screen.capture(view.size_px).unwrap())
    }

    pub fn at(&self, px: UVec2) -> [u8; 4] {
        self.pixels[(px.y * self.size_px.x + px.x) as usize]
    }

    pub fn places(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size_px = self.size_px;
        (0..size_px.y).flat_map(move |y| (0..size_px.x).map(move |x| UVec2::new(x, y)))
    }

    /// The pixels in which a channel differs by more than `tolerance`.
    pub fn differences(&self, other: &Self, tolerance: u8) -> Vec<UVec2> {
        self.places().filter(|px| distance(self.at(*px), other.at(*px)) > tolerance).collect()
    }

    #[track_caller]
    pub fn assert_like(&self, expected: &Self, tolerance: u8, view: &View) {
        if let [first, others @ ..] = &self.differences(expected, tolerance)[..] {
            let (found, expected, others) = (self.at(*first), expected.at(*first), others.len());
            panic!("{first} is {found:?}, not {expected:?}, and {others} more differ in {view:?}");
        }
    }

    /// The widest range of values in any channel.
    pub fn contrast(&self) -> u8 {
        let channel = |n: usize| self.pixels.iter().map(move |pixel| pixel[n]);
        (0..3).map(|n| channel(n).max().unwrap() - channel(n).min().unwrap()).max().unwrap()
    }
}

pub fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}
