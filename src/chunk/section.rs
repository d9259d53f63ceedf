//! What a chunk of a world seen from the side holds besides its biomes.

use crate::math::coords::Block;

/// The blocks of one chunk, with its trees and structures in them.
///
/// ```
/// use vastmap::{ChunkCoord, World};
///
/// let world = World::preset("side")?;
/// let chunk = world.chunk(ChunkCoord::new(0, 3))?;
/// let id = chunk.section().expect("a side world has blocks").blocks()[0];
/// assert!(world.layer("block")?.labels().iter().any(|label| label.id == id));
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub(crate) blocks: Vec<u8>,
    pub(crate) structures: Vec<Structure>,
    /// By id: what stands for each block in text.
    pub(crate) letters: &'static [char],
    /// Blocks are solid from this id up.
    pub(crate) first_solid: u8,
}

impl Section {
    /// Block ids, row by row. The labels of the `block` layer name them.
    pub fn blocks(&self) -> &[u8] {
        &self.blocks
    }

    /// The structures whose centres lie in the chunk. Their blocks can reach into other chunks.
    pub fn structures(&self) -> &[Structure] {
        &self.structures
    }
}

/// Something built into a world that is seen from the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Structure {
    /// What it is, such as `portal_temple`.
    pub name: &'static str,
    /// Its centre, as a block of the world. Its marker is there too.
    pub at: Block,
    /// The top-left block of a rectangle that holds all that it changes.
    pub from: Block,
    /// That rectangle's width and height.
    pub size: [u32; 2],
}
