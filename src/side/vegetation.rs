//! Places trees and plants. Each depends only on its foot and on the ground around that.

use super::block_grid::{Canvas, beside};
use super::blocks::{
    AIR, DIRT, LEAVES, MYCELIUM, NAMES, RED_SAND, SAND, VINE, WATER, is_clear, is_solid,
};
use super::keys::{self, MAX_BIOMES, Tree, WorldFile};
use super::land::Land;
use super::params::{full, share};
use super::profile::bytes;
use super::shapes::{self, SHORTEST, Shape, Sketch, TALLEST, WIDEST};
use crate::math::coords::{Block, Region};
use crate::math::hash::{Key, hash};
use crate::noise::scatter::{Disc, REACH_IN_CONFLICTS, settle};

#[derive(Clone, Copy)]
struct Plant {
    shape: Shape,
    soil: fn(u8) -> bool,
    /// What it grows through.
    medium: fn(u8) -> bool,
}

impl Plant {
    fn tree(tree: Tree) -> Self {
        let shape = match tree {
            Tree::Oak => shapes::oak,
            Tree::Conifer => shapes::conifer,
            Tree::Jungle => shapes::jungle,
            Tree::Willow => shapes::willow,
            Tree::Acacia => shapes::acacia,
        };
        Self { shape, soil: |it| it == DIRT, medium: is_clear }
    }

    fn new(plant: keys::Plant) -> Self {
        let on_land = |shape, soil| Self { shape, soil, medium: is_clear };
        let in_water = |shape| Self { shape, soil: is_solid, medium: |it| it == WATER };
        match plant {
            keys::Plant::Cactus => on_land(shapes::cactus, |it| it == SAND || it == RED_SAND),
            keys::Plant::Mushroom => on_land(shapes::mushroom, |it| it == MYCELIUM),
            keys::Plant::Kelp => in_water(shapes::kelp),
            keys::Plant::Coral => in_water(shapes::coral),
        }
    }
}

/// What grows in one biome. Shares run to 255.
#[derive(Clone, Copy)]
struct Flora {
    tree: Plant,
    trees: u8,
    vines: u8,
    plant: Option<Plant>,
    plants: u8,
}

pub struct Growth {
    column_key: Key,
    foot_key: Key,
    shape_key: Key,
    spacing: i32,
    floras: [Flora; MAX_BIOMES],
}

impl Growth {
    pub fn read(world: &WorldFile, seed: u64) -> Self {
        let barren =
            Flora { tree: Plant::tree(Tree::Oak), trees: 0, vines: 0, plant: None, plants: 0 };
        let mut floras = [barren; MAX_BIOMES];
        for (_, biome) in world.biomes.iter() {
            floras[usize::from(biome.id)] = Flora {
                tree: Plant::tree(biome.tree),
                trees: share(biome.trees),
                vines: share(biome.vines),
                plant: biome.plant.map(Plant::new),
                plants: share(biome.plants),
            };
        }
        Self {
            column_key: Key::new(seed, "growth.column"),
            foot_key: Key::new(seed, "growth.foot"),
            shape_key: Key::new(seed, "growth.shape"),
            spacing: world.growth.spacing,
            floras,
        }
    }

    /// The ground that decides what grows in a region.
    pub fn window(region: Region) -> Region {
        let (x, z) = (region.x - i64::from(WIDEST), region.z - i64::from(TALLEST));
        let (across, down) = (2 * WIDEST as u32, 2 * TALLEST as u32 + 1);
        Region::new(0, x, z, region.width + across, region.height + down)
    }

    /// `ground`, a region's window, with all that grows into that region. No foot is in `reserved`.
    pub fn cover(&self, land: &Land, ground: &Canvas, reserved: &[Region]) -> Canvas {
        let (window, mut covered) = (ground.0.region, ground.clone());
        let rows = window.z + i64::from(TALLEST)..window.z + i64::from(window.height) - 1;
        let mut columns = (None, Vec::new());
        for z in rows {
            let cell_z = z >> land.fields.cell_bits;
            if columns.0 != Some(cell_z) {
                columns = (Some(cell_z), self.columns(window, cell_z));
            }
            for foot in columns.1.iter().map(|x| Block::new(*x, z)) {
                let spot = Region::from_block(0, foot, 1, 1);
                if is_solid(ground.get(foot))
                    || !is_solid(ground.get(beside(foot, 0, -1)))
                    || reserved.iter().any(|it| it.intersection(&spot).is_some())
                {
                    continue;
                }
                for (at, block) in self.natural(land, ground, foot) {
                    // Ids rise from vines through leaves to wood, so any order gives one result.
                    let old = covered.get(at);
                    covered.set(at, if old == ground.get(at) { block } else { block.max(old) });
                }
            }
        }
        covered
    }

    /// The tree from a sapling. `ground` is its block's window.
    pub fn sapling(
        &self,
        land: &Land,
        ground: &Canvas,
        foot: Block,
    ) -> Result<Vec<(Block, u8)>, String> {
        let (flora, below) = (self.flora(land, foot), ground.get(beside(foot, 0, -1)));
        if below != DIRT {
            return Err(format!("the block below it is {}, not dirt", NAMES[usize::from(below)]));
        }
        let tree = self.grow(flora.tree, flora.vines, ground, foot);
        tree.ok_or_else(|| format!("a tree needs {SHORTEST} blocks of air above the dirt"))
    }

    /// The columns of a window that may hold a foot, in one row of cells.
    fn columns(&self, window: Region, cell_z: i64) -> Vec<i64> {
        let margin = REACH_IN_CONFLICTS as i32 * self.spacing;
        let offsets = -margin..window.width as i32 + margin;
        let disc = |offset: i32| {
            let priority = hash(self.column_key, window.x + i64::from(offset), cell_z).into();
            Disc { place: [offset, 0], spacing: self.spacing, priority }
        };
        let kept = settle(&offsets.clone().map(disc).collect::<Vec<_>>());
        let inside =
            offsets.zip(kept).filter(|it| it.1 && (0..window.width as i32).contains(&it.0));
        inside.map(|(offset, _)| window.x + i64::from(offset)).collect()
    }

    fn flora(&self, land: &Land, foot: Block) -> &Flora {
        &self.floras[usize::from(land.cell_biome(land.fields.owner_cell(foot.x, foot.z)))]
    }

    fn natural(&self, land: &Land, ground: &Canvas, foot: Block) -> Vec<(Block, u8)> {
        let (flora, below) = (self.flora(land, foot), ground.get(beside(foot, 0, -1)));
        let draw = bytes(hash(self.foot_key, foot.x, foot.z))[0];
        let options = [(Some(flora.tree), flora.trees), (flora.plant, flora.plants)].into_iter();
        let drawn = options.filter_map(|(plant, chance)| plant.filter(|_| draw < full(chance)));
        let mut suited = drawn.filter(|plant| (plant.soil)(below));
        suited.find_map(|plant| self.grow(plant, flora.vines, ground, foot)).unwrap_or_default()
    }

    /// Its blocks in order of place, unless it has too little room.
    fn grow(
        &self,
        plant: Plant,
        vines: u8,
        ground: &Canvas,
        foot: Block,
    ) -> Option<Vec<(Block, u8)>> {
        let is_free = |across, up| (plant.medium)(ground.get(beside(foot, across, up)));
        let room = (0..TALLEST).take_while(|up| is_free(0, *up)).count() as i32;
        if room < SHORTEST {
            return None;
        }
        let mut sketch = Sketch::new(hash(self.shape_key, foot.x, foot.z), room);
        (plant.shape)(&mut sketch);
        sketch.retain(is_free);
        if bytes(hash(self.foot_key, foot.x, foot.z))[1] < full(vines) {
            for across in (-WIDEST..=WIDEST).filter(|across| across.abs() > 1) {
                let Some(lowest) = (0..TALLEST).find(|up| sketch.get(across, *up) == LEAVES) else {
                    continue;
                };
                let length = (sketch.noise(across, -1) - 112) / 12;
                let hanging = ((lowest - length).max(1)..lowest).rev();
                for up in hanging.take_while(|up| ground.get(beside(foot, across, *up)) == AIR) {
                    sketch.put(across, up, VINE);
                }
            }
        }
        Some(sketch.blocks().map(|(across, up, block)| (beside(foot, across, up), block)).collect())
    }
}
