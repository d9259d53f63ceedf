//! Terraces: reshapes slopes into flats and cliffs.

use super::keys::WorldFile;
use crate::math::curves::{UNIT, ease, scale};
use crate::math::fixed::{to_fixed, to_share};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Terraces {
    /// The height of one step, in half metres.
    pub halves: i32,
    pub strength: i32,
    pub padding: [u32; 2],
}

impl Terraces {
    pub const NONE: Self = Self { halves: 1, strength: 0, padding: [0; 2] };

    pub fn read(world: &WorldFile) -> Self {
        let halves = to_fixed(world.shaping.terrace_height) >> 15;
        // A flat keeps a trace of its slope, so that the lowest one stays above the sea.
        let strength = to_share(0.98 * world.shaping.terraces);
        if strength == 0 { Self::NONE } else { Self { halves, strength, ..Self::NONE } }
    }

    pub fn shape(&self, heights: &mut [i32]) {
        if self.strength == 0 {
            return;
        }
        for height in heights.iter_mut().filter(|height| **height > 0) {
            let part = (*height / self.halves) & (UNIT - 1);
            let cliff = ease(4 * part - 3 * UNIT);
            *height += scale((cliff - part) * self.halves, self.strength);
        }
    }
}
