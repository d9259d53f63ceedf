//! Trees that a game plants.

use super::{LIMIT, World};
use crate::error::Error;
use crate::math::coords::Block;

impl World {
    /// The tree that grows from a sapling at `at`, as places and ids of the `block` layer.
    ///
    /// It is the tree that would stand there naturally, cut back where ground or a structure is in
    /// its way. A sapling is refused unless the block below it is dirt and there is room above.
    ///
    /// ```
    /// use vastmap::{Block, World};
    ///
    /// let world = World::preset("side")?.with_seed(7);
    /// let start = world.start()?;
    /// let column = (-32..32).map(|down| Block::new(start.x, start.z + down));
    /// for tree in column.filter_map(|at| world.grow_sapling(at).ok()) {
    ///     println!("a tree of {} blocks", tree.len());
    /// }
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn grow_sapling(&self, at: Block) -> Result<Vec<(Block, u8)>, Error> {
        if !at.is_in_world() {
            return Err(Error::OutOfRange(format!("block {},{} lies outside {LIMIT}", at.x, at.z)));
        }
        self.generator()
            .grow_sapling(at)
            .map_err(|why| Error::Sapling(format!("no sapling grows at {},{}: {why}", at.x, at.z)))
    }
}
