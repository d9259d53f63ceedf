//! What stands on one square of 128 m, gathered from its chunks on a worker.

use crate::chunk::{Chunk, surface::Building};
use crate::math::coords::Region;
use crate::math::{position::Position, square::Square};
use crate::models;
use crate::paint::gather_chunks::Nearby;
use crate::world::World;
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2};

pub const LOG_STAND: u8 = 7;
/// Things are placed in a square of this side, which repeats. Floats then hold them to a millimetre.
pub const PERIOD: i64 = 16_384;
const ROOFS: [[u8; 3]; 5] =
    [[176, 88, 62], [156, 76, 58], [186, 112, 72], [104, 100, 108], [138, 92, 66]];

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
        let all = chunk.buildings().iter().map(|it| building(&chunk, it)).chain(spans(&chunk));
        built.extend(all.filter(|it| is_here(&it.0)).map(|it| it.1));
    }
    plants.sort_by(|a, b| b.0.girth().total_cmp(&a.0.girth()));
    built.sort_by_key(|it| it.model);
    Gathered { plants, built, nearby: Nearby::new(world, blocks_of(square)) }
}

fn building(chunk: &Chunk, it: &Building) -> (Position, Thing) {
    let at = Position::corner(chunk.origin()).shifted(it.x, it.z);
    let roof = ROOFS[(1000.0 * (it.x + it.z)) as usize % ROOFS.len()];
    (
        at,
        Thing::new(
            at,
            floor_of(chunk, it),
            it.size,
            it.yaw,
            (roof, models::index_of(it.kind.name())),
        ),
    )
}

/// A building's box begins at the lowest ground under it. Its model stands higher on a plinth, so that a slope
/// buries no door.
fn floor_of(chunk: &Chunk, building: &Building) -> f64 {
    let Some(surface) = chunk.surface() else { return building.y };
    let ground = |[along, across]: [f64; 2]| {
        let offset = DVec2::from_angle(building.yaw)
            .rotate(DVec2::new(along * building.size[0], across * building.size[2]));
        let [x, z] = (offset + DVec2::new(building.x, building.z))
            .to_array()
            .map(|it| (it.round() as usize).min(chunk.size() as usize));
        surface.heights()[z * (chunk.size() as usize + 1) + x]
    };
    let highest = [[-0.4, -0.4], [0.4, -0.4], [-0.4, 0.4], [0.4, 0.4]]
        .map(ground)
        .into_iter()
        .fold(building.y, f64::max);
    (highest - 0.2).clamp(building.y, building.y + models::FOOTING * building.size[1])
}

/// One for each step of a bridge.
fn spans(chunk: &Chunk) -> impl Iterator<Item = (Position, Thing)> {
    chunk.roads().iter().filter(|it| it.is_bridge).flat_map(move |bridge| {
        bridge.points.array_windows().map(move |ends: &[_; 2]| {
            let [from, to] = ends.map(DVec3::from);
            let (middle, run) = (from.midpoint(to), (to - from).truncate());
            let at = Position::corner(chunk.origin()).shifted(middle.x, middle.y);
            let span = Thing::new(
                at,
                middle.z,
                [run.length(), 1.0, bridge.width],
                run.to_angle(),
                ([0; 3], models::index_of("bridge")),
            );
            (at, Thing { rise: (to.z - from.z) as f32, ..span })
        })
    })
}
