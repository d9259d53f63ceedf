//! A list of marks, which are drawn over a picture band by band. Sizes are in points unless they say pixels.

use crate::paint::labels::lettering::{Lettering, Line, Print, paint};
use crate::paint::labels::room::Area;
use crate::paint::labels::styles::{INK, Type};
use glam::{DVec2, IVec2};
use tiny_skia::{FillRule, Path, PathBuilder, Pixmap, PixmapMut, PixmapPaint, Rect, Transform};

pub const PAPER: [u8; 4] = [246, 240, 224, 255];
/// Between a card and the edge of the map.
const INSET: f64 = 16.0;

enum Mark {
    Fill(Path, [u8; 4]),
    /// With its top-left pixel.
    Picture(Pixmap, IVec2),
    /// With the pixel of its anchor.
    Print(Print, IVec2),
}

pub struct Page {
    pub(super) scale: f64,
    /// What the frame leaves of the picture.
    pub(super) inside: Area,
    /// What the title, the legend and the scale bar cover, in pixels.
    pub(super) cards: Vec<Area>,
    pub(super) lettering: Lettering,
    /// Each with the rows of pixels that it may cover.
    marks: Vec<(Mark, [f64; 2])>,
}

impl Page {
    pub(super) fn new(size_px: DVec2, scale: f64) -> Self {
        let inside = Area { min: DVec2::ZERO, max: size_px / scale };
        Self {
            scale,
            inside,
            cards: Vec::new(),
            lettering: Lettering::default(),
            marks: Vec::new(),
        }
    }

    fn in_pixels(&self, area: Area) -> Area {
        Area { min: (area.min * self.scale).round(), max: (area.max * self.scale).round() }
    }

    pub(super) fn inside_px(&self) -> Area {
        self.in_pixels(self.inside.grown(-2.0))
    }

    pub(super) fn rectangle(&mut self, area: Area, color: [u8; 4]) {
        let Area { min, max } = self.in_pixels(area);
        let max = max.max(min + 1.0);
        self.fill(
            Rect::from_ltrb(min.x as f32, min.y as f32, max.x as f32, max.y as f32)
                .map(PathBuilder::from_rect),
            color,
        );
    }

    /// The four sides of an area, inward from its edge.
    pub(super) fn border(&mut self, Area { min, max }: Area, width: f64, color: [u8; 4]) {
        let width = (width * self.scale).round().max(1.0) / self.scale;
        self.rectangle(Area { min, max: max.with_y(min.y + width) }, color);
        self.rectangle(Area { min, max: max.with_x(min.x + width) }, color);
        self.rectangle(Area { min: min.with_y(max.y - width), max }, color);
        self.rectangle(Area { min: min.with_x(max.x - width), max }, color);
    }

    /// The path is in pixels.
    pub(super) fn fill(&mut self, path: Option<Path>, color: [u8; 4]) {
        let rows = |path: &Path| [path.bounds().top(), path.bounds().bottom()].map(f64::from);
        self.marks.extend(
            path.map(|path| (rows(&path), path))
                .map(|(rows, path)| (Mark::Fill(path, color), rows)),
        );
    }

    pub(super) fn picture(&mut self, centre: DVec2, picture: Pixmap) {
        let corner = (centre * self.scale - f64::from(picture.width()) / 2.0).round();
        let rows = [corner.y, corner.y + f64::from(picture.height())];
        self.marks.push((Mark::Picture(picture, corner.as_ivec2()), rows));
    }

    pub(super) fn print(&mut self, anchor_px: DVec2, print: Print) {
        // Halos and accents reach a little further than letters do.
        if let Some(Area { min, max }) = self
            .lettering
            .areas(&print)
            .into_iter()
            .reduce(Area::joined)
            .map(|it| it.moved(anchor_px).grown(16.0 * self.scale))
        {
            self.marks.push((Mark::Print(print, anchor_px.round().as_ivec2()), [min.y, max.y]));
        }
    }

    /// A line whose left end, middle or right end is at a point, as `align` is 0, 0.5 or 1.
    pub(super) fn text(&mut self, text: &str, style: Type, at: DVec2, align: f64) {
        let shift = DVec2::X * self.lettering.measure(text, style).x * (0.5 - align);
        self.print(
            (at + shift) * self.scale,
            Print::new(vec![Line::level(text, style, DVec2::ZERO)], self.scale),
        );
    }

    /// A sheet of paper in a corner of the map, which is 0 or 1 on each axis. It moves inward past earlier ones.
    pub(super) fn card(&mut self, corner: DVec2, size: DVec2) -> Area {
        let room = self.inside.grown(-INSET);
        let min = room.min + corner * (room.max - room.min - size);
        let mut area = Area { min, max: min + size };
        while self.cards.iter().any(|it| it.overlaps(&self.in_pixels(area.grown(INSET / 2.0)))) {
            area = area.moved(DVec2::X * (1.0 - 2.0 * corner.x));
        }
        self.rectangle(area.moved(DVec2::splat(2.0)), [20, 16, 12, 60]);
        self.rectangle(area, PAPER);
        self.border(area, 1.2, INK);
        self.border(area.grown(-3.5), 0.5, [110, 96, 80, 255]);
        self.cards.push(self.in_pixels(area));
        area
    }

    /// Draws over whole rows of opaque RGBA pixels, which begin at a row of the picture.
    pub fn draw(&mut self, pixels: &mut [u8], width: u32, first_row: u32) {
        let height = pixels.len() as u32 / 4 / width;
        let Some(mut band) = PixmapMut::from_bytes(pixels, width, height) else { return };
        let paste = |band: &mut PixmapMut, picture: &Pixmap, corner: IVec2| {
            band.draw_pixmap(
                corner.x,
                corner.y - first_row as i32,
                picture.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
        };
        let is_here = |[top, bottom]: [f64; 2]| {
            bottom >= first_row.into() && top <= (first_row + height).into()
        };
        for (mark, _) in self.marks.iter().filter(|it| is_here(it.1)) {
            match mark {
                Mark::Fill(path, color) => band.fill_path(
                    path,
                    &paint(*color),
                    FillRule::Winding,
                    Transform::from_translate(0.0, -(first_row as f32)),
                    None,
                ),
                Mark::Picture(picture, corner) => paste(&mut band, picture, *corner),
                Mark::Print(print, anchor) => self
                    .lettering
                    .draw(print)
                    .into_iter()
                    .for_each(|(picture, corner)| paste(&mut band, &picture, anchor + corner)),
            }
        }
    }
}
