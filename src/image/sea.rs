//! How the sea of a sketch gives way to the world under it, so that the sketch's square does not show.

use super::{keys::Replaced, placed::Placed};
use crate::math::coords::level_within;
use crate::math::curves::{UNIT, ease};
use crate::overlay::weights::BITS;

/// A sketch is about this many times as wide as the shallows around its land.
const SHALLOWS_ACROSS: f64 = 16.0;
/// Lengths are in pixels with this many bits after the point, so that their squares fit.
const PLACES: u32 = 12;

pub struct Sea {
    /// The grid of the pyramid in which the land has spread over its shallows.
    pub blur: usize,
    /// Its deepest height.
    floor: i64,
    size: [i64; 2],
}

impl Sea {
    /// Only a sketch of heights that has both detail and a fade has one.
    pub fn of(image: &Placed, floor: i64, grids: usize) -> Option<Self> {
        let (layout, keys) = (image.pixels.layout, &image.keys);
        let is_sketch = keys.replaces == Some(Replaced::Height) && !layout.holds_numbers;
        let shallows = f64::from(layout.size[0].max(layout.size[1])) / SHALLOWS_ACROSS;
        (is_sketch && image.detail > 0.0 && keys.fade > 0.0 && floor < 0).then(|| Self {
            blur: usize::from(level_within(shallows)).min(grids - 1),
            floor,
            size: layout.size.map(|side| i64::from(side) << PLACES),
        })
    }

    /// How much of it counts over higher ground, and over a deeper sea. Both are whole at its shore.
    pub fn shares(&self, place: [i64; 2], height: i64, blurred: i64, noise: i32) -> [i32; 2] {
        let eased =
            |part: i64, whole: i64| ease((part.clamp(0, whole) * i64::from(UNIT) / whole) as i32);
        let nearness = (height - self.floor).max((blurred - self.floor) / 2);
        // Another land's coast follows a wandering line with round corners.
        let side = self.size[0].min(self.size[1]);
        let radius = side / 3;
        let [across, down] = [0, 1].map(|axis| {
            let at = place[axis] >> (BITS - PLACES);
            (radius - at.min(self.size[axis] - at)).max(0)
        });
        let inside = radius - (across * across + down * down).isqrt();
        let wander = side * i64::from(noise + UNIT / 8).max(0) / i64::from(5 * UNIT);
        [
            eased(inside - wander, side / 10).max(eased(20 * nearness, -self.floor)),
            eased(nearness, -self.floor),
        ]
    }
}
