//! The markers and roads of a view, and the badges that show markers from afar. Worker threads look for them.

use super::atlas::badge_picture;
use super::{TASKS_PER_THREAD, sprites::Sprite};
use crate::cache::Cache;
use crate::kind::marker::Marker;
use crate::layer::color::smoothstep;
use crate::math::coords::{Block, Region};
use crate::math::hash::{Key, hash};
use crate::math::position::Position;
use crate::task::{Pool, TaskError, TaskQueue};
use crate::tiles::{Tile, view::View};
use crate::world::{World, markers::Grid, roads::Road};
use glam::DVec2;
use std::{cmp::Reverse, collections::HashSet};

/// Beyond this, districts out of view are dropped.
const MAX_DISTRICTS: usize = 4096;
/// The smallest and the largest badge. Badges shrink with the marker grid on screen.
const BADGE_POINTS: [f64; 2] = [14.0, 22.0];
/// Badges fade in as the grid's squares grow through these sizes. Below that there are too many to
/// fetch.
const SQUARE_POINTS: [f64; 2] = [17.0, 22.0];
/// Places on eroded land take this many times as long, so their squares must be as much wider.
const SLOW_PLACES: f64 = 3.0;
/// Roads take this many times as long again.
const SLOW_ROADS: f64 = 2.0;
/// A badge fades out as the place itself grows through these radii on screen.
const RADIUS_POINTS: [f64; 2] = [48.0, 62.0];

/// What is fetched together, by column and row.
type District = (Sought, [i64; 2]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sought {
    Markers(Grid),
    /// Those of the kind with this index.
    Roads(usize),
}

#[derive(Default)]
pub(super) struct Features {
    markers: Vec<Marker>,
    roads: Vec<Road>,
}

pub struct Markers {
    world: World,
    districts: Cache<District, Features>,
    pub(super) tasks: TaskQueue<District, Features>,
    /// The error of a task that failed in the last update.
    pub(super) failure: Option<TaskError>,
    /// The kind's own markers in and around the view, which may have buildings.
    near: Vec<Marker>,
    shown: Vec<Badge>,
    /// Those in the view, each with its opacity.
    pub roads: Vec<(Road, f32)>,
}

#[derive(Clone, Copy)]
struct Badge {
    marker: Marker,
    centre_px: DVec2,
    width_px: f64,
    opacity: f32,
}

impl Markers {
    pub fn new(world: &World) -> Self {
        let (districts, shown) = (Cache::new(MAX_DISTRICTS), Vec::new());
        let tasks = TaskQueue::new(Pool::Chunks);
        Self {
            world: world.clone(),
            districts,
            tasks,
            failure: None,
            near: Vec::new(),
            shown,
            roads: Vec::new(),
        }
    }

    /// Finds the markers of a view, if there is one, and chooses their badges. Returns how many
    /// districts are missing.
    pub fn update(
        &mut self,
        view: Option<&View>,
        has_badges: bool,
        pixels_per_point: f64,
    ) -> usize {
        while let Some((district, markers)) = self.tasks.try_take() {
            self.districts.insert(district, markers, 1);
        }
        self.districts.next_round();
        self.failure = None;
        self.shown.clear();
        self.near.clear();
        self.roads.clear();
        let Some(view) = view else { return 0 };
        let grids: Vec<Grid> =
            self.world.grids().filter(|it| has_badges || it.place.is_none()).collect();
        let mut missing =
            grids.into_iter().map(|it| self.add_badges(it, view, pixels_per_point)).sum();
        for kind in (0..self.world.road_rules().len()).filter(|_| has_badges) {
            missing += self.add_roads(kind, view, pixels_per_point);
        }
        self.shown.retain(|badge| has_badges && badge.opacity > 0.0);
        self.shown = thinned(std::mem::take(&mut self.shown));
        missing
    }

    /// Returns how many of the grid's districts are missing.
    fn add_badges(&mut self, grid: Grid, view: &View, pixels_per_point: f64) -> usize {
        let (spacing, is_slow) =
            (grid.spacing, grid.place.is_some() && self.world.graph().is_costly());
        let points = |blocks: u32| f64::from(blocks) / view.blocks_per_px() / pixels_per_point;
        let opacity = smoothstep(
            SQUARE_POINTS[0],
            SQUARE_POINTS[1],
            points(spacing) / if is_slow { SLOW_PLACES } else { 1.0 },
        );
        if opacity == 0.0 {
            return 0;
        }
        let width_px =
            (0.5 * points(spacing)).clamp(BADGE_POINTS[0], BADGE_POINTS[1]) * pixels_per_point;
        // A badge just outside the view can show in it, or hide one that would.
        let wanted = districts_under(view, 2.0 * width_px, grid.batch * i64::from(spacing));
        let mut missing = 0;
        for district in wanted.into_iter().map(|it| (Sought::Markers(grid), it)) {
            let Some(Features { markers, .. }) = self.districts.get(&district) else {
                missing += self.request(district);
                continue;
            };
            self.near.extend(markers.iter().filter(|_| grid.place.is_none()));
            self.shown.extend(markers.iter().map(|marker| {
                let nearness =
                    smoothstep(RADIUS_POINTS[0], RADIUS_POINTS[1], points(marker.radius));
                let centre_px = view.px_of(Position::centre(marker.at));
                Badge { marker: *marker, centre_px, width_px, opacity: opacity * (1.0 - nearness) }
            }));
        }
        missing
    }

    /// Returns how many of the kind's districts are missing.
    fn add_roads(&mut self, kind: usize, view: &View, pixels_per_point: f64) -> usize {
        let side = self.world.road_rules()[kind].side;
        let slowness = SLOW_ROADS * if self.world.graph().is_costly() { SLOW_PLACES } else { 1.0 };
        let points = f64::from(side) / view.blocks_per_px() / pixels_per_point;
        let opacity = smoothstep(SQUARE_POINTS[0], SQUARE_POINTS[1], points / slowness);
        let wanted =
            if opacity > 0.0 { districts_under(view, 8.0, side.into()) } else { Vec::new() };
        let (mut missing, mut seen) = (0, HashSet::new());
        for district in wanted.into_iter().map(|it| (Sought::Roads(kind), it)) {
            let Some(Features { roads, .. }) = self.districts.get(&district) else {
                missing += self.request(district);
                continue;
            };
            let unseen = roads.iter().filter(|road| seen.insert([road.from.at, road.to.at]));
            self.roads.extend(unseen.map(|road| (road.clone(), opacity)));
        }
        missing
    }

    /// Returns 1 if the district is on its way.
    fn request(&mut self, district: District) -> usize {
        let world = self.world.clone();
        let started = self.tasks.start(district, TASKS_PER_THREAD, move || fetch(&world, district));
        started.map_err(|error| self.failure = Some(error)).map_or(0, |()| 1)
    }

    pub fn sprites(&self, view: &View) -> impl Iterator<Item = Sprite> {
        self.shown.iter().map(|it| {
            Sprite::badge(
                view,
                it.centre_px,
                it.width_px,
                badge_picture(it.marker.name),
                it.opacity,
            )
        })
    }

    /// Whether any marked place reaches into a tile of level 0.
    pub fn reach(&self, tile: Tile) -> bool {
        let Region { x, z, width, .. } = tile.region();
        self.near.iter().any(|Marker { at, radius, .. }| {
            let gap = |at: i64, first: i64| (at - at.clamp(first, first + i64::from(width))) as f64;
            gap(at.x, x).hypot(gap(at.z, z)) <= f64::from(*radius)
        })
    }

    /// The marker whose badge covers a pixel.
    pub fn at(&self, px: DVec2) -> Option<Marker> {
        let covers = |it: &&Badge| it.centre_px.distance(px) <= it.width_px / 2.0;
        self.shown.iter().find(covers).map(|badge| badge.marker)
    }
}

/// The districts that a view overlaps, the most central first.
fn districts_under(view: &View, margin_px: f64, side: i64) -> Vec<[i64; 2]> {
    let district_at = |px: DVec2| {
        let block = view.position_at(px).clamped_to_world().block;
        [block.x, block.z].map(|at| at.div_euclid(side))
    };
    let size_px = view.size_px.as_dvec2();
    let [first, middle, last] =
        [DVec2::splat(-margin_px), size_px / 2.0, size_px + margin_px].map(district_at);
    let rows = (first[1]..=last[1]).flat_map(|z| (first[0]..=last[0]).map(move |x| [x, z]));
    let mut districts: Vec<_> = rows.collect();
    districts.sort_by_key(|[x, z]| (x - middle[0]).pow(2) + (z - middle[1]).pow(2));
    districts
}

fn fetch(world: &World, (sought, district): District) -> Features {
    let span = |side: i64| [0, side - 1].map(|more| district.map(|at| at * side + more));
    match sought {
        Sought::Markers(grid) => Features {
            markers: world.markers_of_squares(grid, span(grid.batch)),
            ..Features::default()
        },
        Sought::Roads(kind) => {
            let blocks = span(world.road_rules()[kind].side.into()).map(|[x, z]| Block::new(x, z));
            Features { roads: world.roads_near(kind, blocks, 1.0), ..Features::default() }
        }
    }
}

/// Leaves out each badge that overlaps that of a larger place, whether that one stays or not, so
/// that the choice does not depend on where the view ends.
fn thinned(mut badges: Vec<Badge>) -> Vec<Badge> {
    let key = Key::new(0, "paint.markers");
    let rank = |it: &Badge| (Reverse(it.marker.radius), hash(key, it.marker.at.x, it.marker.at.z));
    badges.sort_by(|a, b| a.centre_px.x.total_cmp(&b.centre_px.x));
    let is_clear = |badge: &&Badge| {
        let left_of = |x: f64| badges.partition_point(|it| it.centre_px.x < x);
        let (x, width) = (badge.centre_px.x, badge.width_px);
        !badges[left_of(x - width)..left_of(x + width)]
            .iter()
            .any(|it| it.centre_px.distance(badge.centre_px) < width && rank(it) < rank(badge))
    };
    badges.iter().filter(is_clear).copied().collect()
}
