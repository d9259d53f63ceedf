//! Drawing operations for structure designs. None of them lets a fluid leak out.

use super::block_grid::{Canvas, beside, blocks_of};
use super::blocks::{AIR, CLOUD, DIAMOND, STONE, STORM_CLOUD, is_fluid, is_solid};
use super::ground::DIAMOND_SQUARE;
use crate::math::coords::Block;
use crate::math::hash::{GOLDEN_32, join};
use std::ops::RangeInclusive;

/// How far a structure may reach from its foot: to each side, upward and downward.
#[derive(Clone, Copy)]
pub struct Limits {
    pub reach: i32,
    pub up: i32,
    pub down: i32,
}

pub struct StructureBuilder {
    pub canvas: Canvas,
    limits: Limits,
    foot: Block,
    hash: u32,
}

impl StructureBuilder {
    pub fn new(canvas: Canvas, limits: Limits, foot: Block, hash: u32) -> Self {
        Self { canvas, limits, foot, hash }
    }

    /// What lies past the limits is cut off.
    pub fn put(&mut self, across: i32, up: i32, block: u8) {
        let at = beside(self.foot, across, up);
        let is_hull = self.canvas.around(at)[..3].iter().copied().any(is_fluid);
        if across.abs() <= self.limits.reach
            && (-self.limits.down..=self.limits.up).contains(&up)
            && !is_fluid(self.canvas.get(at))
            && (is_solid(block) || !is_hull)
        {
            self.canvas.set(at, block);
        }
    }

    /// Asks `block` about every place within the limits.
    pub fn paint(&mut self, block: impl Fn(i32, i32) -> Option<u8>) {
        for up in -self.limits.down..=self.limits.up {
            for across in -self.limits.reach..=self.limits.reach {
                block(across, up).into_iter().for_each(|block| self.put(across, up, block));
            }
        }
    }

    /// A rectangle, and its mirror image on the other side of the foot.
    pub fn mirrored(&mut self, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>, block: u8) {
        for up in rows {
            for across in columns.clone() {
                self.put(across, up, block);
                self.put(-across, up, block);
            }
        }
    }

    pub fn disc(&mut self, centre: [i32; 2], radius: i32, block: u8) {
        for up in -radius..=radius {
            let reach = (radius * radius + radius - up * up).isqrt();
            (-reach..=reach).for_each(|across| self.put(centre[0] + across, centre[1] + up, block));
        }
    }

    /// Flattens its ground: clears all but clouds above the foot, and props it up from the ground below.
    pub fn flatten(&mut self, reach: i32, block: u8) {
        for across in -self.limits.reach..=self.limits.reach {
            for up in 0.max(2 * (across.abs() - reach))..=self.limits.up {
                if ![CLOUD, STORM_CLOUD].contains(&self.canvas.get(beside(self.foot, across, up))) {
                    self.put(across, up, AIR);
                }
            }
        }
        for across in -reach..=reach {
            for up in (-self.limits.down..0).rev() {
                if up < -2 && is_solid(self.canvas.get(beside(self.foot, across, up))) {
                    break;
                }
                self.put(across, up, block);
            }
        }
    }

    /// Gives each aligned square that has no diamond one, in stone that faces the air near `centre`.
    pub fn add_diamonds(&mut self, centre: [i32; 2], radius: i32) {
        let centre = beside(self.foot, centre[0], centre[1]);
        for square in self.canvas.0.region.pieces(DIAMOND_SQUARE as u32) {
            let offset = |at: &Block| [(at.x - centre.x) as i32, (at.z - centre.z) as i32];
            let is_face = |at: &Block| {
                let [dx, dz] = offset(at);
                dx * dx + dz * dz <= radius * radius
                    && self.canvas.get(*at) == STONE
                    && self.canvas.around(*at).contains(&AIR)
            };
            let faces = blocks_of(square).filter(is_face);
            let best = faces.max_by_key(|at| self.random_byte(offset(at)[0] + 256 * offset(at)[1]));
            if let Some(at) =
                best.filter(|_| blocks_of(square).all(|it| self.canvas.get(it) != DIAMOND))
            {
                self.canvas.set(at, DIAMOND);
            }
        }
    }

    /// The same for every call with this structure and `index`.
    pub fn random_byte(&self, index: i32) -> i32 {
        (join(self.hash, (index as u32).wrapping_mul(GOLDEN_32)) >> 24) as i32
    }
}
