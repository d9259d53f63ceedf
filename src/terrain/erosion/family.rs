//! How a row of cells reads its parents, for as many cells at once as a lane is wide.

use super::cell::{HEIGHT, LINK, Link, SURFACE};
use super::parents::DRY;
use crate::layer::{buffer::Buffer, id::PlaneId, plane::Plane};
use crate::math::{simd_lane::Lane, vectors::Vectors};
use crate::terrain::{planes::HIGHEST, resample::repeat};

/// A plane of parents with each word twice, so that it has a column for each child.
pub fn widened(plane: &Plane, vectors: Vectors) -> Buffer {
    let mut words = Buffer::zeroed(2 * plane.words().len());
    vectors.run(
        #[inline(always)]
        || {
            repeat::<2>(plane.words(), &mut words);
        },
    );
    words
}

/// Some children's place among their [`widened`] parents. "Ahead" is toward the next nearest parent on each axis.
#[derive(Clone, Copy)]
pub struct Family<'a, L> {
    /// In the order of the erosion's planes.
    pub planes: &'a [Buffer],
    pub own: usize,
    pub stride: usize,
    /// Whether east is ahead.
    pub faces_east: L,
    /// The step to the row ahead.
    pub down: isize,
}

impl<L: Lane> Family<'_, L> {
    /// The word of the parent that lies some steps east and south.
    #[inline(always)]
    pub fn beside(self, plane: PlaneId, east: isize, south: isize) -> L {
        let at = self.own.wrapping_add_signed(2 * east + south * self.stride as isize);
        self.faces_east.read(&self.planes[plane.index], at)
    }

    #[inline(always)]
    fn ahead(self, words: &[i32], across: isize, down: isize) -> L {
        let (lane, at) = (self.faces_east, self.own.wrapping_add_signed(down * self.down));
        lane.choose(
            lane.read(words, at.wrapping_add_signed(2 * across)),
            lane.read(words, at.wrapping_add_signed(-2 * across)),
        )
    }

    /// The words of its own parent, those ahead along x and along z, and the one beyond both.
    #[inline(always)]
    pub fn four(self, plane: PlaneId) -> Four<L> {
        let words = &self.planes[plane.index];
        Four([
            self.ahead(words, 0, 0),
            self.ahead(words, 1, 0),
            self.ahead(words, 0, 1),
            self.ahead(words, 1, 1),
        ])
    }

    /// A Catmull-Rom blend of the four by four heights around it, which keeps crests sharp.
    #[inline(always)]
    pub fn enlarge(self, heights: &[i32]) -> L {
        through([
            self.line(heights, -1),
            self.line(heights, 0),
            self.line(heights, 1),
            self.line(heights, 2),
        ])
    }

    #[inline(always)]
    fn line(self, heights: &[i32], down: isize) -> L {
        through([
            self.ahead(heights, -1, down),
            self.ahead(heights, 0, down),
            self.ahead(heights, 1, down),
            self.ahead(heights, 2, down),
        ])
    }

    /// The level of the lake that may cover a child, or [`DRY`]. A lake spreads only onto its own shore,
    /// which stands over it, and only from a quarter of the weight of the four parents around.
    #[inline(always)]
    pub fn lake(self) -> L {
        let (links, surfaces, dry) =
            (self.four(LINK), self.four(SURFACE), self.faces_east.constant(DRY));
        let mut lakes = [dry; 4];
        for ((lake, link), surface) in lakes.iter_mut().zip(links.0).zip(surfaces.0) {
            *lake = (link & Link::LAKE).is(0).choose(dry, surface);
        }
        let level = lakes[0].max_with(lakes[1]).max_with(lakes[2].max_with(lakes[3]));
        let is_slight = (links.masked(Link::LAKE).blend() * 4).is_under(dry.constant(Link::LAKE));
        let spread = (is_slight | self.beside(HEIGHT, 0, 0).is_under(level)).choose(dry, level);
        lakes[0].is(DRY).choose(spread, lakes[0])
    }
}

/// What [`Family::four`] gives.
#[derive(Clone, Copy)]
pub struct Four<L>([L; 4]);

impl<L: Lane> Four<L> {
    #[inline(always)]
    pub fn masked(self, bits: i32) -> Self {
        let [a, b, c, d] = self.0;
        Self([a & bits, b & bits, c & bits, d & bits])
    }

    /// The signed numbers that lie under the top `above` bits of the words, and over the low `below`.
    #[inline(always)]
    pub fn field(self, above: u32, below: u32) -> Self {
        let ([a, b, c, d], down) = (self.0, above + below);
        Self([
            (a << above) >> down,
            (b << above) >> down,
            (c << above) >> down,
            (d << above) >> down,
        ])
    }

    #[inline(always)]
    pub fn blend(self) -> L {
        let [own, across, down, far] = self.0;
        (own * 9 + (across + down) * 3 + far + 8) >> 4
    }
}

/// The curve through four heights, a quarter of the way from the second to the third.
#[inline(always)]
fn through<L: Lane>([a, b, c, d]: [L; 4]) -> L {
    let change = ((c - b) >> 7) * 29 - ((a - b) >> 7) * 9 - ((d - b) >> 7) * 3;
    (b + change).within(-HIGHEST, HIGHEST)
}
