//! A plane: a buffer of one layer's samples over a region.

use super::{Encoding, buffer::Buffer};
use crate::math::coords::Region;

/// Samples row by row, with no gaps. Words back them so that either encoding is aligned.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    pub region: Region,
    pub encoding: Encoding,
    words: Buffer,
}

impl Plane {
    pub fn new(region: Region, encoding: Encoding) -> Self {
        Self {
            region,
            encoding,
            words: Buffer::zeroed((region.samples() * encoding.bytes()).div_ceil(4)),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.region.samples() * self.encoding.bytes()]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let length = self.region.samples() * self.encoding.bytes();
        &mut bytemuck::cast_slice_mut(&mut self.words)[..length]
    }

    /// The samples of a plane of numbers.
    pub fn words(&self) -> &[i32] {
        &self.words
    }

    pub fn words_mut(&mut self) -> &mut [i32] {
        &mut self.words
    }

    /// A stored sample by its indices in the world.
    #[inline]
    pub fn at(&self, x: i64, z: i64) -> i32 {
        self.get(self.region.offset_of(&Region { x, z, ..self.region }))
    }

    /// The stored sample that stands for a block.
    #[inline]
    pub fn at_block(&self, x: i64, z: i64) -> i32 {
        self.at(x >> self.region.level, z >> self.region.level)
    }

    /// The stored sample at an index, in either encoding.
    #[inline]
    pub fn get(&self, index: usize) -> i32 {
        match self.encoding {
            Encoding::Id => i32::from(self.bytes()[index]),
            Encoding::Fixed => self.words[index],
        }
    }

    pub fn values(&self) -> impl Iterator<Item = i32> {
        (0..self.region.samples()).map(|index| self.get(index))
    }

    /// Copies in what overlaps of `source`, whose rows lie `row_bytes` apart in `bytes`.
    pub fn paste(&mut self, source: Region, bytes: &[u8], row_bytes: usize) {
        let (region, size) = (self.region, self.encoding.bytes());
        let Some(shared) = region.intersection(&source) else { return };
        let from =
            (shared.z - source.z) as usize * row_bytes + (shared.x - source.x) as usize * size;
        let to = &mut self.bytes_mut()[region.offset_of(&shared) * size..];
        let rows = to.chunks_mut(region.width as usize * size).zip(bytes[from..].chunks(row_bytes));
        let length = shared.width as usize * size;
        for (to, from) in rows.take(shared.height as usize) {
            to[..length].copy_from_slice(&from[..length]);
        }
    }

    /// Copies out the numbers of a part of it.
    pub fn copy_to(&self, part: Region, out: &mut [i32]) {
        let rows = self.words[self.region.offset_of(&part)..].chunks(self.region.width as usize);
        for (out, row) in out.chunks_mut(part.width as usize).zip(rows) {
            out.copy_from_slice(&row[..out.len()]);
        }
    }

    pub fn cropped(&self, region: Region) -> Self {
        let mut part = Self::new(region, self.encoding);
        part.paste(self.region, self.bytes(), self.region.width as usize * self.encoding.bytes());
        part
    }
}
