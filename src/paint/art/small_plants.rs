//! Desert plants, ground cover and stones.

use super::{
    foliage::{Frond, cloud, folded_leaf},
    pen::Pen,
    shape::{CENTRE, Point, Shape, between, towards},
    tone::{CREAM, GOLD, INK, LEAF, Tone, WOOD},
};

const CACTUS_BLOOM: Tone = Tone::rgb(240, 112, 150);

pub fn cactus(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(0.95), 0.018);
    for (angle, distance, radius) in
        [(0.1, 0.88, 0.3), (0.36, 0.74, 0.22), (0.6, 0.9, 0.28), (0.87, 0.72, 0.2)]
    {
        let elbow = towards(CENTRE, angle, distance);
        let arm = Shape::curve(&[CENTRE, elbow]);
        for (width, height) in [(1.3, -0.35), (0.85, -0.1), (0.45, -0.35), (0.3, 0.1)] {
            pen.stem(&arm, radius * width, color.at(height));
        }
        ribbed_column(pen, elbow, radius, 9, color);
    }
    ribbed_column(pen, CENTRE, 0.46, 12, color.lit(0.08));
    let bloom = cloud(pen, CENTRE, 0.14, 6);
    pen.edged(&bloom, CACTUS_BLOOM);
    pen.mark(&Shape::disc(CENTRE, 0.05), GOLD.lit(0.4));
}

fn ribbed_column(pen: &mut Pen, centre: Point, radius: f32, ribs: u8, tone: Tone) {
    let around = |offset: f32| (0..ribs).map(move |i| (f32::from(i) + offset) / f32::from(ribs));
    let at = |angle: f32, share: f32| towards(centre, angle, radius * share);
    let grooves: Vec<_> = around(0.0).map(|angle| at(angle, 0.9)).collect();
    let column = Shape::scalloped(&grooves, 0.36);
    let spine =
        |angle| Shape::leaf(at(angle, 0.86), towards(at(angle, 1.0), angle, 0.07), 0.02, 0.0);
    let spines = Shape::all(around(0.5).map(spine));
    pen.occlude(&column, 0.05);
    pen.dome(&column, tone.lit(0.25), tone.shade(0.25));
    let ridges = around(0.5).map(|angle| Shape::leaf(centre, at(angle, 1.0), radius * 0.14, 0.0));
    pen.mark(&Shape::all(ridges), tone.lit(0.6).faded(0.5));
    let grooves = grooves.iter().map(|&end| Shape::leaf(centre, end, radius * 0.08, 0.0));
    pen.mark(&Shape::all(grooves), tone.shade(0.55));
    pen.flat(&spines, CREAM);
    let tufts = around(0.5).map(|angle| Shape::disc(at(angle, 0.64), 0.015));
    pen.mark(&Shape::all(tufts), CREAM);
}

pub fn agave(pen: &mut Pen, color: Tone) {
    let half = [CENTRE, (0.15, 0.1), (0.45, 0.165), (0.75, 0.1), (1.0, 0.0), (1.0, 0.0)];
    let other = half[1..4].iter().rev().map(|&(x, y)| (x, -y));
    let blade = Shape::blob(&half.into_iter().chain(other).collect::<Vec<_>>());
    let gutter = Shape::leaf((0.1, 0.0), (0.92, 0.0), 0.07, 0.07);
    for (count, first, length, height) in
        [(9, 0.0, 1.0, -0.25), (9, 0.5, 0.8, -0.04), (6, 0.02, 0.55, 0.16), (4, 0.1, 0.3, 0.4)]
    {
        for angle in pen.spokes(count, first) {
            let length = length * pen.about(1.0, 0.04);
            let leaf = blade.placed(CENTRE, angle, length);
            pen.occlude(&leaf, 0.035);
            pen.flat(&leaf, color.at(height));
            pen.line(&leaf, 0.016, color.at(height + 0.3).mix(CREAM, 0.3));
            pen.mark(&gutter.placed(CENTRE, angle, length), color.at(height - 0.2));
        }
    }
}

pub fn fern(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(0.95), 0.014);
    for (count, first, length, height) in [(7, 0.02, 1.0, -0.08), (4, 0.09, 0.56, 0.2)] {
        for angle in pen.spokes(count, first) {
            let profile = |along: f32| (along * 0.55).min(0.07 + 0.32 * (1.0 - along));
            let curl = pen.about(-0.12, 0.05);
            let frond = Frond { leaflets: 11, leaflet_width: 0.06, profile, spread: 0.2, curl };
            let length = pen.about(length, 0.05);
            frond.draw(pen, CENTRE, angle, length, color.at(height));
        }
    }
    pen.edged(&Shape::disc(CENTRE, 0.04), color.mix(WOOD, 0.6));
}

pub fn grass(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(0.85), 0.018);
    for (count, length, height) in [(22, 1.0, -0.1), (16, 0.78, 0.16), (11, 0.5, 0.45)] {
        blades(pen, count, length, 0.062, color.at(height));
    }
}

fn blades(pen: &mut Pen, count: u8, length: f32, width: f32, tone: Tone) {
    for angle in pen.spokes(count, length) {
        let root = (pen.about(0.0, 0.09), pen.about(0.0, 0.09));
        let tip = towards(CENTRE, angle, length * pen.about(0.9, 0.2));
        let bend = pen.about(0.06, 0.36);
        let tone = tone.at(pen.about(0.0, 0.1));
        pen.mark(&Shape::leaf(root, tip, width + 0.03, bend), tone.shade(0.5));
        pen.flat(&Shape::leaf(root, tip, width, bend), tone);
    }
}

pub fn reed(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(0.95), 0.018);
    blades(pen, 15, 1.0, 0.1, color.shade(0.25));
    blades(pen, 10, 0.7, 0.09, color.lit(0.1));
    for angle in pen.spokes(5, 0.12) {
        let length = pen.about(0.86, 0.16);
        let span = |from: f32, to: f32| {
            Shape::curve(&[from, to].map(|back| towards(CENTRE, angle, (length - back).max(0.0))))
        };
        pen.stem(&span(1.0, 0.0), 0.028, color.lit(0.4));
        pen.stem(&span(0.42, 0.17), 0.125, WOOD.shade(0.25));
        pen.line(&span(0.41, 0.18), 0.05, WOOD.lit(0.2));
    }
}

pub fn flower(pen: &mut Pen, color: Tone) {
    pen.outline(LEAF.shade(0.9), 0.022);
    for angle in pen.spokes(9, 0.03) {
        let tip = towards(CENTRE, angle, pen.about(0.98, 0.06));
        let tone = LEAF.at(pen.about(0.0, 0.12));
        folded_leaf(pen, CENTRE, tip, 0.3, 0.12, tone);
    }
    let petal = Shape::symmetric(&[(1.0, 0.0), (0.92, 0.3), (0.62, 0.43), (0.25, 0.24), CENTRE]);
    let heart = if color.is_pale() { GOLD.mix(WOOD, 0.4) } else { GOLD.lit(0.2) };
    for (centre, radius) in [((-0.44, 0.3), 0.4), ((0.4, 0.42), 0.36), ((0.06, -0.34), 0.5)] {
        pen.occlude(&Shape::disc(centre, radius * 0.9), 0.08);
        for i in 0..5u8 {
            let petal = petal.placed(centre, radius + f32::from(i) / 5.0, radius);
            pen.line(&petal, 0.03, color.shade(0.55));
            pen.dome(&petal, color.lit(0.22), color);
        }
        pen.blush(&Shape::disc(centre, radius * 0.55), color.mix(WOOD, 0.5).shade(0.15));
        pen.edged(&Shape::disc(centre, radius * 0.2), heart);
        pen.mark(&Shape::disc(centre, radius * 0.09), heart.lit(0.5));
    }
}

pub fn mushroom(pen: &mut Pen, color: Tone) {
    let spot = if color.is_pale() { WOOD.lit(0.4) } else { CREAM };
    for (centre, radius) in [((0.62, 0.36), 0.37), ((-0.12, 0.7), 0.28), ((-0.24, -0.26), 0.72)] {
        let cap = Shape::disc(centre, radius);
        pen.occlude(&cap, 0.06);
        pen.flat(&cap, color.mix(CREAM, 0.6));
        pen.dome(&Shape::disc(centre, radius - 0.028), color.lit(0.22), color.shade(0.3));
        for (count, distance, size) in [(7, 0.68, 0.1), (3, 0.27, 0.13)] {
            for angle in pen.spokes(count, radius) {
                let size = radius * size * pen.about(1.0, 0.25);
                let wart =
                    Shape::oval((radius * pen.about(distance, 0.06), 0.0), size * 0.85, size);
                pen.mark(&wart.placed(centre, angle, 1.0), spot);
            }
        }
    }
}

pub fn rock(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(1.0).mix(INK, 0.2), 0.028);
    stone(pen, (-0.08, -0.04), 0.9, 7, color);
    stone(pen, (0.66, 0.5), 0.34, 6, color.shade(0.06));
    stone(pen, (-0.76, 0.62), 0.18, 5, color);
    let crack = [(0.3, -0.5), (0.2, -0.3), (0.26, -0.16), (0.1, 0.04), (0.22, -0.17), (0.15, -0.3)];
    pen.mark(&Shape::polygon(&crack), color.shade(0.35));
    for _ in 0..14 {
        let at = (pen.about(-0.15, 0.5), pen.about(-0.04, 0.42));
        let pit = Shape::oval(at, pen.about(0.022, 0.012), pen.about(0.018, 0.008));
        pen.mark(&pit, color.shade(0.5).faded(0.35));
    }
}

/// A flat top with a ring of triangular facets around it.
fn stone(pen: &mut Pen, centre: Point, radius: f32, corners: u8, tone: Tone) {
    let corner = |angle| {
        let (x, y) = towards(CENTRE, angle, radius);
        (centre.0 + x, centre.1 + y * 0.85)
    };
    let spokes = pen.spokes(corners, radius).into_iter();
    let foot: Vec<_> = spokes.map(|to| between(centre, corner(to), pen.about(1.0, 0.1))).collect();
    let next = |i: usize| (i + 1) % foot.len();
    let top: Vec<_> = (0..foot.len())
        .map(|i| between(centre, between(foot[i], foot[next(i)], 0.5), pen.about(0.68, 0.2)))
        .collect();
    pen.occlude(&Shape::polygon(&foot), 0.04);
    pen.flat(&Shape::polygon(&foot), tone.shade(0.3));
    for i in 0..foot.len() {
        let height = pen.about(-0.02, 0.16);
        pen.mark(&Shape::polygon(&[top[i], foot[next(i)], top[next(i)]]), tone.at(height));
    }
    pen.mark(&Shape::polygon(&top), tone.lit(0.3));
    pen.mark(&Shape::polygon(&top[..=top.len() / 2]), tone.lit(0.4));
}
