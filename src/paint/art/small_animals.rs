//! The fox, the rabbit, and animals without fur.

use super::{
    figure::{eyes, flesh, fur, legs, nose, toes},
    foliage::cloud,
    pen::Pen,
    shape::{Shape, between, towards},
    tone::{CREAM, GOLD, INK, PINK, Tone},
};

pub fn fox(pen: &mut Pen, coat: Tone) {
    pen.outline(coat.shade(1.0), 0.018);
    let socks = coat.shade(0.8);
    legs(pen, [0.24, -0.12], 0.245, 0.03, coat, socks);
    #[rustfmt::skip]
    let tail = [
        (-0.2, 0.05), (-0.45, 0.1), (-0.7, 0.19), (-0.9, 0.17), (-1.04, 0.08), (-1.04, 0.08),
        (-0.88, -0.06), (-0.66, -0.15), (-0.42, -0.11), (-0.2, -0.05),
    ];
    flesh(pen, &Shape::blob(&tail), coat);
    #[rustfmt::skip]
    let tip = [
        (-0.78, 0.2), (-0.92, 0.175), (-1.04, 0.08), (-0.89, -0.06), (-0.76, -0.115),
        (-0.82, -0.03), (-0.73, 0.0), (-0.81, 0.06), (-0.73, 0.11), (-0.82, 0.14),
    ];
    pen.mark(&Shape::polygon(&tip), CREAM);
    let body = [
        (0.6, 0.0),
        (0.54, 0.12),
        (0.34, 0.19),
        (0.1, 0.175),
        (-0.14, 0.195),
        (-0.3, 0.12),
        (-0.34, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&body), coat);
    pen.blush(&Shape::oval((0.1, 0.0), 0.42, 0.07), coat.shade(0.3));
    fur(pen, &[(0.32, 0.1), (0.1, 0.09), (-0.08, 0.11), (-0.48, 0.04)], 0.13, coat.lit(0.55));
    #[rustfmt::skip]
    let cheeks = [
        (1.0, 0.0), (0.96, 0.035), (0.82, 0.11), (0.64, 0.235), (0.64, 0.235), (0.54, 0.12),
        (0.5, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&cheeks), CREAM);
    let brow = [(0.98, 0.0), (0.85, 0.04), (0.75, 0.115), (0.62, 0.165), (0.51, 0.11), (0.48, 0.0)];
    pen.dome(&Shape::symmetric(&brow), coat.lit(0.3), coat);
    pen.edged(&Shape::polygon(&[(0.66, 0.15), (0.43, 0.27), (0.54, 0.04)]).mirrored(), socks);
    pen.mark(&Shape::polygon(&[(0.63, 0.14), (0.5, 0.2), (0.555, 0.07)]).mirrored(), coat.lit(0.5));
    nose(pen, 0.985, 0.03, INK);
    eyes(pen, (0.775, 0.075), 0.019);
}

pub fn rabbit(pen: &mut Pen, coat: Tone) {
    pen.outline(coat.shade(1.0), 0.028);
    let paws = coat.mix(CREAM, 0.55);
    pen.flat(&Shape::limb(&[(-0.3, 0.4, 0.09), (-0.68, 0.45, 0.085)]).mirrored(), paws);
    pen.flat(&Shape::limb(&[(0.3, 0.2, 0.08), (0.56, 0.31, 0.065)]).mirrored(), paws);
    let body = [(0.5, 0.0), (0.4, 0.24), (0.08, 0.34), (-0.34, 0.48), (-0.66, 0.35), (-0.78, 0.0)];
    flesh(pen, &Shape::symmetric(&body), coat.shade(0.08));
    fur(pen, &[(-0.3, 0.32), (-0.42, 0.1), (-0.5, 0.24)], 0.14, coat.shade(0.3));
    let scut = cloud(pen, (-0.8, 0.0), 0.19, 8);
    flesh(pen, &scut, CREAM);
    let head = [(1.0, 0.0), (0.93, 0.12), (0.72, 0.245), (0.5, 0.23), (0.39, 0.12), (0.37, 0.0)];
    flesh(pen, &Shape::symmetric(&head), coat.lit(0.12));
    let ear = [(0.52, 0.09, 0.05), (0.28, 0.22, 0.1), (0.04, 0.33, 0.095), (-0.12, 0.38, 0.04)];
    for ear in Shape::limb(&ear).pair() {
        flesh(pen, &ear, coat.lit(0.4));
    }
    pen.mark(&Shape::leaf((0.44, 0.135), (-0.1, 0.372), 0.1, -0.04).mirrored(), PINK);
    nose(pen, 0.965, 0.048, PINK.shade(0.1));
    eyes(pen, (0.76, 0.155), 0.038);
}

pub fn lizard(pen: &mut Pen, skin: Tone) {
    pen.outline(skin.shade(1.0), 0.02);
    for (hip, knee, heel, angle) in [
        ((0.46, 0.0), (0.42, 0.25), (0.57, 0.34), 0.08),
        ((0.46, 0.0), (0.34, -0.26), (0.44, -0.37), -0.12),
        ((-0.05, 0.0), (0.0, 0.29), (-0.15, 0.37), 0.38),
        ((-0.05, 0.0), (0.07, -0.22), (-0.05, -0.35), -0.35),
    ] {
        pen.flat(&toes(heel, angle, 0.13), skin);
        let leg = [(hip.0, hip.1, 0.07), (knee.0, knee.1, 0.048), (heel.0, heel.1, 0.034)];
        pen.flat(&Shape::limb(&leg), skin.shade(0.12));
    }
    #[rustfmt::skip]
    let spine = [
        (0.66, 0.0, 0.085), (0.46, -0.03, 0.13), (0.22, -0.01, 0.165), (-0.04, 0.04, 0.125),
        (-0.3, 0.03, 0.08), (-0.54, -0.1, 0.06), (-0.78, -0.14, 0.045), (-0.95, 0.0, 0.03),
        (-0.93, 0.19, 0.018), (-0.8, 0.27, 0.006),
    ];
    pen.edged(&Shape::limb(&spine), skin);
    pen.mark(&Shape::limb(&spine.map(|(x, y, girth)| (x, y, girth * 0.55))), skin.lit(0.3));
    for span in spine[..8].windows(2) {
        for (share, side) in [(0.25, 1.0), (0.75, -1.0)] {
            let (x, y) = between((span[0].0, span[0].1), (span[1].0, span[1].1), share);
            let girth = span[0].2.midpoint(span[1].2);
            let spot = Shape::oval((x, y + side * girth * 0.36), girth * 0.42, girth * 0.32);
            pen.mark(&spot, skin.shade(0.72));
        }
    }
    let head = [(1.0, 0.0), (0.96, 0.055), (0.84, 0.115), (0.71, 0.135), (0.62, 0.08), (0.6, 0.0)];
    flesh(pen, &Shape::symmetric(&head), skin.lit(0.06));
    pen.edged(&Shape::oval((0.83, 0.1), 0.048, 0.04).mirrored(), skin.lit(0.4));
    eyes(pen, (0.835, 0.108), 0.024);
}

pub fn frog(pen: &mut Pen, skin: Tone) {
    pen.outline(skin.shade(1.0), 0.032);
    let limbs = skin.shade(0.12);
    pen.flat(&toes((0.6, 0.66), 0.06, 0.25).mirrored(), skin.mix(GOLD, 0.35));
    pen.flat(&toes((-0.62, 0.72), 0.34, 0.28).mirrored(), skin.mix(GOLD, 0.35));
    let arm = [(0.28, 0.3, 0.11), (0.34, 0.6, 0.08), (0.6, 0.66, 0.06)];
    let shin = [(-0.04, 0.76, 0.09), (-0.3, 0.76, 0.11), (-0.62, 0.72, 0.06)];
    let thigh = [(-0.62, 0.2, 0.17), (-0.36, 0.5, 0.2), (-0.05, 0.72, 0.11)];
    for limb in [arm, shin, thigh].iter().flat_map(|joints| Shape::limb(joints).pair()) {
        flesh(pen, &limb, limbs);
    }
    for (at, across) in [((-0.42, 0.46), 0.14), ((-0.22, 0.61), 0.11)] {
        let band = Shape::leaf(towards(at, 0.37, across), towards(at, 0.87, across), 0.08, 0.0);
        pen.mark(&band.mirrored(), skin.shade(0.45));
    }
    #[rustfmt::skip]
    let body = [
        (0.92, 0.0), (0.82, 0.22), (0.54, 0.39), (0.26, 0.41), (-0.1, 0.45), (-0.5, 0.29),
        (-0.76, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&body), skin);
    pen.mark(&Shape::leaf((0.7, 0.0), (-0.7, 0.0), 0.07, 0.0), skin.lit(0.7));
    for (at, radius) in [((0.2, 0.2), 0.07), ((-0.06, 0.25), 0.085), ((-0.32, 0.15), 0.06)] {
        pen.mark(&Shape::oval(at, radius * 1.25, radius).mirrored(), skin.shade(0.45));
    }
    pen.edged(&Shape::disc((0.58, 0.29), 0.17).mirrored(), skin.lit(0.15));
    pen.mark(&Shape::disc((0.61, 0.31), 0.12).mirrored(), GOLD.lit(0.6));
    eyes(pen, (0.62, 0.32), 0.07);
    pen.mark(&Shape::disc((0.82, 0.07), 0.018).mirrored(), skin.shade(0.8));
}

pub fn bird(pen: &mut Pen, plumage: Tone) {
    pen.outline(plumage.shade(1.0), 0.026);
    let feather = |pen: &mut Pen, base, angle, length: f32, width: f32, tone: Tone| {
        let joints = [(0.0, 0.6), (0.6, 1.0), (1.0, 0.5)].map(|(share, girth)| {
            let (x, y) = towards(base, angle, length * share);
            (x, y, girth * width)
        });
        pen.edged(&Shape::limb(&joints).mirrored(), tone);
    };
    let shank = Shape::curve(&[(-0.5, 0.04), (-0.86, 0.05)]);
    pen.stem(&shank.mirrored(), 0.03, GOLD.shade(0.3));
    pen.flat(&Shape::leaf((-0.82, 0.05), (-1.0, 0.075), 0.06, 0.0).mirrored(), GOLD.shade(0.3));
    for angle in [0.44, 0.47, 0.495] {
        feather(pen, (-0.3, 0.02), angle, 0.38, 0.06, plumage.shade(0.2));
    }
    for i in 0..6u8 {
        let i = f32::from(i);
        let base = (0.22 - i * 0.025, 0.8 - i * 0.02);
        feather(
            pen,
            base,
            0.265 + i * 0.028,
            0.58 - i * 0.012,
            0.062,
            plumage.shade(0.72 - i * 0.04),
        );
    }
    for i in 0..6u8 {
        let i = f32::from(i);
        feather(pen, (0.06, 0.66 - i * 0.1), 0.44 + i * 0.01, 0.4, 0.068, plumage.shade(0.42));
    }
    #[rustfmt::skip]
    let coverts = [
        (0.2, 0.05), (0.24, 0.35), (0.35, 0.7), (0.24, 1.06), (0.24, 1.06), (0.0, 0.86),
        (-0.12, 0.5), (-0.16, 0.05),
    ];
    for wing in Shape::blob(&coverts).pair() {
        flesh(pen, &wing, plumage);
    }
    for at in [(0.1, 0.3), (0.12, 0.45), (0.16, 0.6), (0.2, 0.75)] {
        let barb = Shape::leaf(at, towards(at, 0.46, 0.17), 0.03, 0.0);
        pen.mark(&barb.mirrored(), plumage.shade(0.28));
    }
    pen.flat(&Shape::polygon(&[(0.7, -0.05), (1.02, 0.0), (0.7, 0.05)]), GOLD);
    #[rustfmt::skip]
    let body = [
        (0.77, 0.0), (0.73, 0.07), (0.63, 0.095), (0.5, 0.06), (0.32, 0.08), (0.06, 0.175),
        (-0.24, 0.14), (-0.46, 0.0),
    ];
    flesh(pen, &Shape::symmetric(&body), plumage.lit(0.25));
    pen.mark(&Shape::leaf((0.72, 0.0), (0.4, 0.0), 0.055, 0.0), plumage.shade(0.85));
    eyes(pen, (0.68, 0.062), 0.018);
}
