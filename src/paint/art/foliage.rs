//! Pieces that several plants are made of.

use super::{
    pen::Pen,
    shape::{Point, Shape, between, towards},
    tone::Tone,
};

/// An uneven round cloud, for a clump of leaves or a lock of wool.
pub fn cloud(pen: &mut Pen, centre: Point, radius: f32, lobes: u8) -> Shape {
    let first = pen.about(0.5, 0.5);
    let spokes = pen.spokes(lobes, first).into_iter();
    let rim: Vec<_> =
        spokes.map(|to| towards(centre, to, radius * pen.about(0.86, 0.08))).collect();
    Shape::scalloped(&rim, 0.42)
}

/// A leaf folded along its midrib, so that one half is lighter.
pub fn folded_leaf(pen: &mut Pen, base: Point, tip: Point, width: f32, bend: f32, tone: Tone) {
    pen.flat(&Shape::leaf(base, between(base, tip, 1.05), width + 0.03, bend), tone.shade(0.6));
    pen.flat(&Shape::leaf(base, tip, width, bend), tone);
    let aside = width / 2.0 / (tip.0 - base.0).hypot(tip.1 - base.1);
    pen.mark(&Shape::leaf(base, tip, width / 2.0, bend + aside), tone.lit(0.22));
}

/// A stalk with a row of leaflets on each side.
pub struct Frond {
    pub leaflets: u8,
    pub leaflet_width: f32,
    /// The length of a leaflet, by how far along the stalk it is, from 0 to 1.
    pub profile: fn(f32) -> f32,
    /// The angle from the stalk to a leaflet, in turns.
    pub spread: f32,
    /// How far the stalk turns between its base and its tip, in turns.
    pub curl: f32,
}

impl Frond {
    pub fn draw(&self, pen: &mut Pen, base: Point, angle: f32, length: f32, tone: Tone) {
        let count = f32::from(self.leaflets);
        let (mut stalk, mut left, mut right) = (vec![base], Vec::new(), Vec::new());
        let mut at = base;
        for i in 1..=self.leaflets {
            let along = f32::from(i) / count;
            let heading = angle + self.curl * (along - 0.5);
            at = towards(at, heading, 0.9 * length / count);
            stalk.push(at);
            // Leaflets close up towards the tip, and so end the frond in a point.
            let spread = self.spread * (1.0 - 0.8 * along.powi(6));
            let reach = (self.profile)(along) * length;
            for (row, side) in [(&mut left, -1.0), (&mut right, 1.0)] {
                let tip = towards(at, heading + side * spread, reach);
                row.push((at, tip));
            }
        }
        for (row, bend, tone) in [(left, 0.14, tone), (right, -0.14, tone.lit(0.18))] {
            let leaflets = |longer: f32, wider: f32| {
                let width = self.leaflet_width * length + wider;
                let leaflet = |&(at, tip)| Shape::leaf(at, between(at, tip, longer), width, bend);
                Shape::all(row.iter().map(leaflet))
            };
            pen.mark(&leaflets(1.12, 0.026), tone.shade(0.65));
            pen.flat(&leaflets(1.0, 0.0), tone);
        }
        pen.stem(&Shape::curve(&stalk), 0.02 * length, tone.lit(0.5));
    }
}
