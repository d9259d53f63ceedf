//! Chooses the badges that show markers from afar.

use super::districts::{Districts, Sought};
use crate::kind::marker::Marker;
use crate::layer::color::smoothstep;
use crate::math::hash::{Key, hash};
use crate::math::position::Position;
use crate::perspective::projection::Projection;
use crate::world::markers::Grid;
use glam::DVec2;
use std::{cmp::Reverse, sync::Arc};

/// The smallest and the largest badge. Badges shrink with the marker grid on screen.
const BADGE_POINTS: [f64; 2] = [14.0, 22.0];
/// Among names, those of places are this much smaller.
const AMONG_NAMES: f64 = 0.75;
/// Badges fade in as the grid's squares grow through these sizes. Below that there are too many to fetch.
pub const SQUARE_POINTS: [f64; 2] = [17.0, 22.0];
/// Places on eroded land take this many times as long, so their squares must be as much wider.
pub const SLOW_PLACES: f64 = 3.0;
/// Among names, one there without buildings waits until its squares are this much wider still.
const MINOR_PLACES: f64 = 2.25;
/// A badge fades out as the place itself grows through these radii on screen.
const RADIUS_POINTS: [f64; 2] = [48.0, 62.0];

#[derive(Clone)]
pub struct Badge {
    pub marker: Marker,
    pub name: Option<Arc<str>>,
    pub grid: Grid,
    pub centre_px: DVec2,
    pub width_px: f64,
    /// It is zero once the place itself shows.
    pub opacity: f32,
}

/// Those of a grid within a margin of a view, before they are [thinned](thinned).
pub fn badges(
    districts: &mut Districts,
    grid: Grid,
    projection: &Projection,
    margin_px: f64,
    pixels_per_point: f64,
) -> Vec<Badge> {
    let (world, view) = (&districts.world, &projection.survey);
    let is_among_names = grid.place.is_some() && world.feature_rules().names.is_some();
    let is_minor = |kind: usize| is_among_names && world.feature_rules().builders[kind].count == 0;
    let slowness = match grid.place.filter(|_| world.graph().is_costly()) {
        Some(kind) if is_minor(kind) => SLOW_PLACES * MINOR_PLACES,
        Some(_) => SLOW_PLACES,
        None => 1.0,
    };
    let points = |blocks: u32| f64::from(blocks) / view.blocks_per_px() / pixels_per_point;
    let opacity = smoothstep(SQUARE_POINTS[0], SQUARE_POINTS[1], points(grid.spacing) / slowness);
    if opacity == 0.0 {
        return Vec::new();
    }
    // Names do not fade in, and must not stand without their badges.
    let opacity = if is_among_names { 1.0 } else { opacity };
    let scale = if is_among_names { AMONG_NAMES } else { 1.0 };
    let width_px = (0.5 * points(grid.spacing)).clamp(BADGE_POINTS[0], scale * BADGE_POINTS[1])
        * pixels_per_point;
    let badge = |(marker, name): &(Marker, Option<Arc<str>>)| {
        let at = Position::centre(marker.at);
        let radius = f64::from(marker.radius) / projection.blocks_per_px_at(at) / pixels_per_point;
        let opacity = opacity * (1.0 - smoothstep(RADIUS_POINTS[0], RADIUS_POINTS[1], radius));
        projection.shows(at).then(|| Badge {
            marker: *marker,
            name: name.clone(),
            grid,
            centre_px: projection.px_of(at),
            width_px,
            opacity,
        })
    };
    // A badge just outside the view can show in it, or hide one that would.
    let fetched = districts.under(Sought::Markers(grid), view, margin_px + 2.0 * width_px);
    fetched.iter().flat_map(|it| &it.markers).filter_map(badge).collect()
}

/// Leaves out each badge that overlaps that of a larger place, whether that one stays or not, so
/// that the choice does not depend on where the view ends.
pub fn thinned(mut badges: Vec<Badge>) -> Vec<Badge> {
    let key = Key::new(0, "paint.markers");
    let rank = |it: &Badge| (Reverse(it.marker.radius), hash(key, it.marker.at.x, it.marker.at.z));
    badges.sort_by(|a, b| a.centre_px.x.total_cmp(&b.centre_px.x));
    let is_clear = |badge: &&Badge| {
        let left_of = |x: f64| badges.partition_point(|it| it.centre_px.x < x);
        let (x, width) = (badge.centre_px.x, badge.width_px);
        !badges[left_of(x - width)..left_of(x + width)].iter().any(|it| {
            it.opacity > 0.0
                && it.centre_px.distance(badge.centre_px) < width
                && rank(it) < rank(badge)
        })
    };
    badges.iter().filter(is_clear).cloned().collect()
}
