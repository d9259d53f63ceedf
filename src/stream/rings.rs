//! Chooses patches of ground in rings around an eye: fine ones near it, and coarser ones further out.

use crate::math::position::Position;
use crate::math::square::Square;

/// From this share of its range outward, a level's heights morph into those of the next.
pub const MORPH_START: f64 = 0.7;
/// Roots lie this many levels above the coarsest that is drawn, so that a rising eye finds them made.
const SPARE_LEVELS: u8 = 2;
const COARSEST_LEVEL: u8 = 42;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rings {
    pub eye: Position,
    /// Metres from the eye to the nearest ground.
    pub clearance: f64,
    /// How many of its own quads each level reaches from the eye. With four patches or more, only
    /// neighbouring levels meet, and the finer has morphed fully where they do.
    pub reach: f64,
    /// Metres beyond which there is no ground.
    pub far: f64,
    /// Log2 of the quads on a side of a patch.
    pub log_quads: u8,
}

/// A patch, or a quarter of one whose other quarters are finer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub area: Square,
    /// Its quads are 2^level blocks wide.
    pub level: u8,
}

/// What the caller knows of a patch.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Unseen,
    /// Its parent stands in for it.
    Missing,
    Ready,
}

impl Rings {
    /// How far a level is used, in metres.
    pub fn range(&self, level: u8) -> f64 {
        self.reach * (1_u64 << level.min(63)) as f64
    }

    /// To the nearest point of a square.
    pub fn distance(&self, square: Square) -> f64 {
        (square.gap(self.eye).powi(2) + self.clearance.powi(2)).sqrt()
    }

    pub fn level_of(&self, patch: Square) -> u8 {
        patch.log_side - self.log_quads
    }

    /// The level that reaches as far as there is ground.
    pub fn coarsest(&self) -> u8 {
        (self.far.hypot(self.clearance) / self.reach).log2().ceil() as u8
    }

    /// Pieces that cover all that is seen exactly once, as far as `ask` has patches for them.
    pub fn choose(&self, ask: &mut impl FnMut(Square) -> Verdict) -> Vec<Piece> {
        let top = self.coarsest().saturating_add(SPARE_LEVELS).min(COARSEST_LEVEL);
        let mut pieces = Vec::new();
        for root in Square::around(self.eye, self.far, top + self.log_quads) {
            self.start_from(root, SPARE_LEVELS, ask, &mut pieces);
        }
        pieces
    }

    fn start_from(
        &self,
        root: Square,
        spare: u8,
        ask: &mut impl FnMut(Square) -> Verdict,
        pieces: &mut Vec<Piece>,
    ) {
        if !self.cover(root, ask, pieces) && spare > 0 && self.level_of(root) > 0 {
            root.children().into_iter().for_each(|it| self.start_from(it, spare - 1, ask, pieces));
        }
    }

    /// Says whether the patch's area is dealt with.
    fn cover(
        &self,
        patch: Square,
        ask: &mut impl FnMut(Square) -> Verdict,
        pieces: &mut Vec<Piece>,
    ) -> bool {
        let verdict = if patch.gap(self.eye) > self.far { Verdict::Unseen } else { ask(patch) };
        if verdict != Verdict::Ready {
            return verdict == Verdict::Unseen;
        }
        let (level, children) = (self.level_of(patch), patch.children());
        let is_left = children.map(|child| {
            level == 0
                || self.distance(child) >= self.range(level - 1)
                || !self.cover(child, ask, pieces)
        });
        if is_left == [true; 4] {
            pieces.push(Piece { area: patch, level });
        } else {
            let left = children.into_iter().zip(is_left).filter(|it| it.1);
            pieces.extend(left.map(|(area, _)| Piece { area, level }));
        }
        true
    }
}
