//! Hoofed animals, the bear and the explorer.

use super::{
    figure::{ears, eyes, flesh, fur, legs, nose},
    foliage::cloud,
    pen::Pen,
    shape::{CENTRE, Shape, towards},
    tone::{CREAM, GOLD, INK, PINK, Tone, WOOD},
};

const HOOF: Tone = Tone::rgb(58, 46, 42);
const ANTLER: Tone = Tone::rgb(240, 224, 188);
const SKIN: Tone = Tone::rgb(226, 172, 130);
const STRAW: Tone = Tone::rgb(232, 204, 140);
const BLANKET: Tone = Tone::rgb(178, 54, 50);
const CANVAS: Tone = Tone::rgb(104, 122, 84);

pub fn deer(pen: &mut Pen, coat: Tone) {
    pen.outline(coat.shade(1.0), 0.018);
    legs(pen, [0.1, -0.6], 0.245, 0.028, coat, HOOF);
    pen.flat(&Shape::leaf((-0.72, 0.0), (-1.0, 0.0), 0.16, 0.0), CREAM);
    #[rustfmt::skip]
    let body = [
        (0.62, 0.0), (0.58, 0.075), (0.38, 0.105), (0.14, 0.215), (-0.2, 0.225), (-0.56, 0.24),
        (-0.77, 0.15), (-0.83, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&body), coat);
    pen.mark(&Shape::leaf((0.5, 0.0), (-0.96, 0.0), 0.07, 0.0), coat.shade(0.4).faded(0.7));
    for (y, from, count) in [(0.085, -0.64, 6u8), (0.16, -0.57, 5)] {
        for i in 0..count {
            let at = (from + f32::from(i) * 0.14, pen.about(y, 0.012));
            pen.mark(&Shape::oval(at, 0.025, 0.017).mirrored(), CREAM.faded(0.9));
        }
    }
    ears(pen, (0.6, 0.05), (0.42, 0.27), 0.11, coat, CREAM.mix(PINK, 0.4));
    let head = [(0.98, 0.0), (0.95, 0.045), (0.82, 0.075), (0.68, 0.12), (0.56, 0.09), (0.52, 0.0)];
    flesh(pen, &Shape::symmetric(&head), coat.lit(0.08));
    nose(pen, 0.965, 0.036, INK);
    eyes(pen, (0.77, 0.072), 0.02);
    let beam = [(0.64, 0.05, 0.022), (0.6, 0.2, 0.022), (0.67, 0.35, 0.019), (0.88, 0.41, 0.007)];
    let tines =
        [((0.61, 0.15), (0.79, 0.19)), ((0.63, 0.27), (0.84, 0.3)), ((0.64, 0.32), (0.5, 0.42))];
    let tines =
        tines.map(|(from, to)| Shape::limb(&[(from.0, from.1, 0.018), (to.0, to.1, 0.007)]));
    pen.edged(&Shape::all(tines.into_iter().chain([Shape::limb(&beam)])).mirrored(), ANTLER);
}

pub fn sheep(pen: &mut Pen, wool: Tone) {
    let face = Tone::rgb(78, 68, 66);
    pen.outline(wool.shade(1.0).mix(INK, 0.4), 0.034);
    legs(pen, [0.24, -0.54], 0.45, 0.05, face, HOOF);
    let tail = cloud(pen, (-0.88, 0.0), 0.13, 6);
    pen.flat(&tail, wool.shade(0.12));
    for (along, across, lobes, height) in [(0.68, 0.5, 17, 0.0), (0.5, 0.33, 12, 0.3)] {
        let rim = pen.spokes(lobes, along).into_iter().map(|angle| towards(CENTRE, angle, 1.0));
        let rim: Vec<_> = rim.map(|(x, y)| (x * along - 0.13, y * across)).collect();
        let fleece = Shape::scalloped(&rim, 0.46);
        pen.line(&fleece, 0.03, wool.shade(0.26));
        pen.dome(&fleece, wool.at(height + 0.2), wool.at(height - 0.1));
    }
    let curl = Shape::curve(&[(0.03, -0.06), (-0.035, -0.04), (-0.04, 0.035), (0.02, 0.06)]);
    for at in [(-0.42, 0.04), (-0.22, -0.15), (-0.16, 0.15), (0.04, -0.05), (0.17, 0.13)] {
        let angle = pen.about(0.0, 0.12);
        pen.line(&curl.placed(at, angle, 1.0), 0.018, wool.shade(0.24));
    }
    ears(pen, (0.66, 0.1), (0.6, 0.42), 0.14, face, PINK);
    let head = [(1.0, 0.0), (0.96, 0.08), (0.82, 0.14), (0.66, 0.175), (0.52, 0.12), (0.48, 0.0)];
    flesh(pen, &Shape::symmetric(&head), face);
    nose(pen, 0.955, 0.04, PINK.shade(0.15));
    pen.mark(&Shape::oval((0.8, 0.095), 0.04, 0.033).mirrored(), CREAM);
    eyes(pen, (0.808, 0.098), 0.021);
    let topknot = cloud(pen, (0.56, 0.0), 0.17, 7);
    pen.edged(&topknot, wool.lit(0.2));
}

pub fn boar(pen: &mut Pen, coat: Tone) {
    pen.outline(coat.shade(1.0), 0.022);
    legs(pen, [0.04, -0.52], 0.39, 0.05, coat, HOOF);
    let tail = [(-0.78, 0.0), (-0.89, 0.03), (-0.94, -0.03), (-0.98, 0.02)];
    pen.stem(&Shape::curve(&tail), 0.03, coat);
    #[rustfmt::skip]
    let body = [
        (0.5, 0.0), (0.44, 0.23), (0.12, 0.375), (-0.25, 0.355), (-0.6, 0.3), (-0.78, 0.16),
        (-0.82, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&body), coat);
    let bristles = [
        (0.2, 0.2),
        (0.05, 0.27),
        (-0.05, 0.16),
        (-0.2, 0.25),
        (-0.32, 0.14),
        (-0.46, 0.21),
        (-0.56, 0.1),
    ];
    fur(pen, &bristles, 0.17, coat.lit(0.55));
    pen.flat(&Shape::leaf((0.76, 0.09), (0.99, 0.21), 0.065, 0.45).mirrored(), CREAM);
    let head = [
        (0.95, 0.0),
        (0.94, 0.08),
        (0.8, 0.11),
        (0.6, 0.21),
        (0.4, 0.24),
        (0.28, 0.13),
        (0.26, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&head), coat.lit(0.08));
    for i in 0..8u8 {
        let (x, scale) = (0.56 - f32::from(i) * 0.135, 1.0 - (f32::from(i) - 2.0).abs() * 0.1);
        let tuft = [
            (0.06, 0.0),
            (-0.17, 0.1),
            (-0.13, 0.035),
            (-0.26, 0.0),
            (-0.13, -0.035),
            (-0.17, -0.1),
        ];
        pen.mark(&Shape::polygon(&tuft).placed((x, 0.0), 0.0, scale), coat.shade(0.65));
    }
    ears(pen, (0.52, 0.14), (0.32, 0.38), 0.16, coat.shade(0.15), coat.mix(PINK, 0.5));
    pen.edged(&Shape::oval((0.95, 0.0), 0.048, 0.09), coat.mix(PINK, 0.75));
    pen.mark(&Shape::disc((0.958, 0.035), 0.017).mirrored(), INK);
    eyes(pen, (0.66, 0.115), 0.024);
}

pub fn bear(pen: &mut Pen, coat: Tone) {
    pen.outline(coat.shade(1.0), 0.024);
    for (x, y) in [(0.4, 0.39), (0.28, -0.41), (-0.42, 0.44), (-0.56, -0.44)] {
        let claws = [-0.06, 0.0, 0.06]
            .map(|aside| Shape::leaf((x + 0.08, y + aside), (x + 0.23, y + aside), 0.04, 0.0));
        pen.flat(&Shape::all(claws), ANTLER);
        pen.flat(
            &Shape::limb(&[(x - 0.1, y * 0.75, 0.14), (x + 0.04, y, 0.105)]),
            coat.shade(0.25),
        );
    }
    pen.flat(&Shape::disc((-0.92, 0.0), 0.08), coat);
    #[rustfmt::skip]
    let body = [
        (0.56, 0.0), (0.46, 0.22), (0.18, 0.39), (-0.12, 0.39), (-0.5, 0.44), (-0.8, 0.3),
        (-0.91, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&body), coat);
    pen.blush(&Shape::oval((0.12, 0.0), 0.28, 0.3), coat.lit(0.45).faded(0.7));
    fur(
        pen,
        &[(-0.02, 0.22), (-0.1, 0.08), (-0.3, 0.28), (-0.36, 0.13), (-0.56, 0.24), (-0.62, 0.07)],
        0.16,
        coat.shade(0.3),
    );
    fur(pen, &[(0.26, 0.18), (0.18, 0.06), (-0.18, 0.2), (-0.46, 0.06)], 0.14, coat.lit(0.5));
    let head = [(0.88, 0.0), (0.82, 0.14), (0.66, 0.24), (0.48, 0.22), (0.39, 0.11), (0.37, 0.0)];
    flesh(pen, &Shape::symmetric(&head), coat.lit(0.1));
    pen.edged(&Shape::oval((0.52, 0.215), 0.07, 0.088).mirrored(), coat.lit(0.1));
    pen.mark(&Shape::oval((0.54, 0.22), 0.035, 0.05).mirrored(), coat.shade(0.55));
    pen.edged(&Shape::oval((0.87, 0.0), 0.125, 0.095), coat.mix(STRAW, 0.55));
    nose(pen, 0.96, 0.052, INK);
    eyes(pen, (0.75, 0.115), 0.023);
}

pub fn camel(pen: &mut Pen, coat: Tone) {
    pen.outline(coat.shade(1.0), 0.018);
    legs(pen, [0.1, -0.6], 0.28, 0.036, coat, coat.shade(0.5));
    pen.stem(&Shape::curve(&[(-0.78, 0.0), (-0.88, 0.01), (-0.93, 0.04)]), 0.03, coat);
    pen.flat(&Shape::leaf((-0.89, 0.02), (-1.02, 0.09), 0.06, 0.0), coat.shade(0.5));
    #[rustfmt::skip]
    let body = [
        (0.76, 0.0), (0.72, 0.055), (0.5, 0.068), (0.3, 0.115), (0.1, 0.245), (-0.24, 0.29),
        (-0.6, 0.25), (-0.78, 0.13), (-0.82, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&body), coat);
    pen.mark(&Shape::leaf((0.7, 0.0), (0.16, 0.0), 0.05, 0.0), coat.shade(0.35));
    pen.edged(
        &Shape::polygon(&[(-0.42, -0.3), (-0.12, -0.3), (-0.12, 0.3), (-0.42, 0.3)]),
        BLANKET,
    );
    pen.line(&Shape::curve(&[(-0.41, 0.26), (-0.13, 0.26)]).mirrored(), 0.025, GOLD);
    let diamond = Shape::polygon(&[(-0.32, 0.16), (-0.27, 0.1), (-0.22, 0.16), (-0.27, 0.22)]);
    pen.mark(&diamond.mirrored(), CREAM);
    for x in [-0.51, -0.03] {
        pen.blush(&Shape::oval((x, 0.0), 0.26, 0.22), coat.shade(0.7));
        let hump = cloud(pen, (x, 0.0), 0.175, 11);
        pen.dome(&hump, coat.lit(0.45), coat.shade(0.05));
    }
    fur(
        pen,
        &[(0.05, 0.05), (-0.43, 0.05), (0.3, 0.05), (-0.02, 0.09), (-0.5, 0.09)],
        0.09,
        coat.shade(0.25),
    );
    ears(pen, (0.73, 0.05), (0.65, 0.17), 0.06, coat, coat.shade(0.5));
    let head = [(1.0, 0.0), (0.98, 0.052), (0.88, 0.066), (0.78, 0.1), (0.69, 0.07), (0.67, 0.0)];
    flesh(pen, &Shape::symmetric(&head), coat.lit(0.15));
    pen.mark(&Shape::oval((0.96, 0.026), 0.018, 0.009).mirrored(), INK);
    eyes(pen, (0.82, 0.068), 0.018);
}

pub fn explorer(pen: &mut Pen, jacket: Tone) {
    pen.outline(INK, 0.045);
    flesh(pen, &Shape::oval((0.62, -0.27), 0.33, 0.17), WOOD.shade(0.2));
    for (hand, elbow) in [((0.64, 0.7), (0.38, 0.76)), ((0.36, -0.8), (0.14, -0.8))] {
        pen.flat(&Shape::disc(hand, 0.14), SKIN);
        let sleeve = [(0.0, elbow.1 * 0.8, 0.24), (elbow.0, elbow.1, 0.18)];
        flesh(pen, &Shape::limb(&sleeve), jacket.shade(0.1));
    }
    flesh(pen, &Shape::oval(CENTRE, 0.5, 0.86), jacket.lit(0.05));
    pen.line(&Shape::curve(&[(-0.4, 0.38), (-0.05, 0.47), (0.34, 0.44)]).mirrored(), 0.08, WOOD);
    let pack = [(-0.2, 0.0), (-0.24, 0.42), (-0.45, 0.5), (-0.72, 0.44), (-0.78, 0.0)];
    flesh(pen, &Shape::symmetric(&pack), WOOD.lit(0.2));
    flesh(pen, &Shape::limb(&[(-0.8, -0.42, 0.15), (-0.8, 0.42, 0.15)]), CANVAS);
    pen.line(&Shape::curve(&[(-0.93, 0.25), (-0.4, 0.25)]).mirrored(), 0.07, WOOD.shade(0.4));
    pen.mark(&Shape::disc((-0.56, 0.25), 0.05).mirrored(), GOLD);
    flesh(pen, &Shape::oval((0.18, 0.0), 0.49, 0.43), STRAW.shade(0.06));
    pen.flat(&Shape::oval((0.15, 0.0), 0.32, 0.28), WOOD);
    pen.dome(&Shape::oval((0.15, 0.0), 0.26, 0.22), STRAW.lit(0.6), STRAW);
    pen.mark(&Shape::leaf((-0.04, 0.0), (0.34, 0.0), 0.08, 0.0), STRAW.shade(0.22));
}
