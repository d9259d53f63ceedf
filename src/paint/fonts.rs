//! The map's own typeface, and the system's for scripts that it lacks.

use glam::Vec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::sync::{Arc, LazyLock};
use tiny_skia::{Path, PathBuilder};

/// It is read only once a character is missing, which most runs never see.
static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut installed = fontdb::Database::new();
    installed.load_system_fonts();
    installed
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    Italic,
}

/// A font's file, and its index in that.
#[derive(Clone)]
pub struct FontFile {
    pub name: String,
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub index: u32,
}

/// The plainest installed font that has all of a text's characters.
pub fn installed_font(text: &str) -> Option<FontFile> {
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| {
        let is_slanted = face.style != fontdb::Style::Normal;
        (is_slanted, face.weight.0.abs_diff(400), face.monospaced, &face.post_script_name)
    });
    faces.into_iter().find_map(|face| {
        INSTALLED.with_face_data(face.id, |bytes, index| {
            has_all(bytes, index, text).then(|| FontFile {
                name: face.post_script_name.clone(),
                bytes: Arc::new(bytes.to_vec()),
                index,
            })
        })?
    })
}

fn has_all(bytes: &[u8], index: u32, text: &str) -> bool {
    let has = |font: &FontRef, letter: char| {
        font.charmap().map(letter).and_then(|it| font.outline_glyphs().get(it)).is_some()
    };
    FontRef::from_index(bytes, index)
        .is_ok_and(|font| text.chars().all(|letter| has(&font, letter)))
}

/// One glyph of a line, in ems. Its outline counts from its own origin, with y downward.
pub struct Glyph {
    pub outline: Option<Path>,
    pub offset: Vec2,
    pub advance: f32,
}

/// Shapes text, and keeps the installed fonts that it has needed.
#[derive(Default)]
pub struct Shaper {
    borrowed: Vec<FontFile>,
}

impl Shaper {
    /// A line's glyphs from left to right. Spaced letters are not joined into ligatures.
    pub fn shape(&mut self, text: &str, face: Face, is_spaced: bool) -> Vec<Glyph> {
        let file = self.font_for(text, face);
        let (Ok(outlines), Some(font)) = (
            FontRef::from_index((*file.bytes).as_ref(), file.index),
            harfrust::Font::new(harfrust::font::Blob::from(file.bytes.clone()), file.index),
        ) else {
            return Vec::new();
        };
        let mut buffer = harfrust::Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let features =
            [harfrust::Feature::new(harfrust::Tag::new(b"liga"), (!is_spaced).into(), ..)];
        if harfrust::shape(
            &harfrust::ShaperFont::new(&font),
            &mut buffer,
            harfrust::ShapeOptions::new().features(&features),
        )
        .is_err()
        {
            return Vec::new();
        }
        let em = f32::from(outlines.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
        let outline = |id: u32| {
            let mut pen = Pen { path: PathBuilder::new(), em };
            let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
            outlines.outline_glyphs().get(GlyphId::new(id))?.draw(settings, &mut pen).ok()?;
            pen.path.finish()
        };
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        glyphs
            .map(|(info, at)| Glyph {
                outline: outline(info.glyph_id),
                offset: Vec2::new(at.x_offset as f32, -at.y_offset as f32) / em,
                advance: at.x_advance as f32 / em,
            })
            .collect()
    }

    fn font_for(&mut self, text: &str, face: Face) -> FontFile {
        let own: &'static [u8] = match face {
            Face::Regular => include_bytes!("../../assets/fonts/Caladea-Regular.ttf"),
            Face::Bold => include_bytes!("../../assets/fonts/Caladea-Bold.ttf"),
            Face::Italic => include_bytes!("../../assets/fonts/Caladea-Italic.ttf"),
        };
        let own = FontFile { name: "Caladea".into(), bytes: Arc::new(own), index: 0 };
        let known = [&own]
            .into_iter()
            .chain(&self.borrowed)
            .find(|it| has_all((*it.bytes).as_ref(), it.index, text))
            .cloned();
        known
            .or_else(|| installed_font(text).inspect(|it| self.borrowed.push(it.clone())))
            .unwrap_or(own)
    }
}

struct Pen {
    path: PathBuilder,
    em: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x / self.em, -y / self.em);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x / self.em, -y / self.em);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(x1 / self.em, -y1 / self.em, x / self.em, -y / self.em);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [x1, y1, x2, y2, x, y] = [x1, -y1, x2, -y2, x, -y].map(|it| it / self.em);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
