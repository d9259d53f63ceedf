//! Trees that a game plants.

use super::{World, check_block};
use crate::edit::Aspect;
use crate::error::Error;
use crate::kind::generator_traits::Painted;
use crate::math::coords::Block;

impl World {
    /// The tree that grows from a sapling at `at`, as places and ids of the `block` layer.
    ///
    /// It is the tree that would stand there naturally, cut back where ground or a structure is in
    /// its way. A sapling is refused unless the block below it is dirt and there is room above.
    /// It knows only the edits that the world has; [`Edit::Sapling`](crate::Edit::Sapling) keeps the tree.
    ///
    /// ```
    /// use vastmap::{Block, World};
    ///
    /// let world = World::preset("side")?.with_seed(7);
    /// let start = world.start()?;
    /// let column = |x| (start.z - 64..start.z + 64).map(move |z| Block::new(x, z));
    /// let mut places = (start.x..start.x + 128).flat_map(column);
    /// let tree = places.find_map(|at| world.grow_sapling(at).ok()).expect("dirt is near");
    /// println!("a tree of {} blocks", tree.len());
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn grow_sapling(&self, at: Block) -> Result<Vec<(Block, u8)>, Error> {
        self.grow_sapling_among(at, &|at| self.painted(Aspect::Block, at))
    }

    pub(crate) fn grow_sapling_among(
        &self,
        at: Block,
        painted: Painted,
    ) -> Result<Vec<(Block, u8)>, Error> {
        check_block(at)?;
        let blocks =
            self.generator().blocks.as_ref().ok_or("this kind of world has no dirt".into());
        blocks
            .and_then(|blocks| blocks.grow_sapling(at, painted, self.evaluator()))
            .map_err(|why| Error::Edit(format!("no sapling grows at {},{}: {why}", at.x, at.z)))
    }
}
