//! What is made first, and what is drawn meanwhile, with no device.

use super::view::{random_views, tile_under};
use fastrand::Rng;
use glam::{DVec2, UVec2};
use std::collections::HashMap;
use std::time::Duration;
use vastmap::internals::tiles::pace::Pace;
use vastmap::internals::tiles::schedule::{COVER_LEVELS, Piece, Wanted, pieces};
use vastmap::internals::tiles::{Tile, view::View};
use vastmap::{Block, MAX_LEVEL, Position};

const TILE: Tile = Tile { level: 4, x: -3, z: 1 << 45 };

/// The pieces of a view of exactly [`TILE`], given the cached tiles and their opacity.
fn pieces_with(cached: &[(Tile, f32)]) -> Vec<Piece> {
    let centre = Position::corner(Block::new((TILE.x * 256 + 128) << 4, (TILE.z * 256 + 128) << 4));
    let view = View { centre, zoom: 4.0, size_px: UVec2::splat(256) };
    pieces(&view, |tile| cached.iter().find(|it| it.0 == tile).map(|it| it.1))
}

fn whole(tile: Option<Tile>, opacity: f32, under: Option<Tile>) -> [Piece; 1] {
    [Piece { from_px: UVec2::ZERO, to_px: UVec2::splat(256), tile, opacity, under }]
}

#[test]
fn coarse_tiles_come_first_then_sharp_ones_then_those_ahead() {
    let view = View::centred_on(Block::new(5000, -70), 2.0, UVec2::new(1280, 720));
    let inset = View { zoom: 3.0, size_px: UVec2::splat(100), ..view };
    let wanted = [Wanted::new(&view, DVec2::new(1500.0, 0.0)), Wanted::new(&inset, DVec2::ZERO)];
    let order = Wanted::in_order(&wanted);
    let mut levels: Vec<u8> = order.iter().map(|tile| tile.level).collect();
    levels.dedup();
    assert_eq!(levels, [2 + COVER_LEVELS, 3 + COVER_LEVELS, 2, 3, 2]);
    let first_sharp = order.iter().find(|tile| tile.level == 2);
    assert_eq!(first_sharp, Some(&tile_under(&view, DVec2::new(640.0, 360.0), 2)));
    assert!(order.ends_with(&wanted[0].ahead));
}

#[test]
fn the_cover_holds_an_ancestor_of_every_sharp_tile() {
    for view in random_views(300) {
        let Wanted { cover, sharp, ahead } = Wanted::new(&view, DVec2::ZERO);
        let up = COVER_LEVELS.min(MAX_LEVEL - view.level());
        assert!(sharp.iter().all(|tile| cover.contains(&tile.ancestor(up))), "{view:?}");
        assert!(!sharp.is_empty() && cover.len() <= sharp.len() && ahead.is_empty(), "{view:?}");
    }
}

#[test]
fn tiles_ahead_lie_in_the_direction_of_motion_and_near_at_any_speed() {
    for view in random_views(300).filter(|view| view.zoom > 0.0) {
        for speed in [2000.0, -2000.0, 1e12] {
            let Wanted { sharp, ahead, .. } = Wanted::new(&view, DVec2::new(speed, 0.0));
            let along = |tile: &Tile| tile.x * speed.signum() as i64;
            let front = sharp.iter().map(along).max().unwrap();
            assert!(!ahead.is_empty(), "{view:?}");
            assert!(ahead.iter().all(|tile| (1..=3).contains(&(along(tile) - front))), "{view:?}");
        }
    }
}

fn pace_after(frames_ms: &[u64]) -> Pace {
    let mut pace = Pace::default();
    frames_ms.iter().for_each(|millis| pace.record(Duration::from_millis(*millis)));
    pace
}

#[test]
fn a_slow_frame_leaves_less_for_tiles_until_slow_frames_are_usual() {
    let usual = pace_after(&[20; 10]).allowance();
    let after_a_slow_one = pace_after(&[20, 20, 20, 40]).allowance();
    assert!(Duration::ZERO < after_a_slow_one && after_a_slow_one < usual / 2);
    assert!(pace_after(&[&[20][..], &[40; 200]].concat()).allowance() > usual);
}

#[test]
fn the_allowance_follows_the_adapter_up_to_a_limit() {
    let [fast, slow, stalled, dead] =
        [2, 20, 2000, 200_000].map(|millis| pace_after(&[millis]).allowance());
    assert!(Duration::ZERO < fast && fast < slow && slow < stalled);
    assert!(stalled == dead && dead < Duration::from_millis(100));
}

#[test]
fn pieces_cover_each_pixel_once_with_a_cached_tile_that_lies_there() {
    for (view, case) in random_views(300).zip(0..) {
        let (rng, mut cache) = (&mut Rng::with_seed(case), HashMap::new());
        let pieces = pieces(&view, |tile| {
            *cache.entry(tile).or_insert_with(|| [None, None, Some(0.5), Some(1.0)][rng.usize(..4)])
        });
        let area = |piece: &Piece| (piece.to_px - piece.from_px).element_product();
        assert_eq!(
            pieces.iter().map(area).sum::<u32>(),
            view.size_px.element_product(),
            "{view:?}"
        );
        for (index, piece) in pieces.iter().enumerate() {
            assert!(area(piece) > 0 && piece.to_px.cmple(view.size_px).all(), "{view:?}");
            let overlaps =
                |it: &Piece| it.from_px.max(piece.from_px).cmplt(it.to_px.min(piece.to_px)).all();
            assert!(!pieces[..index].iter().any(overlaps), "{view:?}");
            for tile in [piece.tile, piece.under].into_iter().flatten() {
                assert!(cache[&tile].is_some() && tile.level <= MAX_LEVEL, "{view:?}");
                let [first, last] = [tile, Tile { x: tile.x + 1, z: tile.z + 1, ..tile }]
                    .map(|it| view.px_of_tile(it));
                let overhang =
                    (first - piece.from_px.as_dvec2()).max(piece.to_px.as_dvec2() - last);
                assert!(overhang.max_element() <= 0.5, "{piece:?} in {view:?}");
            }
        }
    }
}

#[test]
fn a_missing_tile_shows_its_nearest_ancestor_or_else_the_mean_colour() {
    let (near, far) = (TILE.ancestor(2), TILE.ancestor(5));
    assert_eq!(pieces_with(&[]), whole(None, 1.0, None));
    assert_eq!(pieces_with(&[(far, 1.0)]), whole(Some(far), 1.0, None));
    assert_eq!(pieces_with(&[(far, 1.0), (near, 1.0)]), whole(Some(near), 1.0, None));
}

#[test]
fn a_new_tile_fades_in_over_its_stand_in_and_then_hides_it() {
    let parent = TILE.ancestor(1);
    assert_eq!(pieces_with(&[(TILE, 0.25), (parent, 1.0)]), whole(Some(TILE), 0.25, Some(parent)));
    assert_eq!(pieces_with(&[(TILE, 1.0), (parent, 1.0)]), whole(Some(TILE), 1.0, None));
}

#[test]
fn children_stand_in_where_they_are_cached_and_an_ancestor_elsewhere() {
    let (child, above) = (Tile { level: 3, x: 2 * TILE.x + 1, z: 2 * TILE.z }, TILE.ancestor(3));
    let pieces = pieces_with(&[(child, 1.0), (above, 1.0)]);
    let shown: Vec<_> = pieces.iter().map(|it| (it.from_px.to_array(), it.tile.unwrap())).collect();
    assert_eq!(shown, [([0, 0], above), ([128, 0], child), ([0, 128], above), ([128, 128], above)]);
}
