//! Stands plants, buildings and bridges on a patch.

use super::Patch;
use super::things::{FarPlant, Things};
use crate::chunk::features::RoadPiece;
use crate::chunk::{Plant, surface::Building};
use crate::math::coords::Block;
use crate::math::position::Position;
use crate::world::World;

impl World {
    pub(super) fn things_on(&self, patch: &Patch, min_height: f64) -> Things {
        let (origin, side, level) = (patch.origin(), patch.size(), patch.coord.level);
        let last = Block::new(origin.x + side as i64 - 1, origin.z + side as i64 - 1);
        let coords = [origin, last].map(|it| it.chunk(self.chunk_size()));
        let mut things = Things::default();
        for mut chunk in
            self.generator().chunks.sparse_chunks(coords, level, min_height, self.evaluator())
        {
            self.add_features(&mut chunk);
            self.finish(&mut chunk);
            let [left, top] =
                Position::corner(chunk.origin()).offset_from(Position::corner(origin));
            let inside = |x: f64, z: f64| {
                Some([left + x, top + z]).filter(|at| at.iter().all(|it| (0.0..side).contains(it)))
            };
            let tall = chunk.plants().iter().filter(|it| it.size[1] >= min_height);
            things
                .plants
                .extend(tall.filter_map(|it| Some(stand(self, patch, it, inside(it.x, it.z)?))));
            things.buildings.extend(chunk.buildings().iter().filter_map(|it| {
                let at @ [x, z] = inside(it.x, it.z)?;
                Some(Building {
                    x,
                    y: if level == 0 { it.y } else { patch.ground(at).height },
                    z,
                    ..*it
                })
            }));
            for bridge in chunk.roads().iter().filter(|it| it.is_bridge) {
                // Its first point may lie just outside the chunk.
                let [x, z, _] =
                    bridge.points[0].map(|it| it.clamp(0.0, f64::from(chunk.size() - 1)));
                let points =
                    bridge.points.iter().map(|[x, z, height]| [left + x, top + z, *height]);
                things.bridges.extend(
                    inside(x, z).map(|_| RoadPiece { points: points.collect(), ..*bridge }),
                );
            }
        }
        things.plants.shrink_to_fit();
        things
    }
}

fn stand(world: &World, patch: &Patch, plant: &Plant, at: [f64; 2]) -> FarPlant {
    let (ground, morphed) = (patch.ground(at), patch.interpolate(&patch.morph_heights, at));
    let floats = world.species()[usize::from(plant.species)].max_water_depth > 0.0;
    let (height, morph_height) = match patch.water.as_ref().filter(|_| floats) {
        Some(water) => (
            ground.height + ground.water,
            morphed.max(patch.interpolate(water.morph_heights(), at)),
        ),
        None => (ground.height, morphed),
    };
    FarPlant {
        id: plant.id,
        species: plant.species,
        position: [at[0], height, at[1]].map(|it| it as f32),
        morph_height: morph_height as f32,
        size: plant.size.map(|it| it as f32),
        yaw: plant.yaw as f32,
    }
}
