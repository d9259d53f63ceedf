//! Where the map of the shadows of things lies, and when it must be drawn again.
//! The map is finest in its middle.

use super::needs::Outlook;
use super::stands::Standing;
use crate::math::position::Position;

use crate::perspective::tilt::Sun;
use glam::DVec3;

/// In metres.
const LEAST_SCALE: f64 = 36.0;
/// Shadows reach this many times the scale.
const REACH: f64 = 6.0;

#[derive(Clone, PartialEq)]
pub struct ShadowMap {
    pub centre: Position,
    pub height: f64,
    /// Metres from the centre that take up half of the map.
    pub scale: f64,
    sun: Sun,
    /// That of its edition.
    painting: u64,
    /// The ids of the stands that it was drawn with.
    casters: Vec<u64>,
}

impl ShadowMap {
    /// Keeps the earlier map's place while the eye is near it, so that shadows hold still.
    pub fn new(
        earlier: Option<&Self>,
        Outlook { lens, rings }: &Outlook,
        (sun, painting): (Sun, u64),
        stands: &[Standing],
    ) -> Self {
        let scale =
            (LEAST_SCALE * rings.reach / 80.0).min(2.0 * LEAST_SCALE).max(0.8 * lens.clearance);
        let ahead = lens.forward * (0.2 * scale + lens.clearance / (-lens.forward.y).max(0.6));
        let (centre, height) = (lens.position_of(ahead), lens.altitude - lens.clearance);
        let mut map = Self { centre, height, scale, sun, painting, casters: Vec::new() };
        let is_near = |it: &&Self| {
            it.centre.distance(centre).hypot(it.height - height) < 0.4 * scale
                && (0.75..1.33).contains(&(it.scale / scale))
        };
        if let Some(&Self { centre, height, scale, .. }) = earlier.filter(is_near) {
            map = Self { centre, height, scale, ..map };
        }
        map.casters = map.casters(stands).map(|it| it.0.stand.id).collect();
        map.casters.sort_unstable();
        map
    }

    /// Whether a picture of `earlier` will do for it. Shadows from stands that are no longer seen do no harm.
    pub fn is_served_by(&self, earlier: &Self) -> bool {
        (self.centre, self.scale, self.sun, self.painting)
            == (earlier.centre, earlier.scale, earlier.sun, earlier.painting)
            && self.casters.iter().all(|it| earlier.casters.binary_search(it).is_ok())
    }

    /// Metres from the centre at which shadows end.
    pub fn limit(&self) -> f64 {
        REACH * self.scale
    }

    /// Each stand within the limit, with the least girth that still covers a texel there.
    pub fn casters<'a>(&self, stands: &'a [Standing]) -> impl Iterator<Item = (&'a Standing, f32)> {
        let gaps = stands.iter().map(|it| (it, it.stand.square.gap(self.centre)));
        gaps.filter(|it| it.1 < self.limit()).map(|(it, gap)| {
            (it, ((gap + self.scale).powi(2) / self.scale / 200.0).clamp(0.9, 3.0) as f32)
        })
    }

    /// The map's two axes.
    pub fn axes(&self) -> [DVec3; 2] {
        let right = DVec3::Y.cross(self.sun.direction()).normalize_or(DVec3::X);
        [right, self.sun.direction().cross(right)]
    }
}
