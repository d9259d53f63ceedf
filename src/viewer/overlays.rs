//! Debug overlays on the map: the chunk, cell and tile grids, and the explorer's ranges.

use super::{actions::Switch, controls::to_point, scene::Scene};
use crate::layer::color::smoothstep;
use crate::math::coords::{Block, TILE_SIZE, WORLD_LIMIT};
use crate::math::position::Position;
use crate::tiles::view::View;
use crate::{noise::voronoi::Voronoi, perspective::projection::Projection};
use egui::{Color32, Context, Shape, Stroke};
use glam::DVec2;
use std::ops::RangeInclusive;

/// Lines this many points apart have faded out.
const FINEST_POINTS: f64 = 4.0;
/// How many squares to each side of the centre a tilted view draws.
const DRAPED_SQUARES: i64 = 8;

pub fn show(ctx: &Context, scene: &Scene) {
    let (view, mut shapes) = (&scene.camera.view, Vec::new());
    if let Some(grid) = Grid::of(ctx, scene, Switch::ChunkGrid) {
        grid.lines(Color32::from_black_alpha(70), &mut shapes);
    }
    if let Some(grid) = Grid::of(ctx, scene, Switch::CellGrid) {
        // Blue shows on snow and on forest alike, where white or black would not.
        grid.lines(Color32::from_rgba_unmultiplied(50, 110, 255, 190), &mut shapes);
        scene
            .source
            .world
            .generator()
            .cells
            .iter()
            .for_each(|cells| grid.sites(cells, &mut shapes));
    }
    if let Some(grid) = Grid::of(ctx, scene, Switch::TileGrid) {
        grid.lines(Color32::from_rgb(255, 96, 200), &mut shapes);
    }
    if let Some(explorer) = scene
        .explorer
        .as_ref()
        .filter(|_| scene.is_on(Switch::Streaming) && scene.camera.tilt.is_flat())
    {
        explorer.overlay(ctx, view, &mut shapes);
    }
    for painter in scene.painters(ctx) {
        painter.extend(shapes.clone());
    }
}

pub struct Grid<'a> {
    ctx: &'a Context,
    view: &'a View,
    projection: Projection,
    spacing: i64,
}

impl<'a> Grid<'a> {
    /// The grid that a switch shows, if it is on and the world has such a grid.
    pub fn of(ctx: &'a Context, scene: &'a Scene, switch: Switch) -> Option<Self> {
        let (view, world) = (&scene.camera.view, &scene.source.world);
        let spacing = match switch {
            Switch::ChunkGrid => world.chunk_size().into(),
            Switch::CellGrid => world.generator().cell_size()?.into(),
            Switch::TileGrid => i64::from(TILE_SIZE) << view.level(),
            _ => return None,
        };
        scene.is_on(switch).then_some(Self { ctx, view, projection: scene.projection(), spacing })
    }

    pub fn is_too_fine(&self) -> bool {
        self.visible(FINEST_POINTS).is_none()
    }

    /// Lines that come too close together fade out.
    pub fn lines(&self, color: Color32, shapes: &mut Vec<Shape>) {
        let Some((opacity, [columns, rows])) = self.visible(FINEST_POINTS) else { return };
        let stroke = Stroke::new(1.0, color.gamma_multiply(opacity));
        if self.projection.lens().is_some() {
            return self.draped_lines([columns, rows], stroke, shapes);
        }
        let px = |index: i64| {
            self.view
                .px_of(Position::corner(Block::new(index * self.spacing, index * self.spacing)))
                .round()
                + 0.5
        };
        let line = |from: DVec2, to: DVec2| {
            Shape::line_segment([from, to].map(|end| to_point(self.ctx, end)), stroke)
        };
        let [near, far] = [-WORLD_LIMIT, WORLD_LIMIT + 1].map(|edge| {
            let corner_px = self.view.px_of(Position::corner(Block::new(edge, edge)));
            corner_px.clamp(DVec2::ZERO, self.view.size_px.as_dvec2())
        });
        shapes.extend(columns.map(|x| line(near.with_x(px(x).x), far.with_x(px(x).x))));
        shapes.extend(rows.map(|z| line(near.with_y(px(z).y), far.with_y(px(z).y))));
    }

    /// In a tilted view, the lines near the centre follow the ground.
    fn draped_lines(
        &self,
        squares: [RangeInclusive<i64>; 2],
        stroke: Stroke,
        shapes: &mut Vec<Shape>,
    ) {
        let [columns, rows] = squares.map(|it| {
            let middle = it.start().midpoint(*it.end());
            [
                (*it.start()).max(middle - DRAPED_SQUARES),
                (*it.end()).min(middle + DRAPED_SQUARES) + 1,
            ]
        });
        let corner =
            |x: i64, z: i64| Position::corner(Block::new(x * self.spacing, z * self.spacing));
        let across = (rows[0]..=rows[1]).map(|z| columns.map(|x| corner(x, z)));
        for ends in (columns[0]..=columns[1]).map(|x| rows.map(|z| corner(x, z))).chain(across) {
            let pixels = self.projection.line_px(&ends);
            let in_front = pixels.split(|px| px.length() > 1e5).filter(|run| run.len() > 1);
            shapes.extend(in_front.map(|run| {
                Shape::line(run.iter().map(|px| to_point(self.ctx, *px)).collect(), stroke)
            }));
        }
    }

    pub fn sites(&self, cells: &Voronoi, shapes: &mut Vec<Shape>) {
        let Some((opacity, [columns, rows])) = self.visible(10.0) else { return };
        let sites = rows.flat_map(|z| columns.clone().map(move |x| cells.site_position([x, z])));
        // A site past the edge of the world is reported on the edge, where it does not belong.
        for site in sites.filter(|it| it.block.x.abs().max(it.block.z.abs()) < WORLD_LIMIT) {
            let centre = to_point(self.ctx, self.projection.px_of(site));
            let dark = Color32::from_black_alpha(170).gamma_multiply(opacity);
            shapes.push(Shape::circle_filled(centre, 3.5, dark));
            shapes.push(Shape::circle_filled(centre, 2.2, Color32::WHITE.gamma_multiply(opacity)));
        }
    }

    /// The opacity and the squares in view, unless they are under `min_points` wide.
    fn visible(&self, min_points: f64) -> Option<(f32, [RangeInclusive<i64>; 2])> {
        let points = self.spacing as f64
            / self.view.blocks_per_px()
            / f64::from(self.ctx.pixels_per_point());
        let corners = [DVec2::ZERO, self.view.size_px.as_dvec2()];
        let [first, last] = corners.map(|px| self.view.position_at(px).block);
        let square = |at: i64| at.clamp(-WORLD_LIMIT, WORLD_LIMIT).div_euclid(self.spacing);
        let squares = |from: i64, to: i64| square(from)..=square(to);
        let opacity = smoothstep(min_points, 2.0 * min_points, points);
        (opacity > 0.0).then(|| (opacity, [squares(first.x, last.x), squares(first.z, last.z)]))
    }
}
