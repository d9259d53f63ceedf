//! Finished pictures.

use super::devices::with_each_adapter;
use super::pictures::{PLAIN, Picture, askew, biomes, distance};
use super::rig::Rig;
use crate::worlds::{flat, preset};
use glam::{DVec2, UVec2};
use vastmap::internals::kind::style::Effect;
use vastmap::internals::paint::{Look, frame::Frame, source::Source};
use vastmap::internals::tiles::view::View;
use vastmap::internals::{load, world::load::preset_text};
use vastmap::{Block, ChunkCoord, PlantStyle, Position, Region, WORLD_LIMIT, World};

/// Four tiles of every level meet at each.
const PLACES: [Block; 2] =
    [Block::new(0, 0), Block::new(WORLD_LIMIT - (1 << 50), (1 << 50) - WORLD_LIMIT)];
const SIZE_PX: UVec2 = UVec2::new(161, 120);

/// Many borders, and chunks that equal the samples.
fn patchwork() -> World {
    flat("patches.passes = 0\n[cells]\nsize = 24\nclimate_period = 2")
}

fn colors_on_cpu(world: &World, layer: &str, region: Region) -> Picture {
    let mut bytes = vec![0; 4 * region.samples()];
    world.fill_rgba(layer, region, PlantStyle::Hidden, &mut bytes).unwrap();
    Picture::new(UVec2::new(region.width, region.height), &bytes)
}

#[test]
fn a_plain_picture_has_the_colours_of_the_cpus_samples() {
    let world = preset();
    with_each_adapter(|painter| {
        for place in PLACES {
            for level in [1, 4, 6] {
                let view = View::centred_on(place, level.into(), SIZE_PX);
                let mut ids = vec![0_u8; SIZE_PX.element_product() as usize];
                world.fill("biome", view.region(level, 0.0), &mut ids).unwrap();
                let colors = ids.iter().map(|id| world.biome(*id).unwrap().color);
                let pixels = colors.map(|[red, green, blue]| [red, green, blue, 255]).collect();
                let expected = Picture { size_px: SIZE_PX, pixels };
                Picture::still(painter, &biomes(&world), PLAIN, &view)
                    .assert_like(&expected, 0, &view);
            }
        }
    });
}

#[test]
fn every_layer_looks_as_the_cpu_paints_it_far_out_too() {
    let world = patchwork();
    with_each_adapter(|painter| {
        for layer in world.layers().iter().map(|layer| layer.name()) {
            let source = Source::new(world.clone(), layer).unwrap();
            // A number can round to the next of a ramp's 256 colours.
            let tolerance = if layer == "biome" { 1 } else { 3 };
            for (level, place) in [(0, PLACES[1]), (5, PLACES[0]), (40, PLACES[1])] {
                let view = View::centred_on(place, level.into(), SIZE_PX);
                let expected = colors_on_cpu(&world, layer, view.region(level, 0.0));
                Picture::still(painter, &source, PLAIN, &view)
                    .assert_like(&expected, tolerance, &view);
            }
        }
    });
}

#[test]
fn close_up_the_picture_shows_chunks_and_not_samples() {
    let world =
        flat("patches.min_area = 16\n[cells]\nsize = 4\nborder_jitter = 4\nclimate_period = 1");
    let view = View::centred_on(PLACES[0], 0.0, UVec2::splat(64));
    // Even at level 0, cells this small calm a little.
    let sampled = colors_on_cpu(&world, "biome", view.region(0, 0.0));
    let block_at = |px: UVec2| view.position_at(px.as_dvec2() + 0.5).block;
    let color_of = |id: u8| {
        let mut places = sampled.places();
        sampled.at(places.find(|px| world.biome_at(block_at(*px)).unwrap().id == id).unwrap())
    };
    let chunks = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
        .map(|(x, z)| world.chunk(ChunkCoord::new(x, z)).unwrap());
    let cleaned = |px| chunks.iter().find_map(|chunk| chunk.biome_at(block_at(px))).unwrap();
    let pixels = sampled.places().map(cleaned).map(color_of).collect();
    let expected = Picture { size_px: view.size_px, pixels };
    assert!(!expected.differences(&sampled, 1).is_empty());
    with_each_adapter(|painter| {
        Picture::still(painter, &biomes(&world), PLAIN, &view).assert_like(&expected, 1, &view);
    });
}

#[test]
fn at_fractional_zooms_each_pixel_blends_only_the_samples_around_it() {
    // These zooms are too close for it to calm, which the CPU does by level and not by zoom.
    let world = patchwork();
    with_each_adapter(|painter| {
        for (place, zoom) in
            PLACES.into_iter().cycle().zip([-5.3, -1.7, -0.4, 0.24, 0.26, 1.1, 1.5])
        {
            let view = askew(place, zoom, SIZE_PX);
            let picture = Picture::still(painter, &biomes(&world), PLAIN, &view);
            let region = view.region(view.level(), 2.0 * (f64::from(view.level()) - zoom).exp2());
            let samples = colors_on_cpu(&world, "biome", region);
            let first = Block::new(region.x << region.level, region.z << region.level);
            for px in picture.places() {
                let blocks =
                    view.position_at(px.as_dvec2() + 0.5).offset_from(Position::corner(first));
                let corner = (DVec2::from(blocks) / f64::from(1 << region.level) - 0.5).as_uvec2();
                let around =
                    [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|it| samples.at(corner + it));
                let found = picture.at(px);
                let is_blend = (0..4).all(|n| {
                    around.iter().any(|it| it[n] <= found[n].saturating_add(1))
                        && around.iter().any(|it| it[n] >= found[n].saturating_sub(1))
                });
                assert!(is_blend, "{px} is {found:?} among {around:?} in {view:?}");
            }
        }
    });
}

#[test]
fn the_texture_has_no_seam_between_tiles() {
    let world = flat("[biomes.all]\nid = 0\ncolor = \"#888\"\n[[rules]]\nbiome = \"all\"");
    let look = PLAIN.with(Effect::Textures, true);
    with_each_adapter(|painter| {
        for (place, zoom) in PLACES.into_iter().cycle().zip([-0.6, 0.5, 1.3, 3.8]) {
            let view = askew(place, zoom, SIZE_PX);
            let picture = Picture::still(painter, &biomes(&world), look, &view);
            assert!(picture.contrast() > 4);
            let seam = view.px_of(Position::corner(place)).round().as_uvec2();
            for axis in [UVec2::X, UVec2::Y] {
                let step_into = |line: u32| -> u32 {
                    let along = picture.places().filter(|px| px.dot(axis) == line);
                    along.map(|px| u32::from(distance(picture.at(px), picture.at(px - axis)))).sum()
                };
                let others = (1..SIZE_PX.dot(axis)).filter(|line| *line != seam.dot(axis));
                assert!(2 * step_into(seam.dot(axis)) <= 3 * others.map(step_into).max().unwrap());
            }
        }
    });
}

#[test]
fn a_picture_cut_in_pieces_agrees_with_the_whole() {
    let (source, look) = (biomes(&preset()), Look::default());
    with_each_adapter(|painter| {
        // `rows` cuts a picture this wide by itself.
        let wide = painter.gpu.device.limits().max_texture_dimension_2d.min(2100);
        for (place, zoom, width) in
            [(PLACES[1], -3.0, 300), (PLACES[0], -0.7, 300), (PLACES[1], 1.4, wide)]
        {
            let view = askew(place, zoom, UVec2::new(width, 90));
            let bands = [(0, 1), (1, 52), (53, 37)]
                .map(|(first, count)| painter.rows(&source, look, &view, first, count).unwrap());
            while !painter.prepare(&Frame::still(&source, look, view)).unwrap().is_settled() {
                painter.screen.map.details.wait();
            }
            let whole = Picture::captured(painter, &view);
            let differences = Picture::new(view.size_px, &bands.concat()).differences(&whole, 2);
            // A rasteriser may round the rim of a plant's quad either way. A seam would be longer.
            assert!(differences.len() < 10, "{differences:?} in {view:?}");
        }
    });
}

#[test]
fn colours_highlight_and_texture_change_the_picture_and_make_no_tiles() {
    let (world, view) = (preset(), View::centred_on(PLACES[0], 4.0, SIZE_PX));
    let setting = ["biomes.grassland.color=\"#ff00ff\"".to_owned()];
    let recoloured = load("flat", preset_text("flat").unwrap().as_bytes(), &setting).unwrap();
    with_each_adapter(|painter| {
        let plain = Picture::still(painter, &biomes(&world), PLAIN, &view);
        let made = painter.tiles_made;
        for (world, look) in [
            (&recoloured, PLAIN),
            (&world, Look { highlight: Some(1), ..PLAIN }),
            (&world, PLAIN.with(Effect::Textures, true)),
            (&world, PLAIN.with(Effect::Plants, true)),
        ] {
            let changed = Picture::still(painter, &biomes(world), look, &view);
            assert!(changed.differences(&plain, 0).len() > 1000, "{look:?}");
            assert_eq!(painter.tiles_made, made, "{look:?}");
        }
        Picture::still(painter, &biomes(&world.with_seed(1)), PLAIN, &view);
        assert!(painter.tiles_made > made);
    });
}

#[test]
fn far_out_the_picture_calms() {
    let source = biomes(&preset());
    with_each_adapter(|painter| {
        let contrasts = [5.0, 8.0, 10.5, 13.0, 40.0].map(|zoom| {
            Picture::still(painter, &source, PLAIN, &askew(PLACES[0], zoom, SIZE_PX)).contrast()
        });
        assert!(contrasts.is_sorted_by(|a, b| a > b), "{contrasts:?}");
        assert!(contrasts[0] > 150 && contrasts[3] < 10 && contrasts[4] <= 1, "{contrasts:?}");
    });
}

#[test]
fn plants_are_drawn_where_chunks_say_and_nowhere_else() {
    let world = preset();
    with_each_adapter(|painter| {
        for place in PLACES.into_iter().chain([Block::new(1 << 31, -(1 << 32))]) {
            let view = askew(place, -3.0, UVec2::new(400, 300));
            let changed = plant_pixels(painter, &world, &view);
            let middle = place.chunk(world.chunk_size());
            let mut plants = Vec::new();
            for (x, z) in (-2..2).flat_map(|z| (-2..2).map(move |x| (middle.x + x, middle.z + z))) {
                let chunk = world.chunk(ChunkCoord::new(x, z)).unwrap();
                plants.extend(chunk.plants().iter().map(|plant| {
                    let width_px = plant.size[0].max(plant.size[2]) / view.blocks_per_px();
                    (view.px_of(chunk.position_of(plant)) - 0.5, width_px)
                }));
            }
            // A turned square and its shadow stay within one width of the centre.
            for px in &changed {
                let is_near =
                    |(at, width_px): &(DVec2, f64)| at.distance(px.as_dvec2()) < width_px + 1.0;
                assert!(plants.iter().any(is_near), "no plant stands near {px} in {view:?}");
            }
            plants.retain(|(at, _)| {
                at.min_element() > 0.0 && at.cmplt(view.size_px.as_dvec2() - 1.0).all()
            });
            assert!(plants.len() > 5);
            for (at, _) in plants {
                let is_drawn = changed.iter().any(|px| at.distance(px.as_dvec2()) < 1.5);
                assert!(is_drawn, "the plant at {at} is missing from {view:?}");
            }
        }
    });
}

#[test]
fn plants_past_the_edge_of_the_world_are_not_drawn() {
    let world = lawn();
    let view = View::centred_on(Block::new(WORLD_LIMIT, 0), -3.0, UVec2::new(200, 100));
    let chunk = world.chunk(view.centre.block.chunk(world.chunk_size())).unwrap();
    let outside = chunk.plants().iter().filter(|it| !chunk.position_of(it).block.is_in_world());
    assert!(outside.count() > chunk.plants().len() / 2);
    with_each_adapter(|painter| {
        let changed = plant_pixels(painter, &world, &view);
        assert!(!changed.is_empty() && changed.iter().all(|px| px.x < 112));
    });
}

#[test]
fn a_picture_with_over_a_million_plants_has_them_in_its_corners_too() {
    let view = View::centred_on(Block::new(0, 0), 0.0, UVec2::new(1536, 1024));
    with_each_adapter(|painter| {
        let changed = plant_pixels(painter, &lawn(), &view);
        assert!(changed.iter().any(|px| px.max_element() < 32));
        assert!(changed.iter().any(|px| (view.size_px - *px).max_element() < 32));
    });
}

/// A candidate on every block. Few grow wide enough to be drawn at a block to a pixel.
fn lawn() -> World {
    flat(
        r##"plants = { plot_size = 1, max_per_chunk = 65536 }
        rules = [{ biome = "lawn" }]
        biomes.lawn = { id = 0, color = "#fff", density = 100, plants = { tuft = 1 } }
        species.tuft = { shape = "rock", color = "#000", smallest = [0.1, 1, 0.1], largest = [1.2, 1, 1.2] }"##,
    )
}

/// The pixels that showing plants changes.
fn plant_pixels(painter: &mut Rig, world: &World, view: &View) -> Vec<UVec2> {
    let [bare, planted] = [false, true].map(|plants| {
        Picture::still(painter, &biomes(world), PLAIN.with(Effect::Plants, plants), view)
    });
    planted.differences(&bare, 0)
}
