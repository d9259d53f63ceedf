//! Pieces that several animals are made of. An animal lies along the x axis, its head towards +x.

use super::{
    pen::Pen,
    shape::{Point, Shape, between, towards},
    tone::{CREAM, INK, Tone},
};

/// A rounded part of a body, set off from what lies under it.
pub fn flesh(pen: &mut Pen, shape: &Shape, tone: Tone) {
    pen.occlude(shape, 0.032);
    pen.line(shape, 0.02, tone.shade(0.75));
    pen.dome(shape, tone.lit(0.2), tone.shade(0.18));
}

/// Four legs at a trot: the x of the shoulders and of the hips, and how far out the feet are.
pub fn legs(pen: &mut Pen, [fore, hind]: [f32; 2], out: f32, girth: f32, coat: Tone, foot: Tone) {
    let strides = [(fore, 1.0, 0.25), (fore, -1.0, 0.15), (hind, 1.0, -0.16), (hind, -1.0, -0.28)];
    for (x, side, step) in strides {
        let (knee, toe) = ((x + step * 0.45, side * out * 0.86), (x + step, side * out));
        let hip = (x, side * out * 0.6, girth * 1.7);
        let leg = [hip, (knee.0, knee.1, girth * 1.2), (toe.0, toe.1, girth)];
        pen.flat(&Shape::limb(&leg), coat.shade(0.28));
        pen.stem(&Shape::curve(&[between(knee, toe, 0.85), toe]), girth * 2.0, foot);
    }
}

pub fn ears(pen: &mut Pen, base: Point, tip: Point, width: f32, coat: Tone, inside: Tone) {
    pen.edged(&Shape::leaf(base, tip, width, 0.0).mirrored(), coat);
    let hollow = Shape::leaf(between(base, tip, 0.25), between(base, tip, 0.85), width * 0.48, 0.0);
    pen.mark(&hollow.mirrored(), inside);
}

pub fn eyes(pen: &mut Pen, at: Point, radius: f32) {
    pen.mark(&Shape::oval(at, radius * 1.25, radius).mirrored(), INK);
    pen.mark(&Shape::disc(at, radius * 0.35).mirrored(), CREAM);
}

pub fn nose(pen: &mut Pen, x: f32, radius: f32, tone: Tone) {
    pen.flat(&Shape::oval((x, 0.0), radius * 0.8, radius), tone);
}

/// Locks of fur that sweep back and outwards from each root, on both flanks.
pub fn fur(pen: &mut Pen, roots: &[Point], length: f32, tone: Tone) {
    let locks = roots.iter().flat_map(|&(x, y)| [(x, y), (x - 0.04, -y)]).map(|root| {
        let tip = towards(root, pen.about(0.5 - root.1 * 0.2, 0.015), length);
        Shape::leaf(root, tip, length * 0.14, 0.0)
    });
    let locks = Shape::all(locks);
    pen.mark(&locks, tone);
}

/// Spread toes with round tips, which point in the direction `angle`.
pub fn toes(heel: Point, angle: f32, length: f32) -> Shape {
    let tips = [-0.13, 0.0, 0.13].map(|turn| towards(heel, angle + turn, length));
    Shape::all(tips.map(|tip| {
        let waist = between(heel, tip, 0.65);
        let joints = [(heel, 0.2), (waist, 0.1), (tip, 0.17)];
        Shape::limb(&joints.map(|((x, y), girth)| (x, y, girth * length)))
    }))
}
