//! Turns the pointer and held keys into camera motion.

use super::{camera::Camera, keyboard::is_typing, keyboard::shortcut_keys};
use egui::{Context, Event, Key, MouseWheelUnit, Order, PointerButton, Pos2};
use glam::DVec2;

const LEVELS_PER_NOTCH: f64 = 0.5;
const POINTS_PER_LEVEL: f64 = 160.0;

#[derive(Default)]
pub struct Controls {
    /// The pointer's last position while it drags the map.
    grip_px: Option<DVec2>,
    may_click: bool,
    /// Whether the drag turns and tilts the map.
    is_turning: bool,
    pub may_tilt: bool,
    /// Where the pointer is, while it is over the map and not over a panel.
    pub pointer_px: Option<DVec2>,
    /// Where the map was clicked in this frame.
    pub clicked_px: Option<DVec2>,
    pub is_double_clicked: bool,
    /// A tool or a handle has captured the primary button, so only other buttons move the map.
    pub is_captured: bool,
}

pub fn is_on_map(ctx: &Context, point: Pos2) -> bool {
    ctx.layer_id_at(point).is_none_or(|layer| layer.order == Order::Background)
}

pub fn to_px(ctx: &Context, point: Pos2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into()) * f64::from(ctx.pixels_per_point())
}

pub fn to_point(ctx: &Context, px: DVec2) -> Pos2 {
    Pos2::new(px.x as f32, px.y as f32) / ctx.pixels_per_point()
}

impl Controls {
    pub fn is_dragging(&self) -> bool {
        self.grip_px.is_some()
    }

    /// Takes events one by one, so that nothing is lost when many arrive in one slow frame.
    /// Returns whether the map was dragged. With `zooms_on_middle`, zooming ignores the pointer.
    pub fn handle_pointer(
        &mut self,
        ctx: &Context,
        camera: &mut Camera,
        zooms_on_middle: bool,
    ) -> bool {
        let is_on_map = |point: Pos2| is_on_map(ctx, point);
        self.clicked_px = None;
        let (events, pointer) = ctx.input(|input| (input.events.clone(), input.pointer.clone()));
        self.pointer_px =
            pointer.hover_pos().filter(|point| is_on_map(*point)).map(|point| to_px(ctx, point));
        let anchor_px =
            self.pointer_px.map(|px| if zooms_on_middle { camera.middle_px() } else { px });
        let (mut dragged, mut at_once) = (false, 0.0);
        for event in events {
            match (event, self.grip_px, anchor_px) {
                (Event::PointerButton { pos, button, pressed, modifiers }, grip, _) => {
                    let is_free = !self.is_captured || button != PointerButton::Primary;
                    self.grip_px = (pressed && is_on_map(pos) && is_free).then(|| to_px(ctx, pos));
                    if self.grip_px.is_some() {
                        // A press that closes a menu is no click on the map.
                        self.may_click = !egui::Popup::is_any_open(ctx);
                        self.is_turning = self.may_tilt
                            && (modifiers.ctrl
                                || (button == PointerButton::Secondary && !self.is_captured));
                        camera.stop();
                        camera.grip(to_px(ctx, pos));
                    } else if grip.is_some() && self.is_turning {
                        camera.end_turn();
                    } else if grip.is_some() && pointer.primary_clicked() {
                        self.clicked_px = self.may_click.then(|| to_px(ctx, pos));
                    } else if grip.is_some()
                        && !pointer.any_click()
                        && pointer.time_since_last_movement() < 0.1
                    {
                        camera.throw(-to_px(ctx, pointer.velocity().to_pos2()));
                    }
                }
                (Event::PointerMoved(pos), Some(grip_px), _) if grip_px != to_px(ctx, pos) => {
                    match self.is_turning {
                        true => camera
                            .turn((to_px(ctx, pos) - grip_px) / f64::from(ctx.pixels_per_point())),
                        false => camera.drag(grip_px, to_px(ctx, pos)),
                    }
                    (self.grip_px, dragged) = (Some(to_px(ctx, pos)), !self.is_turning);
                }
                (Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. }, _, Some(_)) => {
                    at_once -= f64::from(delta.y) / POINTS_PER_LEVEL;
                }
                (Event::MouseWheel { delta, .. }, _, Some(anchor_px)) if delta.y.is_finite() => {
                    camera.ease_zoom(anchor_px, -f64::from(delta.y) * LEVELS_PER_NOTCH);
                }
                (Event::Zoom(factor), _, Some(_)) => at_once -= f64::from(factor).log2(),
                (Event::WindowFocused(false), ..) => self.grip_px = None,
                _ => {}
            }
        }
        self.is_double_clicked = anchor_px.is_some()
            && !self.is_captured
            && pointer.button_double_clicked(PointerButton::Primary);
        if let Some(anchor_px) = anchor_px {
            at_once -= ctx.multi_touch().map_or(0.0, |touch| f64::from(touch.zoom_delta).log2());
            if at_once != 0.0 && !at_once.is_nan() {
                camera.zoom_about(anchor_px, at_once.clamp(-1.0, 1.0));
            }
            if self.is_double_clicked {
                camera.ease_zoom(anchor_px, -1.0);
            }
        }
        camera.is_held = self.is_dragging();
        if self.is_dragging() {
            ctx.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        dragged
    }
}

/// The direction that WASD or the arrows point in, three times as long with Shift.
pub fn held_direction(ctx: &Context) -> DVec2 {
    let x = held(ctx, &[Key::D, Key::ArrowRight]) - held(ctx, &[Key::A, Key::ArrowLeft]);
    let z = held(ctx, &[Key::S, Key::ArrowDown]) - held(ctx, &[Key::W, Key::ArrowUp]);
    DVec2::new(x, z).normalize_or_zero() * haste(ctx)
}

/// The same for climbing and sinking.
pub fn held_climb(ctx: &Context) -> f64 {
    (held(ctx, &[Key::Space, Key::PageUp]) - held(ctx, &[Key::PageDown])) * haste(ctx)
}

fn haste(ctx: &Context) -> f64 {
    if ctx.input(|input| input.modifiers.shift) { 3.0 } else { 1.0 }
}

/// 1 if any of the keys is down.
fn held(ctx: &Context, keys: &[Key]) -> f64 {
    let spent = shortcut_keys(ctx);
    if is_typing(ctx) {
        return 0.0;
    }
    ctx.input(|input| {
        // A tap can begin and end within one slow frame, and so can Ctrl+S.
        let was_tapped = |wanted: &Key| {
            input.events.iter().any(|event| {
                matches!(event, Event::Key { key, pressed: true, modifiers, .. }
                    if key == wanted && !modifiers.command)
            })
        };
        let is_held =
            |key: &Key| (input.key_down(*key) && !input.modifiers.command) || was_tapped(key);
        f64::from(u8::from(keys.iter().filter(|it| !spent.contains(it)).any(is_held)))
    })
}
