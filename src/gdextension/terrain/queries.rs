//! What a script can ask of the terrain node, in the coordinates of the scene.

use super::node::{Journey, Stage, VastmapTerrain};
use super::search::{Search, Wanted};
use crate::chunk::{Chunk, ray::Ray};
use crate::gdextension::convert::{self, list, reported, vector};
use crate::gdextension::world::VastmapWorld;
use crate::life::population::Animal;
use crate::math::{coords::Block, position::Position};
use crate::world::check_block;
use godot::prelude::*;
use std::sync::Arc;

/// How far `get_plants` looks at most, in metres.
const MAX_RADIUS: f64 = 1024.0;

impl VastmapTerrain {
    fn locate(&self, point: Vector3) -> Option<(Position, f64)> {
        reported(self.land()?.space.locate(point))
    }
}

#[godot_api(secondary)]
impl VastmapTerrain {
    /// Whether it knows where the scene lies in the world. Until then, its other methods give empty results.
    #[func]
    fn has_origin(&self) -> bool {
        self.land().is_some()
    }

    /// Why it shows nothing, as its warning in the editor says. It is empty while all is well.
    #[func]
    fn get_error(&self) -> GString {
        if let Stage::Failed(why) = &self.stage { why.into() } else { GString::new() }
    }

    /// About how many patches and chunks it still waits for. It is zero once all is as it should be.
    #[func]
    fn get_pending_count(&self) -> i64 {
        let land = self.land().zip(self.world.as_ref());
        land.map_or(1, |(land, world)| {
            land.pending() as i64 + i64::from(!land.has_edits(&world.bind().edits()))
        })
    }

    /// The milliseconds that it took of the main thread in the last frame.
    #[func]
    fn get_work_time_msec(&self) -> f64 {
        1000.0 * self.work[0].as_secs_f64()
    }

    /// The block of the world at a point of the scene, as `x` and `z`, with the point's `offset` from that block's corner at sea level.
    /// Save these, since the scene's own coordinates change with each shift.
    #[func]
    fn to_block(&self, point: Vector3) -> VarDictionary {
        let found = self.locate(point).map(|(Position { block, fraction: [dx, dz] }, height)| {
            vdict! { "x" => block.x, "z" => block.z, "offset" => vector([dx, height, dz]) }
        });
        found.unwrap_or_default()
    }

    /// The point of the scene at an offset from a block's corner at sea level.
    #[func]
    fn to_scene(&self, x: i64, z: i64, #[opt(default = Vector3::ZERO)] offset: Vector3) -> Vector3 {
        let at = Position::corner(Block::new(x, z)).shifted(offset.x.into(), offset.z.into());
        self.land().map_or(Vector3::ZERO, |land| land.space.global(at, offset.y.into()))
    }

    /// The ground over or under a point, or an empty dictionary while its chunk is not loaded. It has its `position` in the scene,
    /// its `height` above sea level, its `normal` and `biome`, and the depth of its `water`.
    #[func]
    fn get_ground(&self, point: Vector3) -> VarDictionary {
        let found = self.land().zip(self.locate(point)).and_then(|(land, (at, _))| {
            let ground = land.chunks.built.ground_at(at)?;
            let mut all = convert::ground(&land.world, ground);
            all.set("position", land.space.global(at, ground.height));
            Some(all)
        });
        found.unwrap_or_default()
    }

    /// The first hit on the ground or the water of the loaded chunks, or an empty dictionary. It has `position`, `normal`,
    /// `distance`, `biome` and `is_water`.
    #[func]
    fn cast_ray(
        &self,
        from: Vector3,
        direction: Vector3,
        reach: f64,
        #[opt(default = true)] hits_water: bool,
    ) -> VarDictionary {
        let found = self.land().zip(self.locate(from)).and_then(|(land, (from, height))| {
            let direction = (land.space.root.get_global_basis().inverse() * direction)
                .to_array()
                .map(f64::from);
            let hit = reported(land.chunks.built.cast_ray(Ray {
                from,
                height,
                direction,
                reach,
                hits_water,
            }))??;
            Some(convert::hit(&land.world, hit, land.space.global(hit.position, hit.height)))
        });
        found.unwrap_or_default()
    }

    /// The loaded plants within some metres of a point on the map, the nearest first. Each has its `species`, its `position`,
    /// `size` and `rotation`, and its block as `x` and `z`, which the world's `remove_plants` takes.
    #[func]
    fn get_plants(&self, point: Vector3, radius: f64) -> Array<VarDictionary> {
        let Some((land, (centre, _))) = self.land().zip(self.locate(point)) else {
            return Array::new();
        };
        let all = |chunk: &Arc<Chunk>| {
            Vec::from_iter(chunk.plants().iter().map(|it| (chunk.position_of(it), *it)))
        };
        let chunks = land.chunks.built.near(centre, radius.clamp(0.0, MAX_RADIUS));
        let mut plants: Vec<_> =
            chunks.flat_map(all).filter(|it| it.0.distance(centre) <= radius).collect();
        plants.sort_by(|a, b| a.0.distance(centre).total_cmp(&b.0.distance(centre)));
        list(plants.iter().map(|(at, plant)| {
            let mut all = convert::plant(&land.world, plant, land.space.global(*at, plant.y));
            all.extend_dictionary(&convert::block(at.block), true);
            all
        }))
    }

    /// The live animals, each with `id`, its `species`, `position`, `size`, `rotation` and `is_walking`.
    #[func]
    fn get_animals(&self) -> Array<VarDictionary> {
        let Some((land, animals)) =
            self.land().and_then(|land| Some((land, land.animals.as_ref()?)))
        else {
            return Array::new();
        };
        let row = |it: &Animal| {
            vdict! {
                "id" => it.id as i64, "species" => &*land.world.species()[usize::from(it.species)].name,
                "position" => land.space.global(it.position, it.height), "size" => vector(it.size),
                "rotation" => -it.heading, "is_walking" => it.walking,
            }
        };
        list(animals.population.animals().iter().map(row))
    }

    /// Takes an animal out of the world, as when it is caught. It gives false if there is none with that id.
    #[func]
    fn remove_animal(&mut self, id: i64) -> bool {
        let Stage::Running(land) = &mut self.stage else { return false };
        land.animals.as_mut().is_some_and(|it| it.population.remove(id as u64).is_some())
    }

    /// Keeps an animal however far the targets go, as when it is tamed, or stops doing so. It gives false if there is none with that id.
    #[func]
    fn set_animal_persistent(&mut self, id: i64, is_kept: bool) -> bool {
        let Stage::Running(land) = &mut self.stage else { return false };
        land.animals.as_mut().is_some_and(|it| it.population.set_persistent(id as u64, is_kept))
    }

    /// Moves the ground around a point, with one of `VastmapWorld`'s `SCULPT_` tools. It shows a few frames later.
    #[func(gd_self)]
    fn sculpt(this: Gd<Self>, point: Vector3, tool: i32, radius: f64, amount: f64) -> bool {
        // Those who listen for edits may call this node.
        let found = this
            .bind()
            .land()
            .map(|land| land.space.locate(point).map(|it| it.0))
            .zip(this.bind().world.clone());
        found.is_some_and(|(at, world)| VastmapWorld::sculpt_at(&world, at, tool, radius, amount))
    }

    /// Prepares the ground around a block however far away, puts a node down there, and emits `arrived`. With `seeks_safety`, it takes
    /// the nearest place that is dry, gentle and clear. From the open sea that is a shore, which can take seconds to find; with none
    /// within 100 km, it takes the block itself. A new journey replaces one that is under way.
    #[func]
    fn travel(
        &mut self,
        traveller: Gd<Node3D>,
        x: i64,
        z: i64,
        #[opt(default = true)] seeks_safety: bool,
    ) -> bool {
        let (block, Some(world)) = (Block::new(x, z), &self.world) else { return false };
        let wanted = if seeks_safety { Wanted::SafeNear(block) } else { Wanted::Exactly(block) };
        let search = check_block(block)
            .and(world.bind().world())
            .and_then(|world| Search::start(world, wanted));
        reported(search)
            .map(|search| {
                self.journey =
                    Some(Journey { traveller, wanted, search, goal: None, is_put_down: false })
            })
            .is_some()
    }

    /// Whether a journey is under way.
    #[func]
    fn is_travelling(&self) -> bool {
        self.journey.is_some()
    }
}
