//! Plants that float, or stand in the shallows.

use super::{
    foliage::cloud,
    pen::Pen,
    shape::{CENTRE, Shape, towards},
    tone::{GOLD, LEAF, Tone, WOOD},
};

/// Notched pads around a bloom in the species' colour.
pub fn lily(pen: &mut Pen, color: Tone) {
    pen.outline(LEAF.shade(0.8), 0.02);
    for (centre, radius, notch) in
        [((0.56, 0.5), 0.42, 0.1), ((-0.5, 0.62), 0.3, 0.4), ((-0.18, -0.24), 0.72, 0.86)]
    {
        let rim = (0..=22_u8).map(|i| towards(centre, notch + 0.04 + f32::from(i) / 24.0, radius));
        let pad = Shape::polygon(&rim.chain([centre]).collect::<Vec<_>>());
        pen.occlude(&pad, 0.03);
        pen.dome(&pad, LEAF.lit(0.3), LEAF.lit(0.05));
        for vein in 1..8_u8 {
            let tip = towards(centre, notch + f32::from(vein) / 8.0, radius * 0.85);
            pen.line(&Shape::curve(&[centre, tip]), 0.018, LEAF.lit(0.5));
        }
    }
    let heart = (-0.2, -0.06);
    for (count, length, height) in [(9, 0.48, 0.0), (6, 0.32, 0.35)] {
        for angle in pen.spokes(count, length) {
            let petal = Shape::leaf(heart, towards(heart, angle, length), 0.2, 0.0);
            pen.edged(&petal, color.at(height));
        }
    }
    pen.edged(&Shape::disc(heart, 0.09), GOLD);
}

/// A dense, glossy crown on arching stilt roots.
pub fn mangrove(pen: &mut Pen, color: Tone) {
    pen.outline(WOOD.shade(0.9), 0.014);
    for angle in pen.spokes(11, 0.0) {
        let knee = towards(CENTRE, angle, 0.72);
        for side in [-1.0, 1.0] {
            let foot =
                towards(CENTRE, angle + side * pen.about(0.022, 0.01), pen.about(0.95, 0.07));
            pen.stem(&Shape::curve(&[CENTRE, knee, foot]), 0.04, WOOD.at(side * 0.12));
        }
    }
    pen.flat(&Shape::disc(CENTRE, 0.55), color.shade(0.7));
    for (count, distance, height) in [(8, 0.5, -0.15), (4, 0.22, 0.12)] {
        for angle in pen.spokes(count, distance) {
            let centre = towards(CENTRE, angle, pen.about(distance, 0.05));
            let clump = cloud(pen, centre, 0.28, 8);
            pen.occlude(&clump, 0.04);
            pen.dome(&clump, color.at(height + 0.08), color.at(height - 0.15));
            let tips = pen.spokes(6, angle).into_iter().map(|to| towards(centre, to, 0.19));
            let rosette = Shape::all(tips.map(|tip| Shape::leaf(centre, tip, 0.07, 0.0)));
            pen.mark(&rosette, color.at(height + 0.3));
        }
    }
}
