//! Makes a flat world's chunks: samples the biomes, plants them, and removes tiny patches.

use crate::chunk::{Chunk, patch_cleanup::Patches, place_to_stand::first_unobstructed};
use crate::error::Error;
use crate::formula::life::LifeFormulas;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::kind::generator_traits::{Chunks, place_on_ground};
use crate::layer::id::{PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::life::{Life, plants::Planter};
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::disc::offsets_within;
use std::sync::Arc;

const BIOME: PlaneId = StageId::named("biome").plane(0);
/// How far the start may lie from the origin on each axis, in blocks.
const START_REACH: i64 = 16;

pub struct FlatChunks {
    pub size: u32,
    pub life: Arc<Life>,
    pub patches: Patches,
    pub planter: Planter,
    pub life_formulas: LifeFormulas,
}

impl Chunks for FlatChunks {
    fn chunk(&self, coord: ChunkCoord, evaluator: &Evaluator) -> Chunk {
        let (size, life) = (self.size, &*self.life);
        let origin = coord.origin(size);
        let area = Region::from_block(0, origin, size, size);
        let margin = self.patches.margin().max(self.planter.margin());
        let mut sampled = Plane::new(area.grown(margin), Encoding::Id);
        evaluator.fill_here(BIOME.over(sampled.region), Kernel::Tuned, sampled.bytes_mut());

        let (ids, margin) = (sampled.bytes(), i64::from(margin));
        let biome_at = |x: i64, z: i64| {
            ids[((z + margin) * i64::from(sampled.region.width) + x + margin) as usize]
        };
        let steering =
            self.life_formulas.read(evaluator, area.grown(self.planter.candidate_margin()));
        let candidates = self.planter.candidates(life, origin, size, &steering, biome_at);
        let plants = self.planter.plants(life, origin, size, &candidates);
        let spawn_plots = self.planter.spawn_plots(life, origin, size, &steering, biome_at);

        // Edits are put on afterwards. Here, they would change patches far from them.
        let (graph, around) = (&evaluator.graph, area.grown(self.patches.margin()));
        let mut cleaned = sampled.cropped(around);
        if graph.resolve(BIOME.stage, around)
            != graph.resolve(BIOME.stage.unedited(), around).plain()
        {
            evaluator.fill_here(BIOME.unedited().over(around), Kernel::Tuned, cleaned.bytes_mut());
        }
        let width = cleaned.region.width as usize;
        self.patches.clean(cleaned.bytes_mut(), width);
        Chunk {
            plants,
            spawn_plots,
            steering: steering.of_animals(&life.species, area),
            ..Chunk::bare(coord, size, cleaned.cropped(area).bytes().to_vec())
        }
    }

    fn place_near(&self, at: Block, allowed: PlaneId, evaluator: &Evaluator) -> Option<Block> {
        place_on_ground(self, self.size, at, allowed, evaluator)
    }

    fn start(&self, evaluator: &Evaluator) -> Result<Block, Error> {
        let blocks = offsets_within(START_REACH).into_iter().map(|[x, z]| Block::new(x, z));
        Ok(first_unobstructed(blocks, self.size, |at| self.chunk(at, evaluator))
            .unwrap_or_default())
    }
}
