//! The cells that one search may visit. They are kept in patches, and read when it first comes to them.

use super::ground::{Cell, CellMap, Ground, Spot};
use crate::math::disc::each_square;

/// A patch has 2 to this power cells a side, and is one cell of the search before.
pub(super) const PATCH_BITS: u8 = 2;
const SIDE: i64 = 1 << PATCH_BITS;
const CLOSED: u32 = u32::MAX;
const UNREAD: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub spot: Spot,
    /// Whether it lies in the road's box, and its cheapest way is not known yet.
    pub is_open: bool,
    /// Whether a road that may be joined runs through it.
    pub is_shared: bool,
    /// Of the cheapest way so far, and the last step of that.
    pub cost: i64,
    pub step: Option<u8>,
}

pub(super) struct Field<'a> {
    pub ground: Ground<'a>,
    /// The first and the last cell of the road's box.
    bounds: [Cell; 2],
    shared: CellMap<()>,
    first_patch: Cell,
    columns: i64,
    /// For each patch, row by row, where its nodes begin.
    starts: Vec<u32>,
    pub nodes: Vec<Node>,
}

impl<'a> Field<'a> {
    /// Without a `corridor` of patches, it has the whole box.
    pub fn new(
        ground: Ground<'a>,
        bounds: [Cell; 2],
        corridor: Option<&[Cell]>,
        shared: CellMap<()>,
    ) -> Self {
        let whole = bounds.map(|cell| cell.map(|it| it >> PATCH_BITS));
        // A closed patch all round spares every step a check.
        let (first_patch, [columns, rows]) =
            (whole[0].map(|it| it - 1), [0, 1].map(|axis| whole[1][axis] - whole[0][axis] + 3));
        let mut starts = vec![CLOSED; (columns * rows) as usize];
        let open = |patch: Cell| {
            if (0..2).all(|axis| (whole[0][axis]..=whole[1][axis]).contains(&patch[axis])) {
                starts[((patch[1] - first_patch[1]) * columns + patch[0] - first_patch[0])
                    as usize] = UNREAD;
            }
        };
        match corridor {
            Some(patches) => patches.iter().copied().for_each(open),
            None => each_square(whole).for_each(open),
        }
        Self { ground, bounds, shared, first_patch, columns, starts, nodes: Vec::new() }
    }

    /// The index of the node of a cell within one patch of the box, unless its patch is closed.
    #[inline]
    pub fn index(&mut self, [x, z]: Cell) -> Option<usize> {
        let patch = (((z >> PATCH_BITS) - self.first_patch[1]) * self.columns + (x >> PATCH_BITS)
            - self.first_patch[0]) as usize;
        let start = match self.starts[patch] {
            CLOSED => return None,
            UNREAD => self.read(patch, [x & -SIDE, z & -SIDE]),
            start => start,
        };
        Some(start as usize + ((z & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize)
    }

    #[cold]
    fn read(&mut self, patch: usize, first: Cell) -> u32 {
        self.starts[patch] = self.nodes.len() as u32;
        for cell in each_square([first, first.map(|it| it + SIDE - 1)]) {
            self.nodes.push(Node {
                spot: self.ground.at(cell),
                // A cell at the edge of the box lies partly outside it.
                is_open: (0..2).all(|axis| {
                    self.bounds[0][axis] < cell[axis] && cell[axis] < self.bounds[1][axis]
                }),
                is_shared: self.shared.contains_key(&cell),
                cost: i64::MAX,
                step: None,
            });
        }
        self.starts[patch]
    }
}
