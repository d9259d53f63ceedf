//! The looks of the terrain world, and what the painter does for any style.

use super::devices::with_each_adapter;
use super::pictures::{PLAIN, Picture, askew, biomes, distance};
use super::rig::Rig;
use glam::UVec2;
use std::time::Duration;
use vastmap::internals::evaluator;
use vastmap::internals::kind::style::{Effect, MAX_TABLES};
use vastmap::internals::layer::scale::Scale;
use vastmap::internals::paint::Look;
use vastmap::internals::paint::{frame::Frame, source::Source};
use vastmap::internals::tiles::view::View;
use vastmap::{Block, Marker, PlantStyle, Position, Region, WORLD_LIMIT, World};

const SIZE_PX: UVec2 = UVec2::new(121, 90);
const STYLES: [&str; 2] = ["atlas", "storybook"];
/// Four tiles of every level meet at each.
const CORNERS: [Block; 2] =
    [Block::new(0, 0), Block::new(WORLD_LIMIT - (1 << 50), (1 << 50) - WORLD_LIMIT)];

fn terrain() -> World {
    World::preset("terrain").unwrap()
}

/// All that a style's own shader draws.
pub fn ground_only(style: &'static str) -> Look {
    let sprites = [Effect::Plants, Effect::Buildings, Effect::Markers, Effect::Labels];
    sprites.into_iter().fold(Look { style, ..Look::default() }, |look, it| look.with(it, false))
}

/// The middle of a tile of level 4, so that a small view needs only that one, whose heights suit.
fn place_where(world: &World, suits: impl Fn(&[i32]) -> bool) -> Block {
    let middles = (0..400).map(|n| Block::new(n % 20 * 4096 + 2048, n / 20 * 4096 + 2048));
    let mut suiting = middles.filter(|at| {
        let mut heights = [0; 81];
        let region = Region::from_block(8, Block::new(at.x - 1024, at.z - 1024), 9, 9);
        world.fill("height", region, &mut heights).unwrap();
        suits(&heights.map(|height| height >> 16))
    });
    suiting.next().unwrap()
}

fn a_city(world: &World) -> Marker {
    world.markers(Block::new(0, 0), Block::new(40_000, 40_000)).unwrap()[0]
}

#[test]
fn every_style_stays_within_what_the_painter_binds() {
    for world in World::presets().map(|name| World::preset(name).unwrap()) {
        let (graph, looks) =
            (&evaluator(&world).graph, &vastmap::internals::generator(&world).looks);
        world.layer(looks.opening_layer).unwrap();
        for style in &looks.styles {
            world.layer(style.layer).unwrap();
            // The shaders have `plane0` to `plane7`.
            assert!(style.planes.len() <= 8 && style.tables.len() <= MAX_TABLES);
            assert!(style.planes.iter().all(|it| it.index < graph.stage(it.stage).planes().len()));
            assert!(style.tints.is_none_or(|tints| tints.1 < style.tables.len()));
        }
    }
}

#[test]
fn each_style_and_switch_changes_the_picture_and_makes_no_tiles() {
    let world = terrain();
    let coast = place_where(&world, |it| it.iter().any(|h| *h < -5) && it.iter().any(|h| *h > 120));
    let (source, view) = (biomes(&world), View::centred_on(coast, 4.0, SIZE_PX));
    let highlight = Some(world.biome_at(coast).unwrap().id);
    with_each_adapter(|painter| {
        let mut earlier = Picture::still(painter, &source, PLAIN, &view);
        let made = painter.tiles_made;
        for look in STYLES.map(ground_only) {
            let whole = Picture::still(painter, &source, look, &view);
            assert!(whole.differences(&earlier, 8).len() > 5000, "{look:?}");
            let effects = [Effect::Hillshade, Effect::Contours, Effect::Ecotones, Effect::Textures];
            let others = effects.map(|effect| look.with(effect, false));
            for other in others.into_iter().chain([Look { highlight, ..look }]) {
                let changed = Picture::still(painter, &source, other, &view);
                assert!(changed.differences(&whole, 2).len() > 100, "{other:?}");
            }
            earlier = whole;
        }
        assert_eq!(painter.tiles_made, made);
    });
}

#[test]
fn with_all_effects_off_each_style_shows_exactly_the_colours_of_the_biomes() {
    let world = terrain();
    let view = View::centred_on(Block::new(1 << 14, 1 << 14), 7.0, SIZE_PX);
    let mut ids = vec![0_u8; SIZE_PX.element_product() as usize];
    world.fill("biome", view.region(7, 0.0), &mut ids).unwrap();
    let colors = ids.iter().map(|id| world.biome(*id).unwrap().color);
    let pixels = colors.map(|[red, green, blue]| [red, green, blue, 255]).collect();
    let expected = Picture { size_px: SIZE_PX, pixels };
    assert!(expected.contrast() > 100);
    with_each_adapter(|painter| {
        for style in STYLES {
            Picture::still(painter, &biomes(&world), Look { style, ..PLAIN }, &view)
                .assert_like(&expected, 0, &view);
        }
    });
}

#[test]
fn no_style_has_a_seam_between_tiles_or_depends_on_the_cut_far_out_too() {
    let source = biomes(
        &World::from_toml("format = 1\nkind = \"terrain\"\nshaping.sea_level = -500").unwrap(),
    );
    with_each_adapter(|painter| {
        for (place, zoom) in [(CORNERS[1], -2.4), (CORNERS[0], 3.4), (CORNERS[1], 4.2)] {
            let view = askew(place, zoom, SIZE_PX);
            let seam = view.px_of(Position::corner(place)).round().as_uvec2();
            // Without lines and drawings, no edge could hide a seam.
            let relief = PLAIN.with(Effect::Hillshade, true).with(Effect::Ecotones, true);
            let picture = Picture::still(painter, &source, relief, &view);
            assert!(picture.contrast() > 4, "{view:?}");
            for axis in [UVec2::X, UVec2::Y] {
                let step_into = |line: u32| -> u32 {
                    let along = picture.places().filter(|px| px.dot(axis) == line);
                    along.map(|px| u32::from(distance(picture.at(px), picture.at(px - axis)))).sum()
                };
                let at = seam.dot(axis);
                // Close up a step is under one colour a pixel, and rounding scatters it threefold.
                let beside = (2..10).flat_map(|off| [at - off, at + off]).map(step_into).max();
                assert!(2 * step_into(at) <= 3 * beside.unwrap(), "{view:?}");
            }
            for look in STYLES.map(ground_only) {
                let bands = [(0, 37), (37, 53)].map(|(first, count)| {
                    painter.rows(&source, look, &view, first, count).unwrap()
                });
                let whole = Picture::still(painter, &source, look, &view);
                let differences = Picture::new(SIZE_PX, &bands.concat()).differences(&whole, 3);
                assert!(differences.len() < 10, "{differences:?} in {view:?}");
            }
        }
    });
}

#[test]
fn the_cpu_lights_slopes_from_the_north_west_as_the_gpu_does_however_the_area_is_cut() {
    let world = terrain();
    let view =
        View::centred_on(place_where(&world, |it| it.iter().all(|h| *h > 150)), 4.0, SIZE_PX);
    let region = view.region(4, 0.0);
    let paint = |region: Region| {
        let mut bytes = vec![0; 4 * region.samples()];
        world.fill_rgba("height", region, PlantStyle::Hidden, &mut bytes).unwrap();
        bytes
    };
    let parts =
        [Region { height: 31, ..region }, Region { z: region.z + 31, height: 59, ..region }];
    assert!(parts.map(paint).concat() == paint(region));

    let mut heights = vec![0_i32; region.samples()];
    world.fill("height", region, &mut heights).unwrap();
    let source = Source::new(world.clone(), "height").unwrap();
    with_each_adapter(|painter| {
        let unlit = Picture::still(painter, &source, PLAIN, &view);
        let on_gpu = Picture::still(painter, &source, PLAIN.with(Effect::Hillshade, true), &view);
        for lit in [Picture::new(SIZE_PX, &paint(region)), on_gpu] {
            let step = SIZE_PX.x as usize + 1;
            let slopes = (step..heights.len() - step)
                .map(|at| (at, heights[at + step] - heights[at - step]));
            let steep: Vec<_> = slopes.filter(|it| it.1.abs() > 12 << 16).collect();
            let is_lighter = |at: usize| lit.pixels[at][1] > unlit.pixels[at][1];
            let right = steep.iter().filter(|(at, rise)| is_lighter(*at) == (*rise > 0)).count();
            assert!(
                steep.len() > 500 && 10 * right > 8 * steep.len(),
                "{right} of {}",
                steep.len()
            );
        }
    });
}

#[test]
fn the_colours_of_heights_change_at_sea_level_and_span_the_palette() {
    let world = terrain();
    let layer = world.layer("height").unwrap();
    let (scale, (low, high)) = (Scale::of(layer), layer.range().into_inner());
    let entries =
        [low, -1e-4, 0.0, high].map(|metres| scale.entry((metres / layer.scale()) as i32));
    assert_eq!(entries, [0, 95, 96, 255]);
}

#[test]
fn far_out_every_style_calms() {
    let source = biomes(&terrain());
    with_each_adapter(|painter| {
        for look in STYLES.map(ground_only) {
            let [near, far] = [8.0, 17.0].map(|zoom| {
                let view = View::centred_on(
                    Block::new(128 << zoom as u8, 128 << zoom as u8),
                    zoom,
                    SIZE_PX,
                );
                Picture::still(painter, &source, look, &view).contrast()
            });
            assert!(near > 80 && far < 4, "{near}, {far}");
        }
    });
}

/// Whether the painter goes on asking for frames once all is made, and whether they differ.
fn animation(painter: &mut Rig, source: &Source, look: Look, view: View) -> [bool; 2] {
    Picture::still(painter, source, look, &view);
    let frame = Frame { allowance: Duration::from_secs(1), ..Frame::still(source, look, view) };
    while !painter.prepare(&frame).unwrap().is_settled() {}
    let before = Picture::captured(painter, &view);
    std::thread::sleep(Duration::from_millis(100));
    let is_animated = painter.prepare(&frame).unwrap().is_animated;
    [is_animated, !Picture::captured(painter, &view).differences(&before, 0).is_empty()]
}

#[test]
fn only_moving_water_on_screen_keeps_the_window_redrawing() {
    let world = terrain();
    let sea = place_where(&world, |it| it.iter().all(|h| *h < -20));
    let land = place_where(&world, |it| it.iter().all(|h| *h > 30));
    let (source, [atlas, storybook]) = (biomes(&world), STYLES.map(ground_only));
    with_each_adapter(|painter| {
        for (place, look, moves) in [
            (sea, storybook, true),
            (sea, storybook.with(Effect::Animation, false), false),
            (sea, atlas, false),
            (land, storybook, false),
        ] {
            let view = View::centred_on(place, 3.5, SIZE_PX);
            assert_eq!(animation(painter, &source, look, view), [moves; 2], "{look:?}");
        }
    });
}

#[test]
fn a_city_has_a_badge_from_afar_and_buildings_close_up() {
    let world = terrain();
    let (source, city) = (biomes(&world), a_city(&world));
    with_each_adapter(|painter| {
        let mut added = |effect: Effect, style: &'static str, view: &View| {
            let [without, with] = [false, true].map(|is_on| {
                Picture::still(painter, &source, ground_only(style).with(effect, is_on), view)
            });
            (
                with.differences(&without, 0),
                painter.screen.map.details.markers.at(view.px_of(Position::centre(city.at))),
            )
        };
        let afar = View::centred_on(city.at, 6.0, UVec2::splat(30));
        let (badge, named) = added(Effect::Markers, "atlas", &afar);
        assert!(badge.len() > 250 && named == Some(city), "{}", badge.len());

        let close = View::centred_on(city.at, 0.0, SIZE_PX);
        assert_eq!(added(Effect::Markers, "atlas", &close), (Vec::new(), None));
        let chunk = world.chunk(city.at.chunk(world.chunk_size())).unwrap();
        let buildings = chunk.surface().unwrap().buildings();
        assert!(!buildings.is_empty());
        for style in STYLES {
            let (drawn, _) = added(Effect::Buildings, style, &close);
            for building in buildings {
                let at = Position::corner(chunk.origin()).moved(building.x, building.z);
                assert!(drawn.contains(&close.px_of(at).as_uvec2()), "{building:?}");
            }
        }
    });
}
