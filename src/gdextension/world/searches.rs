//! What a script can search for.

use super::VastmapWorld;
use crate::gdextension::convert::{self, narrowed};
use crate::math::coords::Block;
use crate::world::World;
use godot::prelude::*;

#[godot_api(secondary)]
impl VastmapWorld {
    /// Where a game begins, as `x` and `z`.
    #[func(gd_self)]
    fn get_start(this: Gd<Self>) -> VarDictionary {
        Self::ask(&this, World::start).map(convert::block).unwrap_or_default()
    }

    /// The nearest biome, city or kind of place with a name such as `village`, as `x` and `z`, or an empty dictionary.
    #[func(gd_self)]
    fn find(this: Gd<Self>, name: GString, x: i64, z: i64, within: i64) -> VarDictionary {
        let found = Self::ask(&this, |world| {
            world.find(&name.to_string(), Block::new(x, z), narrowed(within, "within")?)
        });
        found.flatten().map(|it| convert::block(it.at)).unwrap_or_default()
    }

    /// The nearest block where a formula such as `iron > 0.5` holds, in the same form.
    #[func(gd_self)]
    fn find_where(this: Gd<Self>, formula: GString, x: i64, z: i64, within: i64) -> VarDictionary {
        let found = Self::ask(&this, |world| {
            world.find_where(&formula.to_string(), Block::new(x, z), narrowed(within, "within")?)
        });
        found.flatten().map(|it| convert::block(it.at)).unwrap_or_default()
    }

    /// The nearest feature with a name of its own, or a word of that, as `get_features` gives it, or an empty dictionary.
    #[func(gd_self)]
    fn find_name(this: Gd<Self>, name: GString, x: i64, z: i64, within: i64) -> VarDictionary {
        let found = Self::ask(&this, |world| {
            let found = world.find_name(
                &name.to_string(),
                Block::new(x, z),
                narrowed(within, "within")?,
            )?;
            Ok(found.map(|it| convert::feature(world, it)))
        });
        found.flatten().unwrap_or_default()
    }

    /// The nearest block within up to 512 m that is dry, gentle and clear, as `x` and `z`, or an empty dictionary.
    /// In a side world it is the block for a player's feet.
    #[func(gd_self)]
    fn find_safe_place(
        this: Gd<Self>,
        x: i64,
        z: i64,
        #[opt(default = 128)] within: i64,
    ) -> VarDictionary {
        let found = Self::ask(&this, |world| {
            world.find_safe_place(Block::new(x, z), narrowed(within, "within")?)
        });
        found.flatten().map(convert::block).unwrap_or_default()
    }
}
