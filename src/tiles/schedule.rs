//! The order in which tiles are made, and what is drawn where one is missing. No device is needed.

use super::{Tile, view::View};
use crate::math::coords::{MAX_LEVEL, TILE_SIZE};
use glam::{DVec2, UVec2};

/// A view is first covered by this much coarser tiles: one for every 64 of its own.
pub const COVER_LEVELS: u8 = 3;
/// How far ahead of the motion tiles are made.
const LOOK_AHEAD_SECONDS: f64 = 0.3;
/// An ancestor further up than this would put a whole tile inside one sample.
const MAX_ANCESTORS: u8 = 8;

/// What one frame would like. It is worked out anew each time, so stale requests just vanish.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    pub cover: Vec<Tile>,
    pub sharp: Vec<Tile>,
    pub ahead: Vec<Tile>,
}

impl Wanted {
    pub fn new(view: &View, velocity_px: DVec2) -> Self {
        let level = view.level();
        let sharp = view.tiles(level, 0.0);
        let lead = (velocity_px * LOOK_AHEAD_SECONDS).clamp_length_max(2.0 * f64::from(TILE_SIZE));
        let next = View { centre: view.position_at(view.size_px.as_dvec2() / 2.0 + lead), ..*view };
        let mut ahead = if lead == DVec2::ZERO { Vec::new() } else { next.tiles(level, 0.0) };
        ahead.retain(|tile| !sharp.contains(tile));
        Self { cover: view.tiles((level + COVER_LEVELS).min(MAX_LEVEL), 0.0), sharp, ahead }
    }

    /// Coarse before fine, centre before edge, and then ahead of the motion.
    pub fn in_order(views: &[Self]) -> Vec<Tile> {
        let all = |part: fn(&Self) -> &Vec<Tile>| views.iter().flat_map(part).copied();
        all(|it| &it.cover).chain(all(|it| &it.sharp)).chain(all(|it| &it.ahead)).collect()
    }
}

/// A rectangle of pixels and what to draw in it. A view's pieces cover each pixel exactly once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub from_px: UVec2,
    pub to_px: UVec2,
    /// `None` shows the world's mean colour.
    pub tile: Option<Tile>,
    pub opacity: f32,
    /// What shows through while `tile` fades in.
    pub under: Option<Tile>,
}

/// `opacity` says how far a tile has faded in, or `None` if it is not cached.
pub fn pieces(view: &View, mut opacity: impl FnMut(Tile) -> Option<f32>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for tile in Tile::over(view.region(view.level(), 0.0)) {
        let own = opacity(tile);
        let mut push = |area: Tile, stand_in: Option<Tile>| {
            // Neighbours round the same corner, so they meet without a gap or an overlap.
            let snap = |tile: Tile| {
                view.px_of_tile(tile).round().clamp(DVec2::ZERO, view.size_px.as_dvec2()).as_uvec2()
            };
            let (from_px, to_px) =
                (snap(area), snap(Tile { x: area.x + 1, z: area.z + 1, ..area }));
            if from_px.cmplt(to_px).all() {
                pieces.push(match own {
                    Some(opacity) => {
                        Piece { from_px, to_px, tile: Some(tile), opacity, under: stand_in }
                    }
                    None => Piece { from_px, to_px, tile: stand_in, opacity: 1.0, under: None },
                });
            }
        };
        if own == Some(1.0) {
            push(tile, None);
            continue;
        }
        let mut ancestors =
            (1..=MAX_ANCESTORS.min(MAX_LEVEL - tile.level)).map(|up| tile.ancestor(up));
        let ancestor = ancestors.find(|ancestor| opacity(*ancestor).is_some());
        let children = tile.level.checked_sub(1).map(|level| {
            let child = |index: i64| Tile {
                level,
                x: 2 * tile.x + (index & 1),
                z: 2 * tile.z + (index >> 1),
            };
            [0, 1, 2, 3].map(|index| (child(index), opacity(child(index)).is_some()))
        });
        match children.filter(|children| children.iter().any(|child| child.1)) {
            Some(children) => {
                for (child, is_cached) in children {
                    push(child, if is_cached { Some(child) } else { ancestor });
                }
            }
            None => push(tile, ancestor),
        }
    }
    pieces
}
