//! Sets lines of text, straight or along an arc, and draws them with their halos.

use super::{room::Area, styles::Type};
use crate::cache::Cache;
use crate::paint::fonts::{Face, Glyph, Shaper};
use glam::{DVec2, IVec2, Vec2};
use std::sync::Arc;
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

const KEPT_LINES: usize = 4096;
/// How far capitals reach over the baseline, and other letters under it, in ems.
const CAPITALS: f32 = 0.68;
const DESCENT: f32 = 0.2;
const HALO_POINTS: f32 = 1.4;
/// Half of the width of a summit's triangle.
pub const TRIANGLE_POINTS: f32 = 4.5;

/// A line of text. Its numbers are whole, so that its picture can be kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub text: Arc<str>,
    pub style: Type,
    /// The middle of its capitals, in pixels from the anchor.
    pub centre_px: IVec2,
    /// Its direction there, and how far that turns from one end to the other, in degrees clockwise.
    pub angle: i16,
    pub bend: i16,
}

impl Line {
    pub fn level(text: &str, style: Type, centre_px: DVec2) -> Self {
        Self {
            text: text.into(),
            style,
            centre_px: centre_px.round().as_ivec2(),
            angle: 0,
            bend: 0,
        }
    }
}

/// All that is drawn for one label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Print {
    pub lines: Vec<Line>,
    /// Whether a summit's triangle marks the anchor.
    pub has_triangle: bool,
    /// Pixels to a point, in hundredths.
    scale: u16,
}

impl Print {
    pub fn new(lines: Vec<Line>, pixels_per_point: f64) -> Self {
        Self { lines, has_triangle: false, scale: (100.0 * pixels_per_point).round() as u16 }
    }

    fn pixels_per_point(&self) -> f32 {
        f32::from(self.scale) / 100.0
    }
}

/// What a line's glyphs depend on: its text, its face, and whether it is spaced.
type Shaped = (Arc<str>, Face, bool);

pub struct Lettering {
    shaper: Shaper,
    shaped: Cache<Shaped, Arc<[Glyph]>>,
}

impl Default for Lettering {
    fn default() -> Self {
        Self { shaper: Shaper::default(), shaped: Cache::new(KEPT_LINES) }
    }
}

impl Lettering {
    fn glyphs(&mut self, text: &Arc<str>, style: Type) -> Arc<[Glyph]> {
        let key = (text.clone(), style.face, style.tracking > 2);
        self.shaped.get(&key).cloned().unwrap_or_else(|| {
            let glyphs: Arc<[Glyph]> = self.shaper.shape(text, key.1, key.2).into();
            self.shaped.insert(key, glyphs.clone(), 1);
            glyphs
        })
    }

    /// The width of a line, and the height of its capitals, in points.
    pub fn measure(&mut self, text: &str, style: Type) -> DVec2 {
        Vec2::new(width_of(&self.glyphs(&text.into(), style), style), CAPITALS).as_dvec2()
            * f64::from(style.size)
            / 10.0
    }

    /// What its letters cover, in pixels from the anchor.
    pub fn areas(&mut self, print: &Print) -> Vec<Area> {
        let triangle = Area::around(
            DVec2::ZERO,
            DVec2::splat((TRIANGLE_POINTS * print.pixels_per_point()).into()),
        );
        let mut areas = Vec::from_iter(print.has_triangle.then_some(triangle));
        for line in &print.lines {
            let glyphs = self.glyphs(&line.text, line.style);
            let covered =
                set(line, &glyphs, print.pixels_per_point()).filter_map(|(glyph, transform)| {
                    let bounds =
                        tiny_skia::Rect::from_ltrb(0.0, -CAPITALS - 0.04, glyph.advance, DESCENT)?
                            .transform(transform)?;
                    Some(Area {
                        min: Vec2::new(bounds.left(), bounds.top()).into(),
                        max: Vec2::new(bounds.right(), bounds.bottom()).into(),
                    })
                });
            match (line.angle, line.bend) {
                (0, 0) => areas.extend(covered.reduce(Area::joined)),
                _ => areas.extend(covered),
            }
        }
        areas
    }

    /// Its picture, and where the top-left corner of that lies from the anchor.
    pub fn draw(&mut self, print: &Print) -> Option<(Pixmap, IVec2)> {
        let (scale, mut shapes) = (print.pixels_per_point(), Vec::new());
        for line in &print.lines {
            let (glyphs, mut path) = (self.glyphs(&line.text, line.style), PathBuilder::new());
            for (glyph, transform) in set(line, &glyphs, scale) {
                glyph
                    .outline
                    .clone()
                    .and_then(|it| it.transform(transform))
                    .inspect(|it| path.push_path(it));
            }
            shapes.extend(path.finish().map(|path| (path, line.style)));
        }
        shapes.extend(
            triangle(Vec2::ZERO, scale)
                .filter(|_| print.has_triangle)
                .zip(print.lines.first().map(|it| it.style)),
        );
        let mut whole = PathBuilder::new();
        shapes.iter().for_each(|it| whole.push_path(&it.0));
        let bounds = whole
            .finish()?
            .bounds()
            .outset(HALO_POINTS * scale + 2.0, HALO_POINTS * scale + 2.0)?
            .round_out()?;
        let (mut picture, corner) = (
            Pixmap::new(bounds.width(), bounds.height())?,
            IVec2::new(bounds.left(), bounds.top()),
        );
        let shift = Transform::from_translate(-corner.x as f32, -corner.y as f32);
        let halo = Stroke {
            width: 2.0 * HALO_POINTS * scale,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        shapes.iter().for_each(|(path, style)| {
            picture.stroke_path(path, &paint(style.halo), &halo, shift, None)
        });
        shapes.iter().for_each(|(path, style)| {
            picture.fill_path(path, &paint(style.ink), FillRule::Winding, shift, None)
        });
        Some((picture, corner))
    }
}

/// In ems.
fn width_of(glyphs: &[Glyph], style: Type) -> f32 {
    glyphs.iter().map(|it| it.advance).sum::<f32>()
        + glyphs.len().saturating_sub(1) as f32 * f32::from(style.tracking) / 100.0
}

/// Each glyph, with what takes its ems to pixels from the anchor.
fn set<'a>(
    line: &Line,
    glyphs: &'a [Glyph],
    pixels_per_point: f32,
) -> impl Iterator<Item = (&'a Glyph, Transform)> {
    let (size, width) =
        (f32::from(line.style.size) / 10.0 * pixels_per_point, width_of(glyphs, line.style));
    let [angle, bend] = [line.angle, line.bend].map(|it| f32::from(it).to_radians());
    // A baseline on a whole pixel keeps level text sharp.
    let drop = (CAPITALS / 2.0 * size).round() / size;
    let mut pen = -width / 2.0;
    glyphs.iter().map(move |glyph| {
        let along = pen + glyph.advance / 2.0;
        pen += glyph.advance + f32::from(line.style.tracking) / 100.0;
        let turn = bend * along / width.max(0.01);
        let middle = line.centre_px.as_vec2() + Vec2::from_angle(angle + turn / 2.0) * along * size;
        let upright =
            Transform::from_translate(glyph.offset.x - glyph.advance / 2.0, glyph.offset.y + drop);
        (
            glyph,
            upright
                .post_scale(size, size)
                .post_rotate((angle + turn).to_degrees())
                .post_translate(middle.x, middle.y),
        )
    })
}

/// The sign of a summit.
pub fn triangle(centre: Vec2, pixels_per_point: f32) -> Option<Path> {
    let [top, right, left] = [[0.0, -0.9], [1.0, 0.75], [-1.0, 0.75]]
        .map(|it| centre + Vec2::from(it) * TRIANGLE_POINTS * pixels_per_point);
    let mut path = PathBuilder::new();
    path.move_to(top.x, top.y);
    path.line_to(right.x, right.y);
    path.line_to(left.x, left.y);
    path.close();
    path.finish()
}

pub fn paint([red, green, blue, alpha]: [u8; 4]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
