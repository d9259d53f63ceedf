//! Measures frames while a slider of the design panel is dragged, without a window.

use super::{SIZE_PX, frame_table, milliseconds, percentiles};
use crate::error::Error;
use crate::gpu::device::Gpu;
use crate::launch::WorldArgs;
use crate::paint::frame::{FADE, Frame};
use crate::paint::picture::Offscreen;
use crate::sampler::{Sampler, hardware::Backend};
use crate::schema::edit::{Edit, KeyPath, key_path};
use crate::schema::{Field, Type, node::Value};
use crate::tiles::pace::Pace;
use crate::viewer::app::App;
use crate::viewer::panels::{RenderReport, apply_theme};
use egui::{Context, Event, Modifiers, PointerButton, Pos2, Rect};
use std::fmt;
use std::time::{Duration, Instant};

const FRAMES: usize = 240;
const CACHED_FRAMES: usize = 31;
/// No window draws faster, and the background needs time between frames.
const SHORTEST_FRAME: Duration = Duration::from_micros(16_667);

#[derive(Debug, serde::Serialize)]
pub struct Report {
    pub key: String,
    pub frames: usize,
    /// The median, the 95th and the 99th percentile.
    pub frame_ms: [f64; 3],
    /// The same before the drag, with everything cached.
    pub cached_frame_ms: [f64; 3],
    /// The part of a frame that the document and the panels take.
    pub panels_ms: [f64; 3],
    /// How many times the map took a new world.
    pub worlds: usize,
    pub tiles_made: u64,
}

struct DragBench {
    app: App,
    ctx: Context,
    sampler: Sampler,
    screen: Offscreen,
    pace: Pace,
    rendered: RenderReport<'static>,
}

impl DragBench {
    /// The time of the whole frame, and of its panels.
    fn frame(&mut self, events: Vec<Event>, edits: &[Edit]) -> anyhow::Result<[f64; 2]> {
        let began = Instant::now();
        self.app.design.document.edit(edits);
        let screen_rect =
            Some(Rect::from_min_size(Pos2::ZERO, SIZE_PX.as_vec2().to_array().into()));
        let input = egui::RawInput { events, screen_rect, ..Default::default() };
        let output =
            self.ctx.run_pass(input, |ctx| self.app.update(ctx, SIZE_PX, 0.0, &self.rendered));
        output.drop_without_applying_deltas();
        let (panels, app) = (began.elapsed(), &self.app);
        let still = Frame::still(&app.scene.source, app.scene.look(), app.scene.camera.view);
        let progress = self
            .screen
            .prepare(&mut self.sampler, &Frame { allowance: self.pace.allowance(), ..still })?;
        let commands = self.screen.draw(SIZE_PX).0.finish();
        self.sampler.engine()?.gpu.queue.submit([commands]);
        self.sampler.engine()?.gpu.wait()?;
        let whole = began.elapsed();
        self.pace.record(whole.saturating_sub(progress.tile_time));
        self.rendered.performance.progress = progress;
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(whole));
        Ok([whole, panels].map(milliseconds))
    }
}

/// Moves a key down by a fifth of its value and back, a step on every frame.
pub fn drag(
    gpu: &Gpu,
    backend: Backend,
    world_args: &WorldArgs,
    key: Option<&str>,
) -> anyhow::Result<Report> {
    let mut app = App::new(&world_args.clone().into())?;
    let path = key.map_or_else(|| first_slider(app.design.document.draft.keys), key_path);
    let (draft, key) = (&app.design.document.draft, path.join("."));
    let ty = Type::Table(draft.keys).at(&path);
    let (Some(start), Some(Type::Decimal(min, _))) = (draft.tree.at(&path).number(), ty) else {
        let message =
            format!("--drag needs a key that holds a decimal number, and `{key}` does not");
        return Err(Error::World(message).into());
    };
    app.design.reveal(&path);
    let (ctx, screen) = (Context::default(), Offscreen::new(gpu, &app.scene.source));
    apply_theme(&ctx);
    let mut bench = DragBench {
        app,
        ctx,
        sampler: Sampler::new(Some(gpu), backend),
        screen,
        pace: Pace::default(),
        rendered: RenderReport::default(),
    };
    while !bench.rendered.performance.progress.is_settled() {
        bench.frame(Vec::new(), &[])?;
    }
    std::thread::sleep(FADE);
    let cached = (0..CACHED_FRAMES).map(|_| Ok(bench.frame(Vec::new(), &[])?[0]));
    let cached_frame_ms = percentiles(cached.collect::<anyhow::Result<_>>()?);

    // The button goes down on the panel's margin, so that the viewer knows of a drag.
    let (pos, button, modifiers) =
        (Pos2::new(16.0, 300.0), PointerButton::Primary, Modifiers::NONE);
    bench.frame(vec![Event::PointerButton { pos, button, pressed: true, modifiers }], &[])?;
    let (mut times, mut worlds, made_before) = (Vec::new(), 0, bench.sampler.engine()?.tiles_made);
    for step in 1..=FRAMES {
        let share = step as f64 / FRAMES as f64;
        let value = start - (start - min) * (share * (1.01 - share)) * 0.8;
        let before = bench.app.scene.source.world.clone();
        times.push(bench.frame(Vec::new(), &[Edit::Set(path.clone(), Value::number(value))])?);
        worlds += usize::from(bench.app.scene.source.world != before);
    }
    let [frame_ms, panels_ms] = [0, 1].map(|n| percentiles(times.iter().map(|it| it[n]).collect()));
    let tiles_made = bench.sampler.engine()?.tiles_made - made_before;
    Ok(Report { key, frames: FRAMES, frame_ms, cached_frame_ms, panels_ms, worlds, tiles_made })
}

/// The first decimal number in a kind's settings, which is early in its stages. Names change no tile.
pub fn first_slider(keys: &[Field]) -> KeyPath {
    let inside = |table: &Field| {
        let Type::Table(fields) = table.ty else { return None };
        let field = fields.iter().find(|field| matches!(field.ty, Type::Decimal(..)))?;
        Some(vec![table.key.to_owned(), field.key.to_owned()])
    };
    keys.iter().filter(|it| it.key != "names").find_map(inside).unwrap_or_default()
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, frames, worlds, tiles_made, .. } = self;
        writeln!(out, "{frames} frames at {}x{}, dragging {key}", SIZE_PX.x, SIZE_PX.y)?;
        writeln!(out, "the map took {worlds} worlds and made {tiles_made} tiles\n")?;
        let (whole, panels, cached) = (self.frame_ms, self.panels_ms, self.cached_frame_ms);
        frame_table(out, &[("dragging", whole), ("its panels", panels), ("all cached", cached)])
    }
}
