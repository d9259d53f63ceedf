//! What the 3×3 passes of erosion share: rows, neighbours and the steepest way down.

use super::cell::WAYS;
use super::grid::Grid;
use super::settings::Scale;
use crate::math::simd_lane::Lane;

/// Runs `$body` for each way, unrolled so that the way is a constant.
macro_rules! each_way {
    ($way:ident, $body:block) => { each_way!($way, $body, 0 1 2 3 4 5 6 7) };
    ($way:ident, $body:block, $($n:literal)*) => { $({ let $way: usize = $n; $body })* };
}
pub(super) use each_way;

/// Where each row starts and ends, `inset` cells inside the grid. A row's last vector may run into the
/// next row, so a pass must give the same when it does a cell twice.
#[inline(always)]
pub fn rows(grid: &Grid, inset: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (width, inset) = (grid.width(), inset.max(1));
    (inset..grid.region.height as usize - inset)
        .map(move |row| (row * width + inset, (row + 1) * width - inset))
}

/// A cell's neighbours. Taking the three rows first spares a check of bounds for each.
#[inline(always)]
pub fn around<L: Lane>(lane: L, words: &[i32], at: usize, width: usize) -> [L; 9] {
    let rows = [
        &words[at - width - 1..][..L::WIDTH + 2],
        &words[at - 1..][..L::WIDTH + 2],
        &words[at + width - 1..][..L::WIDTH + 2],
    ];
    let mut near = [lane; 9];
    each_way!(way, { near[way] = lane.read(rows[(WAYS[way][1] + 1) as usize], (WAYS[way][0] + 1) as usize); }, 0 1 2 3 4 5 6 7 8);
    near
}

/// The steepest drop over three bits for its way. Under 8, there is none.
#[inline(always)]
pub fn steepest<L: Lane>(heights: &[L; 9], hashes: L) -> L {
    let mut best = hashes.constant(0);
    each_way!(way, {
        let drop = (heights[8] - heights[way]).within(0, 1 << 27);
        let drop = drop - (drop >> 5) * ((hashes >> (4 * way as u32)) & 15);
        let slope = if way % 2 == 1 { drop - (drop >> 2) - (drop >> 5) } else { drop };
        best = best.max_with((slope << 3) + way as i32);
    });
    best
}

#[inline(always)]
pub fn min_drop<L: Lane>(traits: L, scale: &Scale) -> L {
    (((traits >> 16) & 127) * scale.min_drop).max_with(traits.constant(scale.level_drop))
}
