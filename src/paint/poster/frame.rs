//! A poster's frame, title and scale bar.

use super::page::{PAPER, Page};
use crate::math::coords::Block;
use crate::math::position::Position;
use crate::paint::fonts::Face;
use crate::paint::labels::room::Area;
use crate::paint::labels::styles::{INK, Type};
use crate::schema::problems::shorten;
use crate::tiles::view::View;
use glam::DVec2;
use tiny_skia::PathBuilder;

pub const TEXT: Type = Type { face: Face::Regular, size: 115, tracking: 1, ink: INK, halo: [0; 4] };
const NOTE: Type = Type { face: Face::Italic, ink: [92, 78, 64, 255], ..TEXT };
const TITLE: Type = Type { size: 320, tracking: 16, ..TEXT };
/// The paper around the map, and the chequered strip inside that.
const MARGIN: f64 = 14.0;
const STRIP: f64 = 5.0;
/// The most that a step of the frame or of the scale bar takes.
const STEP: f64 = 110.0;

/// The longest of 1, 2 or 5 times a power of ten metres that takes at most a step.
fn round_step(page: &Page, view: &View) -> f64 {
    let metres = STEP * page.scale * view.blocks_per_px();
    let power = 10_f64.powf(metres.log10().floor());
    power * [5.0, 2.0].into_iter().find(|it| it * power <= metres).unwrap_or(1.0)
}

/// A length with no more digits than it needs, and its unit.
fn with_unit(metres: f64, in_km: bool) -> (String, &'static str) {
    let (length, unit) = if in_km { (metres / 1000.0, "km") } else { (metres, "m") };
    (((length * 100.0).round() / 100.0).to_string(), unit)
}

/// Its chequers change colour at round coordinates.
pub fn add_frame(page: &mut Page, view: &View) {
    let (outer, step) = (page.inside.grown(-MARGIN), round_step(page, view).max(1.0) as i64);
    page.border(page.inside, MARGIN + STRIP, PAPER);
    page.inside = outer.grown(-STRIP);
    let corner = view.position_at(DVec2::ZERO).block;
    let first = [corner.x, corner.z].map(|it| it.div_euclid(2 * step) * 2 * step);
    let (start, length) = (
        view.px_of(Position::corner(Block::new(first[0], first[1]))) / page.scale,
        step as f64 / view.blocks_per_px() / page.scale,
    );
    for axis in 0..2 {
        let starts = (0..)
            .map(|index| start[axis] + f64::from(2 * index) * length)
            .take_while(|it| *it < page.inside.max[axis]);
        for from in Vec::from_iter(starts) {
            let span = [from, from + length].map(|it| {
                it.clamp(page.inside.min[axis], page.inside.max[axis].max(page.inside.min[axis]))
            });
            for side in [outer.min[1 - axis], page.inside.max[1 - axis]]
                .into_iter()
                .filter(|_| span[0] < span[1])
            {
                let [min, max] = [[span[0], side], [span[1], side + STRIP]]
                    .map(|it| DVec2::new(it[axis], it[1 - axis]));
                page.rectangle(Area { min, max }, INK);
            }
        }
    }
    page.border(outer.grown(3.5), 1.5, INK);
    page.border(outer, 0.7, INK);
    page.border(page.inside.grown(0.7), 0.7, INK);
}

pub fn add_title(page: &mut Page, title: &str, seed: &str, view: &View) {
    let (title, Block { x, z }) = (
        Vec::from_iter(title.split_whitespace()).join(" ").to_uppercase(),
        view.centre.clamped_to_world().block,
    );
    let note = format!("Seed {}, around {x}, {z}", shorten(seed));
    // A long title is set smaller, to take at most half of the map's width.
    let room = (page.inside.max.x - page.inside.min.x) / 2.0;
    let shrink = (room / page.lettering.measure(&title, TITLE).x).clamp(0.05, 1.0);
    let style = Type { size: (f64::from(TITLE.size) * shrink) as u16, ..TITLE };
    let width = page.lettering.measure(&title, style).x.max(page.lettering.measure(&note, NOTE).x);
    let card = page.card(DVec2::ZERO, DVec2::new(width + 56.0, 86.0));
    let row = |down: f64| DVec2::new(card.min.x.midpoint(card.max.x), card.min.y + down);
    page.text(&title, style, row(33.0), 0.5);
    page.rectangle(Area::around(row(54.0), DVec2::new(0.3 * width, 0.3)), NOTE.ink);
    page.text(&note, NOTE, row(67.0), 0.5);
}

pub fn add_scale_bar(page: &mut Page, view: &View) {
    let step = round_step(page, view);
    let length = step / view.blocks_per_px() / page.scale;
    let card = page.card(DVec2::ONE, DVec2::new(3.0 * length + 100.0, 52.0));
    let at = |steps: f64, down: f64| card.min + DVec2::new(54.0 + steps * length, down);
    for [from, to] in [[0.0, 0.25], [0.5, 0.75], [1.0, 2.0]] {
        page.rectangle(Area { min: at(from, 31.0), max: at(to, 37.0) }, INK);
    }
    page.border(Area { min: at(0.0, 31.0), max: at(3.0, 37.0) }, 0.7, INK);
    for steps in [0.0, 1.0, 2.0, 3.0] {
        let (number, unit) = with_unit(steps * step, step >= 500.0);
        page.text(&number, TEXT, at(steps, 20.0), 0.5);
        if steps == 3.0 {
            page.text(unit, TEXT, at(steps, 33.0) + DVec2::X * 7.0, 0.0);
        }
    }
    // An arrow to the north, which is the top of the map.
    let mut arrow = PathBuilder::new();
    let corners = [[26.0, 23.0], [31.5, 42.0], [26.0, 37.5], [20.5, 42.0]]
        .map(|it| ((card.min + DVec2::from(it)) * page.scale).as_vec2());
    arrow.move_to(corners[0].x, corners[0].y);
    corners[1..].iter().for_each(|it| arrow.line_to(it.x, it.y));
    page.fill(arrow.finish(), INK);
    page.text("N", TEXT, card.min + DVec2::new(26.0, 15.0), 0.5);
}
