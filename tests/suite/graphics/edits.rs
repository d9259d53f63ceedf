//! Edits on the map.

use super::devices::{assert_parity, with_each_adapter};
use super::pictures::{PLAIN, Picture, biomes};
use super::rig::Rig;
use crate::edits::{edits_of, square, wood};
use crate::images::hand_made;
use crate::worlds::{preset, region_around};
use glam::UVec2;
use vastmap::internals::kind::style::Effect;
use vastmap::internals::paint::{Look, source::Source};
use vastmap::internals::tiles::view::View;
use vastmap::internals::{evaluator, request};
use vastmap::{Block, Edit, Edits, WORLD_LIMIT, World};

const SIZE: UVec2 = UVec2::splat(96);

/// Without, with and again without the edits, which must make no tile the second time.
fn before_and_after(
    painter: &mut Rig,
    source: &Source,
    look: Look,
    view: &View,
    edits: &Edits,
) -> [Picture; 2] {
    let before = Picture::still(painter, source, look, view);
    let after = Picture::still(painter, &edited(source, edits), look, view);
    let made = painter.tiles_made;
    Picture::still(painter, source, look, view).assert_like(&before, 0, view);
    assert_eq!(painter.tiles_made, made);
    [before, after]
}

fn edited(source: &Source, edits: &Edits) -> Source {
    Source { world: source.world.with_edits(edits), ..source.clone() }
}

#[test]
fn a_stroke_remakes_only_the_tiles_that_it_touches() {
    let view = View::centred_on(Block::new(512, 384), 0.0, UVec2::new(1000, 700));
    for name in ["flat", "terrain"] {
        let source = biomes(&World::preset(name).unwrap());
        let paint = |at: Block| Edit::Biome(at, &source.world.biomes()[4].name);
        let strokes =
            [Block::new(100, 100), Block::new(620, 380)].map(|at| square(at, 9).map(paint));
        let strokes = strokes.map(Vec::from_iter);
        with_each_adapter(|painter| {
            let mut made = |strokes: &[Vec<Edit>]| {
                let (before, edits) =
                    (painter.tiles_made, edits_of(&source.world, strokes.concat()));
                Picture::still(painter, &edited(&source, &edits), PLAIN, &view);
                painter.tiles_made - before
            };
            let (all, first, second) = (made(&[]), made(&strokes[..1]), made(&strokes));
            assert!(
                first > 0 && first * 12 <= all && second == first,
                "{name}: {all}, {first}, {second}"
            );
        });
    }
}

#[test]
fn images_and_edits_give_the_same_bits_on_every_adapter() {
    for centre in [Block::new(0, 0), Block::new(WORLD_LIMIT - 5000, 5000 - WORLD_LIMIT)] {
        let worlds = hand_made(centre);
        with_each_adapter(|engine| {
            for world in &worlds {
                for (layer, level) in
                    world.layers().iter().flat_map(|it| [0, 3, 7].map(|level| (it, level)))
                {
                    let region = region_around(level, centre.x, centre.z, 44, 28);
                    assert_parity(engine, evaluator(world), request(layer, region));
                }
            }
        });
    }
}

#[test]
fn exactly_the_painted_blocks_change_colour_across_tiles_and_levels() {
    let (world, centre) = (preset(), Block::new(1 << 61, -(1 << 61)));
    let painted = square(Block::new(centre.x - 16, centre.z - 16), 32);
    let edits = edits_of(&world, painted.map(|at| Edit::Biome(at, "volcano")));
    let [red, green, blue] = world.biome(4).unwrap().color;
    with_each_adapter(|painter| {
        for level in [0, 2] {
            let view = View::centred_on(centre, level.into(), SIZE);
            let [mut expected, after] =
                before_and_after(painter, &biomes(&world), PLAIN, &view, &edits);
            assert_ne!(expected.at(SIZE / 2), [red, green, blue, 255]);
            let span = 48 - (16 >> level)..48 + (16 >> level);
            for px in expected.places().filter(|px| span.contains(&px.x) && span.contains(&px.y)) {
                expected.pixels[(px.y * SIZE.x + px.x) as usize] = [red, green, blue, 255];
            }
            after.assert_like(&expected, 1, &view);
        }
    });
}

#[test]
fn styles_show_paint_and_a_clearing_has_no_plants() {
    let (terrain, side, wood) = (World::preset("terrain").unwrap(), crate::side::side(7), wood());
    let look = Look::default().with(Effect::Animation, false).with(Effect::Plants, false);
    let around = |at: Block| square(Block::new(at.x - 8, at.z - 8), 16);
    let (land, cave) = (terrain.start().unwrap(), side.start().unwrap());
    let ash = edits_of(&terrain, around(land).map(|at| Edit::Biome(at, "snowy_peak")));
    let gold = edits_of(&side, around(cave).map(|at| Edit::Block(at, "gold")));
    let (flat, glade) = (biomes(&preset()), wood.origin());
    let wide = square(Block::new(glade.x - 40, glade.z - 40), 80);
    let cleared = edits_of(&flat.world, wide.map(Edit::RemovePlants));
    with_each_adapter(|painter| {
        for (source, at, edits) in [
            (biomes(&terrain), land, &ash),
            (Source::new(side.clone(), "block").unwrap(), cave, &gold),
        ] {
            let view = View::centred_on(at, -1.0, SIZE);
            let [before, after] = before_and_after(painter, &source, look, &view, edits);
            let changed = before.differences(&after, 2);
            assert!(
                changed.len() > 900
                    && changed.iter().all(|px| px.min_element() >= 18 && px.max_element() < 78)
            );
        }
        let view = View::centred_on(glade, -2.0, SIZE);
        let [before, after] =
            before_and_after(painter, &flat, PLAIN.with(Effect::Plants, true), &view, &cleared);
        after.assert_like(&Picture::still(painter, &flat, PLAIN, &view), 1, &view);
        assert!(before.differences(&after, 8).len() > 500);
    });
}
