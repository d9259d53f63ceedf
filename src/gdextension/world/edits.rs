//! How a script changes a world, and saves that.

use super::VastmapWorld;
use crate::edit::Edits;
use crate::error::Error;
use crate::gdextension::convert::{position, reported};
use crate::math::coords::{Block, WORLD_LIMIT};
use crate::math::{disc::grown, position::Position};
use crate::world::edits::{Edit, Sculpt};
use godot::prelude::*;
use std::sync::Arc;

impl VastmapWorld {
    fn edit(&mut self, edit: Result<Edit, Error>) -> bool {
        let mut edits = Edits::clone(&self.edits);
        let is_made =
            reported(self.unedited().and_then(|world| edits.add(&world, edit?))).is_some();
        self.replace_edits(edits);
        is_made
    }

    fn replace_edits(&mut self, edits: Edits) {
        let areas = edits.areas_changed_since(&self.edits);
        let corner = |end: usize, pick: fn(i64, i64) -> i64| {
            areas.iter().map(|it| it[end]).reduce(|a, b| Block::new(pick(a.x, b.x), pick(a.z, b.z)))
        };
        let Some((from, to)) = corner(0, i64::min).zip(corner(1, i64::max)) else { return };
        (self.edits, self.edited) = (Arc::new(edits), Default::default());
        let [from, to] =
            grown([from, to], self.unedited().map_or(0, |world| world.generator().reach));
        let [from_x, from_z, to_x, to_z] =
            [from.x, from.z, to.x, to.z].map(|it| it.clamp(-WORLD_LIMIT, WORLD_LIMIT));
        self.signals().edited().emit(from_x, from_z, to_x, to_z);
    }

    pub fn sculpt_at(
        &mut self,
        at: Result<Position, Error>,
        tool: i32,
        radius: f64,
        amount: f64,
    ) -> bool {
        let tool = match tool {
            Self::SCULPT_RAISE => Ok(Sculpt::Raise(amount)),
            Self::SCULPT_LOWER => Ok(Sculpt::Lower(amount)),
            Self::SCULPT_FLATTEN => Ok(Sculpt::Flatten(amount)),
            Self::SCULPT_SMOOTH => Ok(Sculpt::Smooth(amount)),
            other => Err(Error::OutOfRange(format!(
                "`tool` is one of the `SCULPT_` constants, not {other}"
            ))),
        };
        self.edit(at.and_then(|at| Ok(Edit::Sculpt(at, radius, tool?))))
    }
}

#[godot_api(secondary)]
impl VastmapWorld {
    /// Moves the ground around the middle of a block with one of the `SCULPT_` tools. Like every edit, it gives false if it is refused.
    #[func]
    fn sculpt(&mut self, x: i64, z: i64, tool: i32, radius: f64, amount: f64) -> bool {
        self.sculpt_at(position(Block::new(x, z), 0.5, 0.5), tool, radius, amount)
    }

    /// Paints a block with a biome. Its plants and animals follow.
    #[func]
    fn paint_biome(&mut self, x: i64, z: i64, biome: GString) -> bool {
        self.edit(Ok(Edit::Biome(Block::new(x, z), &biome.to_string())))
    }

    /// Removes the plants that stand in a block, and any building on it.
    #[func]
    pub fn remove_plants(&mut self, x: i64, z: i64) -> bool {
        self.edit(Ok(Edit::RemovePlants(Block::new(x, z))))
    }

    /// Plants one of a species, `dx` and `dz` metres from a block's corner.
    #[func]
    fn add_plant(
        &mut self,
        x: i64,
        z: i64,
        species: GString,
        #[opt(default = 0.5)] dx: f64,
        #[opt(default = 0.5)] dz: f64,
    ) -> bool {
        let species = species.to_string();
        self.edit(position(Block::new(x, z), dx, dz).map(|at| Edit::Plant(at, &species)))
    }

    /// Sets a block of a side world, by a name from `get_blocks`.
    #[func]
    fn set_block(&mut self, x: i64, z: i64, block: GString) -> bool {
        self.edit(Ok(Edit::Block(Block::new(x, z), &block.to_string())))
    }

    /// Grows a tree of blocks in a side world. It needs dirt below and room above.
    #[func]
    fn grow_sapling(&mut self, x: i64, z: i64) -> bool {
        self.edit(Ok(Edit::Sapling(Block::new(x, z))))
    }

    /// Takes the edits off a block.
    #[func]
    fn restore(&mut self, x: i64, z: i64) -> bool {
        self.edit(Ok(Edit::Restore(Block::new(x, z))))
    }

    /// All its edits as the text of an edits file, for a saved game.
    #[func]
    fn save_edits(&self) -> GString {
        reported(self.unedited())
            .map_or_else(GString::new, |world| GString::from(&self.edits.to_json(&world)))
    }

    /// Replaces its edits with what `save_edits` gave. Text for another seed is refused, and changes nothing.
    #[func]
    fn load_edits(&mut self, text: GString) -> bool {
        let read =
            |world| Edits::from_bytes(&world, "the saved edits", text.to_string().as_bytes());
        reported(self.unedited().and_then(read)).map(|edits| self.replace_edits(edits)).is_some()
    }

    /// Takes all edits off.
    #[func]
    fn clear_edits(&mut self) {
        self.replace_edits(Edits::default());
    }
}
