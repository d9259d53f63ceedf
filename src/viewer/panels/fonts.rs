//! Falls back to the system's fonts for scripts that the panels' font lacks.

use crate::paint::fonts::installed_font;
use egui::epaint::text::{FallbackRequest, FontData, FontInsert, FontProvider};

pub struct SystemFonts;

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        let font = installed_font(&request.cluster.chars().next()?.to_string())?;
        let mut data = FontData::from_owned((*font.bytes).as_ref().to_vec());
        data.index = font.index;
        Some(FontInsert::new(&font.name, data, Vec::new()))
    }
}
