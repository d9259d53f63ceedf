//! From pixels to blocks and tiles, with no device.

use crate::worlds::LANDMARKS;
use fastrand::Rng;
use glam::{DVec2, UVec2};
use vastmap::internals::tiles::Tile;
use vastmap::internals::tiles::view::{CLOSEST_ZOOM, View};
use vastmap::{Block, MAX_LEVEL, Position, Region, WORLD_LIMIT};

/// Views of any zoom near the landmarks, the edges of the world among them.
pub fn random_views(count: u64) -> impl Iterator<Item = View> {
    (0..count).map(|case| {
        let rng = &mut Rng::with_seed(case);
        let zoom = CLOSEST_ZOOM + rng.f64() * (f64::from(MAX_LEVEL) - CLOSEST_ZOOM);
        let [x, z] = [(); 2].map(|()| rng.choice(LANDMARKS).unwrap());
        let [dx, dz] = [(); 2].map(|()| (rng.f64() - 0.5) * 600.0 * zoom.exp2());
        let size_px = UVec2::new(rng.u32(1..900), rng.u32(1..600));
        View { centre: Position::corner(Block::new(x, z)).moved(dx, dz), zoom, size_px }
    })
}

pub fn tile_under(view: &View, px: DVec2, level: u8) -> Tile {
    Tile::over(Region::from_block(level, view.position_at(px).block, 1, 1)).next().unwrap()
}

#[test]
fn a_sample_is_about_one_pixel_wide() {
    for view in random_views(500).filter(|view| view.zoom > 0.0) {
        let sample_px = f64::from(view.level()).exp2() / view.blocks_per_px();
        assert!((0.84..1.69).contains(&sample_px), "{view:?}");
    }
    let level_at = |zoom| View::centred_on(Block::default(), zoom, UVec2::ONE).level();
    assert_eq!([CLOSEST_ZOOM, 0.0, 7.0, 40.0, 42.0].map(level_at), [0, 0, 7, 40, 40]);
}

#[test]
fn pixels_and_positions_convert_both_ways_anywhere() {
    for view in random_views(500) {
        for px in [DVec2::ZERO, DVec2::new(0.25, 17.5), view.size_px.as_dvec2()] {
            assert!(view.px_of(view.position_at(px)).distance(px) < 1e-6, "{view:?}");
        }
    }
}

#[test]
fn at_the_edge_of_the_world_one_pixel_is_still_one_pixel() {
    for edge in [WORLD_LIMIT, -WORLD_LIMIT] {
        let block = Block::new(edge, -edge);
        let view = View::centred_on(block, 0.0, UVec2::new(101, 100));
        let seen = [49.5, 50.5, 51.5].map(|x| view.position_at(DVec2::new(x, 50.5)).block);
        assert_eq!(seen, [-1, 0, 1].map(|step| Block::new(edge + step, -edge)));

        let close = View { centre: Position::corner(block), zoom: CLOSEST_ZOOM, ..view };
        assert_eq!(close.px_of(Position::centre(block)), DVec2::new(82.5, 82.0));
    }
}

#[test]
fn at_a_whole_zoom_a_centred_view_has_one_sample_for_each_pixel() {
    for View { centre, zoom, size_px } in random_views(500).filter(|view| view.zoom > 0.0) {
        let view = View::centred_on(centre.block, zoom.floor(), size_px);
        let region = view.region(view.level(), 0.0);
        assert_eq!(UVec2::new(region.width, region.height), size_px);
        let middle = (region.x + i64::from(size_px.x / 2), region.z + i64::from(size_px.y / 2));
        assert_eq!(middle, (centre.block.x >> region.level, centre.block.z >> region.level));
    }
}

#[test]
fn a_part_of_a_view_sees_what_the_whole_sees_there() {
    for view in random_views(500) {
        let corner_px = view.size_px / 3;
        let part = view.part(corner_px, view.size_px - corner_px);
        assert!(view.px_of(part.position_at(DVec2::ZERO)).distance(corner_px.as_dvec2()) < 1e-6);
    }
}

#[test]
fn a_view_lists_just_its_own_tiles_with_the_central_one_first() {
    for view in random_views(500) {
        let (level, size_px) = (view.level(), view.size_px.as_dvec2());
        let tiles = view.tiles(level, 0.0);
        let [first, last] =
            [DVec2::splat(1e-4), size_px - 1e-4].map(|px| tile_under(&view, px, level));
        assert_eq!(tiles.len() as i64, (last.x - first.x + 1) * (last.z - first.z + 1), "{view:?}");
        assert!(tiles.contains(&first) && tiles.contains(&last), "{view:?}");

        let distance = |tile: &Tile| {
            let far_corner = view.px_of_tile(Tile { x: tile.x + 1, z: tile.z + 1, level });
            view.px_of_tile(*tile).midpoint(far_corner).distance(size_px / 2.0)
        };
        assert!(tiles.is_sorted_by(|a, b| distance(a) <= distance(b) + 0.01), "{view:?}");
    }
}
