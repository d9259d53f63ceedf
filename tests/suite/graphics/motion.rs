//! Frames that are drawn before their tiles are ready, and a device that goes away.

use super::devices::{empty_cache, with_each_adapter};
use super::pictures::{PLAIN, Picture, biomes};
use super::rig::Rig;
use crate::worlds::{flat, preset};
use glam::{DVec2, UVec2};
use std::time::Duration;
use vastmap::internals::gpu::GpuError;
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::paint::frame::{Frame, Progress};
use vastmap::internals::paint::source::Source;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::tiles::cache::Key;
use vastmap::internals::tiles::engine::CACHE_BYTES;
use vastmap::internals::tiles::{Tile, schedule::Wanted, view::View};
use vastmap::internals::{evaluator, request};
use vastmap::{Block, Position, Region};

/// Far more than tiles and fading need, so that a map that never settles fails and does not hang.
const MAX_FRAMES: usize = 2000;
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
fn hurried(painter: &mut Rig, source: &Source, view: View) -> (Progress, Picture) {
    let made = painter.tiles_made;
    let frame = Frame { allowance: Duration::ZERO, ..Frame::still(source, PLAIN, view) };
    let progress = painter.prepare(&frame).unwrap();
    assert!(painter.tiles_made <= made + 1);
    (progress, Picture::captured(painter, &view))
}

/// Draws hurried frames until they settle, checks each, and gives the last.
fn settle(
    painter: &mut Rig,
    source: &Source,
    view: View,
    mut check: impl FnMut(&mut Rig, &Picture),
) -> Picture {
    for _ in 0..MAX_FRAMES {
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

fn has_all(painter: &mut Rig, source: &Source, tiles: &[Tile]) -> bool {
    let (graph, cache) = (&evaluator(&source.world).graph, &mut painter.cache);
    let layer = request(&source.layer, tiles[0].region());
    tiles.iter().all(|tile| cache.get(Key::new(graph, layer.plane, *tile)).is_some())
}

#[test]
fn with_a_tiny_allowance_no_pixel_is_blank_and_the_picture_ends_up_sharp() {
    let (source, cover) = (two_tones(1, "40"), Wanted::new(&VIEW, DVec2::ZERO).cover);
    with_each_adapter(|painter| {
        let finished = Picture::still(painter, &source, PLAIN, &VIEW);
        empty_cache(painter, CACHE_BYTES);
        let (progress, first) = hurried(painter, &source, VIEW);
        assert!(!progress.is_sharp && is_all_of(&first, 0x40) && !shows_land(&first));
        let last = settle(painter, &source, VIEW, |painter, picture| {
            assert!(is_all_of(picture, 0x40));
            assert!(shows_land(picture) || !has_all(painter, &source, &cover));
        });
        last.assert_like(&finished, 0, &VIEW);

        let made = painter.tiles_made;
        assert!(hurried(painter, &source, VIEW).0.is_settled());
        assert_eq!(painter.tiles_made, made);
    });
}

#[test]
fn zooming_in_and_out_shows_land_in_every_frame_even_with_a_cache_too_small() {
    let source = two_tones(2, "40");
    with_each_adapter(|painter| {
        for budget in [CACHE_BYTES, 0] {
            empty_cache(painter, budget);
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
    with_each_adapter(|painter| {
        // With no room to spare, only being on screen keeps the old tiles.
        for budget in [CACHE_BYTES, 0] {
            empty_cache(painter, budget);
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
    let graph = &evaluator(&source.world).graph;
    let wanted = request(&source.layer, Region::tile(0, 0, 0));
    with_each_adapter(|shared| {
        // An instance of its own, since the devices of one GL adapter share their context.
        let name = describe(&shared.gpu.adapter);
        let gpu = Gpu::open(&headless_instance(), Some(&name), None).unwrap();
        let painter = &mut Rig::new(&gpu, Backend::Cpu, &source);
        let before = Picture::still(painter, &source, PLAIN, &VIEW);
        gpu.device.destroy();

        assert!(is_lost(painter.rows(&source, PLAIN, &VIEW, 0, 10)));
        assert!(is_lost(painter.screen.capture(VIEW.size_px)));
        assert!(is_lost(painter.prepare(&Frame::still(&other, PLAIN, VIEW))));
        assert!(is_lost(painter.rows(&source, PLAIN, &View { zoom: -2.0, ..VIEW }, 0, 10)));
        assert!(is_lost(painter.read(graph, wanted, Kernel::Tuned)));
        assert!(is_lost(painter.generate(
            graph,
            wanted.plane.stage,
            Kernel::Tuned,
            &[wanted.region]
        )));
        assert!(is_lost(gpu.check()));

        // Another device draws the same picture, here from tiles that it makes itself.
        Picture::still(shared, &source, PLAIN, &VIEW).assert_like(&before, 0, &VIEW);
    });
}

#[test]
fn a_request_that_the_device_refuses_is_called_a_bug_and_not_a_loss() {
    with_each_adapter(|shared| {
        let name = describe(&shared.gpu.adapter);
        let gpu = Gpu::open(&headless_instance(), Some(&name), None).unwrap();
        gpu.shader("broken", "fn");
        let error = gpu.check().unwrap_err();
        assert!(matches!(error, GpuError::Invalid(_)) && !error.is_transient(), "{error}");
    });
}

#[test]
fn two_views_that_borrow_one_sampler_share_its_tiles() {
    let source = two_tones(6, "40");
    with_each_adapter(|rig| {
        let (first, made) = (Picture::still(rig, &source, PLAIN, &VIEW), rig.tiles_made);
        let mut second = vastmap::internals::paint::picture::Offscreen::new(&rig.gpu, &source);
        let pixels = second.paint(&mut rig.sampler, &Frame::still(&source, PLAIN, VIEW)).unwrap();
        Picture::new(VIEW.size_px, &pixels).assert_like(&first, 0, &VIEW);
        assert_eq!(rig.tiles_made, made);
    });
}

#[test]
fn a_frame_leaves_a_new_worlds_mean_colour_and_pictures_to_a_task() {
    with_each_adapter(|painter| {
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
