//! The samples of one level that lie within a radius of a centre, for searches.

use super::coords::{Block, Region, WORLD_LIMIT, sample_block};
use std::ops::Range;

/// A disc of samples. It includes its rim, and ends at the world's edge. Its diameter is less than 2^32 samples.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: Block,
    /// In blocks.
    pub radius: u64,
    pub level: u8,
    /// A world without cells takes every sample at the centre of its square.
    pub cell_size: Option<u32>,
}

/// A block with its squared distance from a centre. Of equally near ones the topmost comes first,
/// and then the leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    pub squared: u128,
    z: i64,
    x: i64,
}

impl Ranked {
    pub fn new(centre: Block, Block { x, z }: Block) -> Self {
        Self { squared: square(x.abs_diff(centre.x)) + square(z.abs_diff(centre.z)), z, x }
    }

    /// The block of a rectangle that is nearest to the centre.
    pub fn nearest_of(centre: Block, [low, high]: [Block; 2]) -> Self {
        Self::new(centre, Block::new(centre.x.clamp(low.x, high.x), centre.z.clamp(low.z, high.z)))
    }

    pub fn block(self) -> Block {
        Block::new(self.x, self.z)
    }

    pub fn is_within(self, distance: u64) -> bool {
        self.squared <= square(distance)
    }

    /// The distance, rounded down.
    pub fn whole_blocks(self) -> u64 {
        self.squared.isqrt() as u64
    }
}

pub fn square(distance: u64) -> u128 {
    u128::from(distance).pow(2)
}

/// The first and the last block of the world within `reach` of a coordinate.
pub fn around(centre: i64, reach: u64) -> [i64; 2] {
    [
        centre.saturating_sub_unsigned(reach).max(-WORLD_LIMIT),
        centre.saturating_add_unsigned(reach).min(WORLD_LIMIT),
    ]
}

/// The first and the last of the blocks that a region's samples stand for.
pub fn corners(Region { x, z, width, height, level }: Region) -> [Block; 2] {
    let end = |start: i64, count: u32| ((start + i64::from(count)) << level) - 1;
    [Block::new(x << level, z << level), Block::new(end(x, width), end(z, height))]
}

impl Disc {
    /// The block, on one axis, at which a sample is taken.
    pub fn block(&self, index: i64) -> i64 {
        match self.cell_size {
            Some(size) => sample_block(index, self.level, size),
            None => (index << self.level) + ((1 << self.level) >> 1),
        }
    }

    pub fn bounds(&self) -> Region {
        let [xs, zs] = [self.centre.x, self.centre.z].map(|at| self.indices(at, self.radius));
        let count = |indices: &Range<i64>| (indices.end - indices.start).max(0) as u32;
        Region::new(self.level, xs.start, zs.start, count(&xs), count(&zs))
    }

    /// Squares of at most `side` samples that cover it, the nearest first.
    pub fn pieces(&self, side: u32) -> Vec<Region> {
        let bounds = self.bounds();
        let longest = bounds.width.max(bounds.height).max(1);
        let mut pieces: Vec<_> = bounds.pieces(longest.div_ceil(longest.div_ceil(side))).collect();
        pieces.retain(|piece| self.gap(*piece).is_within(self.radius));
        pieces.sort_by_key(|piece| self.gap(*piece));
        pieces
    }

    /// No sample of the region is nearer than this.
    pub fn gap(&self, region: Region) -> Ranked {
        Ranked::nearest_of(self.centre, corners(region))
    }

    pub fn samples(&self) -> u64 {
        self.rows(self.bounds()).map(|(_, _, offsets)| offsets.len() as u64).sum()
    }

    /// How many of its samples have an id. `ids` are those of `region`, here and below.
    pub fn count(&self, region: Region, ids: &[u8], id: u8) -> u64 {
        let in_row = |row: &[u8]| row.iter().map(|it| u32::from(*it == id)).sum::<u32>();
        self.rows(region).map(|(_, _, offsets)| u64::from(in_row(&ids[offsets]))).sum()
    }

    /// Its samples that have an id, row by row.
    pub fn matches(&self, region: Region, ids: &[u8], id: u8) -> impl Iterator<Item = Ranked> {
        let rows = self.rows(region).filter(move |it| ids[it.2.clone()].contains(&id));
        rows.flat_map(move |(first, z, offsets)| {
            let matching = (first..).zip(&ids[offsets]).filter(move |it| *it.1 == id);
            matching.map(move |(x, _)| Ranked::new(self.centre, Block::new(self.block(x), z)))
        })
    }

    /// The nearest of [`Disc::matches`].
    pub fn nearest(&self, region: Region, ids: &[u8], id: u8) -> Option<Ranked> {
        let middle = self.indices(self.centre.x, 0).start;
        let rows = self.rows(region).filter(|it| ids[it.2.clone()].contains(&id));
        let either_side = rows.flat_map(|(first, z, offsets)| {
            let row = &ids[offsets];
            let (left, right) = row.split_at((middle - first).clamp(0, row.len() as i64) as usize);
            let on_the_right = right.iter().position(|it| *it == id).map(|at| left.len() + at);
            let columns = [left.iter().rposition(|it| *it == id), on_the_right];
            columns
                .into_iter()
                .flatten()
                .map(move |at| Block::new(self.block(first + at as i64), z))
        });
        either_side.map(|at| Ranked::new(self.centre, at)).min()
    }

    /// For each row that it shares with a region: the index of the first sample, the block of the
    /// row, and where the samples lie in the region's buffer.
    fn rows(&self, region: Region) -> impl Iterator<Item = (i64, i64, Range<usize>)> {
        let shared = |indices: Range<i64>, first: i64, count: u32| {
            indices.start.max(first)..indices.end.min(first + i64::from(count))
        };
        let rows = shared(self.indices(self.centre.z, self.radius), region.z, region.height);
        rows.filter_map(move |z| {
            let block = self.block(z);
            let reach = (square(self.radius) - square(block.abs_diff(self.centre.z))).isqrt();
            let xs = shared(self.indices(self.centre.x, reach as u64), region.x, region.width);
            (!xs.is_empty()).then(|| {
                let start = region.offset_of(&Region { x: xs.start, z, ..region });
                (xs.start, block, start..start + (xs.end - xs.start) as usize)
            })
        })
    }

    /// The samples on one axis whose blocks lie within `reach` of a coordinate.
    fn indices(&self, centre: i64, reach: u64) -> Range<i64> {
        let [low, high] = around(centre, reach);
        let (first, last) = (low >> self.level, high >> self.level);
        first + i64::from(self.block(first) < low)..last + i64::from(self.block(last) <= high)
    }
}

/// The offsets of a square that reaches `reach` from its middle, the nearest first.
pub fn offsets_within(reach: i64) -> Vec<[i64; 2]> {
    let mut offsets: Vec<_> =
        (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| [x, z])).collect();
    offsets.sort_by_key(|[x, z]| x * x + z * z);
    offsets
}

/// A rectangle of blocks with a margin on every side.
pub fn grown([low, high]: [Block; 2], margin: u32) -> [Block; 2] {
    let by = i64::from(margin);
    [Block::new(low.x - by, low.z - by), Block::new(high.x + by, high.z + by)]
}

pub fn overlap([low, high]: [Block; 2], [first, last]: [Block; 2]) -> bool {
    first.x <= high.x && low.x <= last.x && first.z <= high.z && low.z <= last.z
}

/// The first and the last of a grid's squares that lie in the world and within `reach` of a rectangle.
pub fn squares_near([low, high]: [Block; 2], reach: u64, side: u32) -> [[i64; 2]; 2] {
    [(low, 0), (high, 1)]
        .map(|(at, end)| [at.x, at.z].map(|it| around(it, reach)[end].div_euclid(side.into())))
}

/// The squares from a first to a last one, row by row.
pub fn each_square([first, last]: [[i64; 2]; 2]) -> impl Iterator<Item = [i64; 2]> {
    (first[1]..=last[1]).flat_map(move |z| (first[0]..=last[0]).map(move |x| [x, z]))
}

/// The first and the last block of the squares from a first to a last one.
pub fn blocks_of([first, last]: [[i64; 2]; 2], side: u32) -> [Block; 2] {
    let side = i64::from(side);
    [first.map(|it| it * side), last.map(|it| it * side + side - 1)].map(|[x, z]| Block::new(x, z))
}
