//! What edits do to a chunk besides what they do to its samples.

use super::layer::EditLayer;
use crate::chunk::{Chunk, PLANTED, Plant, SCATTERED};
use crate::edit::{Aspect, Mark};
use crate::life::{THOUSAND, from_thousandths, plants::yaw_of};
use crate::math::coords::{Block, Region};
use crate::math::hash::{Key, hash};
use crate::world::World;

impl EditLayer {
    pub fn finish(&self, world: &World, chunk: &mut Chunk) {
        let (blocks, edits) = (world.blocks_of(chunk.coord), &*self.edits);
        if edits.reaching(blocks).next().is_none() {
            return;
        }
        // A chunk without relief is cleaned of tiny patches, which paint must not be.
        if chunk.surface.is_none() && self.biomes.reaches(blocks) {
            self.repaint(world, chunk, blocks);
        }
        let is_cleared = |x: f64, z: f64| {
            edits
                .topmost(Aspect::Cleared, Block::new(blocks.x + x as i64, blocks.z + z as i64))
                .is_some()
        };
        chunk.plants.retain(|plant| !is_cleared(plant.x, plant.z));
        if !chunk.buildings().is_empty() {
            let middles = blocks
                .pieces(1)
                .map(|it| [it.x - blocks.x, it.z - blocks.z].map(|it| it as f64 + 0.5));
            let cleared: Vec<[f64; 2]> = middles.filter(|it| is_cleared(it[0], it[1])).collect();
            chunk
                .buildings_mut()
                .retain(|building| !cleared.iter().any(|it| building.covers(it[0], it[1])));
        }
        for (slot, mark) in
            [Aspect::Block, Aspect::Plant].into_iter().flat_map(|it| edits.within(it, blocks))
        {
            let Some(id) = world.meaning(slot.aspect, mark) else { continue };
            if slot.aspect == Aspect::Plant {
                let planted = plant(world, chunk, slot.at, mark, id);
                chunk.plants.retain(|it| it.id != planted.id);
                chunk.plants.push(planted);
            } else if let Some(section) = &mut chunk.section {
                section.blocks[blocks.offset_of(&slot.cell())] = id as u8;
            }
        }
        chunk.plants.sort_by_key(|plant| plant.id);
    }

    fn repaint(&self, world: &World, chunk: &mut Chunk, blocks: Region) {
        let dabs = self.biomes.records(blocks);
        for (biome, dab) in chunk.biomes.iter_mut().zip(&dabs) {
            *biome = dab.id().unwrap_or(*biome);
        }
        chunk.plants.retain(|plant| {
            let painted = dabs[plant.z as usize * blocks.width as usize + plant.x as usize].id();
            let lives_in =
                |biome: u8| world.catalog().life.community(biome).plants.contains(plant.species);
            plant.id >= SCATTERED || painted.is_none_or(lives_in)
        });
    }
}

fn plant(world: &World, chunk: &Chunk, at: Block, mark: &Mark, species: u16) -> Plant {
    let (origin, [across, down]) = (chunk.origin(), mark.millimetres());
    let (column, row) = ((at.x - origin.x) as u32, (at.z - origin.z) as u32);
    let (x, z) =
        (from_thousandths(column * THOUSAND + across), from_thousandths(row * THOUSAND + down));
    // The world may have been tuned since, and flooded the place.
    let max_depth = world.species()[usize::from(species)].max_water_depth;
    let luck = |salt: &str| hash(Key::new(world.seed().bits(), salt), at.x, at.z);
    Plant {
        id: PLANTED + row * chunk.size + column,
        species,
        x,
        y: chunk.surface().map_or(0.0, |surface| surface.plant_height(x, z, max_depth)),
        z,
        size: world.species()[usize::from(species)].grown(luck("planted.size")),
        yaw: yaw_of(luck("planted.yaw")),
        spacing: 0.0,
    }
}
