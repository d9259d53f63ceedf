//! Initialises a finer level by upsampling its parent, and adding new relief, noise and rivers.

use super::cell::{HEIGHT, LINK, Link, NO_BANK, RIVER, SINK, SURFACE, VALLEY};
use super::family::{Family, widened};
use super::grid::{Grid, RowInputs, Start};
use super::inherit_rivers::{BANK_REACH, Inherited, InheritedRow};
use super::parents::{DRY, Parents};
use super::settings::COAST;
use super::wear::MAX_DEBT;
use crate::layer::{buffer::Buffer, plane::Plane};
use crate::math::vectors::{Sweep, Vectors};
use crate::math::{curves::UNIT, fixed::ONE, simd_lane::Lane};
use crate::terrain::planes::HIGHEST;

/// Parents around a child's own that it reads: rivers, the two cells that they flow on to, and
/// their neighbours.
pub const PARENT_MARGIN: u32 = BANK_REACH as u32 + 3;
/// The most that noise moves a wide river's banks at each level, in 1/64 cell.
const RAGGED_BANKS: i32 = 40;
/// The shore of a lake is damp for this far, in 1/256 m.
const DAMP_SHORE: i32 = 96 * 256;

/// One row of children.
struct Children<'a, 'b> {
    grid: &'a mut Grid<'b>,
    first: usize,
    /// That of the first.
    family: Family<'a, i32>,
    /// All ones where east is ahead.
    faces_east: &'a [i32],
    /// The relief at this level, and widened at the parent's.
    detail: Option<(&'a [i32], &'a [i32])>,
    inputs: &'a RowInputs,
    rivers: &'a InheritedRow,
}

impl Sweep for Children<'_, '_> {
    #[inline(always)]
    fn step<L: Lane>(&mut self, lane: L, _: usize, column: usize) {
        let (Family { planes, own, stride, down, .. }, at) = (self.family, self.first + column);
        let family = Family {
            planes,
            own: own + column,
            stride,
            down,
            faces_east: lane.read(self.faces_east, column),
        };
        let coast = (lane.read(&self.inputs.bumps, column)
            + lane.read(&self.inputs.other_noise, column))
            >> 1;
        let start =
            self.grid.enlarged(family, self.detail, at, [self.inputs.bump(lane, column), coast]);
        let start = self.grid.with_rivers(start, self.rivers.read(lane, column));
        self.grid.begin(at, start, self.inputs, column);
    }
}

impl Grid<'_> {
    /// `detail` is the relief at this level, and at the parent's.
    pub fn start_from_parent(
        &mut self,
        rain: &Plane,
        parents: &[Plane],
        detail: &[Plane],
        vectors: Vectors,
    ) {
        let (region, width, area) = (self.region, self.width(), parents[0].region);
        let (inherited, mut rivers) =
            (self.inherit(&Parents::new(parents)), InheritedRow::new(width));
        let planes: Vec<Buffer> = parents.iter().map(|it| widened(it, vectors)).collect();
        let coarse = detail.last().map(|it| widened(it, vectors));
        let detail = detail.first().map(Plane::words).zip(coarse.as_deref());
        let faces_east: Vec<i32> = (region.x..).take(width).map(|x| -(x as i32 & 1)).collect();
        let (mut inputs, stride) = (RowInputs::new(self, rain, vectors), 2 * area.width as usize);
        for (row, z) in (region.z..).take(region.height as usize).enumerate() {
            inputs.load(self, z, COAST, vectors);
            rivers.load(&inherited, row * width);
            let own = ((z >> 1) - area.z) as usize * stride + (region.x - 2 * area.x) as usize;
            let down = if z & 1 == 1 { stride as isize } else { -(stride as isize) };
            let family = Family { planes: &planes, own, stride, down, faces_east: 0 };
            let (first, faces_east, inputs, rivers) = (row * width, &faces_east, &inputs, &rivers);
            vectors.sweep(
                1,
                width,
                &mut Children { grid: self, first, family, faces_east, detail, inputs, rivers },
            );
        }
    }

    #[inline(always)]
    fn enlarged<L: Lane>(
        &self,
        family: Family<L>,
        detail: Option<(&[i32], &[i32])>,
        at: usize,
        [bump, coast]: [L; 2],
    ) -> Start<L> {
        let (settings, level, zero) =
            (self.settings, u32::from(self.region.level), bump.constant(0));
        let (here, smooth) =
            (family.beside(HEIGHT, 0, 0), family.enlarge(&family.planes[HEIGHT.index]));
        let (mut relief, mut lowest) = (zero, here);
        for [east, south] in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
            let other = family.beside(HEIGHT, east, south);
            (relief, lowest) = (relief + ((other - here).size() >> 2), lowest.min_with(other));
        }
        let relief = relief.at_most(2000 * ONE);

        // What the relief has here that the same enlargement of its parent level lacks.
        let mut gained = zero;
        if let Some((own, parents)) = detail {
            let before = family.enlarge(parents);
            let change = zero.read(own, at) - before;
            gained = (change - change.within(-settings.min_detail, settings.min_detail))
                .within(-HIGHEST, HIGHEST);
            // An island that rises from the deep sheds the sea floor's noise, to have its own height.
            let shed = here.is_under(zero + settings.sea_floor) & (gained.at_least(0) >> 2);
            gained = gained + (before - smooth).max_with(zero - shed).min_with(shed);
        }
        let inherited = family.four(LINK).field(0, Link::ROUGHNESS_BIT).blend();
        let roughness = inherited.max_with((gained.size() >> (level + 6)).at_most(255));

        let lake = family.lake();
        let ground = (smooth + gained).within(-HIGHEST, settings.highest);
        // Noise near the shore makes it ragged, but a cliff no more than a hillside.
        let swing = relief.at_most((ONE / 8) << level);
        let step = (swing >> 6).at_least(1);
        let near_shore =
            zero + 256 - (ground - lake.at_least(0)).size().min_with(step << 8).over(step, 0);
        let ragged = swing.scaled(near_shore << 7).scaled(coast * 2);
        // Under the sea, noise that grew with the steepness would sink the islands that stand there.
        let uneven = here.is_under(zero).choose(swing, relief);
        let noise = uneven.scaled(zero + self.scale.grain)
            + (zero + self.scale.noise).scaled(roughness << 7);
        let wanted = (ground + ragged * 2 + noise.scaled(bump)).within(-HIGHEST, settings.highest);
        // Land that sank far under the rivers around it would leave them on dikes.
        let on_land = wanted.max_with(lowest.min_with(smooth) - (relief >> 2));
        // Steep shores would make a lake shrink at every level.
        let by_water = here.is_under(lake).choose(wanted.min_with((wanted + here) >> 1), wanted);
        let height = (zero.is_under(lowest) & lake.is(DRY)).choose(on_land, by_water);

        let is_sea =
            lake.is(DRY) & (family.beside(LINK, 0, 0) & 15).is(SINK) & height.is_under(zero);
        let (bank, valleys) = (family.four(RIVER).field(0, 16).blend() * 2, family.four(VALLEY));
        Start {
            debt: (wanted - height).within(-MAX_DEBT, MAX_DEBT),
            lake: height.is_under(lake).choose(lake, zero + DRY),
            is_sink: height.is_under(zero + settings.sea_floor) | is_sea,
            bank: (bank + coast.times(zero + RAGGED_BANKS)).within(-i32::from(i16::MAX), NO_BANK),
            surface: family.four(SURFACE).field(0, 4).blend() << 4,
            valley: valleys.masked(255).blend()
                | ((valleys.field(16, 8).blend() & 255) << 8)
                | ((valleys.field(8, 16).blend() & 255) << 16),
            ..Start::dry(height, roughness)
        }
    }

    /// Slow rivers level their flood plains and wide ones their beds. Then all take their cells.
    #[inline(always)]
    fn with_rivers<L: Lane>(&self, mut start: Start<L>, rivers: Inherited<L>) -> Start<L> {
        let (level, zero, dry) =
            (u32::from(self.region.level), start.bank.constant(0), start.bank.constant(DRY));
        // Ground that stands a cell over the water gets none of it.
        let [dampness, water] = rivers.moisture;
        let climb = ((start.height - water) >> (level + 8)).within(0, 256);
        let moisture = (start.valley & 255).max_with((dampness * (zero + 256 - climb)) >> 8);
        let [bank, surface] = rivers.bank;
        let is_nearer = bank.is_under(start.bank)
            | ((bank ^ start.bank).is(0) & surface.is_under(start.surface));
        (start.bank, start.surface) =
            (start.bank.min_with(bank), is_nearer.choose(surface, start.surface));
        let takes_current = rivers.current[0].is_under(start.bank * 4 + 4) | start.bank.is(NO_BANK);
        let current = takes_current.choose(rivers.current[1], start.valley) & 0xFF_FF00;
        // A lake draws back from a lower river, to leave room for a rim between them.
        start.lake = rivers.lowest.is_under(start.lake - ONE / 4).choose(dry, start.lake);

        let is_open = start.lake.is(DRY) & start.is_sink.is(0);
        let share = is_open & zero.is_under(start.height) & rivers.plain[0];
        start.height = start.height + (rivers.plain[1] - start.height).scaled(share);
        start.freedom = zero + UNIT - share;
        // Where a river has reached the sea, it only keeps its mouth open.
        let bed = zero.is_under(start.surface).choose(start.surface, start.height.at_most(-ONE));
        start.height = (is_open & start.bank.is_under(zero)).choose(bed, start.height);

        let [rank, link, claimed_height, claimed_level] = rivers.claim;
        start.is_claimed = rank.is_under(zero + i32::MAX);
        let height = start.is_claimed.choose(claimed_height, start.height);
        // A dry gully that a lake has come to cover is part of it.
        let is_drowned =
            height.is_under(start.lake) & rivers.code.is_under(zero + self.settings.source);
        let lake =
            (link & Link::LAKE).is(0).choose(is_drowned.choose(start.lake, dry), claimed_level);
        start.lake = start.is_claimed.choose(lake, start.lake);
        start.debt = (start.debt + start.height - height).within(-MAX_DEBT, MAX_DEBT);
        (start.height, start.claim) = (height, [link, rivers.code, claimed_level]);

        let by_lake = moisture.at_least((DAMP_SHORE >> level).min(255));
        start.valley = start.lake.is(DRY).choose(moisture, by_lake) | current;
        start
    }
}
