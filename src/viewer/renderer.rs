//! Renders frames. It owns everything tied to the GPU device, and is rebuilt if that is lost.

use super::panels::{Performance, RenderReport, apply_theme};
use super::{actions::Action, app::App, polling, scene::Scene, screenshots};
use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, describe};
use crate::paint::begin_pass;
use crate::paint::{frame::Frame, map::Map, source::Source};
use crate::sampler::{Sampler, hardware::Hardware};
use crate::tiles::schedule::Pace;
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
/// The most that a frame spends on tiles while the camera rests.
const LONGEST_AT_REST: Duration = Duration::from_millis(200);

pub struct Screen {
    pub input: egui_winit::State,
    pub gpu: Gpu,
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
    /// When the last frame began, if it asked for this one at once.
    last_frame: Option<Instant>,
}

impl Screen {
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        hardware: &Hardware,
        source: &Source,
    ) -> anyhow::Result<Self> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        // With no driver there is no surface either, and the missing driver is the better message.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::open(&instance, hardware.adapter.as_deref(), surface.as_ref().ok())?;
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
        let (scale, max) =
            (window.scale_factor() as f32, gpu.device.limits().max_texture_dimension_2d as usize);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let root = egui::ViewportId::ROOT;
        let mut input = egui_winit::State::new(ctx, root, &window, Some(scale), None, Some(max));
        // After a lost device the window already has the focus, and no event will say so.
        input.egui_input_mut().focused = window.has_focus();
        Ok(Self {
            input,
            map: Map::new(&gpu, config.format, source),
            renderer: egui_wgpu::Renderer::new(&gpu.device, config.format, options),
            performance: Performance { adapter: describe(&gpu.adapter), ..Performance::default() },
            sampler: Sampler::new(Some(&gpu), hardware.backend),
            pace: Pace::default(),
            last_frame: None,
            surface: Some(surface),
            is_configured: false,
            gpu,
            window,
            instance,
            config,
        })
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
        let began = Instant::now();
        let max = self.gpu.device.limits().max_texture_dimension_2d;
        let size_px =
            UVec2::from(<[u32; 2]>::from(self.window.inner_size())).min(UVec2::splat(max));
        if size_px.min_element() == 0 {
            return Ok(Duration::MAX);
        }
        let Some(target) = self.acquire(size_px)? else { return Ok(RETRY) };
        let seconds =
            self.last_frame.map_or(1.0 / 60.0, |last| (began - last).as_secs_f64().min(0.25));
        self.perform_window_actions(app);

        let ctx = self.input.egui_ctx().clone();
        let rendered = RenderReport {
            details: Some(&self.map.details),
            performance: self.performance.clone(),
        };
        // egui may lay out twice in one frame, but time passes once.
        let mut unspent = seconds;
        let input = self.input.take_egui_input(&self.window);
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

        let progress = self.performance.progress;
        if !progress.is_settled() {
            // While only workers have something to do, a software adapter must leave them the CPU.
            let is_waiting =
                self.sampler.engine()?.tiles_made == made_before && self.sampler.paused_runs() == 0;
            wait = if is_waiting { wait.min(began.elapsed()).min(RETRY) } else { Duration::ZERO };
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
        let made_before = self.sampler.engine()?.tiles_made;
        // While nothing moves, slow frames are better spent on tiles than on redrawing.
        let is_at_rest = !scene.camera.is_moving()
            && scene.camera.velocity_px() == DVec2::ZERO
            && scene.explorer.is_none();
        let drawing =
            self.performance.frame_time.saturating_sub(self.performance.progress.tile_time);
        let spare = if is_at_rest { (3 * drawing).min(LONGEST_AT_REST) } else { Duration::ZERO };
        let allowance = self.pace.allowance().max(spare);
        self.sampler.engine()?.cache.next_round();
        let progress = self.map.prepare(
            &mut self.sampler,
            &Frame {
                source: &scene.source,
                look: scene.look(),
                view,
                velocity_px: scene.camera.velocity_px(),
                inset: scene.minimap,
                movers: &movers.unwrap_or_default(),
                pixels_per_point,
                allowance,
            },
        )?;
        let (made, performance) =
            (self.sampler.engine()?.tiles_made - made_before, &mut self.performance);
        if made > 0 {
            performance.tiles_per_second = made as f64 / progress.tile_time.as_secs_f64();
        }
        (performance.cached_tiles, performance.cached_bytes) = self.sampler.engine()?.cache.usage();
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
        let mut pass = begin_pass(&mut encoder, target);
        self.map.draw(&mut pass);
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
