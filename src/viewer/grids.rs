//! Grids of chunks, cells and tiles over the map.

use super::controls::to_point;
use crate::kind::Kind;
use crate::layer::color::smoothstep;
use crate::math::coords::{Block, TILE_SIZE};
use crate::math::position::Position;
use crate::tiles::view::View;
use egui::{Color32, Context, Shape, Stroke};
use glam::DVec2;
use std::ops::RangeInclusive;

pub struct Grid<'a> {
    ctx: &'a Context,
    view: &'a View,
    spacing: i64,
}

impl<'a> Grid<'a> {
    pub fn new(ctx: &'a Context, view: &'a View, spacing: impl Into<i64>) -> Self {
        Self { ctx, view, spacing: spacing.into() }
    }

    pub fn of_tiles(ctx: &'a Context, view: &'a View) -> Self {
        Self::new(ctx, view, i64::from(TILE_SIZE) << view.level())
    }

    /// Lines that come too close together fade out.
    pub fn lines(&self, color: Color32, shapes: &mut Vec<Shape>) {
        let Some((opacity, [columns, rows])) = self.visible(7.0) else { return };
        let stroke = Stroke::new(1.0, color.gamma_multiply(opacity));
        let px = |index: i64| {
            self.view
                .px_of(Position::corner(Block::new(index * self.spacing, index * self.spacing)))
                .round()
                + 0.5
        };
        let line = |from: DVec2, to: DVec2| {
            Shape::line_segment([from, to].map(|end| to_point(self.ctx, end)), stroke)
        };
        let size = self.view.size_px.as_dvec2();
        shapes.extend(columns.map(|x| line(DVec2::new(px(x).x, 0.0), DVec2::new(px(x).x, size.y))));
        shapes.extend(rows.map(|z| line(DVec2::new(0.0, px(z).y), DVec2::new(size.x, px(z).y))));
    }

    pub fn sites(&self, kind: &dyn Kind, shapes: &mut Vec<Shape>) {
        let Some((opacity, [columns, rows])) = self.visible(16.0) else { return };
        for site in rows.flat_map(|z| columns.clone().filter_map(move |x| kind.site([x, z]))) {
            let centre = to_point(self.ctx, self.view.px_of(site));
            shapes.push(Shape::circle_filled(
                centre,
                3.5,
                Color32::from_black_alpha(170).gamma_multiply(opacity),
            ));
            shapes.push(Shape::circle_filled(centre, 2.2, Color32::WHITE.gamma_multiply(opacity)));
        }
    }

    /// The opacity and the squares in view, unless they are under `least_points` wide.
    fn visible(&self, least_points: f64) -> Option<(f32, [RangeInclusive<i64>; 2])> {
        let points = self.spacing as f64
            / self.view.blocks_per_px()
            / f64::from(self.ctx.pixels_per_point());
        let (first, last) = (
            self.view.position_at(DVec2::ZERO).block,
            self.view.position_at(self.view.size_px.as_dvec2()).block,
        );
        let squares =
            |from: i64, to: i64| from.div_euclid(self.spacing)..=to.div_euclid(self.spacing);
        let opacity = smoothstep(least_points, 2.0 * least_points, points);
        (opacity > 0.0).then(|| (opacity, [squares(first.x, last.x), squares(first.z, last.z)]))
    }
}
