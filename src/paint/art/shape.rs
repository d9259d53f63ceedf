//! Outlines to draw with. Angles are in turns.

use std::f32::consts::TAU;

use tiny_skia::{Path, PathBuilder, Rect, Transform};

pub type Point = (f32, f32);

pub const CENTRE: Point = (0.0, 0.0);

/// The point at `distance` from `origin` in the direction `angle`.
pub fn towards(origin: Point, angle: f32, distance: f32) -> Point {
    let (sin, cos) = (angle * TAU).sin_cos();
    (origin.0 + cos * distance, origin.1 + sin * distance)
}

pub fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// A path, or nothing where the points given do not make one.
pub struct Shape(Option<Path>);

impl Shape {
    pub fn path(&self) -> Option<&Path> {
        self.0.as_ref()
    }

    pub fn disc(centre: Point, radius: f32) -> Self {
        Self::oval(centre, radius, radius)
    }

    pub fn oval((x, y): Point, along: f32, across: f32) -> Self {
        let bounds = Rect::from_ltrb(x - along, y - across, x + along, y + across);
        Self(bounds.and_then(PathBuilder::from_oval))
    }

    pub fn polygon(corners: &[Point]) -> Self {
        let mut path = starting_at(corners[0]);
        for &(x, y) in &corners[1..] {
            path.line_to(x, y);
        }
        path.close();
        Self(path.finish())
    }

    /// An open curve through the points.
    pub fn curve(points: &[Point]) -> Self {
        let last = points.len() - 1;
        Self(spline(last, |i| points[i.saturating_sub(1).min(last)]).finish())
    }

    /// A closed curve through the points. A point given twice is a sharp corner.
    pub fn blob(points: &[Point]) -> Self {
        let count = points.len();
        let mut path = spline(count, |i| points[(i + count - 1) % count]);
        path.close();
        Self(path.finish())
    }

    /// A blob from one half of it, which begins and ends on the x axis.
    pub fn symmetric(half: &[Point]) -> Self {
        let other_half = half[1..half.len() - 1].iter().rev().map(|&(x, y)| (x, -y));
        Self::blob(&half.iter().copied().chain(other_half).collect::<Vec<_>>())
    }

    /// A limb with round ends along joints of x, y and half its thickness.
    pub fn limb(joints: &[(f32, f32, f32)]) -> Self {
        let last = joints.len() - 1;
        let rim = |i: usize, turn: f32| {
            let (before, after) = (joints[i.saturating_sub(1)], joints[(i + 1).min(last)]);
            let heading = (after.1 - before.1).atan2(after.0 - before.0) / TAU;
            towards((joints[i].0, joints[i].1), heading + turn, joints[i].2)
        };
        let mut points: Vec<_> = (0..=last).map(|i| rim(i, -0.25)).collect();
        points.extend([-0.125, 0.0, 0.125].map(|turn| rim(last, turn)));
        points.extend((0..=last).rev().map(|i| rim(i, 0.25)));
        points.extend([0.375, 0.5, 0.625].map(|turn| rim(0, turn)));
        Self::blob(&points)
    }

    /// A leaf pointed at both ends. `bend` bows it sideways, as a share of its length.
    pub fn leaf(base: Point, tip: Point, width: f32, bend: f32) -> Self {
        let (dx, dy) = (tip.0 - base.0, tip.1 - base.1);
        let (x, y) = between(base, tip, 0.45);
        let bulge = width / dx.hypot(dy);
        let mut path = starting_at(base);
        path.quad_to(x + dy * (bulge - bend), y - dx * (bulge - bend), tip.0, tip.1);
        path.quad_to(x - dy * (bulge + bend), y + dx * (bulge + bend), base.0, base.1);
        path.close();
        Self(path.finish())
    }

    /// A cloud: an arc bulges out from each point to the next, in order of rising angle.
    pub fn scalloped(points: &[Point], bulge: f32) -> Self {
        let mut path = starting_at(points[0]);
        for (i, &from) in points.iter().enumerate() {
            let to = points[(i + 1) % points.len()];
            let (x, y) = ((to.1 - from.1) * bulge, (from.0 - to.0) * bulge);
            let (near, far) = (between(from, to, 0.1), between(from, to, 0.9));
            path.cubic_to(near.0 + x, near.1 + y, far.0 + x, far.1 + y, to.0, to.1);
        }
        path.close();
        Self(path.finish())
    }

    /// Many shapes as one, which is quicker to draw and has no lines where they overlap.
    pub fn all(shapes: impl IntoIterator<Item = Self>) -> Self {
        let mut path = PathBuilder::new();
        for part in shapes.into_iter().filter_map(|shape| shape.0) {
            path.push_path(&part);
        }
        Self(path.finish())
    }

    /// Scaled and turned about the origin, which then moves to `origin`.
    pub fn placed(&self, origin: Point, angle: f32, scale: f32) -> Self {
        let turned = Transform::from_rotate(angle * 360.0).pre_scale(scale, scale);
        self.transformed(turned.post_translate(origin.0, origin.1))
    }

    pub fn enlarged(&self, (x, y): Point, scale: f32) -> Self {
        let stay = 1.0 - scale;
        self.placed((x * stay, y * stay), 0.0, scale)
    }

    /// This shape and its mirror image across the x axis.
    pub fn pair(self) -> [Self; 2] {
        [self.transformed(Transform::from_scale(1.0, -1.0)), self]
    }

    /// [`Self::pair`] as one shape.
    pub fn mirrored(self) -> Self {
        Self::all(self.pair())
    }

    fn transformed(&self, transform: Transform) -> Self {
        Self(self.0.clone().and_then(|path| path.transform(transform)))
    }
}

fn starting_at((x, y): Point) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    path
}

/// A spline from `point(1)` on, which looks one point back and one ahead. Handles follow the
/// length of their own span, so that short spans next to long ones do not loop.
fn spline(spans: usize, point: impl Fn(usize) -> Point) -> PathBuilder {
    let gap = |a: Point, b: Point| (b.0 - a.0).hypot(b.1 - a.1);
    let handle = |before: Point, at: Point, next: Point| {
        let (behind, ahead) = (gap(before, at), gap(at, next));
        if behind == 0.0 {
            return at;
        }
        let (back, forth) = (between(at, before, 1.0 / behind), between(at, next, 1.0 / ahead));
        let reach = ahead * 0.18;
        (at.0 + (forth.0 - back.0) * reach, at.1 + (forth.1 - back.1) * reach)
    };
    let mut path = starting_at(point(1));
    for i in 0..spans {
        let [before, from, to, after] = [0, 1, 2, 3].map(|step| point(i + step));
        if from != to {
            let (near, far) = (handle(before, from, to), handle(after, to, from));
            path.cubic_to(near.0, near.1, far.0, far.1, to.0, to.1);
        }
    }
    path
}
