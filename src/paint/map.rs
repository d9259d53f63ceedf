//! One world on screen: decides what to make each frame, and draws what there is.

use super::chunk_detail::Details;
use super::frame::{FADE, Frame, Progress};
use super::ground::{Canvas, GroundPainter};
use super::source::{Look, Source};
use super::uniforms::GroundView;
use super::{begin_pass, landscape::Landscape, preload::Preload, scenery::Scenery};
use crate::gpu::{GpuError, device::Gpu};
use crate::kind::style::Effect;
use crate::layer::{color, id::PlaneId};
use crate::perspective::projection::Projection;
use crate::sampler::Sampler;
use crate::task::TaskError;
use crate::tiles::cache::{Key, TileCache};
use crate::tiles::schedule::{Wanted, pieces};
use crate::tiles::{Tile, view::View};
use glam::{DVec2, UVec2};
use std::time::{Duration, Instant};

/// A new world that is covered but not yet sharp replaces the old one after this long.
const LONGEST_HOLD: Duration = Duration::from_millis(250);

/// Animation starts again after this long, so that its clock stays exact in a shader.
const ANIMATION_SECONDS: f64 = 600.0;

/// A view from above, or tilted. It borrows its tiles from a [`Sampler`] on the same device.
pub struct Map {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    pub details: Details,
    /// It is set up when the view is first tilted.
    pub landscape: Option<Landscape>,
    /// Why some of the last frame is missing. A still frame returns this as its error instead.
    pub failure: Option<TaskError>,
    preload: Preload,
    ground: GroundPainter,
    scenery: Scenery,
    canvases: [Canvas; 2],
    has_inset: bool,
    shown: Source,
    /// When a frame first asked for another source than the one shown.
    outdated_since: Option<Instant>,
    /// Tiles made before this do not fade in: they replaced another source's all at once.
    shown_since: Instant,
    /// The view and look of the last settled frame, and whether it has motion, once that is known.
    at_rest: Option<(View, Look, Option<bool>)>,
    epoch: Instant,
}

impl Map {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, source: &Source) -> Self {
        let ground = GroundPainter::new(gpu, format);
        let now = Instant::now();
        Self {
            gpu: gpu.clone(),
            format,
            landscape: None,
            details: Details::new(&source.world),
            failure: None,
            preload: Preload::default(),
            canvases: [ground.canvas(gpu), ground.canvas(gpu)],
            ground,
            scenery: Scenery::new(gpu, format),
            has_inset: false,
            shown: source.clone(),
            outdated_since: None,
            shown_since: now,
            at_rest: None,
            epoch: now,
        }
    }

    /// The caller starts a round of the sampler's cache first, once for all of a frame's views.
    pub fn prepare(&mut self, sampler: &mut Sampler, frame: &Frame) -> Result<Progress, GpuError> {
        sampler.engine()?.cache.fit(frame.view.size_px.element_product());
        let sprites = &self.scenery.sprites;
        let warm = self.preload.is_ready(&self.gpu, sprites, frame.source, frame.is_still());
        self.failure = warm.clone().err();
        let tilted = self.prepare_landscape(sampler, frame)?;
        let spent = tilted.filter(|_| !frame.is_still()).map_or(Duration::ZERO, |it| it.tile_time);
        // The minimap keeps a share.
        let allowance = frame.allowance.saturating_sub(spent).max(frame.allowance / 8);
        let flat = self.prepare_flat(sampler, &Frame { allowance, ..*frame }, warm)?;
        if let Some(failure) = self.failure.clone().filter(|_| frame.is_still()) {
            return Err(failure.into());
        }
        self.gpu.check()?;
        Ok(Progress {
            has_failed: self.failure.is_some(),
            ..tilted.map_or(flat, |it| it.joined(flat))
        })
    }

    fn prepare_landscape(
        &mut self,
        sampler: &mut Sampler,
        frame: &Frame,
    ) -> Result<Option<Progress>, GpuError> {
        if frame.tilt.is_flat() && (frame.is_still() || self.tilted().is_none()) {
            self.landscape.iter_mut().for_each(Landscape::hide);
            return Ok(None);
        }
        let landscape =
            self.landscape.get_or_insert_with(|| Landscape::new(&self.gpu, self.format, frame));
        let progress = landscape.prepare(sampler, frame)?;
        self.failure = self.failure.take().or_else(|| landscape.failure());
        Ok(Some(progress))
    }

    /// The landscape, while any of it is on screen.
    pub fn tilted(&self) -> Option<&Landscape> {
        self.landscape.as_ref().filter(|it| it.opacity > 0.0)
    }

    fn is_hidden(&self) -> bool {
        self.tilted().is_some_and(|it| it.opacity == 1.0)
    }

    /// The view from above, and the inset. `warm` says whether the source can be shown.
    fn prepare_flat(
        &mut self,
        sampler: &mut Sampler,
        frame: &Frame,
        warm: Result<bool, TaskError>,
    ) -> Result<Progress, GpuError> {
        let (began, is_still, is_flat) = (Instant::now(), frame.is_still(), frame.tilt.is_flat());
        // While the landscape is on its way, what is cached of the view from above will do.
        let mut wanted =
            Vec::from_iter(is_flat.then(|| Wanted::new(&frame.view, frame.velocity_px)));
        wanted.extend(frame.inset.map(|(view, _)| Wanted::new(&view, DVec2::ZERO)));
        let tiles = if is_still {
            wanted.iter().flat_map(|it| it.sharp.clone()).collect()
        } else {
            Wanted::in_order(&wanted)
        };
        let cache = &mut sampler.engine()?.cache;
        // Looking at the tiles on screen keeps them from being evicted for new ones.
        let shown = self.shown.clone();
        pieces(&frame.view, |tile| made_at(cache, &shown, tile).map(|_| 1.0));

        let tiles_queued = self.make(sampler, frame, &tiles)? + usize::from(warm == Ok(false));
        let cache = &mut sampler.engine()?.cache;
        let mut has_all =
            |tiles: &[Tile]| tiles.iter().all(|tile| made_at(cache, frame.source, *tile).is_some());
        let (is_covered, is_sharp) =
            wanted.first().map_or((true, true), |it| (has_all(&it.cover), has_all(&it.sharp)));
        let is_sharp = is_sharp && warm == Ok(true);
        if warm == Ok(true) {
            self.switch_source(frame.source, is_covered, is_sharp);
        }
        self.preload.upload(&self.gpu, &mut self.scenery.sprites, &self.shown);

        let mut progress =
            Progress { tiles_queued, is_sharp, tile_time: began.elapsed(), ..Progress::default() };
        progress.is_behind = self.shown != *frame.source;
        let shown = self.shown.clone();
        let frame = &Frame { source: &shown, look: shown.narrowed(frame.look), ..*frame };
        match self.landscape.as_ref().filter(|it| !is_flat && (is_still || it.opacity > 0.0)) {
            None => self.scenery.prepare(&self.gpu, &mut self.details, frame, &mut progress),
            Some(landscape) if landscape.opacity > 0.0 => {
                let projection = Projection::new(&frame.whole().0, &frame.tilt, landscape.land());
                progress.details_queued =
                    self.scenery.prepare_badges(&self.gpu, &mut self.details, frame, &projection);
            }
            Some(_) => {}
        }
        self.failure = self.failure.take().or_else(|| self.details.failure());
        self.ground.sheets.next_round(&self.shown, frame.look);
        self.has_inset = frame.inset.is_some();
        let views = [(!self.is_hidden()).then_some((frame.view, UVec2::ZERO)), frame.inset];
        for (index, shown) in views.into_iter().enumerate() {
            progress.is_fading |= shown.is_some_and(|(view, origin_px)| {
                self.prepare_ground(cache, frame, index, view, origin_px)
            });
        }
        progress.is_animated =
            !is_still && is_flat && !self.is_hidden() && self.is_animated(frame, &progress)?;
        Ok(progress)
    }

    /// Draws the prepared frame into a new pass over `target`, and leaves that open for more.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
    ) -> wgpu::RenderPass<'static> {
        self.landscape.iter_mut().for_each(|it| it.draw_picture(encoder));
        let mut pass = begin_pass(encoder, target);
        if !self.is_hidden() {
            self.canvases[0].draw(&mut pass);
        }
        self.landscape.iter().for_each(|it| it.draw_over(&mut pass));
        self.scenery.sprites.draw(&mut pass);
        if self.has_inset {
            self.canvases[1].draw(&mut pass);
        }
        pass
    }

    /// Waits a little for the workers. For pictures, not for windows.
    pub fn wait(&mut self) {
        self.details.wait();
        self.landscape.iter_mut().for_each(Landscape::wait);
    }

    fn make(
        &mut self,
        sampler: &mut Sampler,
        frame: &Frame,
        tiles: &[Tile],
    ) -> Result<usize, GpuError> {
        let mut stages: Vec<_> = frame.source.planes().iter().map(|plane| plane.stage).collect();
        stages.dedup();
        let evaluator = frame.source.world.evaluator();
        match sampler.make_tiles(evaluator, &stages, tiles, frame.allowance) {
            Err(GpuError::Task(failure)) => {
                self.failure = Some(failure);
                Ok(usize::from(sampler.is_busy_on_cpu()))
            }
            missing => missing,
        }
    }

    /// Whether anything on screen is animated. Asking the GPU means waiting for it, so that is done
    /// once, when the view has come to rest.
    fn is_animated(&mut self, frame: &Frame, progress: &Progress) -> Result<bool, GpuError> {
        let earlier = self.at_rest.take().filter(|it| (it.0, it.1) == (frame.view, frame.look));
        if !frame.look.has(Effect::Animation) || !progress.is_settled() {
            return Ok(false);
        }
        let has_motion = match earlier {
            Some((.., None)) => Some(self.canvases[0].has_motion(&self.gpu)?),
            Some((.., known)) => known,
            None => None,
        };
        self.at_rest = Some((frame.view, frame.look, has_motion));
        Ok(has_motion != Some(false))
    }

    /// The old source stays up until the new one can take its place without a gap.
    fn switch_source(&mut self, source: &Source, is_covered: bool, is_sharp: bool) {
        if *source == self.shown {
            self.outdated_since = None;
            return;
        }
        let waited = self.outdated_since.get_or_insert_with(Instant::now).elapsed();
        if is_sharp || (is_covered && waited > LONGEST_HOLD) {
            self.details.follow(&source.world);
            self.at_rest = None;
            (self.shown, self.shown_since, self.outdated_since) =
                (source.clone(), Instant::now(), None);
        }
    }

    /// Says whether any tile is still fading in.
    fn prepare_ground(
        &mut self,
        cache: &mut TileCache,
        frame: &Frame,
        index: usize,
        view: View,
        origin_px: UVec2,
    ) -> bool {
        let (source, shown_since) = (self.shown.clone(), self.shown_since);
        // Far tiles fade toward the mean colour, so none is drawn before that is known.
        let has_mean = source.world.known_shares(&source.layer).is_some();
        let pieces = pieces(&view, |tile| {
            let made = made_at(cache, &source, tile).filter(|_| has_mean)?;
            let fades = made > shown_since && !frame.is_still();
            Some(if fades { made.elapsed().div_duration_f32(FADE).min(1.0) } else { 1.0 })
        });
        let tint = match (frame.look.has(Effect::Plants), index) {
            (false, _) => 0.0,
            (true, 0) => color::plant_tint(view.zoom),
            (true, _) => 1.0,
        };
        let is_still = frame.is_still() || index > 0;
        let seconds = self.epoch.elapsed().as_secs_f64() % ANIMATION_SECONDS;
        let shown = GroundView {
            source: &source,
            look: frame.look,
            tint,
            unfinished: if index == 0 { &self.scenery.unfinished } else { &[] },
            seconds: if is_still { 0.0 } else { seconds as f32 },
            view,
            origin_px,
            target_px: frame.view.size_px,
        };
        let (replaced, gpu) = (source.close_up().map(|_| source.layer.plane), &self.gpu);
        // Close up, the chunks replace the sampled tile, so what is inspected is what a game gets.
        let texture_of = |tile: Tile, plane: PlaneId| {
            let detail = self.details.get(tile).filter(|_| replaced == Some(plane));
            detail.and_then(|detail| detail.texture.clone()).or_else(|| {
                let entry = cache.get(Key::new(source.world.graph(), plane, tile))?;
                Some(entry.texture.clone())
            })
        };
        self.ground.prepare(gpu, &mut self.canvases[index], &shown, &pieces, texture_of);
        pieces.iter().any(|piece| piece.opacity < 1.0)
    }
}

/// When the last of a tile's planes was made, if all were.
fn made_at(cache: &mut TileCache, source: &Source, tile: Tile) -> Option<Instant> {
    let made = |plane| cache.get(Key::new(source.world.graph(), plane, tile)).map(|it| it.made);
    source.planes().into_iter().map(made).collect::<Option<Vec<_>>>()?.into_iter().max()
}
