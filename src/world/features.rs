//! Features: the markers of a world and what its land has, each with its name.

use super::World;
use super::geography::{Tier, landmark::Landmark};
use super::limits::{check_rectangle, check_squares};
use crate::error::Error;
use crate::kind::marker::Marker;
use crate::math::coords::Block;
use crate::math::disc::overlap;
use crate::name::{Subject, keys::ROAD};

/// How many of a tier's squares one rectangle may span.
const MAX_SQUARES: u64 = 4096;

/// A city, a structure, a place, or something that the land has, such as a summit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feature {
    /// A marker's name, such as `village`, or else `summit`, `river`, `lake`, `bay`, `sea` or `region`.
    pub kind: &'static str,
    /// Its own name, in a world with `[names]`.
    pub name: Option<String>,
    /// Its centre, or the middle of a river's course.
    pub at: Block,
    /// About how many blocks it reaches from there.
    pub radius: u32,
    /// A summit's height, in metres.
    pub height: Option<f64>,
    /// How many of its species a place scatters.
    pub richness: u32,
    /// A river's rough course, from its source to its mouth.
    pub course: Vec<Block>,
}

impl Feature {
    /// Text that names it among the features of its world, and is the same from every query.
    pub fn id(&self) -> String {
        Marker { name: self.kind, at: self.at, radius: self.radius }.id()
    }
}

impl World {
    /// The [markers](World::markers) in a rectangle of blocks with their names, and in a world with `[names]`
    /// also its summits, rivers, lakes, bays, seas and regions. Edits do not move them.
    pub fn features(&self, from: Block, to: Block) -> Result<Vec<Feature>, Error> {
        let blocks = self.check_features(from, to)?;
        let mut all: Vec<Feature> =
            self.markers(from, to)?.iter().map(|it| self.feature_of(it)).collect();
        for tier in self.tiers() {
            all.extend(
                self.landmarks_in(tier, blocks)
                    .into_iter()
                    .filter(|it| overlap([it.at; 2], blocks)),
            );
        }
        Ok(all)
    }

    /// The rectangle between two corners, if it is not too large for [`World::features`].
    pub(crate) fn check_features(&self, from: Block, to: Block) -> Result<[Block; 2], Error> {
        let blocks = check_rectangle(from, to)?;
        self.check_markers(blocks)?;
        for tier in self.tiers() {
            check_squares(blocks, tier.side(), MAX_SQUARES, "`names`")?;
        }
        Ok(blocks)
    }

    /// A marker's own name, in a world with `[names]`.
    pub fn name_of(&self, &Marker { name: kind, at, .. }: &Marker) -> Option<String> {
        let (names, grid) = (self.feature_rules().names.as_ref()?, self.grid_of(kind)?);
        let share = Some(grid.place.map_or(0, |index| index as u32 + 1));
        Some(names.name(&Subject {
            kind,
            usual: kind,
            at,
            square: self.square_of(grid, at),
            share,
            ends: [""; 2],
        }))
    }

    pub(crate) fn feature_of(
        &self,
        marker @ &Marker { name: kind, at, radius }: &Marker,
    ) -> Feature {
        let richness = self
            .place_rules()
            .iter()
            .find(|rule| rule.name == kind)
            .map_or(0, |rule| self.richness(rule, at));
        Feature {
            kind,
            name: self.name_of(marker),
            at,
            radius,
            height: None,
            richness,
            course: Vec::new(),
        }
    }

    /// Those of a tier that lie in a rectangle of blocks, with the rivers that run through it, and perhaps more.
    pub(crate) fn landmarks_in(&self, tier: Tier, blocks: [Block; 2]) -> Vec<Feature> {
        let named = |Landmark { at, radius, usual, height, course, .. }: Landmark| {
            let (kind, square) = (tier.kind.name(), [at.x >> tier.level, at.z >> tier.level]);
            let subject = Subject { kind, usual, at, square, share: None, ends: [""; 2] };
            let name = self.feature_rules().names.as_ref().map(|names| names.name(&subject));
            Feature { kind, name, at, radius, height, richness: 0, course }
        };
        self.natural().landmarks(tier, blocks).into_iter().map(named).collect()
    }

    pub(super) fn name_of_road(&self, kind: &str, ends: [Marker; 2]) -> Option<String> {
        let [from, to] = ends.each_ref().map(|end| self.name_of(end));
        let at =
            Block::new(ends[0].at.x.midpoint(ends[1].at.x), ends[0].at.z.midpoint(ends[1].at.z));
        let subject = Subject {
            kind,
            usual: ROAD,
            at,
            square: [at.x, at.z],
            share: None,
            ends: [&from?, &to?],
        };
        Some(self.feature_rules().names.as_ref()?.name(&subject))
    }
}
