//! The colours and styles of the interface, and the dark cards that panels are drawn on.

use egui::{
    Align2, Color32, Context, CornerRadius, FontId, Id, InnerResponse, ScrollArea, Stroke,
    TextStyle, Ui, vec2,
};

pub const CARD: Color32 = Color32::from_rgb(24, 28, 35);
pub const TEXT: Color32 = Color32::from_rgb(226, 231, 238);
pub const ACCENT: Color32 = Color32::from_rgb(52, 112, 170);
pub const CAUTION: Color32 = Color32::from_rgb(240, 200, 110);
pub const WARNING: Color32 = Color32::from_rgb(255, 170, 130);
/// Between a card and the window's edge.
pub const GAP: f32 = 12.0;

/// The width of a tool's contents.
pub const TOOL_WIDTH: f32 = 348.0;

pub fn apply(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.add_font_provider(std::sync::Arc::new(super::fonts::SystemFonts));
    // The map has its own zoom keys.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 17.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        // A list that drops down may be as tall as the window.
        style.spacing.default_area_size.y = 2000.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.window_fill = CARD;
        visuals.window_stroke = Stroke::new(1.0, Color32::from_white_alpha(18));
        visuals.extreme_bg_color = Color32::from_rgb(13, 16, 21);
        visuals.menu_corner_radius = CornerRadius::same(9);
        visuals.popup_shadow = egui::Shadow {
            offset: [0, 2],
            blur: 10,
            spread: 0,
            color: Color32::from_black_alpha(70),
        };
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.weak_text_color = Some(Color32::from_rgb(146, 156, 170));
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = Color32::from_white_alpha(24);
        for (state, grey) in [
            (&mut widgets.noninteractive, 24),
            (&mut widgets.inactive, 42),
            (&mut widgets.hovered, 60),
            (&mut widgets.open, 60),
            (&mut widgets.active, 72),
        ] {
            state.bg_fill = Color32::from_rgb(grey, grey + 6, grey + 15);
            state.weak_bg_fill = state.bg_fill;
            state.fg_stroke.color = TEXT;
            state.corner_radius = CornerRadius::same(5);
        }
    });
}

/// A card held against an edge of the window, and `inset` further in from its top or bottom.
pub fn card<R>(
    ctx: &Context,
    name: &str,
    anchor: Align2,
    inset: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let offset = -anchor.to_sign() * vec2(GAP, GAP + inset);
    let order = if anchor.x() == egui::Align::Center {
        egui::Order::Foreground
    } else {
        egui::Order::Middle
    };
    egui::Area::new(Id::unique(name)).anchor(anchor, offset).order(order).show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        egui::Frame::popup(ui.style()).inner_margin(vec2(10.0, 8.0)).show(ui, contents).inner
    })
}

/// Whether the window fits every panel. If not, it shows the toolbar and the status or a side card.
pub fn has_room(ctx: &Context) -> bool {
    let screen = ctx.content_rect();
    screen.width() >= 640.0 && screen.height() >= 400.0
}

/// A scroll area as tall as its contents, up to `height`. It asks for the full height, since a card
/// or a menu offers only what it used in the last frame.
pub fn scrolling(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height.max(0.0)).min_scrolled_height(height.max(0.0))
}

/// A card at the left, between the toolbar and the status. `contents` learns how tall it may be.
pub fn side_card(
    ctx: &Context,
    is_under_performance: bool,
    name: &str,
    contents: impl FnOnce(&mut Ui, f32),
) {
    let area = |name: &str| ctx.memory(|memory| memory.area_rect(Id::unique(name)));
    let above = area("performance").filter(|_| is_under_performance && has_room(ctx));
    let top = above.or(area("toolbar")).map_or(0.0, |it| it.bottom() - 4.0);
    let below = area("status").filter(|_| has_room(ctx));
    let bottom = below.map_or(ctx.content_rect().bottom(), |it| it.top());
    card(ctx, name, Align2::LEFT_TOP, top, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        contents(ui, (bottom - top - GAP - 26.0).max(140.0));
    });
}

pub fn color([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn swatch(ui: &mut Ui, fill: [u8; 3]) {
    let (area, _) = ui.allocate_exact_size(vec2(12.0, 12.0), egui::Sense::hover());
    ui.painter().rect_filled(area, 3.0, color(fill));
}
