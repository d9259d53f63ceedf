//! Edits on the map.

use super::devices::with_each_adapter;
use super::pictures::{PLAIN, Picture, biomes};
use super::rig::Rig;
use crate::edits::{edits_of, square, wood};
use crate::worlds::preset;
use glam::UVec2;
use std::sync::Arc;
use vastmap::internals::kind::style::Effect;
use vastmap::internals::paint::{Look, source::Source};
use vastmap::internals::tiles::view::View;
use vastmap::{Block, Edit, Edits, World};

const SIZE: UVec2 = UVec2::splat(96);

/// Without, with and again without the edits, which must make no tile.
fn before_and_after(
    painter: &mut Rig,
    source: &Source,
    look: Look,
    view: &View,
    edits: &Edits,
) -> [Picture; 2] {
    let before = Picture::still(painter, source, look, view);
    let made = painter.tiles_made;
    painter.screen.map.edits = Arc::new(edits.clone());
    let after = Picture::still(painter, source, look, view);
    painter.screen.map.edits = Arc::default();
    Picture::still(painter, source, look, view).assert_like(&before, 0, view);
    assert_eq!(painter.tiles_made, made);
    [before, after]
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
                    && changed.iter().all(|px| px.min_element() >= 24 && px.max_element() < 72)
            );
        }
        let view = View::centred_on(glade, -2.0, SIZE);
        let [before, after] =
            before_and_after(painter, &flat, PLAIN.with(Effect::Plants, true), &view, &cleared);
        after.assert_like(&Picture::still(painter, &flat, PLAIN, &view), 1, &view);
        assert!(before.differences(&after, 8).len() > 500);
    });
}
