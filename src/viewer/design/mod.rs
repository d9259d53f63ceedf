//! Designing a world in the viewer: the open world file, its form, and the tools that explain it.

mod biomes;
mod completion;
pub mod designer;
mod diagram;
pub mod dialogs;
pub mod document;
mod field_thumbnails;
mod fields;
mod form;
mod form_lists;
mod form_row;
mod formula_editor;
mod highlight;
pub mod image_drop;
mod image_handles;
mod inputs;
mod inspector;
mod inspector_task;
mod limits;
mod names;
mod new_biome;
pub mod panel;
mod parameters;
pub mod prompt;
mod rule_text;
mod ruler;
mod shapes;
mod share_slider;
mod statistics;
mod tabs;
pub mod watch;

use super::{messages::Messages, scene::Scene};
use designer::Designer;
use egui::Context;

/// Drags the handle of a shape or an image. Returns whether one has the pointer, so that the map must stay still.
pub fn drag_handle(
    ctx: &Context,
    design: &mut Designer,
    scene: &Scene,
    out: &mut Messages,
) -> bool {
    let (shown, view) = (design.shown_shapes(scene), &scene.projection());
    let frames = design.shown_images(scene);
    shapes::drag(ctx, &mut design.placing, shown, &mut design.document, view, out)
        | image_handles::drag(ctx, &mut design.image_grip, &frames, &mut design.document, view, out)
}

/// Handles a click on the map, and draws the shapes, the images, the ruler and the inspector over it.
pub fn show_on_map(ctx: &Context, design: &mut Designer, scene: &Scene, out: &mut Messages) {
    image_drop::follow(ctx, &mut design.dropped, &mut design.document, scene, out);
    let view = &scene.projection();
    if let Some(at) = scene.controls.clicked_px.and_then(|px| view.ground_at(px)) {
        let (shown, document) = (design.shown_shapes(scene), &mut design.document);
        if let Some(ruler) = &mut design.ruler {
            ruler.points.push(at);
        } else if let Some(path) = shapes::place(&mut design.placing, shown, document, view, at) {
            design.reveal(&path);
        } else if at.block.is_in_world() {
            design.pin = Some(inspector_task::Probe::at(at.block));
        }
    }
    if scene.controls.is_double_clicked {
        design.pin = None;
    }
    for painter in scene.painters(ctx) {
        let shown = design.shown_shapes(scene);
        shapes::show(&painter, &design.placing, shown, &design.unfolded, scene);
        image_handles::show(&painter, &design.shown_images(scene), &design.unfolded, scene);
        design.ruler.iter().for_each(|it| ruler::show(&painter, it, scene));
    }
    inspector::show(ctx, &mut design.pin, scene, out);
}
