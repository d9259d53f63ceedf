//! Frames that are drawn before their tiles are ready, and a device that goes away.

use super::devices::{empty_cache, with_each_painter};
use super::pictures::{PLAIN, Picture, biomes};
use crate::worlds::{flat, preset};
use glam::{DVec2, UVec2};
use std::time::Duration;
use vastmap::internals::gpu::GpuError;
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::kind::stage::Kernel;
use vastmap::internals::paint::map::{Frame, Progress, Source};
use vastmap::internals::paint::picture::Offscreen;
use vastmap::internals::tiles::engine::{CACHE_BYTES, Maker, key};
use vastmap::internals::tiles::{Tile, schedule::Wanted, view::View};
use vastmap::internals::{evaluator, world::request};
use vastmap::{Block, Position, Region};

/// Far more than tiles and fading need, so that a map that never settles fails and does not hang.
const MOST_FRAMES: usize = 2000;
const VIEW: View = View {
    centre: Position::centre(Block::new(40, -30)),
    zoom: 1.6,
    size_px: UVec2::new(300, 200),
};

/// Two biomes that differ only in blue, so that red tells whose pixel it is.
fn two_tones(seed: u32, red: &str) -> Source {
    biomes(&flat(&format!(
        "seed = {seed}\n[cells]\nclimate_period = 1\n\
         [biomes.dark]\nid = 0\ncolor = \"#{red}8000\"\n[biomes.light]\nid = 1\ncolor = \"#{red}80ff\"\n\
         [[rules]]\nbiome = \"dark\"\nhumidity = {{ below = 0.5 }}\n[[rules]]\nbiome = \"light\""
    )))
}

/// A frame with no time for tiles, which still makes one.
fn hurried(painter: &mut Offscreen, source: &Source, view: View) -> (Progress, Picture) {
    let made = painter.map.engine.tiles_made;
    let frame = Frame { allowance: Duration::ZERO, ..Frame::still(source, PLAIN, view) };
    let progress = painter.map.prepare(&frame).unwrap();
    assert!(painter.map.engine.tiles_made <= made + 1);
    (progress, Picture::captured(painter, &view))
}

/// Draws hurried frames until they settle, checks each, and gives the last.
fn settle(
    painter: &mut Offscreen,
    source: &Source,
    view: View,
    mut check: impl FnMut(&mut Offscreen, &Picture),
) -> Picture {
    for _ in 0..MOST_FRAMES {
        let (progress, picture) = hurried(painter, source, view);
        check(painter, &picture);
        if progress.is_settled() {
            return picture;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("the map never settled");
}

fn is_all_of(picture: &Picture, red: u8) -> bool {
    let is_ground = |it: &[u8; 4]| it[0].abs_diff(red) <= 1 && it[1].abs_diff(0x80) <= 1;
    picture.pixels.iter().all(|pixel| is_ground(pixel) && pixel[3] == 255)
}

/// Where no tile is drawn, all pixels have one colour, about halfway between the two tones.
/// Blurred borders and fading tiles pass through it too, but not in such numbers.
fn shows_land(picture: &Picture) -> bool {
    let count = |blue: u8| picture.pixels.iter().filter(|pixel| pixel[2] == blue).count();
    (118..138).all(|blue| count(blue) < picture.pixels.len() / 12)
}

fn has_all(painter: &mut Offscreen, source: &Source, tiles: &[Tile]) -> bool {
    let (kind, cache) = (&*evaluator(&source.world).kind, &mut painter.map.engine.cache);
    let layer = request(&source.layer, tiles[0].region());
    tiles.iter().all(|tile| cache.get(key(kind, layer.stage, layer.plane, *tile)).is_some())
}

#[test]
fn with_a_tiny_allowance_no_pixel_is_blank_and_the_picture_ends_up_sharp() {
    let (source, cover) = (two_tones(1, "40"), Wanted::new(&VIEW, DVec2::ZERO).cover);
    with_each_painter(|painter| {
        let finished = Picture::still(painter, &source, PLAIN, &VIEW);
        empty_cache(&mut painter.map.engine, CACHE_BYTES);
        let (progress, first) = hurried(painter, &source, VIEW);
        assert!(!progress.is_sharp && is_all_of(&first, 0x40) && !shows_land(&first));
        let last = settle(painter, &source, VIEW, |painter, picture| {
            assert!(is_all_of(picture, 0x40));
            assert!(shows_land(picture) || !has_all(painter, &source, &cover));
        });
        last.assert_like(&finished, 0, &VIEW);

        let made = painter.map.engine.tiles_made;
        assert!(hurried(painter, &source, VIEW).0.is_settled());
        assert_eq!(painter.map.engine.tiles_made, made);
    });
}

#[test]
fn zooming_in_and_out_shows_land_in_every_frame_even_with_a_cache_too_small() {
    let source = two_tones(2, "40");
    with_each_painter(|painter| {
        for budget in [CACHE_BYTES, 0] {
            empty_cache(&mut painter.map.engine, budget);
            Picture::still(painter, &source, PLAIN, &VIEW);
            // New tiles count as fading for a moment, even after a still frame.
            settle(painter, &source, VIEW, |_, picture| assert!(is_all_of(picture, 0x40)));
            for zoom in [2.1, 2.3, 2.45, 1.9, 1.2, 0.7, 0.4] {
                let (_, picture) = hurried(painter, &source, View { zoom, ..VIEW });
                assert!(is_all_of(&picture, 0x40) && shows_land(&picture), "{zoom}, {budget}");
            }
        }
    });
}

#[test]
fn the_old_world_stays_until_the_new_one_covers_the_view() {
    let (old, new) = (two_tones(3, "40"), two_tones(4, "c0"));
    let cover = Wanted::new(&VIEW, DVec2::ZERO).cover;
    with_each_painter(|painter| {
        // With no room to spare, only being on screen keeps the old tiles.
        for budget in [CACHE_BYTES, 0] {
            empty_cache(&mut painter.map.engine, budget);
            let before = Picture::still(painter, &old, PLAIN, &VIEW);
            let (mut old_frames, mut has_switched) = (0, false);
            let last = settle(painter, &new, VIEW, |painter, picture| {
                has_switched |= is_all_of(picture, 0xc0);
                if has_switched {
                    assert!(is_all_of(picture, 0xc0) && shows_land(picture));
                    assert!(has_all(painter, &new, &cover));
                } else {
                    picture.assert_like(&before, 0, &VIEW);
                    old_frames += 1;
                }
            });
            assert!(has_switched && old_frames >= cover.len() - 1);
            last.assert_like(&Picture::still(painter, &new, PLAIN, &VIEW), 0, &VIEW);
        }
    });
}

#[test]
fn a_destroyed_device_gives_an_error_and_no_panic() {
    fn is_lost<T>(result: Result<T, GpuError>) -> bool {
        matches!(result, Err(GpuError::Lost(_)))
    }
    let (source, other) = (biomes(&preset()), two_tones(5, "40"));
    let kind = &*evaluator(&source.world).kind;
    let wanted = request(&source.layer, Region::tile(0, 0, 0));
    with_each_painter(|shared| {
        // An instance of its own, since the devices of one GL adapter share their context.
        let name = describe(&shared.map.engine.gpu.adapter);
        let gpu = Gpu::open(&headless_instance(), Some(&name), None).unwrap();
        let painter = &mut Offscreen::new(&gpu, Maker::Cpu, &source);
        let before = Picture::still(painter, &source, PLAIN, &VIEW);
        gpu.device.destroy();

        assert!(is_lost(painter.rows(&source, PLAIN, &VIEW, 0, 10)));
        assert!(is_lost(painter.capture(VIEW.size_px)));
        assert!(is_lost(painter.map.prepare(&Frame::still(&other, PLAIN, VIEW))));
        assert!(is_lost(painter.rows(&source, PLAIN, &View { zoom: -2.0, ..VIEW }, 0, 10)));
        let engine = &mut painter.map.engine;
        assert!(is_lost(engine.read(kind, wanted, Kernel::Tuned)));
        assert!(is_lost(engine.generate(kind, wanted.stage, Kernel::Tuned, &[wanted.region])));
        assert!(is_lost(gpu.check()));

        // Another device draws the same picture, here from tiles that it makes itself.
        Picture::still(shared, &source, PLAIN, &VIEW).assert_like(&before, 0, &VIEW);
    });
}

#[test]
fn a_frame_leaves_a_new_worlds_mean_colour_and_pictures_to_a_task() {
    with_each_painter(|painter| {
        // All three have the same tiles.
        let deer = biomes(&flat("species.deer.color = \"#123456\""));
        Picture::still(painter, &biomes(&preset()), PLAIN, &VIEW);
        for source in [biomes(&flat("")), deer] {
            let progress = hurried(painter, &source, VIEW).0;
            assert!(progress.is_behind && !progress.is_settled());
            settle(painter, &source, VIEW, |_, _| {});
            assert!(!hurried(painter, &source, VIEW).0.is_behind);
        }
    });
}
