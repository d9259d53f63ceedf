//! Which groups of patches one focus needs: those that it shows, and those that it soon may.

use super::settings::{SLACK, TerrainSettings};
use crate::math::{position::Position, square::Square};
use crate::stream::rings::{Rings, Verdict};

/// Groups are made this much further out than they are shown, and chosen again after a move of so many metres.
const MARGIN: f64 = 1.15;
const SPARE_SLACK: f64 = 8.0;
/// They are also made around where the focus will be after this many updates, up to a distance in metres.
const LEAD_UPDATES: f64 = 120.0;
const MAX_LEAD: f64 = 256.0;

#[derive(Clone, Copy)]
pub struct Need {
    pub group: Square,
    /// Its distance in its own sides. The least is the most urgent.
    pub distance: f32,
    pub is_shown: bool,
}

#[derive(Default)]
pub struct Focus {
    shown: Choice,
    /// Those of a wider ring, and those that it is heading for.
    spare: Choice,
    last: Option<Position>,
    /// Metres an update, smoothed.
    velocity: [f64; 2],
}

#[derive(Default)]
struct Choice {
    needs: Vec<Need>,
    /// Those not yet known to be met. So one focus's news costs nothing for the others.
    unmet: Vec<Need>,
    made_at: Option<Position>,
}

impl Focus {
    pub fn lists(&self) -> [&[Need]; 2] {
        [&self.shown.needs, &self.spare.needs]
    }

    /// A need stays met until [`Focus::doubt`].
    pub fn unmet(&mut self, is_met: impl Fn(&Need) -> bool) -> [&[Need]; 2] {
        self.shown.unmet.retain(|it| !is_met(it));
        self.spare.unmet.retain(|it| !is_met(it));
        [&self.shown.unmet, &self.spare.unmet]
    }

    pub fn doubt(&mut self) {
        self.shown.unmet.clone_from(&self.shown.needs);
        self.spare.unmet.clone_from(&self.spare.needs);
    }

    /// `exchange` gets the old and the new needs of each list that changes.
    pub fn follow(
        &mut self,
        at: Position,
        settings: &TerrainSettings,
        mut exchange: impl FnMut(&[Need], &[Need]),
    ) {
        let last = self.last.replace(at).unwrap_or(at);
        let (step, is_jump) = (at.offset_from(last), at.distance(last) > MAX_LEAD / 4.0);
        let smoothed = |axis: usize| 0.9 * self.velocity[axis] + 0.1 * step[axis];
        self.velocity = if is_jump { [0.0; 2] } else { [0, 1].map(smoothed) };

        let (rings, [east, south]) = (settings.rings(at), self.velocity);
        let spare = || {
            let mut needs = needs_at(
                Rings { reach: rings.reach * MARGIN, far: rings.far * MARGIN, ..rings },
                settings,
            );
            let speed = east.hypot(south);
            if speed * LEAD_UPDATES > SPARE_SLACK {
                let updates = LEAD_UPDATES.min(MAX_LEAD / speed);
                needs.extend(needs_at(
                    settings.rings(at.moved(east * updates, south * updates)),
                    settings,
                ));
            }
            needs
                .into_iter()
                .map(|it| Need { distance: it.distance + 1.0, is_shown: false, ..it })
                .collect()
        };
        self.shown.renew(at, SLACK, || needs_at(rings, settings), &mut exchange);
        self.spare.renew(at, SPARE_SLACK, spare, &mut exchange);
    }
}

impl Choice {
    fn renew(
        &mut self,
        at: Position,
        slack: f64,
        choose: impl FnOnce() -> Vec<Need>,
        exchange: &mut impl FnMut(&[Need], &[Need]),
    ) {
        if self.made_at.is_some_and(|it| it.distance(at) <= slack) {
            return;
        }
        let needs = choose();
        if !needs.iter().map(|it| it.group).eq(self.needs.iter().map(|it| it.group)) {
            exchange(&self.needs, &needs);
        }
        *self = Self { unmet: needs.clone(), needs, made_at: Some(at) };
    }
}

/// The groups that some rings show, as far as the settings have levels for them.
pub fn needs_at(rings: Rings, settings: &TerrainSettings) -> Vec<Need> {
    let (coarsest, mut needs) = (settings.rings(rings.eye).coarsest(), Vec::new());
    rings.choose(&mut |group| {
        if rings.level_of(group) <= coarsest {
            if !group.corner().block.is_in_world() {
                return Verdict::Unseen;
            }
            needs.push(Need {
                group,
                distance: (group.gap(rings.eye) / group.side()) as f32,
                is_shown: true,
            });
        }
        Verdict::Ready
    });
    needs
}
