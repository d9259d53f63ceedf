//! Edits: differences over a generated world.
//!
//! Each is a mark on one cell and goes by a name, so tuning a world, even its chunk size, leaves it
//! where it was. A cell of level L is 2^L blocks wide, so a wide brush needs few of them. Finer paint
//! lies over coarser, and the heights of all levels add up.

pub mod brush;
pub mod file;
pub mod heights;
mod json;
mod mark;
mod page;
pub mod paint;

pub use mark::{Aspect, Mark};

use crate::error::Error;
use crate::math::coords::{Block, Region};
use crate::math::disc::{blocks_of, grown};
use std::collections::{BTreeMap, btree_map::Entry};
use std::sync::Arc;

pub const MAX_EDITS: usize = 4_000_000;
pub const COARSEST_LEVEL: u8 = 16;
/// How many cells around a sample can change it.
pub const REACH: u32 = 3;
/// Edits are kept in squares of 2 to this power cells a side.
const PAGE_BITS: u8 = 5;

/// What has been changed in one world with one seed. Clones share what they have in common, so a
/// clone is a cheap way to undo.
///
/// ```
/// use vastmap::{Block, Edit, Edits, World};
///
/// let (world, at) = (World::preset("flat")?, Block::new(5, -3));
/// let mut edits = Edits::default();
/// edits.add(&world, Edit::Biome(at, "desert"))?;
///
/// let file = edits.to_json(&world);
/// let edited = world.with_edits(&Edits::from_bytes(&world, "edits.json", file.as_bytes())?);
/// assert_eq!(edited.biome_at(at)?.name, "desert");
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    count: usize,
    /// By level. None is empty.
    grids: BTreeMap<(Aspect, u8), Arc<Pages>>,
}

/// By row and column.
type Pages = BTreeMap<[i64; 2], Page>;
/// By the cell's row and column within it.
type Page = page::Page<[u8; 2], Mark>;

/// One aspect of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub aspect: Aspect,
    pub level: u8,
    /// The cell's first block.
    pub at: Block,
}

/// Sets one aspect of one cell, or with no mark gives it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub slot: Slot,
    pub mark: Option<Mark>,
}

impl Slot {
    /// That of the cell which holds a block.
    pub fn new(aspect: Aspect, level: u8, Block { x, z }: Block) -> Self {
        Self { aspect, level, at: Block::new(x >> level << level, z >> level << level) }
    }

    /// Its aspect and level as one number, which the store holds.
    pub fn code(self) -> u8 {
        self.aspect as u8 + 8 * self.level
    }

    pub fn decoded(code: u8, at: Block) -> Option<Self> {
        let slot = Self::new(*Aspect::ALL.get(usize::from(code % 8))?, code / 8, at);
        (slot.at == at && at.is_in_world() && slot.level <= slot.aspect.coarsest_level())
            .then_some(slot)
    }

    pub fn cell(self) -> Region {
        Region::from_block(self.level, self.at, 1, 1)
    }

    fn locate(self) -> ([i64; 2], [u8; 2]) {
        let cell = [self.at.z, self.at.x].map(|it| it >> self.level);
        (cell.map(|it| it >> PAGE_BITS), cell.map(|it| (it & ((1 << PAGE_BITS) - 1)) as u8))
    }
}

impl Edits {
    /// How many there are. A cell counts once for each sort of edit that it has.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether nothing has been changed.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Applies all of the changes or none. Returns the inverse of each one that made a difference,
    /// in the order of application.
    pub(crate) fn make(&mut self, changes: &[Change]) -> Result<Vec<Change>, Error> {
        let before = self.count;
        let undoing: Vec<Change> = changes.iter().filter_map(|change| self.set(change)).collect();
        if self.count > MAX_EDITS.max(before) {
            undoing.iter().rev().for_each(|change| drop(self.set(change)));
            return Err(Error::Edit(format!("a world holds at most {MAX_EDITS} edits")));
        }
        Ok(undoing)
    }

    /// Applies one change, and returns its inverse if it made a difference.
    pub(crate) fn set(&mut self, &Change { slot, ref mark }: &Change) -> Option<Change> {
        let old = self.get(slot).cloned();
        if old == *mark {
            return None;
        }
        let ((square, place), grid) = (slot.locate(), (slot.aspect, slot.level));
        let pages = Arc::make_mut(self.grids.entry(grid).or_default());
        match (mark.clone(), pages.entry(square)) {
            (Some(mark), Entry::Occupied(page)) => page.into_mut().insert(place, mark),
            (Some(mark), Entry::Vacant(vacancy)) => drop(vacancy.insert(Page::One((place, mark)))),
            (None, _) => {
                let rest = pages.remove(&square).and_then(|page| page.without(&place));
                pages.extend(rest.map(|page| (square, page)));
            }
        }
        if pages.is_empty() {
            self.grids.remove(&grid);
        }
        self.count = self.count + usize::from(mark.is_some()) - usize::from(old.is_some());
        Some(Change { slot, mark: old })
    }

    pub(crate) fn extend(&mut self, changes: impl IntoIterator<Item = Change>) {
        changes.into_iter().for_each(|change| drop(self.set(&change)));
    }

    pub(crate) fn get(&self, slot: Slot) -> Option<&Mark> {
        let (square, place) = slot.locate();
        self.grids.get(&(slot.aspect, slot.level))?.get(&square)?.get(&place)
    }

    /// The mark of the finest cell that holds a block, unless that is a hole.
    pub(crate) fn topmost(&self, aspect: Aspect, at: Block) -> Option<&Mark> {
        let mark = self.levels(aspect).find_map(|level| self.get(Slot::new(aspect, level, at)));
        mark.filter(|mark| !mark.is_hole())
    }

    /// Those at which an aspect has marks, the finest first.
    pub(crate) fn levels(&self, aspect: Aspect) -> impl DoubleEndedIterator<Item = u8> {
        self.grids.range((aspect, 0)..=(aspect, u8::MAX)).map(|it| it.0.1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Slot, &Mark)> {
        self.grids
            .iter()
            .flat_map(|(&grid, pages)| pages.iter().flat_map(move |page| marks_of(grid, page)))
    }

    /// The changes that add these edits to a world.
    pub(crate) fn additions(&self) -> impl Iterator<Item = Change> {
        self.iter().map(|(slot, mark)| Change { slot, mark: Some(mark.clone()) })
    }

    /// The changes that turn `earlier` into these edits.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let removed = earlier.iter().filter(|it| self.get(it.0).is_none());
        let made = self.additions().filter(|it| earlier.get(it.slot) != it.mark.as_ref());
        removed.map(|(slot, _)| Change { slot, mark: None }).chain(made).collect()
    }

    /// Rectangles of blocks that hold all the ground on which these edits differ from `earlier`.
    pub(crate) fn areas_changed_since(&self, earlier: &Self) -> Vec<[Block; 2]> {
        let mut areas = Vec::new();
        for (one, other) in [(self, earlier), (earlier, self)] {
            for (grid @ &(_, level), pages) in
                one.grids.iter().filter(|it| other.grids.get(it.0) != Some(it.1))
            {
                let theirs = |square: &[i64; 2]| other.grids.get(grid)?.get(square);
                areas.extend(pages.iter().filter(|it| theirs(it.0) != Some(it.1)).map(
                    |(&[row, column], _)| {
                        grown(
                            blocks_of([[column, row]; 2], 1 << (PAGE_BITS + level)),
                            REACH << level,
                        )
                    },
                ));
            }
        }
        areas
    }

    /// An aspect's marks in a region of cells.
    pub(crate) fn within(
        &self,
        aspect: Aspect,
        cells: Region,
    ) -> impl Iterator<Item = (Slot, &Mark)> {
        let pages = self.pages_over((aspect, cells.level), bounds(cells, cells.level));
        let marks = pages.flat_map(move |page| marks_of((aspect, cells.level), page));
        marks.filter(move |it| cells.contains(&it.0.cell()))
    }

    /// The marks of one aspect and level that a region's samples depend on: those around them, or if
    /// the cells are finer than the samples, those at their middles.
    pub(crate) fn under(
        &self,
        aspect: Aspect,
        level: u8,
        region: Region,
    ) -> impl Iterator<Item = (Slot, &Mark)> {
        let (steps, [low, high]) = (region.level.saturating_sub(level), reached(region, level));
        let is_middle =
            move |cell: i64, steps: u8| steps == 0 || cell & ((1 << steps) - 1) == 1 << (steps - 1);
        let pages = self.pages_over((aspect, level), [low, high]);
        let pages = pages.filter(move |page| {
            page.0.iter().all(|it| is_middle(*it, steps.saturating_sub(PAGE_BITS)))
        });
        pages.flat_map(move |page| marks_of((aspect, level), page)).filter(move |(slot, _)| {
            let cell = [slot.at.x >> level, slot.at.z >> level];
            (0..2).all(|axis| {
                (low[axis]..=high[axis]).contains(&cell[axis]) && is_middle(cell[axis], steps)
            })
        })
    }

    /// The edits that can change a region of blocks, and perhaps some near it. They share their memory.
    pub(crate) fn around(&self, blocks: Region) -> Self {
        let mut near = Self::default();
        for &grid in self.grids.keys() {
            let pages = self.pages_over(grid, reached(blocks, grid.1));
            let pages: Pages = pages.map(|it| (*it.0, it.1.clone())).collect();
            near.count += pages.values().map(|page| page.entries().len()).sum::<usize>();
            near.grids.extend((!pages.is_empty()).then(|| (grid, pages.into())));
        }
        near
    }

    /// Exactly the marks that can change a region of blocks.
    pub(crate) fn reaching(&self, blocks: Region) -> impl Iterator<Item = (Slot, &Mark)> {
        self.grids.keys().flat_map(move |&(aspect, level)| self.under(aspect, level, blocks))
    }

    fn pages_over(
        &self,
        grid: (Aspect, u8),
        cells: [[i64; 2]; 2],
    ) -> impl Iterator<Item = (&[i64; 2], &Page)> {
        let [[left, top], [right, bottom]] = cells.map(|corner| corner.map(|it| it >> PAGE_BITS));
        self.grids.get(&grid).filter(|_| left <= right).into_iter().flat_map(move |pages| {
            // Rows without a page are stepped over, so a vast region costs no more than what it holds.
            let row_from = move |row: i64| pages.range([row, left]..).next().map(|it| it.0[0]);
            std::iter::successors(row_from(top), move |row| row_from(row + 1))
                .take_while(move |row| *row <= bottom)
                .flat_map(move |row| pages.range([row, left]..=[row, right]))
        })
    }
}

/// The first and the last cell of a level that a region overlaps, each as x and z.
fn bounds(region: Region, level: u8) -> [[i64; 2]; 2] {
    let corner = |past: [u32; 2], back: i128| {
        let cell = |first: i64, count: u32| {
            (((i128::from(first) + i128::from(count)) << region.level) - back) >> level
        };
        // Far enough out to hold every edit, and with room to add to.
        [cell(region.x, past[0]), cell(region.z, past[1])]
            .map(|it| it.clamp(-3 << 61, 3 << 61) as i64)
    };
    [corner([0, 0], 0), corner([region.width, region.height], 1)]
}

/// [`bounds`], with the cells around them that can change the region's samples.
fn reached(region: Region, level: u8) -> [[i64; 2]; 2] {
    let ([low, high], margin) =
        (bounds(region, level), if level < region.level { 0 } else { i64::from(REACH) });
    [low.map(|it| it - margin), high.map(|it| it + margin)]
}

/// The same as a region, for a level that is no finer than the region's.
fn cells_around(region: Region, level: u8) -> Region {
    let [[x, z], [right, bottom]] = reached(region, level);
    Region::new(level, x, z, (right - x + 1) as u32, (bottom - z + 1) as u32)
}

fn marks_of<'a>(
    (aspect, level): (Aspect, u8),
    (&[row, column], page): (&[i64; 2], &'a Page),
) -> impl Iterator<Item = (Slot, &'a Mark)> + use<'a> {
    let block = move |page: i64, cell: u8| ((page << PAGE_BITS) + i64::from(cell)) << level;
    page.entries().iter().map(move |([z, x], mark)| {
        (Slot { aspect, level, at: Block::new(block(column, *x), block(row, *z)) }, mark)
    })
}
