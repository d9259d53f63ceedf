//! Supplies the skins that an eye needs.
//!
//! When the source changes, the old edition stays on screen until the new one can take its place.

use super::maker::{Maker, SPARE};
use super::needs::{Need, Outlook, tile_of};
use super::{edition::Edition, skins::Skin};
use crate::gpu::{GpuError, device::Gpu};
use crate::math::square::Square;
use crate::paint::frame::{Frame, Progress};
use crate::perspective::land::Land;
use crate::sampler::Sampler;
use crate::tiles::Tile;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A new edition that lacks only its finest levels is shown after this long. One that differs by a stroke of a
/// brush waits longer, since little of it is new.
const LONGEST_HOLD: Duration = Duration::from_millis(250);
const LONGEST_HOLD_OF_EDITS: Duration = Duration::from_secs(3);
const FINEST_LEVELS: u8 = 2;
/// The map from above gives way after this long, if the land has its coarsest levels.
const LONGEST_WAIT: Duration = Duration::from_millis(700);
/// So does an old edition after this much more, since an eye that moves may never let the new one catch up.
const LONGEST_OVERTIME: Duration = Duration::from_secs(4);
const COARSEST_LEVELS: u8 = 4;

pub struct Supply {
    pub maker: Maker,
    pub shown: Edition,
    next: Option<Edition>,
    /// When something other than what is on screen was first asked for.
    outdated_since: Option<Instant>,
    /// Skins made before this do not fade in: they appeared all at once.
    pub shown_since: Instant,
    pub is_presentable: bool,
}

impl Supply {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, frame: &Frame) -> Self {
        Self {
            maker: Maker::new(gpu, layout, frame),
            shown: Edition::new(frame, None),
            next: None,
            outdated_since: None,
            shown_since: Instant::now(),
            is_presentable: false,
        }
    }

    /// A skin of the edition that is shown, if it is here.
    pub fn skin(&mut self, square: Square) -> Option<Arc<Skin>> {
        self.maker.get(&mut self.shown, square)
    }

    pub fn withdraw(&mut self) {
        // The world may change before the view is next tilted.
        if std::mem::take(&mut self.is_presentable) {
            self.shown.land = Arc::default();
        }
        self.outdated_since = None;
    }

    pub fn update(
        &mut self,
        sampler: &mut Sampler,
        frame: &Frame,
        look_from: &dyn Fn(&Land) -> Outlook,
    ) -> Result<Progress, GpuError> {
        self.maker.next_round(frame)?;
        self.next.take_if(|next| !next.shows(frame));
        if self.next.is_none() && !self.shown.shows(frame) {
            self.next = Some(Edition::new(frame, Some(&self.shown)));
        }
        let on_screen =
            (self.next.is_some() && self.is_presentable).then(|| look_from(&self.shown.land));
        let edition = self.next.as_mut().unwrap_or(&mut self.shown);
        // Heights that turn out to be here can move the eye, and show what more is needed.
        let (needs, missing) = loop {
            let known = edition.land.tiles.len();
            let needs = on_screen.unwrap_or_else(|| look_from(&edition.land)).needs(&edition.land);
            let missing: Vec<Need> = needs
                .iter()
                .copied()
                .filter(|it| self.maker.get(edition, it.skin).is_none())
                .collect();
            if edition.land.tiles.len() == known {
                break (needs, missing);
            }
        };
        let unlit = self.maker.make(sampler, frame, edition, &needs, &missing)?;
        trim(&mut edition.land, &needs);
        let is_waiting = self.next.is_some() || !self.is_presentable;
        match is_waiting {
            true => self.switch_if_due(&needs, &missing),
            false => self.outdated_since = None,
        }
        let is_sharp = !is_waiting && missing.iter().all(|it| !it.is_drawn);
        Ok(Progress {
            tiles_queued: if self.maker.failure.is_some() {
                sampler.is_busy_on_cpu().into()
            } else {
                missing.len() + unlit
            },
            is_sharp,
            levels_short: missing
                .iter()
                .filter(|it| it.is_drawn)
                .map(|it| it.finer_levels + 1)
                .max()
                .unwrap_or(0),
            is_behind: self.next.is_some(),
            ..Progress::default()
        })
    }

    fn switch_if_due(&mut self, needs: &[Need], missing: &[Need]) {
        let waited = self.outdated_since.get_or_insert_with(Instant::now).elapsed();
        let is_stroke = self.next.as_ref().is_some_and(|it| it.painting == self.shown.painting);
        let hold = if is_stroke { LONGEST_HOLD_OF_EDITS } else { LONGEST_HOLD };
        let patience = if self.is_presentable { hold + LONGEST_OVERTIME } else { LONGEST_WAIT };
        let can_be_spared = |it: &Need| {
            (self.is_presentable && waited > hold && it.finer_levels < FINEST_LEVELS)
                || (waited > patience
                    && it.skin.log_side + COARSEST_LEVELS <= needs[0].skin.log_side)
        };
        if missing.iter().all(|it| !it.is_drawn || can_be_spared(it)) {
            self.next.take().into_iter().for_each(|it| self.shown = it);
            (self.is_presentable, self.outdated_since, self.shown_since) =
                (true, None, Instant::now());
            self.maker.revision += 1;
        }
    }
}

/// Lets go of heights that are no longer needed, once they are many.
fn trim(land: &mut Arc<Land>, needs: &[Need]) {
    if land.tiles.len() > needs.len() + SPARE {
        let needed: HashSet<Tile> = needs.iter().map(|it| tile_of(it.skin)).collect();
        Arc::make_mut(land).tiles.retain(|tile, _| needed.contains(tile));
    }
}
