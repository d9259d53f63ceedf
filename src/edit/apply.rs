//! What edits do to a generated chunk.

use super::{Aspect, Edits, Mark};
use crate::chunk::surface::Blend;
use crate::chunk::{Chunk, Plant, SpawnPlot};
use crate::life::{THOUSAND, from_thousandths, plants::yaw_of};
use crate::math::coords::{Block, Region};
use crate::math::hash::{Key, hash};
use crate::world::World;

/// Set in the id of every planted plant, and of no generated one.
const PLANTED: u32 = 1 << 31;

impl Edits {
    /// Changes a chunk that `world` has generated. The result depends on its own blocks' edits alone.
    pub fn apply(&self, world: &World, chunk: &mut Chunk) {
        let (origin, size) = (chunk.origin(), chunk.size);
        let mut marks = self.within(Region::from_block(0, origin, size, size)).peekable();
        if marks.peek().is_none() {
            return;
        }
        let life = &world.catalog().life;
        chunk.plants.retain(|plant| {
            let at = Block::new(origin.x + plant.x as i64, origin.z + plant.z as i64);
            let painted = self.id_at(world, at, Aspect::Biome);
            self.get(at, Aspect::Cleared).is_none()
                && plant.id < PLANTED
                && painted.is_none_or(|biome| life.community(biome).plants.contains(plant.species))
        });
        for (at, aspect, mark) in marks {
            let Some((id, index)) = mark.meaning(world, aspect).zip(chunk.index_of(at)) else {
                continue;
            };
            match (aspect, &mut chunk.section) {
                (Aspect::Biome, _) => paint(world, chunk, at, index, id as u8),
                (Aspect::Block, Some(section)) => section.blocks[index] = id as u8,
                (Aspect::Plant, _) => chunk.plants.push(plant(world, chunk, at, mark, id)),
                _ => {}
            }
        }
        chunk.plants.sort_by_key(|plant| plant.id);
        chunk.spawn_plots.sort_by_key(|it| (it.plot[1], it.plot[0]));
    }
}

fn paint(world: &World, chunk: &mut Chunk, at: Block, index: usize, biome: u8) {
    chunk.biomes[index] = biome;
    if let Some(surface) = &mut chunk.surface {
        surface.blends[index] = Blend { biomes: [biome; 4], weights: [u8::MAX, 0, 0, 0] };
    }
    let side = i64::from(world.plot_size());
    if [at.x, at.z].iter().all(|it| it.rem_euclid(side) == side / 2) {
        let plot = [at.x, at.z].map(|it| it.div_euclid(side));
        let weight = chunk.steering.weight(&world.catalog().life.community(biome).animals, at);
        chunk.spawn_plots.retain(|it| it.plot != plot);
        if weight > 0 {
            chunk.spawn_plots.push(SpawnPlot { plot, biome, weight: from_thousandths(weight) });
        }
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
