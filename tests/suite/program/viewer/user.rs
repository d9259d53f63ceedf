//! Drives the viewer with the events that a window would send.

use egui::epaint::Shape;
use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect};
use glam::{DVec2, UVec2};
use std::time::Duration;
use vastmap::internals::tiles::view::View;
use vastmap::internals::viewer::panels::{RenderReport, apply_theme};
use vastmap::internals::{launch::Launch, viewer::app::App};

const FRAME: f64 = 1.0 / 60.0;

pub struct User {
    pub app: App,
    pub ctx: Context,
    pub size_px: UVec2,
    scale: f32,
    time: f64,
    /// How long the last frame said that the next could wait.
    pub wait: Duration,
    pub clipboard: String,
    texts: Vec<(String, Rect)>,
    /// The colours of the rectangles on screen.
    pub fills: Vec<egui::Color32>,
}

pub fn key(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

pub fn wheel(unit: MouseWheelUnit, amount: f32) -> Event {
    Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, amount),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    }
}

/// Each character as a keyboard sends it: the key, its text and its release.
pub fn keystrokes(text: &str) -> Vec<Event> {
    let stroke = |letter: char| {
        let name = Key::from_name(&letter.to_string());
        let [down, up] = [true, false].map(|is| name.map(|name| key(name, is, Modifiers::NONE)));
        [down, Some(Event::Text(letter.into())), up]
    };
    text.chars().flat_map(stroke).flatten().collect()
}

impl User {
    pub fn new(arguments: &str) -> Self {
        Self::with_screen(arguments, UVec2::new(1280, 720), 1.0)
    }

    pub fn with_screen(arguments: &str, size_px: UVec2, scale: f32) -> Self {
        let launch = Launch::from_line(&format!("vastmap {arguments}")).unwrap();
        let mut user = Self {
            app: App::new(&launch).unwrap(),
            ctx: Context::default(),
            size_px,
            scale,
            time: 0.0,
            wait: Duration::ZERO,
            clipboard: String::new(),
            texts: Vec::new(),
            fills: Vec::new(),
        };
        apply_theme(&user.ctx);
        user.idle(20);
        user
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame_with(egui::RawInput { events: Vec::from_iter(events), ..Default::default() });
    }

    pub fn frame_with(&mut self, mut input: egui::RawInput) {
        self.time += FRAME;
        input.time = Some(self.time);
        input.screen_rect = Some(Rect::from_min_max(Pos2::ZERO, self.point(self.size_px.into())));
        let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.scale);
        let mut unspent = FRAME;
        let output = self.ctx.run_pass(input, |ctx| {
            self.app.update(
                ctx,
                self.size_px,
                std::mem::take(&mut unspent),
                &RenderReport::default(),
            );
        });
        self.wait = output.viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
            _ => None,
        });
        self.texts = texts.collect();
        let fills = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Rect(rect) => Some(rect.fill),
            _ => None,
        });
        self.fills = fills.collect();
        output.drop_without_applying_deltas();
    }

    pub fn idle(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame([]));
    }

    pub fn settle(&mut self) {
        for _ in 0..600 {
            self.frame([]);
            if !self.app.scene.camera.is_moving() {
                return self.idle(3);
            }
        }
        panic!("the camera never came to rest");
    }

    pub fn tap(&mut self, name: Key) {
        self.chord(Modifiers::NONE, name);
    }

    pub fn chord(&mut self, modifiers: Modifiers, name: Key) {
        self.frame([true, false].map(|pressed| key(name, pressed, modifiers)));
        self.idle(3);
    }

    pub fn hold(&mut self, name: Key, modifiers: Modifiers, frames: usize) {
        self.frame([Event::ModifiersChanged(modifiers), key(name, true, modifiers)]);
        self.idle(frames - 1);
        self.frame([key(name, false, modifiers), Event::ModifiersChanged(Modifiers::NONE)]);
    }

    /// Types one character a frame.
    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.frame(keystrokes(&letter.to_string())));
    }

    pub fn enter(&mut self, text: &str) {
        self.write(text);
        self.tap(Key::Enter);
    }

    fn point(&self, px: DVec2) -> Pos2 {
        Pos2::new(px.x as f32, px.y as f32) / self.scale
    }

    pub fn move_to(&mut self, px: DVec2) {
        self.frame([Event::PointerMoved(self.point(px))]);
    }

    pub fn button(&mut self, px: DVec2, pressed: bool) {
        let (pos, button, modifiers) = (self.point(px), PointerButton::Primary, Modifiers::NONE);
        self.frame([Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    pub fn click(&mut self, px: DVec2) {
        self.move_to(px);
        self.button(px, true);
        self.button(px, false);
        self.idle(3);
    }

    /// A drag that stops before it lets go.
    pub fn drag(&mut self, from_px: DVec2, to_px: DVec2) {
        self.move_to(from_px);
        self.button(from_px, true);
        self.move_to(to_px);
        self.idle(12);
        self.button(to_px, false);
    }

    /// The middle pixel of a text on screen.
    pub fn find(&self, wanted: &str) -> DVec2 {
        let found = self.texts.iter().find(|(text, _)| text.trim() == wanted);
        let area = found.unwrap_or_else(|| panic!("no `{wanted}` in {:?}", self.texts)).1;
        DVec2::new(area.center().x.into(), area.center().y.into()) * f64::from(self.scale)
    }

    /// Where the first text that holds `part` lies, in points.
    pub fn area_of(&self, part: &str) -> Rect {
        let found = self.texts.iter().find(|(text, _)| text.contains(part));
        found.unwrap_or_else(|| panic!("no `{part}` in {:?}", self.texts)).1
    }

    pub fn count(&self, wanted: &str) -> usize {
        self.texts.iter().filter(|(text, _)| text == wanted).count()
    }

    pub fn click_on(&mut self, text: &str) {
        self.click(self.find(text));
    }

    pub fn sees(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    pub fn view(&self) -> View {
        self.app.scene.camera.view
    }
}
