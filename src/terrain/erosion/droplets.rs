//! Droplet erosion: droplets pick up sediment on steep ground and drop it where it flattens.
//!
//! A shower sees the ground as it was before, and only adds to a sum, so their order does not matter.

use super::cell::neighbour;
use super::grid::Grid;
use super::settings::DROPLET_STEPS;
use crate::math::curves::{bound, ease, scale};
use crate::math::fixed::ONE;
use crate::math::hash::join;

/// On a gentler slope, in 1/4096, a droplet carries nothing.
const SETTLING_SLOPE: i32 = 200;
/// No droplet moves more than this in one step, so that no sum overflows.
const MAX_MOVED: i32 = 1 << 18;

impl Grid<'_> {
    pub fn shower(&mut self, number: u32, inset: usize) {
        let (width, height) = (self.width(), self.region.height as usize);
        let mut changes = vec![0; self.heights[0].len()];
        for at in 0..width * height {
            let random_bits = join(self.hashes[at] as u32, number + 1) as i32;
            if random_bits >= 0 {
                self.run_droplet(
                    [
                        (at % width) as i32 * 256 + (random_bits & 255),
                        (at / width) as i32 * 256 + ((random_bits >> 8) & 255),
                    ],
                    &mut changes,
                );
            }
        }
        for at in
            (inset..height - inset).flat_map(|row| row * width + inset..(row + 1) * width - inset)
        {
            let here = self.heights[0][at];
            let near: [usize; 9] =
                std::array::from_fn(|way| neighbour(at, way as i32, self.region.width));
            let rises = near.map(|other| self.heights[0][other] - here);
            // Sediment spreads out into a smooth fan, while what is cut stays sharp.
            let sum = near[..8].iter().map(|other| changes[*other].max(0) >> 3).sum::<i32>()
                + changes[at].min(0);
            let (down, up) =
                rises.iter().fold((0, 0), |(down, up), rise| (down.min(*rise), up.max(*rise)));
            let change = if self.traits[at] >> 24 > 0 { bound(sum, down >> 1, up >> 1) } else { 0 };
            self.heights[1][at] = (here + change).max(self.floors[at]);
        }
        self.heights.swap(0, 1);
    }

    fn run_droplet(&self, mut place: [i32; 2], changes: &mut [i32]) {
        let (width, level, heights) = (self.width(), self.region.level, &self.heights[0]);
        let (mut velocity, mut load) = ([0; 2], 0);
        for _ in 0..DROPLET_STEPS {
            let ([column, row], [right, down]) =
                (place.map(|at| at >> 8), place.map(|at| (at & 255) << 7));
            if column as u32 >= self.region.width - 1 || row as u32 >= self.region.height - 1 {
                return;
            }
            let at = row as usize * width + column as usize;
            let [a, b, c, d] =
                [at, at + 1, at + width, at + width + 1].map(|at| heights[at] >> (level + 4));
            let slope = [b - a + scale(d - c - b + a, down), c - a + scale(d - b - c + a, right)]
                .map(|it| bound(it, -8191, 8191));
            velocity = [0, 1].map(|axis| (velocity[axis] >> 1) - slope[axis]);
            let speed = ((velocity[0].pow(2) + velocity[1].pow(2)) as u32).isqrt() as i32 + 1;
            let heading = velocity.map(|part| part * 255 / speed);
            let fall = (-(slope[0] * heading[0] + slope[1] * heading[1]) >> 8).max(0);
            // Any steep slope carries a full load, so that gullies stay open and their mouths get it all.
            let capacity = scale((ONE / 2) << level.min(8), ease((fall - SETTLING_SLOPE) * 20));
            let dropped = bound((load - capacity) >> 2, -MAX_MOVED, MAX_MOVED);
            load -= dropped;
            let (lower, upper) = (scale(dropped, down), dropped - scale(dropped, down));
            changes[at] += upper - scale(upper, right);
            changes[at + 1] += scale(upper, right);
            changes[at + width] += lower - scale(lower, right);
            changes[at + width + 1] += scale(lower, right);
            place = [place[0] + heading[0], place[1] + heading[1]];
        }
    }
}
