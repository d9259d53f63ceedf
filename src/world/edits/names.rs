//! What the names in edits mean in one world.

use crate::edit::{Aspect, Edits, Mark};
use crate::kind::catalog::Catalog;
use crate::layer::{Label, Meaning};
use crate::life::species::Species;
use crate::math::coords::Block;
use crate::world::World;
use std::collections::BTreeSet;

pub fn meaning(catalog: &Catalog, aspect: Aspect, mark: &Mark) -> Option<u16> {
    let name = &*mark.name;
    match aspect {
        Aspect::Biome => mark.biome(&catalog.biomes).map(|biome| biome.id.into()),
        Aspect::Block => {
            let layer = catalog.layers.iter().find(|it| it.meaning == Meaning::Blocks)?;
            layer.labels().iter().find(|it| it.name == name).map(|it| it.id.into())
        }
        Aspect::Plant => {
            let is_it = |it: &Species| it.name == name && !it.is_animal();
            catalog.life.species.iter().position(is_it).map(|index| index as u16)
        }
        Aspect::Cleared | Aspect::Height | Aspect::Water => None,
    }
}

impl World {
    /// What it offers to paint with.
    pub(crate) fn paints(&self, aspect: Aspect) -> Vec<Label> {
        let layer = aspect.layer().and_then(|name| self.layer(name).ok());
        layer.map_or_else(Vec::new, |layer| self.legend(layer))
    }

    /// The id of a mark's biome or block, or the index of its species, if the world still has that.
    pub(crate) fn meaning(&self, aspect: Aspect, mark: &Mark) -> Option<u16> {
        meaning(self.catalog(), aspect, mark)
    }

    /// What its edits have painted on the cell that holds a block.
    pub(crate) fn painted(&self, aspect: Aspect, at: Block) -> Option<u8> {
        self.edits().filter_map(|edits| edits.id_at(self, aspect, at)).last()
    }
}

impl Edits {
    /// The biomes, blocks and species that edits name and the world lacks. Those edits are kept,
    /// and do nothing until the world has the name again.
    pub fn unknown_names(&self, world: &World) -> Vec<String> {
        let named = self.iter().filter(|it| !it.1.name.is_empty());
        let marks: BTreeSet<_> = named.map(|(slot, mark)| (slot.aspect, mark)).collect();
        let unknown = marks.iter().filter(|(aspect, mark)| world.meaning(*aspect, mark).is_none());
        let names: BTreeSet<_> = unknown.map(|(_, mark)| &*mark.name).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    pub(crate) fn id_at(&self, world: &World, aspect: Aspect, at: Block) -> Option<u8> {
        world.meaning(aspect, self.topmost(aspect, at)?).map(|id| id as u8)
    }
}
