//! Edits: differences over generated chunks.
//!
//! Each belongs to one block and goes by a name, so tuning a world, even its chunk size, leaves it
//! where it was.

mod apply;
pub mod file;
mod page;
mod request;

pub use request::Edit;

use crate::error::Error;
use crate::layer::{Label, Layer, biome::Biome};
use crate::life::species::Species;
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::world::World;
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use std::sync::Arc;

pub const MAX_EDITS: usize = 4_000_000;
/// Blocks on a side of the squares in which edits are kept.
const PAGE: u32 = 32;
/// A biome mark's `detail` when the id is not known.
const NO_ID: u32 = u32::MAX;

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
/// let mut chunk = world.chunk(at.chunk(world.chunk_size()))?;
/// Edits::from_bytes(&world, "edits.json", file.as_bytes())?.apply(&world, &mut chunk);
/// assert_eq!(chunk.biome_at(at).and_then(|id| world.biome(id)).unwrap().name, "desert");
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    /// By row and column.
    pages: BTreeMap<[i64; 2], Page>,
    count: usize,
}

/// By the block's row and column within it.
type Page = page::Page<([u8; 2], Aspect), Mark>;

/// A sort of edit. A block has at most one of each. The store holds these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Biome = 0,
    Block = 1,
    /// No generated plant stands in the block.
    Cleared = 2,
    Plant = 3,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// The name of the biome, block or species.
    pub name: Arc<str>,
    /// A biome's colour * 256 + its id, which find it again after it is renamed. For a plant, its
    /// place in the block.
    pub detail: u32,
}

/// Sets one aspect of one block, or with no mark gives it back to the generator.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub at: Block,
    pub aspect: Aspect,
    pub mark: Option<Mark>,
}

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Biome, Self::Block, Self::Cleared, Self::Plant];

    /// The layer that it paints.
    pub fn layer(self) -> Option<&'static str> {
        match self {
            Self::Biome => Some("biome"),
            Self::Block => Some("block"),
            Self::Cleared | Self::Plant => None,
        }
    }

    /// The aspect that paints a layer, if any does.
    pub fn painting(layer: &Layer) -> Option<Self> {
        Self::ALL.into_iter().find(|aspect| aspect.layer() == Some(layer.name))
    }

    /// What a world offers to paint with.
    pub fn labels(self, world: &World) -> Vec<Label> {
        let layer = self.layer().and_then(|name| world.layer(name).ok());
        layer.map_or_else(Vec::new, |layer| world.legend(layer))
    }
}

impl Mark {
    pub fn of_biome(biome: &Biome) -> Self {
        Self { name: biome.name.as_str().into(), detail: biome_detail(biome.id, Some(biome.color)) }
    }

    pub fn biome_id(&self) -> Option<u8> {
        (self.detail != NO_ID).then_some(self.detail as u8)
    }

    pub fn biome_color(&self) -> Option<[u8; 3]> {
        let [color @ .., _] = self.detail.to_be_bytes();
        Some(color).filter(|color| self.detail != NO_ID && *color != [0; 3])
    }

    /// The biome that a mark means: the one with its name, or else the one with its id and colour,
    /// which has been renamed. One that has only taken over the id is another biome.
    pub fn biome<'a>(&self, world: &'a World) -> Option<&'a Biome> {
        let is_alike = |it: &&Biome| {
            self.biome_color().is_none() || self.detail == biome_detail(it.id, Some(it.color))
        };
        let renamed = || world.biome(self.biome_id()?).filter(is_alike);
        world.biomes().iter().find(|biome| *biome.name == *self.name).or_else(renamed)
    }

    /// `millimetres` are from the block's top-left corner.
    fn plant(species: Arc<str>, [x, z]: [u32; 2]) -> Self {
        Self { name: species, detail: z * 1000 + x }
    }

    fn millimetres(&self) -> [u32; 2] {
        [self.detail % 1000, self.detail / 1000 % 1000]
    }

    /// The id of its biome or block, or the index of its species, if the world still has that.
    pub fn meaning(&self, world: &World, aspect: Aspect) -> Option<u16> {
        let name = &*self.name;
        match aspect {
            Aspect::Biome => self.biome(world).map(|biome| biome.id.into()),
            Aspect::Block => {
                let layer = world.layers().iter().find(|it| Some(it.name) == aspect.layer())?;
                layer.labels().iter().find(|it| it.name == name).map(|label| label.id.into())
            }
            Aspect::Cleared => Some(0),
            Aspect::Plant => {
                let is_it = |it: &Species| it.name == name && !it.is_animal();
                world.species().iter().position(is_it).map(|index| index as u16)
            }
        }
    }
}

/// Packs a biome's id and colour. Black and white are moved by one step, since their codes mean no
/// colour and no id.
fn biome_detail(id: u8, color: Option<[u8; 3]>) -> u32 {
    let number = |[r, g, b]: [u8; 3]| u32::from_be_bytes([0, r, g, b]).clamp(1, 0xFF_FFFE);
    color.map_or(0, number) << 8 | u32::from(id)
}

impl Edits {
    /// Makes one edit. It is refused if the world has no such name, or past 4,000,000 edits.
    pub fn add(&mut self, world: &World, edit: Edit) -> Result<(), Error> {
        let painted = |at: Block| self.id_at(world, at, Aspect::Block);
        let changes = edit.changes(world, &painted, &|coord| world.chunk(coord).map(Arc::new))?;
        self.make(&changes).map(drop)
    }

    /// How many there are. A block counts once for each sort of edit that it has.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether nothing has been changed.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Those that lie in one chunk.
    #[must_use]
    pub fn of_chunk(&self, world: &World, coord: ChunkCoord) -> Self {
        let (mut part, size) = (Self::default(), world.chunk_size());
        if coord.is_in_world(size) {
            for (at, aspect, mark) in
                self.within(Region::from_block(0, coord.origin(size), size, size))
            {
                part.set(&Change { at, aspect, mark: Some(mark.clone()) });
            }
        }
        part
    }

    /// The biomes, blocks and species that edits name and the world lacks. Those edits are kept,
    /// and do nothing until the world has the name again.
    pub fn unknown_names(&self, world: &World) -> Vec<String> {
        let marks: BTreeSet<_> = self.iter().map(|(_, aspect, mark)| (aspect, mark)).collect();
        let unknown = marks.iter().filter(|(aspect, mark)| mark.meaning(world, *aspect).is_none());
        let names: BTreeSet<_> = unknown.map(|(_, mark)| &*mark.name).collect();
        names.into_iter().map(str::to_owned).collect()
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
    pub(crate) fn set(&mut self, change: &Change) -> Option<Change> {
        let old = self.get(change.at, change.aspect).cloned();
        if old == change.mark {
            return None;
        }
        let (square, place) = locate(change.at);
        let key = (place, change.aspect);
        match (change.mark.clone(), self.pages.entry(square)) {
            (Some(mark), Entry::Occupied(page)) => page.into_mut().insert(key, mark),
            (Some(mark), Entry::Vacant(slot)) => drop(slot.insert(Page::One((key, mark)))),
            (None, _) => {
                let rest = self.pages.remove(&square).and_then(|page| page.without(&key));
                self.pages.extend(rest.map(|page| (square, page)));
            }
        }
        self.count = self.count + usize::from(change.mark.is_some()) - usize::from(old.is_some());
        Some(Change { mark: old, ..*change })
    }

    pub(crate) fn get(&self, at: Block, aspect: Aspect) -> Option<&Mark> {
        let (square, place) = locate(at);
        self.pages.get(&square)?.get(&(place, aspect))
    }

    /// What a block has been painted with.
    pub(crate) fn id_at(&self, world: &World, at: Block, aspect: Aspect) -> Option<u8> {
        self.get(at, aspect)?.meaning(world, aspect).map(|id| id as u8)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Block, Aspect, &Mark)> {
        self.pages.iter().flat_map(marks_of)
    }

    /// The changes that add these edits to a world.
    pub(crate) fn additions(&self) -> impl Iterator<Item = Change> {
        self.iter().map(|(at, aspect, mark)| Change { at, aspect, mark: Some(mark.clone()) })
    }

    /// The changes that remove them.
    pub(crate) fn removals(&self) -> impl Iterator<Item = Change> {
        self.iter().map(|(at, aspect, _)| Change { at, aspect, mark: None })
    }

    /// The changes that turn `earlier` into these edits.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let removed = earlier.removals().filter(|it| self.get(it.at, it.aspect).is_none());
        let made = self.additions().filter(|it| earlier.get(it.at, it.aspect) != it.mark.as_ref());
        removed.chain(made).collect()
    }

    /// The edits in the blocks that a region covers.
    pub(crate) fn within(&self, region: Region) -> impl Iterator<Item = (Block, Aspect, &Mark)> {
        let is_inside =
            move |at: Block| region.contains(&Region::from_block(region.level, at, 1, 1));
        self.pages_over(region).flat_map(marks_of).filter(move |it| is_inside(it.0))
    }

    /// The edits in a region, and perhaps some near it. The result shares their memory, and is
    /// quick to compare.
    pub(crate) fn around(&self, region: Region) -> Self {
        let pages: BTreeMap<_, _> =
            self.pages_over(region).map(|it| (*it.0, it.1.clone())).collect();
        Self { count: pages.values().map(|page| page.entries().len()).sum(), pages }
    }

    fn pages_over(&self, region: Region) -> impl Iterator<Item = (&[i64; 2], &Page)> {
        let span = |first: i64, count: u32| {
            let blocks = [0, count].map(|it| (i128::from(first) + i128::from(it)) << region.level);
            [blocks[0], blocks[1] - 1].map(|block| block.div_euclid(PAGE.into()) as i64)
        };
        let ([left, right], [top, bottom]) =
            (span(region.x, region.width), span(region.z, region.height));
        // Rows without a page are stepped over, so a vast region costs no more than what it holds.
        let row_from = move |row: i64| self.pages.range([row, left]..).next().map(|it| it.0[0]);
        std::iter::successors(row_from(top), move |row| row_from(row + 1))
            .take_while(move |row| *row <= bottom && left <= right)
            .flat_map(move |row| self.pages.range([row, left]..=[row, right]))
    }
}

fn locate(at: Block) -> ([i64; 2], [u8; 2]) {
    let row_first = [at.z, at.x];
    (
        row_first.map(|it| it.div_euclid(PAGE.into())),
        row_first.map(|it| it.rem_euclid(PAGE.into()) as u8),
    )
}

fn marks_of<'a>(
    ([row, column], page): (&[i64; 2], &'a Page),
) -> impl Iterator<Item = (Block, Aspect, &'a Mark)> + use<'a> {
    let corner = ChunkCoord::new(*column, *row).origin(PAGE);
    page.entries().iter().map(move |(([z, x], aspect), mark)| {
        (Block::new(corner.x + i64::from(*x), corner.z + i64::from(*z)), *aspect, mark)
    })
}
