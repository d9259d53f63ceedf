//! Initialises a finer level by upsampling its parent, and adding new relief and noise.

use super::cell::{HEIGHT, LINK, Link, NO_BANK, RIVER, SINK, SURFACE};
use super::grid::{Grid, Start};
use super::inherit_rivers::{BANK_REACH, InheritedRiver};
use super::settings::{BUMPS, COAST, WARPS};
use crate::layer::plane::Plane;
use crate::math::curves::{UNIT, bound, ease, scale, times};
use crate::math::fixed::ONE;
use crate::math::vectors::Vectors;
use crate::terrain::resample::{Between, Curve, blend_square};
use crate::terrain::{planes::HIGHEST, row_loops::rows};

/// Parents around a child's own that it reads: rivers, the cells that they flow to, and their neighbours.
pub const PARENT_MARGIN: u32 = BANK_REACH as u32 + 2;
/// The most that noise moves a wide river's banks at each level, in 1/64 cell.
const RAGGED_BANKS: i32 = 110;
/// From this level down, flat ground stays flat.
const GENTLE_LEVEL: u8 = 10;

impl Grid<'_> {
    /// A parent's height as this level takes it. It keeps the order of heights, so rivers still fall.
    #[inline]
    pub fn lowered(&self, height: i32) -> i32 {
        height.min(0) + scale(height.max(0), self.scale.kept)
    }

    pub fn lowered_lake(&self, link: Link) -> i32 {
        (link.lake() * self.scale.kept + UNIT - 1) >> 15
    }

    /// `detail` is the relief at this level, and at the parent's.
    pub fn start_from_parent(&mut self, parent: &[Plane], detail: &[Plane], vectors: Vectors) {
        let (region, inherited_rivers) = (self.region, self.inherit(parent, vectors));
        let [mut warp_x, mut warp_z, mut bumps, mut coasts] = rows(region.width);
        for (row, z) in (region.z..).take(region.height as usize).enumerate() {
            for (index, out) in [
                (WARPS[0], &mut warp_x),
                (WARPS[1], &mut warp_z),
                (BUMPS, &mut bumps),
                (COAST, &mut coasts),
            ] {
                self.noise(index, region.x, z, vectors, out);
            }
            for (column, x) in (region.x..).take(self.width()).enumerate() {
                let at = row * self.width() + column;
                let relief = if let [own, parents] = detail {
                    Some((own.words()[at], parents))
                } else {
                    None
                };
                let noises = [
                    warp_x[column],
                    warp_z[column],
                    self.bump(at, bumps[column]),
                    (bumps[column] + coasts[column]) >> 1,
                ];
                let start = self.enlarged(parent, [x, z], relief, noises);
                self.begin(at, self.with_rivers(start, &inherited_rivers[at]));
            }
        }
    }

    #[inline]
    fn enlarged(
        &self,
        parent: &[Plane],
        [x, z]: [i64; 2],
        forms: Option<(i32, &Plane)>,
        [warp_x, warp_z, bump, coast]: [i32; 4],
    ) -> Start {
        let (area, highest, level) =
            (parent[HEIGHT.index].region, self.settings.highest, self.region.level);
        let (stride, heights) = (area.width as usize, parent[HEIGHT.index].words());
        let index = |x: i64, z: i64| (z - area.z) as usize * stride + (x - area.x) as usize;
        let (own, across, down) = (index(x >> 1, z >> 1), Between::new(x, 1), Between::new(z, 1));
        let link = Link(parent[LINK.index].words()[own]);

        // Reading the parent at a warped place keeps ridges from following the grid.
        let (t_x, t_z) = (across.share + ((warp_x * 3) >> 2), down.share + ((warp_z * 3) >> 2));
        let first =
            index(across.node + i64::from(t_x >> 15) - 1, down.node + i64::from(t_z >> 15) - 1);
        let along_x = Curve::Through.weights(t_x & (UNIT - 1));
        let along_z = Curve::Through.weights(t_z & (UNIT - 1));
        let smooth = enlarge(&heights[first..], stride, along_x, along_z);
        // What the relief has here that the same enlargement of its parent level lacks.
        let gained = forms.map_or(0, |(own, parents)| {
            let gained = own - enlarge(&parents.words()[first..], stride, along_x, along_z);
            gained - bound(gained, -self.settings.min_detail, self.settings.min_detail)
        });
        let ground =
            bound(self.lowered(smooth) + bound(gained, -HIGHEST, HIGHEST), -HIGHEST, highest);

        let corner = index(across.node, down.node);
        let shares = [across.share, down.share];
        let inherited =
            (blend_square(&parent[SURFACE.index], corner, shares, |word| (word & 255) << 4) + 8)
                >> 4;
        let roughness = inherited.max((gained.abs() >> (level + 6)).min(255));
        let rise = |offset: usize| (heights[own + offset] - heights[own - offset]).abs() >> 2;
        let relief = (rise(1) + rise(stride)).min(2000 * ONE);
        let full = scale(self.scale.noise, roughness << 7);
        let vigour =
            if level > GENTLE_LEVEL { 256 } else { (48 + relief / (full >> 8).max(1)).min(256) };
        let lake = self.lowered_lake(link);
        // Noise near the shore makes it ragged, but a cliff no more than a hillside.
        let swing = relief.min((ONE / 8) << level);
        let near_shore = 256 - ((ground - (lake << 17)).abs() / (swing >> 6).max(1)).min(256);
        let ragged = 3 * scale(scale(swing, near_shore << 7), 2 * coast);
        let height =
            bound(ground + ragged + scale(scale(full, vigour << 7), bump), -HIGHEST, highest);
        // New forms go on rising while they erode, or little would be left of a small one.
        let uplift = scale(self.scale.uplift, times(roughness << 7, vigour << 7))
            + bound(gained, 0, height.max(0)) / 2;
        let is_sink =
            height < self.settings.sea_floor || (link.way() == SINK && lake == 0 && height < 0);
        Start {
            lake: if is_sink { 0 } else { lake },
            is_sink,
            bank: bound(
                2 * blend_square(&parent[RIVER.index], corner, shares, |word| word >> 16)
                    + times(coast, RAGGED_BANKS),
                -NO_BANK,
                NO_BANK,
            ),
            surface: self
                .lowered(blend_square(&parent[SURFACE.index], corner, shares, |word| word & !255)),
            ..Start::dry(height, uplift, roughness)
        }
    }

    /// Wide rivers clear their beds and level their flood plains. Then inherited rivers take their cells.
    #[inline]
    fn with_rivers(&self, mut start: Start, inherited_river: &InheritedRiver) -> Start {
        (start.bank, start.surface) = (start.bank, start.surface).min(inherited_river.bank);
        if start.bank < 128 && !start.is_sink {
            let gap = start.bank.max(-64) << (self.region.level + 4);
            let plain = start.surface
                + if gap < 0 { (gap.max(-ONE) * 8).max(-3 * ONE) } else { ONE / 2 + gap };
            let kept = ease(start.bank << 8).max(bound(start.bank << 9, 0, start.roughness << 7));
            start.height = plain + scale(start.height - plain, kept);
            start.uplift = scale(start.uplift, kept);
        } else if start.bank == NO_BANK {
            start.surface = start.height;
        }
        if let Some((height, link)) = inherited_river.claim {
            (start.height, start.claim) = (height, Some((Link(link), inherited_river.code)));
        }
        start
    }
}

/// Blends the four by four heights that begin `heights`.
#[inline(always)]
fn enlarge(heights: &[i32], stride: usize, along_x: [i32; 3], along_z: [i32; 3]) -> i32 {
    let mut lines = [0; 4];
    for (row, line) in lines.iter_mut().enumerate() {
        let taps = &heights[row * stride..][..4];
        *line = bound(
            Curve::Through.blend([taps[0], taps[1], taps[2], taps[3]], along_x),
            -HIGHEST,
            HIGHEST,
        );
    }
    bound(Curve::Through.blend(lines, along_z), -HIGHEST, HIGHEST)
}
