//! The features under a view. Worker threads fetch them in squares, which are kept.

use super::TASKS_PER_THREAD;
use crate::cache::Cache;
use crate::kind::marker::Marker;
use crate::math::disc::{blocks_of, each_square};
use crate::place::keys::STREET;
use crate::road::way::Way;
use crate::task::{Pool, REPORT_PERIOD, TaskError, TaskQueue};
use crate::tiles::view::View;
use crate::world::{World, features::Feature, geography::Tier, markers::Grid};
use glam::DVec2;
use std::sync::Arc;

/// Beyond this, districts out of view are dropped.
const MAX_DISTRICTS: usize = 4096;
/// In blocks.
const STREETS_SIDE: u32 = 512;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sought {
    Markers(Grid),
    /// Those of the kind with this index.
    Roads(usize),
    Streets,
    Landmarks(Tier),
}

/// What is fetched together, by column and row.
type District = (Sought, [i64; 2]);

#[derive(Default)]
pub struct Fetched {
    /// Each with its own name.
    pub markers: Vec<(Marker, Option<Arc<str>>)>,
    pub ways: Vec<Way>,
    pub landmarks: Vec<Feature>,
}

pub struct Districts {
    pub world: World,
    kept: Cache<District, Arc<Fetched>>,
    tasks: TaskQueue<District, Fetched>,
    /// How many of those that this round has asked for are on their way.
    pub missing: usize,
    /// The error of a task that failed in this round.
    pub failure: Option<TaskError>,
}

impl Districts {
    pub fn new(world: &World) -> Self {
        let (kept, tasks) = (Cache::new(MAX_DISTRICTS), TaskQueue::new(Pool::Chunks));
        Self { world: world.unedited().clone(), kept, tasks, missing: 0, failure: None }
    }

    /// Takes in what has arrived. Call it before each frame.
    pub fn next_round(&mut self) {
        while let Some((district, fetched)) = self.tasks.try_take() {
            self.kept.insert(district, fetched.into(), 1);
        }
        self.kept.next_round();
        (self.missing, self.failure) = (0, None);
    }

    /// What is known within a margin of a view. It starts on the rest, from the middle outward.
    pub fn under(&mut self, sought: Sought, view: &View, margin_px: f64) -> Vec<Arc<Fetched>> {
        let side = i64::from(side_of(&self.world, sought));
        let square_at = |px: DVec2| {
            let block = view.position_at(px).clamped_to_world().block;
            [block.x, block.z].map(|at| at.div_euclid(side))
        };
        let size_px = view.size_px.as_dvec2();
        let [first, middle, last] =
            [DVec2::splat(-margin_px), size_px / 2.0, size_px + margin_px].map(square_at);
        let mut squares: Vec<_> = each_square([first, last]).collect();
        squares.sort_by_key(|[x, z]| (x - middle[0]).pow(2) + (z - middle[1]).pow(2));
        squares.into_iter().filter_map(|square| self.get((sought, square))).collect()
    }

    fn get(&mut self, district: District) -> Option<Arc<Fetched>> {
        let known = self.kept.get(&district).cloned();
        if known.is_none() {
            let world = self.world.clone();
            match self.tasks.start(district, TASKS_PER_THREAD, move || fetch(&world, district)) {
                Ok(()) => self.missing += 1,
                Err(error) => self.failure = Some(error),
            }
        }
        known
    }

    /// Waits a little for the workers. For pictures, not for windows.
    pub fn wait(&mut self) {
        self.tasks.wait(REPORT_PERIOD);
    }
}

fn side_of(world: &World, sought: Sought) -> u32 {
    match sought {
        Sought::Markers(grid) => grid.batch as u32 * grid.spacing,
        Sought::Roads(kind) => world.road_rules()[kind].side,
        Sought::Streets => STREETS_SIDE,
        Sought::Landmarks(tier) => tier.side(),
    }
}

fn fetch(world: &World, (sought, square): District) -> Fetched {
    let (blocks, mut fetched) =
        (blocks_of([square; 2], side_of(world, sought)), Fetched::default());
    match sought {
        Sought::Markers(grid) => {
            let squares = [0, grid.batch - 1].map(|more| square.map(|at| at * grid.batch + more));
            let named = |marker: Marker| (marker, world.name_of(&marker).map(Arc::from));
            fetched.markers.extend(world.markers_of_squares(grid, squares).into_iter().map(named));
        }
        Sought::Roads(kind) => {
            fetched.ways.extend(world.roads_near(kind, blocks, 1).into_iter().map(|it| it.1))
        }
        Sought::Streets => fetched.ways.extend(
            world.built_near(blocks, 0).ways.iter().filter(|it| it.kind == STREET).cloned(),
        ),
        Sought::Landmarks(tier) => fetched.landmarks = world.landmarks_in(tier, blocks),
    }
    fetched
}
