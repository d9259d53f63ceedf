//! From places to pixels and back, whether the view is tilted or not.

use super::{land::Land, lens::Lens, tilt::Tilt};
use crate::layer::color::smoothstep;
use crate::math::position::Position;
use crate::tiles::view::View;
use glam::{DVec2, DVec3, UVec2};
use std::f64::consts::TAU;
use std::sync::Arc;

/// The rings around an eye this far up still fit the coarsest tiles.
const FURTHEST: f64 = (1_u64 << 50) as f64;
/// A tilted view names and marks what lies in a square at least this wide, in metres.
const SURVEYED: f64 = 7000.0;
/// A name stays while this many metres above its place can be seen.
const SIGN_HEIGHT: f64 = 12.0;
/// Trees and houses hide signs too. They count as this many metres more ground, except beside the eye.
const CLUTTER: f64 = 9.0;
const CLEARING: f64 = 40.0;
/// The straight pieces of a line over the land.
const LINE_STEPS: u8 = 48;

#[derive(Clone)]
pub struct Projection {
    pub view: View,
    /// The view from above that holds what is worth naming. Without a tilt it is `view`.
    pub survey: View,
    tilted: Option<(Lens, Arc<Land>)>,
}

impl PartialEq for Projection {
    fn eq(&self, other: &Self) -> bool {
        let land = |it: &Self| it.tilted.as_ref().map(|it| Arc::as_ptr(&it.1));
        (self.view, self.lens(), land(self)) == (other.view, other.lens(), land(other))
    }
}

/// How far a lens sees, in metres.
pub fn far(lens: &Lens) -> f64 {
    (42_000.0 + 16.0 * lens.clearance).max(2.0 * lens.distance).min(FURTHEST)
}

impl Projection {
    pub fn flat(view: &View) -> Self {
        Self { view: *view, survey: *view, tilted: None }
    }

    pub fn new(view: &View, tilt: &Tilt, land: &Arc<Land>) -> Self {
        if tilt.is_flat() {
            return Self::flat(view);
        }
        let (lens, side_px) = (Lens::new(view, tilt, land), view.size_px.max_element().max(1));
        let (own, oblique) = (
            f64::from(side_px) * lens.clearance / lens.focal_px,
            f64::from(smoothstep(10.0, 70.0, tilt.pitch)),
        );
        let across = own + ((3.0 * own).max(SURVEYED) - own) * oblique;
        let ahead = tilt.turned(DVec2::NEG_Y) * 0.45 * across * oblique;
        // From above, a wide picture needs no square unless it is turned.
        let turn = tilt.turned(DVec2::X).abs();
        let size = view.size_px.as_dvec2();
        let bounds = (size * turn.x + DVec2::new(size.y, size.x) * turn.y)
            .lerp(DVec2::splat(side_px.into()), oblique);
        let survey = View {
            centre: lens.origin.shifted(ahead.x, ahead.y),
            zoom: (across / f64::from(side_px)).log2(),
            size_px: bounds.round().as_uvec2().max(UVec2::ONE),
        };
        Self { view: *view, survey, tilted: Some((lens, land.clone())) }
    }

    pub fn lens(&self) -> Option<&Lens> {
        self.tilted.as_ref().map(|it| &it.0)
    }

    /// The ground at a place, counted from the eye.
    fn local(&self, at: Position) -> Option<(&Lens, DVec3)> {
        let (lens, land) = self.tilted.as_ref()?;
        Some((lens, lens.local(at, land.height_at(at).unwrap_or(0.0))))
    }

    pub fn px_of(&self, at: Position) -> DVec2 {
        self.local(at).map_or_else(|| self.view.px_of(at), |(lens, local)| lens.px_of(local))
    }

    pub fn blocks_per_px_at(&self, at: Position) -> f64 {
        let tilted =
            |(lens, local): (&Lens, DVec3)| lens.depth(local).max(lens.near()) / lens.focal_px;
        self.local(at).map_or(self.view.blocks_per_px(), tilted)
    }

    /// A view from above with the scale that a place has on screen.
    pub fn view_at(&self, at: Position) -> View {
        self.lens().map_or(self.view, |_| View {
            centre: at,
            zoom: self.blocks_per_px_at(at).log2(),
            ..self.view
        })
    }

    /// The ground that a pixel shows, unless that is the sky.
    pub fn ground_at(&self, px: DVec2) -> Option<Position> {
        match self.lens() {
            Some(lens) => self.cast(px).map(|local| lens.position_of(local)),
            None => Some(self.view.position_at(px)),
        }
    }

    /// The same, with the view's centre standing for the sky.
    pub fn position_at(&self, px: DVec2) -> Position {
        self.ground_at(px).unwrap_or(self.view.centre)
    }

    /// Where a pixel's ray meets the land, counted from the eye. It is `None` without a tilt.
    pub fn cast(&self, px: DVec2) -> Option<DVec3> {
        let (lens, land) = self.tilted.as_ref()?;
        let (start, direction) = lens.ray(px);
        first_hit(lens, land, start, direction, start.length() + far(lens))
    }

    /// Whether a sign at a place is in front of the eye, and behind no hill.
    pub fn shows(&self, at: Position) -> bool {
        let (Some((lens, land)), Some((_, local))) = (&self.tilted, self.local(at)) else {
            return true;
        };
        let top = local + DVec3::Y * (SIGN_HEIGHT + 0.01 * local.length());
        let is_near_screen =
            (lens.px_of(local) - lens.centre_px).abs().cmplt(0.7 * lens.size_px).all();
        let (direction, over) = (top.normalize_or_zero(), DVec3::Y * CLUTTER);
        is_near_screen
            && (top.length() < 2.0 * CLEARING
                || first_hit(
                    lens,
                    land,
                    direction * CLEARING - over,
                    direction,
                    top.length() - CLEARING,
                )
                .is_none())
    }

    /// The pixels of a line through some places. On a tilted view it follows the ground.
    pub fn line_px(&self, places: &[Position]) -> Vec<DVec2> {
        let steps = if self.tilted.is_some() { LINE_STEPS } else { 1 };
        let between = |&[from, to]: &[Position; 2]| {
            let step = DVec2::from(to.offset_from(from)) / f64::from(steps);
            (0..steps)
                .map(move |index| step * f64::from(index))
                .map(move |it| from.shifted(it.x, it.y))
        };
        places
            .array_windows()
            .flat_map(between)
            .chain(places.last().copied())
            .map(|it| self.px_of(it))
            .collect()
    }

    /// The pixels of a circle on the ground.
    pub fn circle_px(&self, centre: Position, radius: f64) -> Vec<DVec2> {
        let offsets = (0..=72).map(|step| DVec2::from_angle(f64::from(step) / 72.0 * TAU) * radius);
        offsets.map(|it| self.px_of(centre.shifted(it.x, it.y))).collect()
    }
}

/// Steps along a ray, more finely near the ground, and then halves the step that went under it.
fn first_hit(
    lens: &Lens,
    land: &Land,
    start: DVec3,
    direction: DVec3,
    reach: f64,
) -> Option<DVec3> {
    let above = |along: f64| {
        let point = start + direction * along;
        let level = (point.length() / 1024.0).log2() as u8;
        point.y + lens.altitude
            - land.coarse_height_at(lens.position_of(point), level).unwrap_or(0.0)
    };
    let (mut before, mut along) = (0.0, 0.0);
    loop {
        let (gap, from_eye) = (above(along), (start + direction * along).length());
        match gap > 0.0 {
            true if along >= reach => return None,
            true => {
                (before, along) =
                    (along, reach.min(along + (0.4 * gap).max(0.006 * from_eye).max(0.05)))
            }
            false => break,
        }
    }
    for _ in 0..20 {
        let middle = before.midpoint(along);
        *(if above(middle) > 0.0 { &mut before } else { &mut along }) = middle;
    }
    Some(start + direction * along)
}
