//! The biome of each pixel of a coloured sketch.

use crate::overlay::UNPAINTED;

/// Colours this near to each other are the same.
const ALIKE: i32 = 5 * 5;
/// How many pixels wide the soft edge of a stroke may be.
const SOFT_EDGE: usize = 2;

pub struct BiomeMap {
    pub palette: Vec<(u8, [u8; 3])>,
    size: [usize; 2],
    ids: Vec<u16>,
    /// By id.
    pub is_used: [bool; 256],
}

fn distance(a: [u8; 3], b: [u8; 3]) -> i32 {
    a.into_iter().zip(b).map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2)).sum()
}

/// Whether a colour lies between two others, as where a soft brush has mixed them.
fn is_mix(own: [u8; 3], [a, b]: [[u8; 3]; 2]) -> bool {
    let (to_a, to_b) = (distance(own, a), distance(own, b));
    to_a.min(to_b) > ALIKE && (to_a.isqrt() + to_b.isqrt()) * 16 <= distance(a, b).isqrt() * 17
}

impl BiomeMap {
    /// Each pixel takes the nearest colour. But a mix of two may be nearest to a third, so it takes the
    /// biome of the most alike pixel nearby.
    pub fn new(
        size @ [width, height]: [usize; 2],
        color: &dyn Fn(usize) -> [u8; 3],
        alpha: &[u8],
        palette: &[(u8, [u8; 3])],
    ) -> Self {
        let is_opaque = |at: usize| alpha.get(at).is_none_or(|alpha| *alpha >= 128);
        let (mut last, mut ids, mut is_sure) = (None, Vec::new(), Vec::new());
        for at in 0..width * height {
            let own = color(at);
            let nearest =
                || palette.iter().map(|it| (distance(own, it.1), it.0)).min().unwrap_or_default();
            let (_, (gap, id)) = *last
                .insert(last.filter(|it: &(_, _)| it.0 == own).unwrap_or_else(|| (own, nearest())));
            let is_between = |index: usize, length: usize, step: usize| {
                let sides = [at - step * index.min(1), at + step * (length - 1 - index).min(1)];
                sides.into_iter().all(is_opaque) && is_mix(own, sides.map(color))
            };
            ids.push(if is_opaque(at) { id.into() } else { UNPAINTED });
            is_sure.push(
                gap <= ALIKE
                    || !(is_between(at % width, width, 1) || is_between(at / width, height, width)),
            );
        }
        for at in (0..width * height).filter(|at| is_opaque(*at) && !is_sure[*at]) {
            let around = |index: usize, length: usize| {
                index.saturating_sub(SOFT_EDGE)..(index + SOFT_EDGE + 1).min(length)
            };
            let near = around(at / width, height)
                .flat_map(|z| around(at % width, width).map(move |x| z * width + x));
            let sure = near.filter(|it| is_opaque(*it) && is_sure[*it]);
            ids[at] = ids[sure.min_by_key(|it| distance(color(at), color(*it))).unwrap_or(at)];
        }
        let mut is_used = [false; 256];
        ids.iter().filter(|id| **id != UNPAINTED).for_each(|id| is_used[usize::from(*id)] = true);
        Self { palette: palette.to_vec(), size, ids, is_used }
    }

    /// Past the edge, it gives the nearest pixel's.
    #[inline]
    pub fn id(&self, x: i64, z: i64) -> u16 {
        let [x, z] = [(x, self.size[0]), (z, self.size[1])]
            .map(|it| it.0.clamp(0, it.1 as i64 - 1) as usize);
        self.ids[z * self.size[0] + x]
    }
}
