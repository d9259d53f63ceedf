//! Which skins an eye needs. A skin is a square of 64×64 quads of one level, with its colours.

use crate::layer::color::smoothstep;
use crate::math::square::Square;
use crate::paint::frame::FINEST_PX;
use crate::perspective::land::{LOG_TILE, Land};
use crate::perspective::{lens::Frustum, lens::Lens, projection::far};
use crate::stream::rings::{Rings, Verdict};
use crate::tiles::Tile;
use glam::DVec2;

pub const LOG_SKIN: u8 = 6;
pub const LOG_PATCH: u8 = 4;
/// The least keeps the rings four patches wide, and the most bounds the memory of a poster.
const REACHES: [f64; 2] = [64.0, 320.0];
/// Skins are made this much further out and to the sides than they are drawn.
const LEAD: f64 = 1.12;
/// Behind the eye they are made to this share of the reach, so that turning shows no hole.
const UNSEEN_REACH: f64 = 0.3;
/// No skin is asked for this many levels below the heights that are known, which say whether it is seen.
const BLIND_LEVELS: u8 = 4;

/// An eye, and how much detail it gets.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub lens: Lens,
    pub rings: Rings,
}

#[derive(Clone, Copy)]
pub struct Need {
    pub skin: Square,
    /// Whether it is drawn now, and not only made ahead.
    pub is_drawn: bool,
    /// How many levels finer its nearest point is to be drawn.
    pub finer_levels: u8,
}

pub fn level_of(skin: Square) -> u8 {
    skin.log_side - LOG_SKIN
}

/// The tile that a skin is made from. The two finest levels enlarge parts of a tile of level 0.
pub fn tile_of(skin: Square) -> Tile {
    let Square { log_side, x, z } = skin.within(skin.log_side.max(LOG_TILE));
    Tile { level: log_side - LOG_TILE, x, z }
}

impl Outlook {
    pub fn new(lens: Lens, quad_px: f64) -> Self {
        // From above there is no horizon to fill, so the ground can be as fine as the map.
        let oblique = f64::from(smoothstep(-0.95, -0.55, lens.forward.y));
        let reach = lens.focal_px / (FINEST_PX + (quad_px - FINEST_PX) * oblique);
        let reach = reach.clamp(REACHES[0], REACHES[1]);
        Self {
            lens,
            rings: Rings {
                eye: lens.origin,
                clearance: lens.clearance,
                reach,
                far: far(&lens),
                log_quads: LOG_PATCH,
            },
        }
    }

    /// The coarsest first, and within a level those that are drawn, from near to far.
    pub fn needs(&self, land: &Land) -> Vec<Need> {
        let ahead = Rings {
            reach: self.rings.reach * LEAD,
            far: self.rings.far * LEAD,
            log_quads: LOG_SKIN,
            ..self.rings
        };
        let margin_px = DVec2::splat((LEAD - 1.0) * self.lens.size_px.max_element());
        let (seen, nearly) = (
            self.lens.frustum(),
            self.lens.part(-margin_px, self.lens.size_px + 2.0 * margin_px).frustum(),
        );
        let mut needs = Vec::new();
        let mut top_level = None;
        ahead.choose(&mut |skin| {
            let (level, distance, tile) = (level_of(skin), ahead.distance(skin), tile_of(skin));
            let top = *top_level.get_or_insert(level);
            let mut ancestors =
                (0..=BLIND_LEVELS).filter_map(|up| land.tiles.get(&tile.ancestor(up)));
            let bounds = ancestors.next().map(|it| it.bounds(skin));
            let sees = |it: &Frustum| {
                bounds.is_none_or(|bounds| it.sees(skin, bounds, skin.side() / 32.0))
            };
            let range = self.rings.range(level);
            let is_behind = !sees(&nearly) && distance > UNSEEN_REACH * range;
            if is_behind || (bounds.is_none() && level + BLIND_LEVELS <= top) {
                return Verdict::Unseen;
            }
            let finer_levels = ((range / distance).log2() as u8).min(level);
            needs.push(Need { skin, is_drawn: distance < range && sees(&seen), finer_levels });
            Verdict::Ready
        });
        needs.sort_by_cached_key(|it| {
            (!it.is_drawn, std::cmp::Reverse(it.skin.log_side), it.skin.gap(ahead.eye) as u64)
        });
        needs
    }
}
