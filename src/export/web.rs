//! The painted tiles of a web map.

use super::error::ExportError;
use super::file::Output;
use super::image::{plain_pixels, without_alpha, write_png};
use crate::math::coords::{Region, TILE_SIZE};
use crate::paint::{Look, map::Source, picture::Offscreen};
use crate::tiles::{engine::Pulse, view::View};

pub struct Painter {
    pub source: Source,
    pub look: Look,
    /// Without it, tiles have plain colours.
    pub offscreen: Option<Offscreen>,
    pub pulse: Pulse,
}

impl Painter {
    pub fn write(&mut self, file: &mut Output, tile: Region) -> Result<(), ExportError> {
        let view = View::of_tile(tile);
        let rgba = match &mut self.offscreen {
            Some(offscreen) => offscreen.rows(&self.source, self.look, &view, 0, TILE_SIZE)?,
            None => plain_pixels(&self.source, self.look, &view, &self.pulse)?,
        };
        write_png(file, [TILE_SIZE; 2], png::ColorType::Rgb, &without_alpha(&rgba))
    }
}
