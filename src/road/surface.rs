//! The land under a line, as finely as its heights and its bridges need.

use super::ground::{FINEST_LEVEL, Ground, Source, Spot, Water};
use super::point::{PARTS, Point, block_of};
use crate::math::coords::Block;

/// Water is read at this level. Elsewhere the ground is graded, so coarser heights will do.
const WATER_LEVEL: u8 = 1;
const SIDE: i64 = PARTS << FINEST_LEVEL;

pub struct Surface<'a> {
    coarse: Ground<'a>,
    fine: Ground<'a>,
}

impl<'a> Surface<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { coarse: Ground::new(FINEST_LEVEL, source), fine: Ground::new(WATER_LEVEL, source) }
    }

    /// At a point that counts from `origin`.
    pub fn at(&mut self, point: Point, origin: Block) -> Spot {
        // On each axis, the sample whose middle lies before the point, and how far before.
        let [(x, across), (z, down)] =
            [(origin.x, point[0]), (origin.z, point[1])].map(|(origin, at)| {
                let offset = (origin & ((1 << FINEST_LEVEL) - 1)) * PARTS + at - SIDE / 2;
                ((origin >> FINEST_LEVEL) + offset.div_euclid(SIDE), offset.rem_euclid(SIDE))
            });
        let corners =
            [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|cell| self.coarse.at(cell));
        if corners.iter().any(|it| it.is_by_water) {
            let Block { x, z } = block_of(point, origin);
            return self.fine.at([x >> WATER_LEVEL, z >> WATER_LEVEL]);
        }
        let [a, b, c, d] = corners.map(|it| i64::from(it.height));
        let blend = |from: i64, to: i64, part: i64| from + (to - from) * part / SIDE;
        Spot {
            height: blend(blend(a, b, across), blend(c, d, across), down) as i32,
            water: Water::None,
            is_by_water: false,
        }
    }
}
