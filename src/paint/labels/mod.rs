//! The names on the map. They are placed and drawn on the CPU, for the window and for pictures alike.

mod candidates;
pub mod lettering;
mod river;
pub mod room;
mod sheet;
pub mod styles;

pub use sheet::Sheet;

use super::badges::{badges, thinned};
use super::districts::Districts;
use crate::math::position::Position;
use crate::perspective::projection::Projection;
use crate::task::TaskError;
use crate::world::World;
use glam::DVec2;
use lettering::{Lettering, Print};
use room::{Area, Room};
use std::collections::HashMap;

/// Labels are placed this far beyond the view, so that those which come into it have their places already.
const MARGIN_POINTS: f64 = 220.0;
/// What stays free around a label.
const PADDING_POINTS: f64 = 2.5;

/// One name in its place.
#[derive(Clone, Debug)]
pub struct Label {
    /// The same for one feature from frame to frame.
    pub id: u64,
    pub anchor: Position,
    pub print: Print,
    /// What its letters cover, in pixels from the anchor.
    pub areas: Vec<Area>,
}

impl Label {
    /// What its letters cover in a view.
    pub fn areas_in(&self, view: &Projection) -> impl Iterator<Item = Area> {
        let anchor_px = view.px_of(self.anchor);
        self.areas.iter().map(move |area| area.moved(anchor_px))
    }
}

pub struct Labels {
    districts: Districts,
    pub lettering: Lettering,
    /// Which of its forms each label had last, which it keeps if it can.
    forms: HashMap<u64, usize>,
}

impl Labels {
    pub fn new(world: &World) -> Self {
        Self {
            districts: Districts::new(world),
            lettering: Lettering::default(),
            forms: HashMap::new(),
        }
    }

    /// Starts afresh if the world is another, and says whether it is.
    pub fn follow(&mut self, world: &World) -> bool {
        let is_new = *world.unedited() != self.districts.world;
        if is_new {
            self.districts = Districts::new(world);
        }
        is_new
    }

    /// Places the names that are known, the most important first, and starts to fetch the rest.
    pub fn place(&mut self, sheet: &Sheet) -> Vec<Label> {
        let Sheet { projection: view, pixels_per_point, .. } = *sheet;
        let margin_px = if sheet.bounds.is_some() { 0.0 } else { MARGIN_POINTS * pixels_per_point };
        self.districts.next_round();
        let grids: Vec<_> = self.districts.world.grids().filter(|_| sheet.has_markers).collect();
        let badges = thinned(
            grids
                .into_iter()
                .flat_map(|it| badges(&mut self.districts, it, view, margin_px, pixels_per_point))
                .collect(),
        );
        let mut room = Room::default();
        let discs = badges
            .iter()
            .filter(|it| it.opacity > 0.0)
            .map(|it| Area::around(it.centre_px, DVec2::splat(0.42 * it.width_px)));
        discs.chain(sheet.taken.iter().copied()).for_each(|area| room.take(area));

        let reach = sheet
            .bounds
            .unwrap_or(Area { min: DVec2::ZERO, max: view.view.size_px.as_dvec2() })
            .grown(margin_px);
        let mut wanted =
            candidates::all(&mut self.districts, &badges, sheet, margin_px, &mut self.lettering);
        wanted.retain(|it| reach.overlaps(&Area::around(view.px_of(it.forms[0].0), DVec2::ZERO)));
        wanted.retain(|it| view.shows(it.forms[0].0));
        wanted.sort_by_key(|it| (it.rank, it.id));
        let (earlier, mut named, mut labels) =
            (std::mem::take(&mut self.forms), HashMap::new(), Vec::new());
        for candidate in wanted {
            // Only a river has its name more than once.
            if *named.entry(candidate.name.clone()).or_insert(candidate.feature)
                != candidate.feature
            {
                continue;
            }
            for form in
                earlier.get(&candidate.id).copied().into_iter().chain(0..candidate.forms.len())
            {
                let Some((anchor, print)) = candidate.forms.get(form).cloned() else { continue };
                let label =
                    Label { id: candidate.id, anchor, areas: self.lettering.areas(&print), print };
                let is_free = |area: Area| {
                    room.is_free(area.grown(PADDING_POINTS * pixels_per_point))
                        && sheet.bounds.is_none_or(|it| it.contains(&area))
                };
                if label.areas_in(view).all(is_free) {
                    label.areas_in(view).for_each(|area| room.take(area));
                    self.forms.insert(label.id, form);
                    labels.push(label);
                    break;
                }
            }
        }
        labels
    }

    /// Whether the last placing knew all that it asked for, or why it never will.
    pub fn is_complete(&self) -> Result<bool, TaskError> {
        self.districts.failure.clone().map_or(Ok(self.districts.missing == 0), Err)
    }

    /// Waits a little for the workers, and forgets the last placing. For pictures, not for windows.
    pub fn wait(&mut self) {
        self.forms.clear();
        self.districts.wait();
    }
}
