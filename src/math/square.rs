//! Aligned squares of blocks whose sides are powers of two: the nodes of a quadtree.

use super::{coords::Block, position::Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub log_side: u8,
    /// Its first block, divided by its side.
    pub x: i64,
    pub z: i64,
}

impl Square {
    pub fn holding(block: Block, log_side: u8) -> Self {
        Self { log_side, x: block.x >> log_side, z: block.z >> log_side }
    }

    /// Those that come within `metres` of a point.
    pub fn around(point: Position, metres: f64, log_side: u8) -> impl Iterator<Item = Self> {
        let [first, last] =
            [-metres, metres].map(|it| Self::holding(point.shifted(it, it).block, log_side));
        let row = move |z: i64| (first.x..=last.x).map(move |x| Self { log_side, x, z });
        (first.z..=last.z).flat_map(row).filter(move |it| it.gap(point) <= metres)
    }

    pub fn side(self) -> f64 {
        (1_u64 << self.log_side) as f64
    }

    pub fn corner(self) -> Position {
        Position::corner(Block::new(self.x << self.log_side, self.z << self.log_side))
    }

    /// The square of a side at least its own that holds it.
    pub fn within(self, log_side: u8) -> Self {
        Self::holding(self.corner().block, log_side)
    }

    pub fn children(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|index: i64| Self {
            log_side: self.log_side - 1,
            x: 2 * self.x + (index & 1),
            z: 2 * self.z + (index >> 1),
        })
    }

    /// Metres from a point to its nearest point.
    pub fn gap(self, point: Position) -> f64 {
        let [x, z] = point.offset_from(self.corner()).map(|it| it - it.clamp(0.0, self.side()));
        (x * x + z * z).sqrt()
    }
}
