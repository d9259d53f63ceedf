//! Renders frames. It owns everything tied to the GPU device, and is rebuilt if that is lost.

use super::panels::{Performance, RenderReport, apply_theme};
use super::{actions::Action, app::App, polling, scene::Scene, screenshots};
use super::{file_picker, key_positions::KeyPositions};
use crate::gpu::device::{Gpu, is_software};
use crate::gpu::{GpuError, pipeline_cache::PipelineCache};
use crate::paint::landscape::fineness::Fineness;
use crate::paint::{frame::Frame, map::Map, source::Source};
use crate::perspective::tilt::Tilt;
use crate::sampler::Sampler;
use crate::sampler::fallback::{Choice, Fallback};
use crate::tiles::{pace::Pace, view::View};
use anyhow::Context;
use glam::{DVec2, UVec2};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

/// When to try again if the surface has no texture to give.
const RETRY: Duration = Duration::from_millis(100);
/// The pause between frames in which only an animation moves.
const ANIMATION_STEP: Duration = Duration::from_millis(30);
/// For a display that does not say, in millihertz.
const USUAL_REFRESH: u32 = 60_000;

pub struct Screen {
    pub input: egui_winit::State,
    pub gpu: Gpu,
    pub choice: Choice,
    keys: KeyPositions,
    window: Arc<Window>,
    instance: wgpu::Instance,
    /// `None` once it has been lost.
    pub surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    sampler: Sampler,
    map: Map,
    renderer: egui_wgpu::Renderer,
    performance: Performance,
    pace: Pace,
    fineness: Fineness,
    last_camera: Option<(View, Tilt)>,
    /// When the last frame began, if it asked for this one at once.
    last_frame: Option<Instant>,
    /// When the last frame got its texture, if it made tiles.
    last_busy_frame: Option<Instant>,
}

impl Screen {
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        fallback: &mut Fallback,
        source: &Source,
    ) -> anyhow::Result<Self> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        // With no driver there is no surface either, and the missing driver is the better message.
        let surface = instance.create_surface(window.clone());
        let (gpu, choice) = fallback.open(&instance, surface.as_ref().ok())?;
        let surface = surface
            .context("cannot draw to this window; try WGPU_BACKEND=gl or WGPU_BACKEND=vulkan")?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("this adapter cannot draw to the window; choose another with --adapter")?;
        // Colours are blended as they are written in a world file, without conversion.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format =
            plain.into_iter().find(|format| formats.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let ctx = egui::Context::default();
        apply_theme(&ctx);
        file_picker::set_parent(&ctx, &window);
        let (scale, max) =
            (window.scale_factor() as f32, gpu.device.limits().max_texture_dimension_2d as usize);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let root = egui::ViewportId::ROOT;
        let mut input = egui_winit::State::new(ctx, root, &window, Some(scale), None, Some(max));
        // After a lost device the window already has the focus, and no event will say so.
        input.egui_input_mut().focused = window.has_focus();
        let mut sampler = Sampler::new(Some(&gpu), choice.backend());
        let cache = crate::store::home().ok().and_then(|home| PipelineCache::open(&gpu, &home));
        sampler.engine()?.runner.pipelines.serve_a_window(cache);
        let mut screen = Self {
            input,
            map: Map::new(&gpu, config.format, source),
            renderer: egui_wgpu::Renderer::new(&gpu.device, config.format, options),
            performance: Performance { adapter: choice.adapter.clone(), ..Performance::default() },
            sampler,
            choice,
            keys: KeyPositions::default(),
            last_busy_frame: None,
            last_camera: None,
            pace: Pace::default(),
            fineness: Fineness::new(is_software(&gpu.adapter)),
            last_frame: None,
            surface: Some(surface),
            is_configured: false,
            gpu,
            window,
            instance,
            config,
        };
        screen.follow_display();
        Ok(screen)
    }

    /// Looks up the refresh rate of the display that the window is on.
    pub fn follow_display(&mut self) {
        let rate = self.window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
        let period = Duration::from_secs(1000) / rate.filter(|it| *it > 0).unwrap_or(USUAL_REFRESH);
        self.pace.refresh = (!is_software(&self.gpu.adapter)).then_some(period);
    }

    /// Draws a frame, and says how long the next can wait.
    pub fn frame(&mut self, app: &mut App) -> anyhow::Result<Duration> {
        // wgpu and egui panic in places if the device goes in the middle of a frame.
        catch_unwind(AssertUnwindSafe(|| self.unguarded_frame(app))).unwrap_or_else(|panic| {
            self.gpu.wait()?;
            resume_unwind(panic)
        })
    }

    fn unguarded_frame(&mut self, app: &mut App) -> anyhow::Result<Duration> {
        let pipelines = &mut self.sampler.engine()?.runner.pipelines;
        pipelines.work_in_background()?;
        if pipelines.holds_the_device() {
            return Ok(polling::POLL);
        }
        let began = Instant::now();
        let max = self.gpu.device.limits().max_texture_dimension_2d;
        let size_px =
            UVec2::from(<[u32; 2]>::from(self.window.inner_size())).min(UVec2::splat(max));
        if size_px.min_element() == 0 {
            return Ok(Duration::MAX);
        }
        let Some(target) = self.acquire(size_px)? else { return Ok(RETRY) };
        let acquired = Instant::now();
        if let Some(last) = self.last_busy_frame.take() {
            self.pace.record_interval(acquired - last);
        }
        let seconds =
            self.last_frame.map_or(1.0 / 60.0, |last| (began - last).as_secs_f64().min(0.25));
        let camera = (app.scene.camera.view, app.scene.camera.tilt);
        let has_moved = self.last_camera.replace(camera).is_some_and(|last| last != camera);
        if let Some(last) = self.last_frame.filter(|_| has_moved && self.map.tilted().is_some()) {
            self.fineness.record(began - last, self.pace.refresh);
        }
        self.perform_window_actions(app);

        let ctx = self.input.egui_ctx().clone();
        let rendered = RenderReport {
            details: Some(&self.map.details),
            landscape: self.map.landscape.as_ref(),
            performance: self.performance.clone(),
        };
        // egui may lay out twice in one frame, but time passes once.
        let mut unspent = seconds;
        let mut input = self.input.take_egui_input(&self.window);
        self.keys.translate(&mut input.events);
        let mut output = ctx.run_pass(input, |ctx| {
            app.update(ctx, size_px, std::mem::take(&mut unspent), &rendered)
        });
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let mut wait = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |it| it.repaint_delay);

        let made_before = self.sampler.engine()?.tiles_made;
        let had_failed = self.performance.progress.has_failed;
        let prepared = self.prepare_map(&app.scene, output.pixels_per_point);
        if let Some(failure) = self.map.failure.clone().filter(|_| !had_failed) {
            polling::report(&ctx, failure);
            wait = Duration::ZERO;
        }
        self.draw(&ctx, output, &target.texture, size_px);
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        prepared?;
        self.gpu.check()?;

        if self.performance.frame_time.is_zero() {
            log::debug!("the first frame is shown");
        }
        let (progress, engine) = (self.performance.progress, self.sampler.engine()?);
        engine.runner.pipelines.work_in_background()?;
        let is_busy = engine.tiles_made != made_before || self.sampler.paused_runs() > 0;
        self.last_busy_frame = (is_busy && !progress.is_settled()).then_some(acquired);
        if !progress.is_settled() {
            // While only workers have something to do, a software adapter must leave them the CPU.
            wait = if is_busy { Duration::ZERO } else { wait.min(began.elapsed()).min(RETRY) };
        } else if progress.is_animated {
            wait = wait.min(ANIMATION_STEP);
        }
        self.performance.frame_time = began.elapsed();
        self.pace.record(began.elapsed().saturating_sub(progress.tile_time));
        self.last_frame = wait.is_zero().then_some(began);
        Ok(wait)
    }

    /// The texture to draw into, after mending whatever is wrong with the surface.
    fn acquire(&mut self, size_px: UVec2) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        self.gpu.check()?;
        let surface = match &self.surface {
            Some(surface) => surface,
            None => {
                self.is_configured = false;
                self.surface.insert(self.instance.create_surface(self.window.clone())?)
            }
        };
        if !self.is_configured || [self.config.width, self.config.height] != size_px.to_array() {
            [self.config.width, self.config.height] = size_px.to_array();
            surface.configure(&self.gpu.device, &self.config);
            // On a lost device that fails in silence, and only waiting brings the loss to light.
            self.gpu.wait()?;
            self.is_configured = true;
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => self.surface = None,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
        }
        self.gpu.check()?;
        Ok(None)
    }

    fn prepare_map(&mut self, scene: &Scene, pixels_per_point: f32) -> Result<(), GpuError> {
        let view = scene.camera.view;
        let movers =
            scene.explorer.as_ref().map(|explorer| explorer.sprites(&view, pixels_per_point));
        let engine = self.sampler.engine()?;
        let (made_before, busy_before) = (engine.tiles_made, engine.busy);
        let is_at_rest = !scene.camera.is_moving()
            && scene.camera.velocity_px() == DVec2::ZERO
            && scene.explorer.is_none()
            && self.last_camera == Some((view, scene.camera.tilt));
        let spare = if is_at_rest { self.pace.allowance_at_rest() } else { Duration::ZERO };
        let allowance = self.pace.allowance().max(spare);
        self.sampler.engine()?.cache.next_round();
        let progress = self.map.prepare(
            &mut self.sampler,
            &Frame {
                source: &scene.source,
                look: scene.look(),
                view,
                tilt: scene.camera.tilt,
                part_of: None,
                quad_px: self.fineness.quad_px(),
                resolution: self.fineness.resolution(),
                velocity_px: scene.camera.velocity_px(),
                inset: scene.minimap,
                movers: &movers.unwrap_or_default(),
                pixels_per_point,
                allowance,
            },
        )?;
        let (engine, performance) = (self.sampler.engine()?, &mut self.performance);
        if engine.tiles_made > made_before {
            let time = progress.tile_time.max(engine.busy - busy_before);
            performance.tiles_per_second =
                (engine.tiles_made - made_before) as f64 / time.as_secs_f64();
        }
        (performance.cached_tiles, performance.cached_bytes) = engine.cache.usage();
        performance.progress = progress;
        Ok(())
    }

    fn draw(
        &mut self,
        ctx: &egui::Context,
        mut output: egui::FullOutput,
        target: &wgpu::Texture,
        size_px: UVec2,
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let shapes = ctx.tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: size_px.into(),
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = self.gpu.encoder("frame");
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let mut pass = self.map.draw(&mut encoder, target);
        self.renderer.render(&mut pass, &shapes, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
    }

    fn perform_window_actions(&mut self, app: &mut App) {
        for action in std::mem::take(&mut app.window_actions) {
            if action == Action::PasteView {
                app.go(&self.input.clipboard_text().unwrap_or_default());
            } else {
                app.save_picture(screenshots::default_folder());
            }
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.sampler.engine.iter_mut().for_each(|engine| engine.runner.pipelines.finish());
    }
}
