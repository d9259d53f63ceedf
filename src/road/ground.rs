//! The land as a road meets it, read a square at a time and only where it is asked for.

use crate::graph::evaluate::Evaluator;
use crate::math::coords::Region;
use std::collections::HashMap;

/// The finest level at which roads are routed.
pub(super) const FINEST_LEVEL: u8 = 3;
/// Squares have 2 to this power samples a side.
const SQUARE_BITS: u32 = 4;

/// A column and a row of samples at some level.
pub(super) type Cell = [i64; 2];
/// Nothing depends on the order of these, so any quick hash will do.
pub(super) type CellMap<V> = HashMap<Cell, V, hashlink::DefaultHashBuilder>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Water {
    #[default]
    None,
    /// It is crossed by a bridge. It may be much narrower than its sample.
    River,
    /// The sea or a lake.
    Open,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// Of the ground or of the water over it, in fixed point.
    pub height: i32,
    pub water: Water,
    /// Whether a finer level may show water here.
    pub is_by_water: bool,
}

/// Gives a region's spots row by row, without edits.
pub type ReadSpots = fn(Region, &Evaluator) -> Vec<Spot>;

/// What a world's ground is read with. One without relief has nothing to read.
pub type Source<'a> = Option<(ReadSpots, &'a Evaluator)>;

pub(super) struct Ground<'a> {
    pub level: u8,
    source: Source<'a>,
    squares: CellMap<Vec<Spot>>,
}

impl<'a> Ground<'a> {
    pub fn new(level: u8, source: Source<'a>) -> Self {
        Self { level, source, squares: CellMap::default() }
    }

    pub(super) fn at(&mut self, cell: Cell) -> Spot {
        let Some((read, evaluator)) = self.source else { return Spot::default() };
        let (side, square) = (1 << SQUARE_BITS, cell.map(|it| it >> SQUARE_BITS));
        let [x, z] = square.map(|it| it << SQUARE_BITS);
        let spots = self
            .squares
            .entry(square)
            .or_insert_with(|| read(Region::new(self.level, x, z, side, side), evaluator));
        spots[((cell[1] - z) << SQUARE_BITS | (cell[0] - x)) as usize]
    }
}
