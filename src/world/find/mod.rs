//! The nearest biome or marker.

mod biome;
pub mod effort;
pub mod marker;
mod query;
mod scanner;
pub mod target;

pub use query::{Found, PlaceQuery, disc};
pub use scanner::Scanner;
pub use target::Target;

use super::World;
use crate::error::Error;
use crate::math::coords::Block;
use scanner::OnCpu;

impl World {
    /// The nearest biome or marker with a name, at most `within` blocks from a block.
    ///
    /// A biome is sought block by block nearby, and further out among samples that are at most 1/64
    /// of their distance apart, up to 2^47 blocks. The nearest marker is exact, and is sought up to
    /// 128 of the squares that hold one each, or 512 in a side world. A name that is both, as
    /// `city` is, means the marker. It uses rayon's threads.
    ///
    /// ```
    /// use vastmap::{Block, World};
    ///
    /// let world = World::preset("flat")?;
    /// let desert = world.find("desert", Block::new(0, 0), 10_000)?.expect("deserts are common");
    /// assert_eq!(world.biome_at(desert.at)?.name, "desert");
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn find(&self, name: &str, from: Block, within: u64) -> Result<Option<Found>, Error> {
        let query = PlaceQuery::new(self, Target::named(self, name)?, from, within)?;
        let Ok(found) = query.run(&mut OnCpu);
        Ok(found)
    }

    /// What its markers can be called, such as `city`.
    pub fn marker_names(&self) -> Vec<&'static str> {
        self.generator().marker_names.clone()
    }
}

impl PlaceQuery {
    pub fn run<S: Scanner>(&self, scanner: &mut S) -> Result<Option<Found>, S::Stop> {
        match self.target {
            Target::Biome(id) => biome::nearest(self, id, scanner),
            Target::Marker(name) => {
                let place = marker::nearest(&self.world, name, self.from, self.within, scanner)?;
                Ok(place.map(|place| Found::new(place, 0)))
            }
        }
    }
}
