//! Initialises a finer level by upsampling its parent, and adding new relief, noise and rivers.

use super::cell::{LINK, Link, NO_BANK, RIVER, SINK, SURFACE, VALLEY, Valley};
use super::grid::{Grid, Start};
use super::inherit_rivers::{BANK_REACH, Inherited};
use super::parents::{DRY, Parents};
use super::settings::{BUMPS, COAST};
use super::wear::MAX_DEBT;
use crate::layer::{id::PlaneId, plane::Plane};
use crate::math::curves::{UNIT, bound, scale, times};
use crate::math::fixed::ONE;
use crate::math::vectors::Vectors;
use crate::terrain::{planes::HIGHEST, row_loops::lists};

/// Parents around a child's own that it reads: rivers, the two cells that they flow on to, and
/// their neighbours.
pub const PARENT_MARGIN: u32 = BANK_REACH as u32 + 3;
/// The most that noise moves a wide river's banks at each level, in 1/64 cell.
const RAGGED_BANKS: i32 = 40;
/// The shore of a lake is damp for this far, in 1/256 m.
const DAMP_SHORE: i32 = 96 * 256;

impl Grid<'_> {
    /// `detail` is the relief at this level, and at the parent's.
    pub fn start_from_parent(&mut self, parents: &[Plane], detail: &[Plane], vectors: Vectors) {
        let (region, parents) = (self.region, &Parents::new(parents));
        let (rivers, [mut bumps, mut coasts]) =
            (self.inherit(parents), lists(region.width as usize));
        for (row, z) in (region.z..).take(region.height as usize).enumerate() {
            self.noise(BUMPS, region.x, z, vectors, &mut bumps);
            self.noise(COAST, region.x, z, vectors, &mut coasts);
            for (column, x) in (region.x..).take(self.width()).enumerate() {
                let at = row * self.width() + column;
                let relief = if let [own, parents] = detail {
                    Some((own.words()[at], parents))
                } else {
                    None
                };
                let noises = [self.bump(at, bumps[column]), (bumps[column] + coasts[column]) >> 1];
                let start = self.enlarged(parents, Child::new(parents, x, z), relief, noises);
                self.begin(at, self.with_rivers(start, rivers.get(at)));
            }
        }
    }

    #[inline(always)]
    fn enlarged(
        &self,
        parents: &Parents,
        child: Child,
        forms: Option<(i32, &Plane)>,
        [bump, coast]: [i32; 2],
    ) -> Start {
        let (highest, level, stride) = (self.settings.highest, self.region.level, parents.stride());
        let (own, smooth) = (child.own, child.enlarge(parents.heights));

        let around = [own - 1, own + 1, own - stride, own + stride].map(|it| parents.heights[it]);
        let here = parents.heights[own];
        let relief = around.iter().map(|it| (it - here).abs() >> 2).sum::<i32>().min(2000 * ONE);
        let lowest = around.into_iter().fold(here, i32::min);

        // What the relief has here that the same enlargement of its parent level lacks.
        let gained = forms.map_or(0, |(own, parents)| {
            let before = child.enlarge(parents.words());
            let rounding = bound(own - before, -self.settings.min_detail, self.settings.min_detail);
            let gained = bound(own - before - rounding, -HIGHEST, HIGHEST);
            // An island that rises from the deep sheds the sea floor's noise, to have its own height.
            let shed = if here < self.settings.sea_floor { gained.max(0) >> 2 } else { 0 };
            gained + bound(before - smooth, -shed, shed)
        });
        let inherited = child.blend(child.four(parents, LINK).map(|word| Link(word).roughness()));
        let roughness = inherited.max((gained.abs() >> (level + 6)).min(255));

        let lake = lake_beside(parents, child);
        let ground = bound(smooth + gained, -HIGHEST, highest);
        // Noise near the shore makes it ragged, but a cliff no more than a hillside.
        let swing = relief.min((ONE / 8) << level);
        let near_shore = 256 - ((ground - lake.max(0)).abs() / (swing >> 6).max(1)).min(256);
        let ragged = scale(scale(swing, near_shore << 7), 2 * coast);
        // Under the sea, noise that grew with the steepness would sink the islands that stand there.
        let uneven = if here < 0 { swing } else { relief };
        let noise = scale(uneven, self.scale.grain) + scale(self.scale.noise, roughness << 7);
        let wanted = bound(ground + 2 * ragged + scale(noise, bump), -HIGHEST, highest);
        let height = if lowest > 0 && lake == DRY {
            // Land that sank far under the rivers around it would leave them on dikes.
            wanted.max(lowest.min(smooth) - (relief >> 2))
        } else if here < lake {
            // Steep shores would make a lake shrink at every level.
            wanted.min((wanted + here) >> 1)
        } else {
            wanted
        };

        let link = parents.link(own);
        let is_sea = lake == DRY && link.way() == SINK && height < 0;
        let bank = 2 * child.blend(child.four(parents, RIVER).map(|word| word >> 16));
        let valleys = child.four(parents, VALLEY).map(Valley);
        let current = [0, 1].map(|axis| child.blend(valleys.map(|it| it.current()[axis])));
        Start {
            debt: bound(wanted - height, -MAX_DEBT, MAX_DEBT),
            lake: if height < lake { lake } else { DRY },
            is_sink: height < self.settings.sea_floor || is_sea,
            bank: bound(bank + times(coast, RAGGED_BANKS), -i32::from(i16::MAX), NO_BANK),
            surface: child.blend(child.four(parents, SURFACE).map(|word| word >> 4)) << 4,
            valley: Valley::new(child.blend(valleys.map(Valley::moisture)), current),
            ..Start::dry(height, roughness)
        }
    }

    /// Slow rivers level their flood plains and wide ones their beds. Then all take their cells.
    #[inline(always)]
    fn with_rivers(&self, mut start: Start, rivers: &Inherited) -> Start {
        // Ground that stands a cell over the water gets none of it.
        let [dampness, water] = rivers.moisture;
        let climb = bound((start.height - water) >> (self.region.level + 8), 0, 256);
        let mut moisture = start.valley.moisture().max((dampness * (256 - climb)) >> 8);
        let mut current = start.valley.current();
        [start.bank, start.surface] = [start.bank, start.surface].min(rivers.bank);
        if rivers.current[0] < 4 * start.bank + 4 || start.bank == NO_BANK {
            current = Valley(rivers.current[1]).current();
        }
        // A lake draws back from a lower river, to leave room for a rim between them.
        if rivers.lowest < start.lake - ONE / 4 {
            start.lake = DRY;
        }
        if start.lake == DRY && !start.is_sink {
            let [share, plain] = rivers.plain;
            if start.height > 0 {
                start.height += scale(plain - start.height, share);
                start.freedom = UNIT - share;
            }
            if start.bank < 0 {
                // Where it has reached the sea, it only keeps its mouth open.
                start.height =
                    if start.surface > 0 { start.surface } else { start.height.min(-ONE) };
            }
        }
        if rivers.is_claimed() {
            let [_, link, height, level] = rivers.claim;
            // A dry gully that a lake has come to cover is part of it.
            let is_drowned = height < start.lake && rivers.code < self.settings.source;
            if Link(link).is_lake() {
                start.lake = level;
            } else if !is_drowned {
                start.lake = DRY;
            }
            start.debt = bound(start.debt + start.height - height, -MAX_DEBT, MAX_DEBT);
            (start.height, start.claim) = (height, Some((Link(link), rivers.code, level)));
        }
        if start.lake != DRY {
            moisture = moisture.max((DAMP_SHORE >> self.region.level).min(255));
        }
        start.valley = Valley::new(moisture, current);
        start
    }
}

/// The level of the lake that may cover a child, or [`DRY`]. A lake spreads only onto its own shore,
/// which stands over it, and only from a quarter of the weight of the four parents around.
#[inline(always)]
fn lake_beside(parents: &Parents, child: Child) -> i32 {
    let weight = child.blend(child.four(parents, LINK).map(|word| word & Link::LAKE));
    if 4 * weight < Link::LAKE || parents.lake(child.own) != DRY {
        return parents.lake(child.own);
    }
    let level =
        parents.lake_among(child.own.min(child.across) + child.own.min(child.down) - child.own);
    if parents.heights[child.own] >= level { level } else { DRY }
}

/// The indices of a cell's parent, and of the next nearest along x and along z.
#[derive(Clone, Copy)]
struct Child {
    own: usize,
    across: usize,
    down: usize,
}

impl Child {
    #[inline(always)]
    fn new(parents: &Parents, x: i64, z: i64) -> Self {
        let (own, stride) = (parents.index(x >> 1, z >> 1), parents.stride());
        let across = if x & 1 == 1 { own + 1 } else { own - 1 };
        Self { own, across, down: if z & 1 == 1 { own + stride } else { own - stride } }
    }

    /// The words of its four nearest parents.
    #[inline(always)]
    fn four(self, parents: &Parents, plane: PlaneId) -> [i32; 4] {
        let words = parents.planes[plane.index].words();
        [self.own, self.across, self.down, self.across + self.down - self.own].map(|at| words[at])
    }

    #[inline(always)]
    fn blend(self, [own, across, down, far]: [i32; 4]) -> i32 {
        (9 * own + 3 * (across + down) + far + 8) >> 4
    }

    /// A Catmull-Rom blend of the four by four heights around it, which keeps crests sharp.
    #[inline(always)]
    fn enlarge(self, heights: &[i32]) -> i32 {
        // Each line of taps runs from the one behind the parent to the second ahead of it.
        let taps = |at: usize, step: usize| {
            [usize::MAX, 0, 1, 2].map(|n| at.wrapping_add(n.wrapping_mul(step)))
        };
        let [along_x, along_z] = [self.across, self.down].map(|it| it.wrapping_sub(self.own));
        through(
            taps(self.own, along_z).map(|row| through(taps(row, along_x).map(|at| heights[at]))),
        )
    }
}

/// The curve through four heights, a quarter of the way from the second to the third.
#[inline(always)]
fn through([a, b, c, d]: [i32; 4]) -> i32 {
    let change = 29 * ((c - b) >> 7) - 9 * ((a - b) >> 7) - 3 * ((d - b) >> 7);
    bound(b + change, -HIGHEST, HIGHEST)
}
