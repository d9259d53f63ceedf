//! The tools panel, which shows one tool at a time in the design panel's place.

pub mod edit;
pub mod export;
mod library;
mod search;
pub mod thumbnail;

use super::actions::{Action, BINDINGS, Switch, Tool};
use super::panels::theme::{TOOL_WIDTH, side_card};
use super::{design::document::Document, library::Library, messages::Messages, scene::Scene};
use crate::sampler::hardware::Hardware;
use egui::{Align, Context, Layout, ScrollArea, vec2};

const SCROLL_BAR: f32 = 12.0;

/// Each tool's state, which outlasts the panel.
#[derive(Default)]
pub struct Tools {
    pub chosen: Tool,
    pub editor: edit::Editor,
    search: search::Search,
    library: library::LibraryPanel,
    pub is_open: bool,
    pub export: export::Export,
}

impl Tools {
    pub fn is_showing(&self, scene: &Scene, tool: Tool) -> bool {
        self.is_open && self.chosen == tool && scene.is_on(Switch::Panels)
    }

    /// Runs on every frame, open or not. Returns whether a tool takes the pointer from the map.
    pub fn begin_frame(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        library: &mut Library,
        out: &mut Messages,
    ) -> bool {
        let [search, edit, export] =
            [Tool::Search, Tool::Edit, Tool::Export].map(|it| self.is_showing(scene, it));
        self.search.begin_frame(ctx, scene, search, out);
        self.editor.begin_frame(ctx, scene, library, edit, out)
            | self.export.begin_frame(ctx, &scene.projection(), export, out)
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        library: &mut Library,
        document: &Document,
        hardware: &Hardware,
        out: &mut Messages,
    ) {
        let tool = self.chosen;
        if !self.is_showing(scene, tool) {
            return;
        }
        if matches!(tool, Tool::Search | Tool::Library) {
            library::pin_bookmarks(ctx, &mut self.library, library, scene);
        }
        side_card(ctx, scene.is_on(Switch::Performance), "tools", |ui, height| {
            ui.set_width(TOOL_WIDTH + SCROLL_BAR);
            ui.set_max_height(height);
            let floor = ui.cursor().top() + height;
            self.tabs(ui);
            ui.separator();
            let scroll = ScrollArea::vertical().id_salt(tool).auto_shrink([false, true]);
            let room = (floor - ui.cursor().top()).max(0.0);
            scroll.max_height(room).min_scrolled_height(room).show(ui, |ui| {
                ui.set_width(TOOL_WIDTH);
                match tool {
                    Tool::Search => self.search.show(ui, scene, hardware, out),
                    Tool::Library => {
                        library::show(ui, &mut self.library, library, &scene.camera.view, out)
                    }
                    Tool::Edit => edit::show(ui, &mut self.editor, scene, library, out),
                    Tool::Export => {
                        self.export.show(ui, scene, document, &library.edits, hardware, out)
                    }
                }
            });
        });
    }

    fn tabs(&mut self, ui: &mut egui::Ui) {
        let size = vec2(TOOL_WIDTH + SCROLL_BAR, 24.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            self.is_open &= !ui.button("×").on_hover_text("Close  (Esc)").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for binding in BINDINGS {
                    if let Action::Tool(tool) = binding.action {
                        ui.selectable_value(&mut self.chosen, tool, format!("{tool:?}"))
                            .on_hover_text(format!("{}  ({})", binding.label, binding.shortcut));
                    }
                }
            });
        });
    }
}
