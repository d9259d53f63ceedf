//! The explorer: a figure that walks the map like a player, with chunks and animals around it.

use super::controls::to_point;
use crate::error::Error;
use crate::life::population::{Animal, Population};
use crate::math::{coords::ChunkCoord, position::Position};
use crate::paint::{atlas::EXPLORER, sprites::Sprite};
use crate::stream::Loader;
use crate::tiles::view::View;
use crate::world::World;
use egui::{Align2, Color32, Context, FontId, Rect, Shape, Stroke, StrokeKind};
use glam::DVec2;
use std::f64::consts::{PI, TAU};
use std::time::Duration;

const METRES_PER_SECOND: f64 = 12.0;
/// Moving things never get smaller than this many points, so that they can be seen among trees.
const ANIMAL_POINTS: f32 = 22.0;
const EXPLORER_POINTS: f32 = 30.0;
const PENDING: Color32 = Color32::from_rgb(255, 190, 70);

pub struct Explorer {
    pub position: Position,
    /// Whether the camera keeps it in the middle.
    pub is_followed: bool,
    pub loader: Loader,
    pub population: Population,
    /// The world of its loader.
    world: World,
    heading: f64,
    chunk_size: u32,
}

impl Explorer {
    pub fn new(world: &World, position: Position) -> Result<Self, Error> {
        let (loader, population) = (Loader::new(world, 1)?, world.population(fastrand::u64(..)));
        Ok(Self {
            position,
            is_followed: true,
            loader,
            population,
            world: world.clone(),
            heading: -PI / 2.0,
            chunk_size: world.chunk_size(),
        })
    }

    /// Loads its chunks anew if the edits have changed, so that animals follow them.
    pub fn follow(&mut self, world: &World) {
        if std::mem::replace(&mut self.world, world.clone()) != *world
            && let Ok(loader) = Loader::new(world, 1)
        {
            self.loader = loader;
        }
    }

    pub fn advance(&mut self, direction: DVec2, seconds: f64) {
        if direction != DVec2::ZERO {
            let step = direction * METRES_PER_SECOND * seconds;
            let turn = (direction.to_angle() - self.heading + PI).rem_euclid(TAU) - PI;
            self.walk(step);
            self.heading += turn * (14.0 * seconds).min(1.0);
            self.is_followed = true;
        }
        self.loader.update(self.position);
        let elapsed = Duration::from_secs_f64(seconds);
        self.population.update(elapsed, self.position, self.loader.chunks());
    }

    /// Slides along solid blocks. If it was dropped inside one, it may walk out.
    fn walk(&mut self, metres: DVec2) {
        let (chunks, steps) = (self.loader.chunks(), (2.0 * metres.length()).ceil());
        for _ in 0..steps as u32 {
            for step in [DVec2::X, DVec2::Y].map(|axis| axis * metres / steps) {
                let next = self.position.moved(step.x, step.y);
                if !chunks.is_solid(next.block) || chunks.is_solid(self.position.block) {
                    self.position = next;
                }
            }
        }
    }

    pub fn sprites(&self, view: &View, pixels_per_point: f32) -> Vec<Sprite> {
        let sprite =
            |position: Position, size: [f64; 3], heading: f64, picture: u32, points: f32| {
                let mut sprite = Sprite::new(position, size, heading, picture);
                sprite.min_px = points * pixels_per_point;
                // Sprites are placed in 32 bits, so far ones would reappear in the wrong place.
                (position.distance(view.centre) < 1e9).then_some(sprite)
            };
        let shrink = (1.0 / (1.0 + view.blocks_per_px())) as f32;
        let animals = self.population.animals().iter();
        let animals = animals.map(|it| {
            sprite(it.position, it.size, it.heading, it.species.into(), ANIMAL_POINTS * shrink)
        });
        let own = sprite(self.position, [1.1, 1.8, 1.1], self.heading, EXPLORER, EXPLORER_POINTS);
        animals.chain([own]).flatten().collect()
    }

    /// The animal nearest to a point, if it is drawn there.
    pub fn animal_at(&self, at: Position, slack: f64) -> Option<&Animal> {
        let touched = self
            .population
            .animals()
            .iter()
            .filter(|it| it.position.distance(at) <= slack.max(it.size[0] / 2.0));
        touched.min_by(|a, b| a.position.distance(at).total_cmp(&b.position.distance(at)))
    }

    /// Draws the loaded and pending chunks, and the rings where animals spawn and despawn.
    pub fn overlay(&self, ctx: &Context, view: &View, shapes: &mut Vec<Shape>) {
        let points_per_block = (view.blocks_per_px().recip() as f32) / ctx.pixels_per_point();
        let centre = to_point(ctx, view.px_of(self.position));
        if points_per_block < 0.05 || self.position.distance(view.centre) > 1e6 {
            return;
        }
        let square = |coord: ChunkCoord| {
            let corner = to_point(ctx, view.px_of(Position::corner(coord.origin(self.chunk_size))));
            let size = egui::Vec2::splat(self.chunk_size as f32 * points_per_block);
            Rect::from_min_size(corner, size).shrink(1.0)
        };
        // A dark line beside a light one shows on any ground.
        for area in self.loader.chunks().iter().map(|chunk| square(chunk.coord())) {
            let dark = (1.0, Color32::from_black_alpha(45));
            shapes.push(Shape::rect_stroke(area, 3.0, dark, StrokeKind::Outside));
            let light = (1.0, Color32::from_white_alpha(60));
            shapes.push(Shape::rect_stroke(area, 3.0, light, StrokeKind::Inside));
        }
        let fill = |coord| Shape::rect_filled(square(coord), 2.0, PENDING.gamma_multiply(0.4));
        shapes.extend(self.loader.pending().into_iter().map(fill));

        let rules = self.population.rules();
        let rings = [
            (rules.spawn_min, "none appear within", Color32::WHITE),
            (rules.spawn_max, "appear up to", Color32::from_rgb(150, 225, 255)),
            (rules.despawn, "vanish past", Color32::from_rgb(255, 160, 140)),
        ];
        for (metres, meaning, color) in rings.into_iter().filter(|_| rules.max_alive > 0) {
            let radius = metres as f32 * points_per_block;
            let shadow = Stroke::new(3.5, Color32::from_black_alpha(50));
            shapes.push(Shape::circle_stroke(centre, radius, shadow));
            shapes.push(Shape::circle_stroke(centre, radius, Stroke::new(1.5, color)));
            if points_per_block > 1.5 {
                let (text, font) = (format!("{meaning} {metres} m"), FontId::proportional(12.0));
                let text = ctx.fonts_mut(|fonts| fonts.layout_no_wrap(text, font, color));
                let area = Align2::CENTER_CENTER
                    .anchor_size(centre + radius * egui::vec2(-0.8, 0.6), text.size());
                let backing = area.expand2(egui::vec2(6.0, 2.0));
                shapes.push(Shape::rect_filled(backing, 8.0, Color32::from_black_alpha(190)));
                shapes.push(Shape::galley(area.min, text, color));
            }
        }
    }
}
