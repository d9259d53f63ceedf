//! What stands on one square of 128 m, gathered from its chunks on a worker.

use crate::chunk::Chunk;
use crate::math::coords::Region;
use crate::math::{position::Position, square::Square};
use crate::models::{self, placing::Placed};
use crate::paint::gather_chunks::Nearby;
use crate::world::World;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;

pub const LOG_STAND: u8 = 7;
/// Things are placed in a square of this side, which repeats. Floats then hold them to a millimetre.
pub const PERIOD: i64 = 16_384;

/// One instance of a model. `Thing` in `models.wgsl` describes it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Thing {
    pub foot: [f32; 3],
    pub yaw: f32,
    pub size: [f32; 3],
    pub born_seconds: f32,
    pub color: [u8; 3],
    pub model: u8,
    pub rise: f32,
}

/// A point's place in the repeating square.
pub fn wrapped(at: Position) -> [f32; 2] {
    [(at.block.x, at.fraction[0]), (at.block.z, at.fraction[1])]
        .map(|(block, part)| (block.rem_euclid(PERIOD) as f64 + part.min(0.998)) as f32)
}

impl Thing {
    pub fn new(
        at: Position,
        height: f64,
        size: [f64; 3],
        yaw: f64,
        (color, model): ([u8; 3], u8),
    ) -> Self {
        let ([x, z], size) = (wrapped(at), size.map(|it| it.max(0.01) as f32));
        Self {
            foot: [x, height as f32, z],
            yaw: yaw as f32,
            size,
            born_seconds: -1e6,
            color,
            model,
            rise: 0.0,
        }
    }

    /// The height of a bridge's span over a place, if that is on it.
    pub fn deck_at(&self, at: Position) -> Option<f64> {
        let offset = (Vec2::from(wrapped(at)) - Vec2::new(self.foot[0], self.foot[2]))
            .map(|it| it - PERIOD as f32 * (it / PERIOD as f32).round());
        let share =
            Vec2::from_angle(-self.yaw).rotate(offset) / Vec2::new(self.size[0], self.size[2]);
        let is_on = self.model == models::index_of("bridge") && share.abs().max_element() <= 0.55;
        is_on.then(|| (self.foot[1] + share.x * self.rise).into())
    }

    /// The size that decides how far it is seen.
    pub fn girth(&self) -> f32 {
        (self.size[0] * self.size[1].max(0.5 * self.size[0])).sqrt()
    }
}

pub struct Gathered {
    /// The stoutest first, each with its species.
    pub plants: Vec<(Thing, u16)>,
    /// Buildings and bridges, in order of model.
    pub built: Vec<Thing>,
    pub nearby: Nearby,
}

pub fn blocks_of(square: Square) -> Region {
    Region::from_block(0, square.corner().block, 1 << LOG_STAND, 1 << LOG_STAND)
}

pub fn gather(world: &World, square: Square) -> Gathered {
    let kinds: Vec<_> =
        world.species().iter().map(|it| (it.color, models::index_of(&it.shape))).collect();
    let is_here =
        |at: &Position| at.block.is_in_world() && Square::holding(at.block, LOG_STAND) == square;
    let (mut plants, mut built) = (Vec::new(), Vec::new());
    for chunk in world.chunks_over(blocks_of(square)) {
        for plant in chunk.plants().iter().filter(|it| is_here(&chunk.position_of(it))) {
            let thing = Thing::new(
                chunk.position_of(plant),
                plant.y,
                plant.size,
                plant.yaw,
                kinds[usize::from(plant.species)],
            );
            plants.push((thing, plant.species));
        }
        let buildings =
            chunk.buildings().iter().map(|it| Placed::building(it, |at| height_in(&chunk, at)));
        let spans = chunk.roads().iter().filter(|it| it.is_bridge).flat_map(Placed::spans);
        let all = buildings.chain(spans).map(|Placed { model, tint, foot, size, yaw, rise }| {
            let at = Position::corner(chunk.origin()).shifted(foot.x, foot.z);
            (
                at,
                Thing {
                    rise: rise as f32,
                    ..Thing::new(at, foot.y, size.into(), yaw, (tint, model))
                },
            )
        });
        built.extend(all.filter(|it| is_here(&it.0)).map(|it| it.1));
    }
    plants.sort_by(|a, b| b.0.girth().total_cmp(&a.0.girth()));
    built.sort_by_key(|it| it.model);
    Gathered { plants, built, nearby: Nearby::new(world, blocks_of(square)) }
}

/// At the vertex nearest to some metres from its corner.
fn height_in(chunk: &Chunk, at: [f64; 2]) -> f64 {
    let [x, z] = at.map(|it| (it.round() as usize).min(chunk.size() as usize));
    chunk.surface().map_or(0.0, |surface| surface.heights()[z * (chunk.size() as usize + 1) + x])
}
