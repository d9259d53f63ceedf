//! The Search tool, with one page for places and one for seeds.

mod conditions;
mod job;
mod places;
mod seeds;
mod widgets;

use crate::sampler::hardware::Hardware;
use crate::viewer::{messages::Messages, panels::theme::TOOL_WIDTH, scene::Scene};
use egui::{Button, Context, Ui};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Places,
    Seeds,
}

#[derive(Default)]
pub struct Search {
    page: Page,
    /// Whether the last frame showed the places, so that their field takes the keys only once.
    showed_places: bool,
    places: places::Places,
    seeds: seeds::Seeds,
}

impl Search {
    pub fn begin_frame(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        is_shown: bool,
        out: &mut Messages,
    ) {
        self.showed_places &= is_shown;
        places::follow(ctx, &mut self.places, scene, out);
        self.seeds.follow(ctx, &scene.source.world);
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, hardware: &Hardware, out: &mut Messages) {
        scene
            .painters(ui.ctx())
            .iter()
            .for_each(|painter| places::draw_pins(painter, &self.places, &scene.projection()));

        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for page in [Page::Places, Page::Seeds] {
                let button = Button::new(format!("{page:?}")).selected(self.page == page);
                if ui.add_sized([TOOL_WIDTH / 2.0 - 1.0, 24.0], button).clicked() {
                    self.page = page;
                }
            }
        });
        ui.add_space(2.0);
        let showed_places = std::mem::replace(&mut self.showed_places, self.page == Page::Places);
        match self.page {
            Page::Places => {
                places::show(ui, &mut self.places, scene, hardware, out, !showed_places)
            }
            Page::Seeds => seeds::show(ui, &mut self.seeds, scene, hardware, out),
        }
    }
}
