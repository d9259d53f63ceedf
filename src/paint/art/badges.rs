//! The badges of markers: a pale sign on a round ground, one unit in radius.

use super::{
    pen::Pen,
    shape::{CENTRE, Point, Shape, towards},
    tone::{CREAM, INK, Tone},
};

/// The markers that have a badge of their own, with its colour. The last serves all others.
pub const BADGES: [(&str, [u8; 3]); 11] = [
    ("city", [178, 58, 48]),
    ("portal_temple", [122, 72, 176]),
    ("portal_eye", [26, 132, 122]),
    ("tentacle_rock", [186, 62, 128]),
    ("four_fort", [176, 108, 36]),
    ("diamond_boulder", [36, 122, 200]),
    ("village", [184, 112, 40]),
    ("ruin", [112, 104, 96]),
    ("altar", [122, 72, 176]),
    ("mine", [52, 96, 140]),
    ("marker", [84, 92, 108]),
];

/// Which of the [`BADGES`] has a name. A world file knows those of the side world's structures by shorter ones.
pub fn badge_index(icon: &str) -> usize {
    let marker = match icon {
        "temple" => "portal_temple",
        "eye" => "portal_eye",
        "fort" => "four_fort",
        "diamond" => "diamond_boulder",
        _ => icon,
    };
    BADGES.iter().position(|badge| badge.0 == marker).unwrap_or(BADGES.len() - 1)
}

fn ground(pen: &mut Pen, color: Tone) {
    pen.outline(INK.faded(0.75), 0.07);
    pen.flat(&Shape::disc(CENTRE, 1.0), CREAM);
    pen.dome(&Shape::disc(CENTRE, 0.87), color.lit(0.08), color.shade(0.1));
}

fn rectangle((left, top): Point, (right, bottom): Point) -> Shape {
    Shape::polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)])
}

pub fn city(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    let house = [(-0.6, 0.44), (-0.6, 0.0), (-0.3, -0.3), (0.0, 0.0), (0.0, 0.44)];
    pen.mark(&Shape::polygon(&house), CREAM);
    pen.mark(&rectangle((0.09, -0.54), (0.52, 0.44)), CREAM);
    pen.mark(&rectangle((-0.39, 0.14), (-0.21, 0.44)), color);
    for top in [-0.38, -0.08] {
        pen.mark(&rectangle((0.22, top), (0.39, top + 0.17)), color);
    }
}

pub fn portal_temple(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    pen.mark(&Shape::polygon(&[(-0.62, -0.2), (0.0, -0.64), (0.62, -0.2)]), CREAM);
    for x in [-0.36, 0.0, 0.36] {
        pen.mark(&rectangle((x - 0.09, -0.12), (x + 0.09, 0.36)), CREAM);
    }
    pen.mark(&rectangle((-0.54, 0.34), (0.54, 0.5)), CREAM);
}

pub fn portal_eye(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    pen.mark(&Shape::leaf((-0.72, 0.0), (0.72, 0.0), 0.82, 0.0), CREAM);
    pen.mark(&Shape::disc(CENTRE, 0.3), color);
    pen.mark(&Shape::disc(CENTRE, 0.15), INK);
}

pub fn tentacle_rock(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    let joints = [
        (-0.05, 0.42, 0.21),
        (-0.26, 0.02, 0.17),
        (-0.14, -0.4, 0.13),
        (0.22, -0.48, 0.1),
        (0.4, -0.22, 0.075),
        (0.2, -0.06, 0.05),
    ];
    pen.mark(&Shape::limb(&joints), CREAM);
    pen.mark(&Shape::oval((0.0, 0.5), 0.46, 0.15), CREAM);
}

pub fn four_fort(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    pen.line(&rectangle((-0.33, -0.33), (0.33, 0.33)), 0.14, CREAM);
    for corner in 0..4_u8 {
        let (x, y) = towards(CENTRE, (f32::from(corner) + 0.5) / 4.0, 0.47);
        pen.mark(&rectangle((x - 0.19, y - 0.19), (x + 0.19, y + 0.19)), CREAM);
    }
}

pub fn diamond_boulder(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    let gem = [(-0.6, -0.14), (-0.32, -0.46), (0.32, -0.46), (0.6, -0.14), (0.0, 0.62)];
    pen.mark(&Shape::polygon(&gem), CREAM);
    pen.line(&Shape::polygon(&[(-0.22, -0.14), (0.22, -0.14), (0.0, 0.62)]), 0.05, color.lit(0.3));
    pen.line(&Shape::curve(&[gem[0], gem[3]]), 0.06, color.lit(0.3));
}

pub fn village(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    for (x, top, foot) in [(-0.35, -0.24, 0.5), (0.35, -0.56, 0.22)] {
        let (left, right, eaves) = (x - 0.29, x + 0.29, top + 0.32);
        let house = [(left, foot), (left, eaves), (x, top), (right, eaves), (right, foot)];
        pen.mark(&Shape::polygon(&house), CREAM);
        pen.mark(&rectangle((x - 0.09, foot - 0.28), (x + 0.09, foot)), color);
    }
}

pub fn ruin(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    let top =
        [(-0.52, -0.56), (-0.2, -0.56), (-0.2, -0.26), (0.12, -0.1), (0.2, 0.2), (0.58, 0.28)];
    pen.mark(&Shape::polygon(&[&[(-0.52, 0.5)], &top[..], &[(0.58, 0.5)]].concat()), CREAM);
    pen.mark(&rectangle((-0.32, 0.06), (-0.06, 0.5)), color);
}

pub fn altar(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    pen.mark(&Shape::leaf((0.0, -0.1), (0.0, -0.74), 0.4, 0.0), CREAM);
    pen.mark(&rectangle((-0.62, 0.02), (0.62, 0.22)), CREAM);
    for x in [-0.32, 0.32] {
        pen.mark(&rectangle((x - 0.14, 0.2), (x + 0.14, 0.6)), CREAM);
    }
}

pub fn mine(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    for side in [-1.0, 1.0] {
        let line = |ends: [Point; 2]| Shape::curve(&ends.map(|(x, y)| (side * x, y)));
        pen.line(&line([(-0.48, 0.5), (0.34, -0.32)]), 0.15, CREAM);
        pen.line(&line([(0.22, -0.52), (0.54, -0.2)]), 0.28, CREAM);
    }
}

pub fn marker(pen: &mut Pen, color: Tone) {
    ground(pen, color);
    pen.mark(&Shape::disc(CENTRE, 0.34), CREAM);
}
