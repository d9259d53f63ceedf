//! What one frame of the map is to show, and how much of that is there.

use super::source::{Look, Source};
use super::sprites::Sprite;
use crate::{perspective::tilt::Tilt, tiles::view::View};
use glam::{DVec2, UVec2};
use std::time::Duration;

/// How long a new tile or plant takes to appear.
pub const FADE: Duration = Duration::from_millis(160);

/// The least pixels across a quad of tilted ground. Its colours are four times as fine.
pub const FINEST_PX: f64 = 4.0;

/// What one frame shows.
pub struct Frame<'a> {
    pub source: &'a Source,
    pub look: Look,
    pub view: View,
    pub tilt: Tilt,
    /// The picture that `view` is a part of, and the pixel at which it begins there. A tilted view needs it.
    pub part_of: Option<(View, UVec2)>,
    /// The least pixels across a quad of tilted ground.
    pub quad_px: f64,
    /// The share of its width and height at which a tilted view is drawn while it moves.
    pub resolution: f64,
    pub velocity_px: DVec2,
    /// A second view, drawn over the first with its top-left corner at this pixel.
    pub inset: Option<(View, UVec2)>,
    pub movers: &'a [Sprite],
    pub pixels_per_point: f32,
    /// The time to spend on tiles. With `Duration::MAX`, all are made and nothing fades.
    pub allowance: Duration,
}

impl<'a> Frame<'a> {
    /// A frame for a saved picture: everything is made before it is drawn, and nothing fades.
    pub fn still(source: &'a Source, look: Look, view: View) -> Self {
        Self {
            source,
            look,
            view,
            tilt: Tilt::default(),
            part_of: None,
            quad_px: FINEST_PX,
            resolution: 1.0,
            velocity_px: DVec2::ZERO,
            inset: None,
            movers: &[],
            pixels_per_point: 1.0,
            allowance: Duration::MAX,
        }
    }

    pub fn whole(&self) -> (View, UVec2) {
        self.part_of.unwrap_or((self.view, UVec2::ZERO))
    }

    pub fn is_still(&self) -> bool {
        self.allowance == Duration::MAX
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub tiles_queued: usize,
    pub details_queued: usize,
    /// Every tile in the main view is of the right world and level.
    pub is_sharp: bool,
    /// How many levels too coarse a tilted view is, where it is worst.
    pub levels_short: u8,
    /// An earlier source is still on screen.
    pub is_behind: bool,
    pub is_fading: bool,
    /// A task has failed, so some of the view will never come.
    pub has_failed: bool,
    /// Something on screen is animated, so later frames differ even once this one is settled.
    pub is_animated: bool,
    /// How many are drawn, counting those just outside the view.
    pub plants: usize,
    pub tile_time: Duration,
}

impl Progress {
    /// That of two views together.
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        Self {
            tiles_queued: self.tiles_queued + other.tiles_queued,
            details_queued: self.details_queued + other.details_queued,
            is_sharp: self.is_sharp && other.is_sharp,
            levels_short: self.levels_short.max(other.levels_short),
            is_behind: self.is_behind || other.is_behind,
            is_fading: self.is_fading || other.is_fading,
            has_failed: self.has_failed || other.has_failed,
            is_animated: self.is_animated || other.is_animated,
            plants: self.plants + other.plants,
            tile_time: self.tile_time + other.tile_time,
        }
    }

    /// Whether nothing is left to make or to fade in.
    pub fn is_settled(&self) -> bool {
        let is_complete = self.is_sharp || self.has_failed;
        is_complete && !self.is_fading && self.tiles_queued + self.details_queued == 0
    }
}
