//! Keeps the plants and buildings around the eye, in squares that workers gather.

use super::needs::{LOG_SKIN, Outlook};
use super::stand::{Gathered, LOG_STAND, Thing, blocks_of, gather, wrapped};
use super::{reaches::Reaches, skins::Skin, supply::Supply};
use crate::cache::Cache;
use crate::gpu::device::Gpu;
use crate::kind::style::Effect;
use crate::math::{position::Position, square::Square};
use crate::paint::{frame::Frame, gather_chunks::Nearby};
use crate::perspective::lens::Lens;
use crate::task::{Pool, REPORT_PERIOD, TaskError, TaskQueue};
use crate::world::World;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// How many are kept besides those in use.
const SPARE: usize = 96;
const TASKS_PER_THREAD: usize = 2;
/// A little longer than `GROWING_SECONDS` in `models.wgsl`.
const GROWING_SECONDS: f32 = 0.4;
/// Within this many metres, what stands out of sight may still cast its shadow into it.
const SHADOW_MARGIN: f64 = 40.0;
/// Things stand on ground that is drawn at most this many levels too coarse.
const SLACK_LEVELS: u8 = 1;

pub struct Stand {
    /// No other has it.
    pub id: u64,
    pub square: Square,
    /// The stoutest first.
    pub plants: Vec<Thing>,
    species: Vec<u16>,
    pub built: Vec<Thing>,
    /// The plants, and then what is built.
    pub buffer: wgpu::Buffer,
    /// From the lowest foot to the highest top.
    pub bounds: [f32; 2],
    born_seconds: f32,
}

/// A stand that a frame has, with the skin under it.
pub struct Standing {
    pub stand: Arc<Stand>,
    pub skin: Arc<Skin>,
}

pub struct Stands {
    world: World,
    kept: Cache<Square, (Arc<Stand>, Nearby)>,
    tasks: TaskQueue<Square, Gathered>,
    shown: Vec<Arc<Stand>>,
    pub missing: usize,
    pub is_growing: bool,
    pub failure: Option<TaskError>,
}

impl Stands {
    pub(super) fn new(world: &World) -> Self {
        let (kept, tasks) = (Cache::new(SPARE), TaskQueue::new(Pool::Chunks));
        Self {
            world: world.clone(),
            kept,
            tasks,
            shown: Vec::new(),
            missing: 0,
            is_growing: false,
            failure: None,
        }
    }

    /// Gives those that are here, from near to far, and starts on the rest.
    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        supply: &mut Supply,
        outlook: &Outlook,
        frame: &Frame,
        seconds: f32,
    ) -> Vec<Standing> {
        let (world, look) = (supply.shown.source.world.clone(), supply.shown.look);
        if world.unedited() != self.world.unedited() {
            *self = Self::new(&world);
        }
        (self.world, self.missing, self.failure) = (world.clone(), 0, None);
        self.kept.budget = self.kept.cost_in_use() + SPARE;
        self.kept.continue_round();
        while let Some((square, gathered)) = self.tasks.try_take() {
            self.upload(gpu, square, gathered, if frame.is_still() { -1e6 } else { seconds });
            supply.maker.revision += 1;
        }
        let (Outlook { lens, rings }, has_things) =
            (outlook, look.has(Effect::Plants) || look.has(Effect::Buildings));
        let (limit, frustum) = (Reaches::of(outlook).plant_limit, lens.frustum());
        let along_ground = (limit * limit - rings.clearance * rings.clearance).max(0.0).sqrt();
        let mut squares: Vec<Square> = Square::around(lens.origin, along_ground, LOG_STAND)
            .filter(|_| has_things && along_ground > 0.0)
            .collect();
        squares.sort_by_cached_key(|it| it.gap(lens.origin) as u32);
        let mut standing = Vec::new();
        for square in squares {
            let level = ((rings.distance(square) / rings.reach).log2().ceil() as u8)
                .max(LOG_STAND - LOG_SKIN);
            let Some(skin) = (level..=level + SLACK_LEVELS)
                .find_map(|it| supply.skin(square.within(it + LOG_SKIN)))
            else {
                continue;
            };
            if !frustum.sees(square, skin.bounds(square), SHADOW_MARGIN) {
                continue;
            }
            // One that an edit has outdated stays up until its successor arrives.
            let kept = self
                .kept
                .get(&square)
                .map(|it| (it.0.clone(), it.1.is_current(&world, blocks_of(square))));
            if !kept.as_ref().is_some_and(|it| it.1) {
                let world = world.clone();
                match self.tasks.start(square, TASKS_PER_THREAD, move || gather(&world, square)) {
                    Ok(()) => self.missing += 1,
                    Err(error) => self.failure = Some(error),
                }
            }
            standing.extend(kept.map(|(stand, _)| Standing { stand, skin }));
        }
        self.shown = standing.iter().map(|it| it.stand.clone()).collect();
        self.is_growing = !frame.is_still()
            && standing.iter().any(|it| seconds < it.stand.born_seconds + GROWING_SECONDS);
        standing
    }

    fn upload(
        &mut self,
        gpu: &Gpu,
        square: Square,
        Gathered { plants, built, nearby }: Gathered,
        seconds: f32,
    ) {
        let born_seconds = self.kept.get(&square).map_or(seconds, |it| it.0.born_seconds);
        let (mut things, species): (Vec<Thing>, Vec<u16>) = plants.into_iter().unzip();
        things.extend(built);
        things.iter_mut().for_each(|it| it.born_seconds = born_seconds);
        let buffer = gpu.buffer(
            "things",
            size_of::<Thing>() * things.len().max(1),
            wgpu::BufferUsages::VERTEX,
        );
        gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&things));
        let bounds = things.iter().fold([1e5_f32, -1e5], |[low, high], it| {
            [low.min(it.foot[1]), high.max(it.foot[1] + 1.2 * it.size[1])]
        });
        let built = things.split_off(species.len());
        self.kept.insert(
            square,
            (
                Stand {
                    id: fastrand::u64(..),
                    square,
                    plants: things,
                    species,
                    built,
                    buffer,
                    bounds,
                    born_seconds,
                }
                .into(),
                nearby,
            ),
            1,
        );
    }

    pub(super) fn wait(&mut self) {
        self.tasks.wait(REPORT_PERIOD);
    }

    /// The height of the bridge over a place, if there is one.
    pub fn deck_at(&self, at: Position) -> Option<f64> {
        let near = self.shown.iter().filter(|it| it.square.gap(at) < it.square.side());
        near.flat_map(|it| &it.built).find_map(|it| it.deck_at(at))
    }

    /// The species and the size of the nearest plant under a pixel, within some metres of the eye.
    pub fn plant_at(&self, lens: &Lens, px: DVec2, reach: f64) -> Option<(u16, [f64; 3])> {
        let (ray, near) =
            (lens.ray(px), self.shown.iter().filter(|it| it.square.gap(lens.origin) < reach));
        let hits = near.flat_map(|stand| {
            let shift = stand.local_shift(lens);
            stand.plants.iter().zip(&stand.species).filter_map(move |(plant, species)| {
                let (foot, size) =
                    ((Vec3::from(plant.foot) + shift).as_dvec3(), plant.size.map(f64::from));
                (foot.length() < reach && passes_through(ray, foot, size)).then_some((
                    foot.length(),
                    *species,
                    size,
                ))
            })
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| (it.1, it.2))
    }
}

/// Whether a ray meets the ball that fills the box of a thing with its foot at a local point.
pub fn passes_through(
    (start, direction): (DVec3, DVec3),
    foot: DVec3,
    [width, height, depth]: [f64; 3],
) -> bool {
    let half = DVec3::new(width.max(depth), height, width.max(depth)) / 2.0;
    let (to_middle, direction) =
        ((foot + DVec3::Y * half.y - start) / half, (direction / half).normalize());
    to_middle.dot(direction) > 0.0 && to_middle.reject_from_normalized(direction).length() < 0.9
}

impl Stand {
    /// What takes its things' feet to points that count from the eye.
    pub fn local_shift(&self, lens: &Lens) -> Vec3 {
        let ([x, z], local) =
            (wrapped(self.square.corner()), lens.local(self.square.corner(), 0.0).as_vec3());
        (local.xz() - glam::Vec2::new(x, z)).extend(local.y).xzy()
    }
}
