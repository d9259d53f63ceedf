//! What the land itself has to name: summits, rivers, lakes, bays, seas and regions.
//!
//! A tier looks for one kind at one level, in squares of 32 samples. Each square proposes what it has,
//! and a proposal gives way to a better one nearby, or to one of a coarser tier.

mod coasts;
mod lakes;
pub(super) mod landmark;
mod reader;
mod regions;
mod rivers;
mod summits;

pub use landmark::{LandKind, Tier};

use super::World;
use crate::math::coords::{Block, Region, level_within};
use crate::math::disc::{Ranked, each_square, grown, overlap, squares_near};
use landmark::{Landmark, SQUARE_BITS};

impl World {
    /// None in a world without `[names]`.
    pub(crate) fn tiers(&self) -> Vec<Tier> {
        if self.feature_rules().names.is_none() {
            return Vec::new();
        }
        let widest = level_within(self.catalog().feature_blocks).min(24);
        let tier = |kind: LandKind, level: u8| Tier { kind, level };
        if self.heights().is_none() {
            return vec![tier(LandKind::Region, widest.max(7) - 4)];
        }
        // Each tier is two levels coarser than the one before, up to squares of half a continent.
        let from = |kind: LandKind, finest: u8| {
            (finest..=finest.max(widest.saturating_sub(6)))
                .step_by(2)
                .map(move |level| tier(kind, level))
        };
        let rivers =
            self.layer("drainage").ok().filter(|_| self.generator().river_source.is_some());
        let rivers = rivers.map(|it| {
            tier(LandKind::River, widest.saturating_sub(9).max(it.finest_level).min(it.max_level))
        });
        let tiered =
            [(LandKind::Summit, 6), (LandKind::Lake, 6), (LandKind::Bay, 7), (LandKind::Region, 8)];
        let sea = tier(LandKind::Sea, widest.max(15) - 1 - SQUARE_BITS);
        tiered.into_iter().flat_map(|it| from(it.0, it.1)).chain(rivers).chain([sea]).collect()
    }

    /// See [`World::landmarks_in`].
    pub(super) fn landmarks(&self, tier: Tier, blocks: [Block; 2]) -> Vec<Landmark> {
        let drift = if tier.kind == LandKind::Summit { summits::DRIFT << tier.level } else { 0 };
        let mut found: Vec<Landmark> = Vec::new();
        for it in self.proposals_near(tier, blocks, drift) {
            let is_wanted = match tier.kind {
                LandKind::River => found.iter().all(|other| other.at != it.at),
                _ => overlap([it.at; 2], grown(blocks, drift)) && !self.is_outdone(tier, &it),
            };
            if is_wanted {
                found.push(if tier.kind == LandKind::Summit {
                    summits::climbed(self, tier.level, it)
                } else {
                    it
                });
            }
        }
        found.retain(|it| it.at.is_in_world());
        found
    }

    fn is_outdone(&self, tier: Tier, own: &Landmark) -> bool {
        let is_within =
            |other: &Landmark, reach: u32| Ranked::new(own.at, other.at).is_within(reach.into());
        let rank = |it: &Landmark| (it.score, it.at.z, it.at.x);
        let outdoes = |other: Tier| match (tier.kind, other.kind) {
            // Lakes are whole shapes, so two of one tier are never the same.
            (LandKind::Lake, _) if other == tier => false,
            _ if other == tier => {
                let reach = tier.side() * if tier.kind == LandKind::Sea { 8 } else { 5 } / 8;
                self.proposals_near(tier, [own.at; 2], reach)
                    .iter()
                    .any(|it| rank(it) > rank(own) && is_within(it, reach))
            }
            (LandKind::Summit, LandKind::Summit) | (LandKind::Bay, LandKind::Bay)
                if other.level > tier.level =>
            {
                let reach = 6 << other.level;
                self.proposals_near(other, [own.at; 2], reach)
                    .iter()
                    .any(|it| is_within(it, reach) && !self.is_outdone(other, it))
            }
            (LandKind::Lake | LandKind::Bay | LandKind::Sea, LandKind::Lake)
                if tier.kind != LandKind::Lake || other.level > tier.level =>
            {
                self.proposals_near(other, [own.at; 2], other.side())
                    .iter()
                    .any(|it| is_within(it, it.radius.min(other.side())))
            }
            _ => false,
        };
        self.tiers().into_iter().any(outdoes)
    }

    /// Those of the squares within `reach` of a rectangle of blocks.
    fn proposals_near(&self, tier: Tier, blocks: [Block; 2], reach: u32) -> Vec<Landmark> {
        let of_square = |square @ [x, z]: [i64; 2]| {
            self.0.landmarks.0.get_or_make((tier, square), || {
                let cells = Region::new(
                    tier.level,
                    x << SQUARE_BITS,
                    z << SQUARE_BITS,
                    1 << SQUARE_BITS,
                    1 << SQUARE_BITS,
                );
                let all: Vec<Landmark> = match tier.kind {
                    LandKind::Summit => Vec::from_iter(summits::propose(self, cells)),
                    LandKind::River => rivers::propose(self, cells),
                    LandKind::Lake => Vec::from_iter(lakes::propose(self, cells)),
                    LandKind::Bay => Vec::from_iter(coasts::bay(self, cells)),
                    LandKind::Sea => Vec::from_iter(coasts::sea(self, cells)),
                    LandKind::Region => Vec::from_iter(regions::propose(self, cells)),
                };
                let cost = 1 + all.iter().map(|it| it.course.len() / 16).sum::<usize>();
                (all.into(), cost)
            })
        };
        each_square(squares_near(blocks, reach.into(), tier.side()))
            .flat_map(|it| of_square(it).to_vec())
            .collect()
    }
}
