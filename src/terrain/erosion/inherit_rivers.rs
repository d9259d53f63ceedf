//! Draws the parent level's rivers into a finer level: the cells that they claim, and the banks,
//! flood plains and damp ground beside them.
//!
//! Lengths are in 1/256 of a child's cell.

use super::cell::{Link, NO_BANK, SINK, Valley, WAYS, nearest_on, river_speed};
use super::grid::Grid;
use super::parents::Parents;
use super::river_course::{Courses, Reach, heading, minus};
use crate::math::curves::{UNIT, bound, ease, scale, times};
use crate::math::fixed::ONE;
use crate::math::simd_lane::Lane;

/// How many parents away a river can claim a cell, and shape the ground.
pub const CLAIM_REACH: i32 = 2;
pub const BANK_REACH: i32 = 4;
/// From this half width, a river has banks in the simulation.
pub const WIDE: i32 = 128;
/// Wider rivers take their banks from the parent's.
const WIDEST: i32 = 512;
/// The least and the most distance at which a river shapes the ground.
pub const NEAR: i32 = 448;
const FAR: i32 = 1152;
/// The damp ground beside the smallest stream is this wide, in 1/256 m.
const DAMP_STRIP: i32 = 24 * 256;

/// What a cell gets from the parent's rivers. Nothing depends on the order in which they come.
#[derive(Clone, Copy)]
pub struct Inherited<L = i32> {
    /// Of the river that takes the cell: its rank, of which the lowest wins, its link, its height,
    /// and the level of its lake or else the least height of its banks.
    pub claim: [L; 4],
    /// The area code of the largest river that passes.
    pub code: L,
    /// The nearest bank of a wide river in 1/64 cell, and that river's surface.
    pub bank: [L; 2],
    /// The distance to the nearest water, and its current as in a [`Valley`].
    pub current: [L; 2],
    /// The share by which a flood plain levels the cell, and that plain's height.
    pub plain: [L; 2],
    /// How much water wets the cell, from 0 to 255, and that water's surface.
    pub moisture: [L; 2],
    /// The lowest surface of a river whose bank is [`NEAR`].
    pub lowest: L,
}

impl Inherited {
    const NOTHING: Self = Self {
        claim: [i32::MAX; 4],
        code: 0,
        bank: [NO_BANK, i32::MAX],
        current: [i32::MAX, 0],
        plain: [0; 2],
        moisture: [0; 2],
        lowest: i32::MAX,
    };

    fn words(&self) -> [i32; WORDS] {
        let Self {
            claim: [a, b, c, d],
            code,
            bank: [e, f],
            current: [g, h],
            plain: [i, j],
            moisture: [k, l],
            lowest,
        } = *self;
        [a, b, c, d, code, e, f, g, h, i, j, k, l, lowest]
    }
}

const WORDS: usize = 14;

/// What the cells of one row inherit, as a list for each word.
pub struct InheritedRow {
    words: Vec<i32>,
    /// The entry that each column has now.
    indices: Vec<u32>,
}

impl InheritedRow {
    pub fn new(width: usize) -> Self {
        let words = Inherited::NOTHING.words().map(|word| vec![word; width]).concat();
        Self { words, indices: vec![0; width] }
    }

    pub fn load(&mut self, cells: &InheritedCells, first: usize) {
        let width = self.indices.len();
        for (column, (held, index)) in
            self.indices.iter_mut().zip(&cells.indices[first..]).enumerate()
        {
            if std::mem::replace(held, *index) != *index {
                for (list, word) in cells.entries[*index as usize].words().into_iter().enumerate() {
                    self.words[list * width + column] = word;
                }
            }
        }
    }

    #[inline(always)]
    pub fn read<L: Lane>(&self, lane: L, column: usize) -> Inherited<L> {
        let mut words = [lane; WORDS];
        for (list, word) in words.iter_mut().enumerate() {
            *word = lane.read(&self.words, list * self.indices.len() + column);
        }
        let [a, b, c, d, code, e, f, g, h, i, j, k, l, lowest] = words;
        Inherited {
            claim: [a, b, c, d],
            code,
            bank: [e, f],
            current: [g, h],
            plain: [i, j],
            moisture: [k, l],
            lowest,
        }
    }
}

/// What each cell inherits. Most get nothing, and share the first entry.
pub struct InheritedCells {
    indices: Vec<u32>,
    entries: Vec<Inherited>,
}

impl InheritedCells {
    fn get_mut(&mut self, at: usize) -> &mut Inherited {
        if self.indices[at] == 0 {
            self.indices[at] = self.entries.len() as u32;
            self.entries.push(Inherited::NOTHING);
        }
        &mut self.entries[self.indices[at] as usize]
    }
}

impl Grid<'_> {
    pub fn inherit(&self, parents: &Parents) -> InheritedCells {
        let (area, courses) = (parents.region, Courses::new(self.settings, parents));
        let mut cells = InheritedCells {
            indices: vec![0; self.region.samples()],
            entries: vec![Inherited::NOTHING],
        };
        for at in parents.channels(3) {
            let corner = [
                (2 * area.x - self.region.x) as i32 + 2 * (at % parents.stride()) as i32,
                (2 * area.z - self.region.z) as i32 + 2 * (at / parents.stride()) as i32,
            ];
            let index = |[x, z]: [i32; 2]| {
                let (x, z) = (corner[0] + x, corner[1] + z);
                ((x as u32) < self.region.width && (z as u32) < self.region.height)
                    .then(|| z as usize * self.width() + x as usize)
            };
            let reach = courses.reach(at);
            for piece in 0..2 {
                claim(&reach, piece, index, &mut cells);
                if self.shapes_the_ground(&reach) {
                    self.shape_beside(&reach, piece, index, &mut cells);
                }
            }
        }
        cells
    }

    /// How far from its middle a river wets the ground.
    fn damp_radius(&self, reach: &Reach) -> i32 {
        (DAMP_STRIP >> self.region.level) + 16 * reach.half_width
    }

    fn shapes_the_ground(&self, reach: &Reach) -> bool {
        let holds_water = reach.code >= self.settings.source && !reach.is_sink;
        holds_water && reach.half_width < WIDEST && self.damp_radius(reach) >= 64
    }

    fn shape_beside(
        &self,
        reach: &Reach,
        piece: usize,
        index: impl Fn([i32; 2]) -> Option<usize>,
        cells: &mut InheritedCells,
    ) {
        let (start, end, level) = (reach.points[piece], reach.points[piece + 1], self.region.level);
        let [top, bottom] = [piece, piece + 1].map(|it| reach.heights[it].max(reach.lake));
        let damp = self.damp_radius(reach);
        let (radius, wettest) = (bound(damp, NEAR, FAR), (damp * 255 / NEAR).min(255));
        let plain = times(12 * reach.half_width, reach.calm).min(FAR);
        let speed = river_speed(reach.code, reach.gradient);
        let current = Valley::new(0, heading(minus(end, start)).map(|part| (part * speed) >> 8)).0;
        let span = |axis: usize| {
            let first = (start[axis].min(end[axis]) - radius) >> 8;
            let last = (start[axis].max(end[axis]) + radius) >> 8;
            first.max(-2 * BANK_REACH)..=last.min(2 * BANK_REACH + 1)
        };
        let (columns, rows) = (span(0), span(1));
        for cell in rows.flat_map(|z| columns.clone().map(move |x| [x, z])) {
            let from_cell = |point: [i32; 2]| {
                [4 * (point[0] - 256 * cell[0] - 128), 4 * (point[1] - 256 * cell[1] - 128)]
            };
            // The box around the piece rules most cells out without a division.
            let gap = |axis: usize| {
                let [first, second] = [from_cell(start)[axis], from_cell(end)[axis]];
                first.min(second).max(-first.max(second)).max(0)
            };
            let Some(at) =
                index(cell).filter(|_| gap(0).pow(2) + gap(1).pow(2) < 16 * radius * radius)
            else {
                continue;
            };
            let (square, along) = nearest_on(from_cell(start), from_cell(end));
            if square >= 16 * radius * radius {
                continue;
            }
            let distance = square.root() >> 2;
            let (surface, cell) = (top + scale(bottom - top, along << 3), cells.get_mut(at));
            let bank = distance - reach.half_width;
            cell.current = cell.current.min([bank, current]);
            if bank < NEAR {
                cell.lowest = cell.lowest.min(surface);
            }
            if reach.half_width >= WIDE {
                cell.bank = cell.bank.min([bank >> 2, surface]);
            }
            let dampness = times(wettest, ease(UNIT - distance * UNIT / radius));
            cell.moisture = cell.moisture.max([dampness, surface.max(0)]);
            if distance < plain {
                let share = ease((plain - distance) * UNIT / (plain / 2).max(192));
                cell.plain =
                    cell.plain.max([share, surface.max(0) + ONE / 2 + (distance << level >> 1)]);
            }
        }
    }
}

/// Each step along a piece claims its cell and points at the next. A sink claims one cell.
fn claim(
    reach: &Reach,
    piece: usize,
    index: impl Fn([i32; 2]) -> Option<usize>,
    cells: &mut InheritedCells,
) {
    let (start, end) = (reach.points[piece], reach.points[piece + 1]);
    let across = |axis: usize| ((end[axis] >> 8) - (start[axis] >> 8)).abs();
    let steps = if reach.is_sink { 1 } else { across(0).max(across(1)) };
    let point = |step: i32| {
        [0, 1].map(|axis| {
            ((start[axis] + 2048) * (steps - step) + (end[axis] + 2048) * step) / steps - 2048
        })
    };
    for step in 0..steps {
        let (here, next) = (point(step), point(step + 1));
        let cell = here.map(|at| at >> 8);
        debug_assert!(
            cell.iter().all(|at| (at >> 1).abs() <= CLAIM_REACH),
            "a shader would miss this claim"
        );
        let Some(at) = index(cell) else { continue };
        let way = WAYS.iter().position(|way| *way == minus(next.map(|at| at >> 8), cell));
        let [top, bottom] = [reach.heights[piece], reach.heights[piece + 1]];
        let fall = (top - bottom) / steps;
        let height = top - fall * step;
        // The lowest water wins, so that all still fall. In a lake the largest river does.
        let (rank, level, lake) = if height < reach.lake {
            (reach.lake - 1 - (reach.code >> 8), reach.lake, Link::LAKE)
        } else {
            // The cells beside a steep stream lie downhill of it too.
            (height, height - fall.max(0), 0)
        };
        let flags = Link::CHANNEL | lake | if piece == 0 { Link::LEFT } else { 0 };
        let link =
            Link::new(way.map_or(SINK, |way| way as i32), flags, here.map(|at| (at & 255) >> 1));
        let cell = cells.get_mut(at);
        cell.claim = cell.claim.min([rank, link.0, height, level]);
        cell.code = cell.code.max(reach.code);
    }
}
