//! How a script changes a world, and saves that.

use super::VastmapWorld;
use crate::edit::Edits;
use crate::error::Error;
use crate::gdextension::convert::{position, reported};
use crate::math::coords::{Block, WORLD_LIMIT};
use crate::math::{disc::grown, position::Position};
use crate::world::World;
use crate::world::edits::{Edit, SculptTool};
use godot::prelude::*;
use std::sync::{Arc, PoisonError};

impl VastmapWorld {
    fn edit(this: &Gd<Self>, edit: Result<Edit, Error>) -> bool {
        Self::change_edits(this, |world, edits| edits.add(world, edit?).map(drop))
    }

    /// Changes a copy of its edits, and takes that unless the change fails.
    fn change_edits(
        this: &Gd<Self>,
        change: impl FnOnce(&World, &mut Edits) -> Result<(), Error>,
    ) -> bool {
        let fields = this.bind();
        let changed = fields.unedited().and_then(|world| {
            let mut kept = fields.edits.lock().unwrap_or_else(PoisonError::into_inner);
            let mut edits = Edits::clone(&kept);
            change(&world, &mut edits)?;
            let areas = edits.areas_changed_since(&kept);
            let corner = |end: usize, pick: fn(i64, i64) -> i64| {
                areas
                    .iter()
                    .map(|it| it[end])
                    .reduce(|a, b| Block::new(pick(a.x, b.x), pick(a.z, b.z)))
            };
            Ok(corner(0, i64::min).zip(corner(1, i64::max)).map(|corners| {
                *kept = Arc::new(edits);
                grown(corners.into(), world.generator().reach)
            }))
        });
        let Some(area) = reported(changed) else { return false };
        if let Some([from, to]) = area {
            *fields.edited.lock().unwrap_or_else(PoisonError::into_inner) = None;
            // Its listeners may set this resource's properties.
            drop(fields);
            let [from_x, from_z, to_x, to_z] =
                [from.x, from.z, to.x, to.z].map(|it| it.clamp(-WORLD_LIMIT, WORLD_LIMIT));
            this.signals().edited().emit(from_x, from_z, to_x, to_z);
        }
        true
    }

    pub fn sculpt_at(
        this: &Gd<Self>,
        at: Result<Position, Error>,
        tool: i32,
        radius: f64,
        amount: f64,
    ) -> bool {
        let tool = match tool {
            Self::SCULPT_RAISE => Ok(SculptTool::Raise(amount)),
            Self::SCULPT_LOWER => Ok(SculptTool::Lower(amount)),
            Self::SCULPT_FLATTEN => Ok(SculptTool::Flatten(amount)),
            Self::SCULPT_SMOOTH => Ok(SculptTool::Smooth(amount)),
            other => Err(Error::OutOfRange(format!(
                "`tool` is one of the `SCULPT_` constants, not {other}"
            ))),
        };
        Self::edit(this, at.and_then(|at| Ok(Edit::Sculpt(at, radius, tool?))))
    }
}

#[godot_api(secondary)]
impl VastmapWorld {
    /// Moves the ground around the middle of a block with one of the `SCULPT_` tools. Like every edit, it gives false if it is refused.
    #[func(gd_self)]
    fn sculpt(this: Gd<Self>, x: i64, z: i64, tool: i32, radius: f64, amount: f64) -> bool {
        Self::sculpt_at(&this, position(Block::new(x, z), 0.5, 0.5), tool, radius, amount)
    }

    /// Paints a block with a biome. Its plants and animals follow.
    #[func(gd_self)]
    fn paint_biome(this: Gd<Self>, x: i64, z: i64, biome: GString) -> bool {
        Self::edit(&this, Ok(Edit::Biome(Block::new(x, z), &biome.to_string())))
    }

    /// Removes the plants that stand in a block, and any building on it.
    #[func(gd_self)]
    fn remove_plants(this: Gd<Self>, x: i64, z: i64) -> bool {
        Self::edit(&this, Ok(Edit::RemovePlants(Block::new(x, z))))
    }

    /// Plants one of a species, `dx` and `dz` metres from a block's corner.
    #[func(gd_self)]
    fn add_plant(
        this: Gd<Self>,
        x: i64,
        z: i64,
        species: GString,
        #[opt(default = 0.5)] dx: f64,
        #[opt(default = 0.5)] dz: f64,
    ) -> bool {
        let species = species.to_string();
        Self::edit(&this, position(Block::new(x, z), dx, dz).map(|at| Edit::Plant(at, &species)))
    }

    /// Sets a block of a side world, by a name from `get_blocks`.
    #[func(gd_self)]
    fn set_block(this: Gd<Self>, x: i64, z: i64, block: GString) -> bool {
        Self::edit(&this, Ok(Edit::Block(Block::new(x, z), &block.to_string())))
    }

    /// Grows a tree of blocks in a side world. It needs dirt below and room above.
    #[func(gd_self)]
    fn grow_sapling(this: Gd<Self>, x: i64, z: i64) -> bool {
        Self::edit(&this, Ok(Edit::Sapling(Block::new(x, z))))
    }

    /// Takes the edits off a block.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, x: i64, z: i64) -> bool {
        Self::edit(&this, Ok(Edit::Restore(Block::new(x, z))))
    }

    /// All its edits as the text of an edits file, for a saved game.
    #[func]
    fn save_edits(&self) -> GString {
        reported(self.unedited())
            .map_or_else(GString::new, |world| GString::from(&self.edits().to_json(&world)))
    }

    /// Replaces its edits with what `save_edits` gave. Text for another seed is refused, and changes nothing.
    #[func(gd_self)]
    fn load_edits(this: Gd<Self>, text: GString) -> bool {
        Self::change_edits(&this, |world, edits| {
            Edits::from_bytes(world, "the text", text.to_string().as_bytes())
                .map(|read| *edits = read)
        })
    }

    /// Takes all edits off.
    #[func(gd_self)]
    fn clear_edits(this: Gd<Self>) {
        Self::change_edits(&this, |_, edits| {
            *edits = Edits::default();
            Ok(())
        });
    }
}
