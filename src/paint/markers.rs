//! The markers and roads of a view.

use super::badges::{Badge, SLOW_PLACES, SQUARE_POINTS, badges, thinned};
use super::districts::{Districts, Sought};
use super::{atlas::badge_picture, sprites::Sprite};
use crate::kind::marker::Marker;
use crate::layer::color::smoothstep;
use crate::math::coords::Region;
use crate::tiles::{Tile, view::View};
use crate::world::{World, markers::Grid};
use crate::{perspective::projection::Projection, road::way::Way};
use glam::DVec2;
use std::collections::HashSet;

/// Roads take longer than places, so their squares must be this much wider on screen.
const SLOW_ROADS: f64 = 1.4;
/// Between these zooms, streets fade out.
const STREET_ZOOMS: [f64; 2] = [1.4, 2.0];

pub struct Markers {
    pub(super) districts: Districts,
    /// The markers in and around the view that may have buildings.
    near: Vec<Marker>,
    pub(super) shown: Vec<Badge>,
    /// Those in the view, each with its opacity.
    pub roads: Vec<(Way, f32)>,
}

impl Markers {
    pub fn new(world: &World) -> Self {
        Self {
            districts: Districts::new(world),
            near: Vec::new(),
            shown: Vec::new(),
            roads: Vec::new(),
        }
    }

    /// Finds the markers of a view, if there is one, and chooses their badges. Returns how many
    /// districts are missing.
    pub fn update(
        &mut self,
        view: Option<&Projection>,
        has_badges: bool,
        pixels_per_point: f64,
    ) -> usize {
        self.districts.next_round();
        self.shown.clear();
        self.near.clear();
        self.roads.clear();
        let (Some(view), world) = (view, self.districts.world.clone()) else { return 0 };
        let is_built = |grid: &Grid| {
            grid.place.is_none_or(|kind| world.feature_rules().builders[kind].count > 0)
        };
        for grid in world.grids().filter(|it| has_badges || is_built(it)) {
            let all = badges(&mut self.districts, grid, view, 0.0, pixels_per_point);
            self.near.extend(all.iter().filter(|_| is_built(&grid)).map(|it| it.marker));
            self.shown.extend(all.into_iter().filter(|it| has_badges && it.opacity > 0.0));
        }
        self.shown = thinned(std::mem::take(&mut self.shown));
        // A tilted view has its roads on the ground.
        if has_badges && view.lens().is_none() {
            self.find_roads(&view.view, pixels_per_point);
        }
        self.districts.missing
    }

    /// Sets `roads` to those that are known under a view, and starts to fetch the rest.
    pub fn find_roads(&mut self, view: &View, pixels_per_point: f64) {
        let world = self.districts.world.clone();
        self.roads.clear();
        if world.feature_rules().has_buildings() {
            self.add_roads(
                Sought::Streets,
                view,
                1.0 - smoothstep(STREET_ZOOMS[0], STREET_ZOOMS[1], view.zoom),
            );
        }
        // Earlier kinds lie on top.
        for kind in (0..world.road_rules().len()).rev() {
            let blocks_per_point = view.blocks_per_px() * pixels_per_point;
            self.add_roads(Sought::Roads(kind), view, road_opacity(&world, kind, blocks_per_point));
        }
    }

    fn add_roads(&mut self, sought: Sought, view: &View, opacity: f32) {
        if opacity > 0.0 {
            let (fetched, mut seen) = (self.districts.under(sought, view, 8.0), HashSet::new());
            let mut ways: Vec<&Way> = fetched
                .iter()
                .flat_map(|it| &it.ways)
                .filter(|way| seen.insert(way.identity()))
                .collect();
            // A fixed order keeps roads that share a stretch from swapping as the view moves.
            ways.sort_by_key(|way| way.identity());
            self.roads.extend(ways.into_iter().map(|way| (way.clone(), opacity)));
        }
    }

    /// `view` may be a part of theirs, which begins at `corner_px`.
    pub fn sprites(&self, view: &View, corner_px: DVec2) -> impl Iterator<Item = Sprite> {
        self.shown.iter().map(move |it| {
            Sprite::badge(
                view,
                it.centre_px - corner_px,
                it.width_px,
                badge_picture(self.districts.world.icon_of(it.marker.name)),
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

/// A kind of road fades no later than those before it, so that no trail is left without its highway.
fn road_opacity(world: &World, kind: usize, blocks_per_point: f64) -> f32 {
    let slowness = SLOW_ROADS * if world.graph().is_costly() { SLOW_PLACES } else { 1.0 };
    let side = world.road_rules()[..=kind].iter().map(|it| it.side).min().unwrap_or(0);
    smoothstep(SQUARE_POINTS[0], SQUARE_POINTS[1], f64::from(side) / blocks_per_point / slowness)
}

/// The level at which the viewer opens a world: its kind's, or a little closer if that shows its roads.
pub fn opening_level(world: &World) -> u8 {
    let usual = world.looks().opening_level;
    let shows_roads = |level: &u8| {
        !world.road_rules().is_empty() && road_opacity(world, 0, f64::from(*level).exp2()) == 1.0
    };
    (usual.saturating_sub(2)..=usual).rfind(shows_roads).unwrap_or(usual)
}
