//! Trees and shrubs. Each is built from the ground up, in ever lighter layers.

use super::{
    foliage::{Frond, cloud, folded_leaf},
    pen::Pen,
    shape::{CENTRE, Point, Shape, between, towards},
    tone::{GOLD, Tone, WOOD},
};

const BERRY: Tone = Tone::rgb(200, 62, 66);

pub fn broadleaf(pen: &mut Pen, color: Tone) {
    pen.flat(&Shape::disc(CENTRE, 0.78), color.shade(0.7));
    for (count, distance, radius, height) in
        [(11, 0.71, 0.27, -0.2), (7, 0.47, 0.29, 0.0), (3, 0.19, 0.28, 0.2)]
    {
        for angle in pen.spokes(count, distance) {
            let centre = towards(CENTRE, angle, pen.about(distance, 0.04));
            let (radius, height) = (pen.about(radius, 0.04), pen.about(height, 0.06));
            let clump = cloud(pen, centre, radius, 10);
            pen.mark(&clump.enlarged(centre, 1.13), color.at(height - 0.75).faded(0.55));
            pen.dome(&clump, color.at(height + 0.05), color.at(height - 0.16));
            let top = cloud(pen, between(centre, CENTRE, 0.04), radius * 0.62, 7);
            pen.mark(&top, color.at(height + 0.15));
            let leaves = pen.spokes(6, angle).into_iter().map(|to| {
                let base = towards(centre, to, radius * pen.about(0.4, 0.3));
                Shape::leaf(base, towards(base, pen.about(to, 0.1), 0.085), 0.045, 0.0)
            });
            let leaves = Shape::all(leaves);
            pen.mark(&leaves, color.at(height + 0.38));
        }
    }
}

pub fn conifer(pen: &mut Pen, color: Tone) {
    // One bough: a point with barbs of needles down both sides.
    let side = [(0.5, 0.2), (0.66, 0.215), (0.63, 0.14), (0.8, 0.145), (0.77, 0.08), (0.9, 0.075)];
    let half: Vec<_> =
        [CENTRE].into_iter().chain(side).chain([(0.88, 0.035), (1.0, 0.0)]).collect();
    let whole: Vec<_> =
        half.iter().copied().chain(half.iter().rev().map(|p| (p.0, -p.1))).collect();
    let (half, whole) = (Shape::polygon(&half), Shape::polygon(&whole));
    for (count, radius, height) in
        [(12, 1.0, -0.16), (10, 0.75, 0.08), (8, 0.51, 0.32), (6, 0.28, 0.6)]
    {
        let spokes = pen.spokes(count, radius).into_iter();
        let boughs: Vec<_> = spokes.map(|angle| (angle, radius * pen.about(1.0, 0.05))).collect();
        let tier = |shape: &Shape| {
            Shape::all(boughs.iter().map(|&(angle, length)| shape.placed(CENTRE, angle, length)))
        };
        pen.mark(&tier(&whole).enlarged(CENTRE, 1.0 + 0.075 / radius), color.at(height - 0.7));
        pen.flat(&tier(&whole), color.at(height - 0.1));
        pen.mark(&tier(&half), color.at(height + 0.08));
    }
}

pub fn willow(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(0.9), 0.016);
    pen.flat(&Shape::disc(CENTRE, 0.72), color.shade(0.6));
    for (count, distance, length, height) in [(13, 0.52, 0.5, -0.16), (9, 0.26, 0.47, 0.04)] {
        for angle in pen.spokes(count, distance) {
            let bough = towards(CENTRE, angle, pen.about(distance, 0.05));
            let height = pen.about(height, 0.07);
            curtain(pen, bough, angle, length, color.at(height));
        }
    }
    for angle in pen.spokes(5, 0.1) {
        curtain(pen, towards(CENTRE, angle, 0.07), angle + 0.04, 0.32, color.lit(0.26));
    }
}

/// A rounded bough from which wavy strands hang side by side, in the direction `angle`.
fn curtain(pen: &mut Pen, bough: Point, angle: f32, length: f32, tone: Tone) {
    let mut rim = vec![(0.1, 0.27), (-0.14, 0.14), (-0.14, -0.14), (0.1, -0.27)];
    let mut leaves = Vec::new();
    for aside in [-0.3, -0.18, -0.06, 0.06, 0.18, 0.3f32] {
        let reach = pen.about(1.04 - aside * aside * 2.0, 0.16);
        let (tip, notch) = ((reach, aside * 1.1 + 0.12), (pen.about(0.46, 0.1), aside + 0.06));
        rim.extend([(reach * 0.72, aside - 0.02), tip, tip, (reach * 0.72, aside + 0.075)]);
        if aside < 0.3 {
            rim.extend([notch, notch]);
        }
        for from in [pen.about(0.08, 0.1), pen.about(0.48, 0.08)] {
            let strand = |x: f32| (x * reach, aside * (0.6 + 0.5 * x) + 0.08 * x * x);
            leaves.push(Shape::leaf(strand(from), strand(from + 0.3), 0.05, 0.0));
        }
    }
    let place = |shape: Shape| shape.placed(bough, angle, length);
    let strands = place(Shape::blob(&rim));
    pen.line(&strands, 0.026, tone.shade(0.5));
    pen.dome(&strands, tone.lit(0.06), tone.shade(0.1));
    pen.mark(&place(Shape::all(leaves)), tone.lit(0.4));
}

pub fn palm(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(0.95), 0.014);
    for (first, length, height) in [(0, 1.0, -0.14), (1, 0.9, 0.12)] {
        for i in (first..10u8).step_by(2) {
            let angle = pen.about(f32::from(i) / 10.0, 0.01);
            let profile = |along: f32| 0.05 + 0.25 * (along * along * 2.6).sin();
            let curl = pen.about(0.12, 0.02);
            let frond = Frond { leaflets: 12, leaflet_width: 0.052, profile, spread: 0.125, curl };
            let length = pen.about(length, 0.05);
            frond.draw(pen, CENTRE, angle, length, color.at(height));
        }
    }
    for angle in pen.spokes(3, 0.1) {
        let nut = Shape::disc(towards(CENTRE, angle, 0.07), 0.065);
        pen.occlude(&nut, 0.02);
        pen.dome(&nut, WOOD.mix(GOLD, 0.45), WOOD);
    }
}

pub fn dead_tree(pen: &mut Pen, color: Tone) {
    pen.outline(color.shade(1.0), 0.014);
    let mut limbs = Vec::new();
    for angle in pen.spokes(6, 0.05) {
        branch(pen, &mut limbs, CENTRE, angle, 0.4, 0.095);
    }
    let wood = |share: f32| {
        Shape::all(limbs.iter().map(|limb| Shape::limb(&limb.map(|(x, y, r)| (x, y, r * share)))))
    };
    pen.flat(&wood(1.0), color);
    pen.mark(&wood(0.45), color.lit(0.7));
    let trunk = cloud(pen, CENTRE, 0.17, 7);
    pen.edged(&trunk, color.lit(0.1));
    pen.mark(&Shape::disc(CENTRE, 0.11), color.lit(0.8));
    pen.line(&Shape::disc(CENTRE, 0.065), 0.016, color.shade(0.3));
    pen.mark(&Shape::disc(CENTRE, 0.022), color.shade(0.3));
}

type Limb = [(f32, f32, f32); 3];

fn branch(pen: &mut Pen, limbs: &mut Vec<Limb>, from: Point, angle: f32, length: f32, girth: f32) {
    let knee = towards(from, pen.about(angle, 0.05), length / 2.0);
    let end = towards(from, angle, length * pen.about(1.0, 0.15));
    let forks = girth > 0.028;
    let tip = if forks { girth * 0.6 } else { 0.004 };
    limbs.push([
        (from.0, from.1, girth),
        (knee.0, knee.1, (girth + tip) / 2.0),
        (end.0, end.1, tip),
    ]);
    if forks {
        let side = pen.about(0.0, 1.0).signum();
        branch(pen, limbs, end, angle + side * 0.045, length * 0.72, tip);
        branch(
            pen,
            limbs,
            between(knee, end, 0.7),
            angle - side * 0.105,
            length * 0.62,
            tip * 0.78,
        );
    }
}

pub fn shrub(pen: &mut Pen, color: Tone) {
    let mass = cloud(pen, CENTRE, 0.74, 9);
    pen.flat(&mass, color.shade(0.65));
    for (count, distance, height) in [(9, 0.64, -0.18), (5, 0.36, 0.08), (1, 0.02, 0.34)] {
        for angle in pen.spokes(count, distance) {
            let sprig = towards(CENTRE, angle, pen.about(distance, 0.05));
            for to in pen.spokes(7, angle) {
                let tip = towards(sprig, to, pen.about(0.33, 0.04));
                let tone = color.at(pen.about(height, 0.07));
                folded_leaf(pen, sprig, tip, 0.19, 0.0, tone);
            }
        }
    }
    for angle in pen.spokes(5, 0.47) {
        let bunch = towards(CENTRE, angle, pen.about(0.52, 0.12));
        for to in pen.spokes(3, angle) {
            let berry = towards(bunch, to, 0.05);
            pen.edged(&Shape::disc(berry, 0.04), BERRY);
            pen.mark(&Shape::disc(berry, 0.015), BERRY.lit(0.8));
        }
    }
}
