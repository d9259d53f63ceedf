//! The nearest biome or marker, or the nearest place where a formula holds.

pub mod effort;
mod features;
pub mod marker;
mod query;
mod rings;
mod scanner;
mod suspects;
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
    /// 128 of the squares that hold one each, 512 in a side world, or 32 for a place. A name that is both, as
    /// `city` is, means the marker. In a world with `[names]`, the name may
    /// also be `summit`, `river`, `lake`, `bay`, `sea` or `region`. It uses rayon's threads.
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
        Ok(PlaceQuery::new(self, Target::named(self, name)?, from, within)?.run_on_cpu())
    }

    /// The nearest block where a formula is above 0, at most `within` blocks from a block.
    ///
    /// The formula can read all that a field can. It is sought as [`World::find`] seeks a biome.
    ///
    /// ```
    /// use vastmap::{Block, World};
    ///
    /// let world = World::preset("flat")?;
    /// let found = world.find_where("biome == 'desert' and east_km(0) > 1", Block::new(0, 0), 10_000)?;
    /// assert!(found.expect("deserts are common").at.x > 1000);
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn find_where(
        &self,
        formula: &str,
        from: Block,
        within: u64,
    ) -> Result<Option<Found>, Error> {
        Ok(PlaceQuery::of_formula(self, formula, from, within)?.run_on_cpu())
    }

    /// What its markers can be called, such as `city`.
    pub fn marker_names(&self) -> Vec<&'static str> {
        let places = self.place_rules().iter().map(|rule| rule.name);
        self.generator().marker_names.iter().copied().chain(places).collect()
    }
}

impl PlaceQuery {
    pub fn run_on_cpu(&self) -> Option<Found> {
        let Ok(found) = self.run(&mut OnCpu);
        found
    }

    pub fn run<S: Scanner>(&self, scanner: &mut S) -> Result<Option<Found>, S::Stop> {
        match self.target {
            Target::Biome(id) => rings::nearest(self, (self.world.layers()[0].plane, id), scanner),
            Target::Formula(plane) => rings::nearest(self, (plane, 1), scanner),
            Target::Marker(name) => {
                let place = marker::nearest(&self.world, name, self.from, self.within, scanner)?;
                Ok(place.map(|place| Found::new(place, 0)))
            }
        }
    }
}
