//! Falls back to the system's fonts for scripts that the built-in font lacks.

use egui::epaint::text::{FallbackRequest, FontData, FontInsert, FontProvider};
use skrifa::MetadataProvider;
use std::sync::OnceLock;

/// Looks through the installed fonts only once a character is missing, which most runs never see.
#[derive(Default)]
pub struct SystemFonts(OnceLock<fontdb::Database>);

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        let wanted = request.cluster.chars().next()?;
        let installed = self.0.get_or_init(|| {
            let mut installed = fontdb::Database::new();
            installed.load_system_fonts();
            installed
        });
        let mut faces: Vec<_> = installed.faces().collect();
        faces.sort_by_key(|face| {
            let is_slanted = face.style != fontdb::Style::Normal;
            (is_slanted, face.weight.0.abs_diff(400), face.monospaced, &face.post_script_name)
        });
        faces.into_iter().find_map(|face| {
            installed.with_face_data(face.id, |bytes, index| {
                let font = skrifa::FontRef::from_index(bytes, index).ok()?;
                font.outline_glyphs().get(font.charmap().map(wanted)?)?;
                let mut data = FontData::from_owned(bytes.to_vec());
                data.index = index;
                Some(FontInsert::new(&face.post_script_name, data, Vec::new()))
            })?
        })
    }
}
