//! One world on screen: decides what to make each frame, and draws what there is.

pub use super::source::Source;

use super::Look;
use super::detail::Details;
use super::ground::{Canvas, GroundPainter};
use super::overlay::Overlays;
use super::subject::Subject;
use super::{scenery::Scenery, sprites::Sprite, warm_up::WarmUp};
use crate::edit::Edits;
use crate::gpu::{GpuError, device::Gpu};
use crate::kind::style::Effect;
use crate::layer::color;
use crate::task::TaskError;
use crate::tiles::engine::{CACHE_BYTES, Engine, Maker, key};
use crate::tiles::schedule::{Wanted, pieces};
use crate::tiles::{Tile, view::View};
use glam::{DVec2, UVec2};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const FADE: Duration = Duration::from_millis(160);
/// A new world that is covered but not yet sharp replaces the old one after this long.
const LONGEST_HOLD: Duration = Duration::from_millis(250);

/// Animation starts again after this long, so that its clock stays exact in a shader.
const ANIMATION_SECONDS: f64 = 600.0;

/// What one frame shows.
pub struct Frame<'a> {
    pub source: &'a Source,
    pub look: Look,
    pub view: View,
    pub velocity_px: DVec2,
    /// A second view, drawn over the first with its top-left corner at this pixel.
    pub inset: Option<(View, UVec2)>,
    pub movers: &'a [Sprite],
    pub pixels_per_point: f32,
    /// The time to spend on tiles. With `Duration::MAX`, all are made and nothing fades.
    pub allowance: Duration,
}

impl<'a> Frame<'a> {
    /// A frame that is complete in itself.
    pub fn still(source: &'a Source, look: Look, view: View) -> Self {
        Self {
            source,
            look,
            view,
            velocity_px: DVec2::ZERO,
            inset: None,
            movers: &[],
            pixels_per_point: 1.0,
            allowance: Duration::MAX,
        }
    }

    pub fn is_still(&self) -> bool {
        self.allowance == Duration::MAX
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub tiles_queued: usize,
    pub details_queued: usize,
    /// Every tile in the main view is of the right world and level.
    pub is_sharp: bool,
    /// An earlier source is still on screen.
    pub is_behind: bool,
    pub is_fading: bool,
    /// A task has failed, so some of the view will never come.
    pub has_failed: bool,
    /// Something on screen is animated, so later frames differ even once this one is settled.
    pub is_animated: bool,
    /// How many are drawn, counting those just outside the view.
    pub plants: usize,
    pub tile_time: Duration,
}

impl Progress {
    /// Whether nothing is left to make or to fade in.
    pub fn is_settled(&self) -> bool {
        let is_complete = self.is_sharp || self.has_failed;
        is_complete && !self.is_fading && self.tiles_queued + self.details_queued == 0
    }
}

pub struct Map {
    pub engine: Engine,
    pub details: Details,
    /// They are drawn over whatever world is shown.
    pub edits: Arc<Edits>,
    /// Why some of the last frame is missing. A still frame returns this as its error instead.
    pub failure: Option<TaskError>,
    warm_up: WarmUp,
    overlays: Overlays,
    maker: Maker,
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
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, maker: Maker, source: &Source) -> Self {
        let engine = Engine::new(gpu, CACHE_BYTES);
        let ground = GroundPainter::new(gpu, format);
        let now = Instant::now();
        Self {
            engine,
            details: Details::new(&source.world),
            edits: Arc::default(),
            failure: None,
            warm_up: WarmUp::default(),
            overlays: Overlays::default(),
            maker,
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

    pub fn prepare(&mut self, frame: &Frame) -> Result<Progress, GpuError> {
        let began = Instant::now();
        let is_still = frame.is_still();
        let mut wanted = vec![Wanted::new(&frame.view, frame.velocity_px)];
        wanted.extend(frame.inset.map(|(view, _)| Wanted::new(&view, DVec2::ZERO)));
        let tiles = if is_still {
            wanted.iter().flat_map(|it| it.sharp.clone()).collect()
        } else {
            Wanted::in_order(&wanted)
        };

        self.engine.cache.next_round();
        // Looking at the tiles on screen keeps them from being evicted for new ones.
        let shown = self.shown.clone();
        pieces(&frame.view, |tile| self.made_at(&shown, tile).map(|_| 1.0));
        let sprites = &self.scenery.sprites;
        let warm = self.warm_up.is_ready(&self.engine.gpu, sprites, frame.source, is_still);
        self.failure = warm.clone().err();
        let tiles_queued = self.make(frame, &tiles)? + usize::from(warm == Ok(false));
        let mut has_all =
            |tiles: &[Tile]| tiles.iter().all(|tile| self.made_at(frame.source, *tile).is_some());
        let (is_covered, is_sharp) = (has_all(&wanted[0].cover), has_all(&wanted[0].sharp));
        let is_sharp = is_sharp && warm == Ok(true);
        if warm == Ok(true) {
            self.switch_source(frame.source, is_covered, is_sharp);
        }
        self.warm_up.upload(&self.engine.gpu, &mut self.scenery.sprites, &self.shown);

        let mut progress =
            Progress { tiles_queued, is_sharp, tile_time: began.elapsed(), ..Progress::default() };
        progress.is_behind = self.shown != *frame.source;
        let shown = self.shown.clone();
        let frame = &Frame { source: &shown, look: shown.narrowed(frame.look), ..*frame };
        self.details.edits = self.edits.clone();
        self.overlays.next_round(&shown.world);
        self.scenery.prepare(&self.engine.gpu, &mut self.details, frame, &mut progress);
        self.failure = self.failure.take().or_else(|| self.details.failure());
        if let Some(failure) = self.failure.clone().filter(|_| is_still) {
            return Err(failure.into());
        }
        progress.has_failed = self.failure.is_some();
        self.ground.sheets.next_round(&self.shown, frame.look);
        self.has_inset = frame.inset.is_some();
        for (index, (view, origin_px)) in
            [(frame.view, UVec2::ZERO)].into_iter().chain(frame.inset).enumerate()
        {
            progress.is_fading |= self.prepare_ground(frame, index, view, origin_px);
        }
        progress.is_animated = !is_still && self.is_animated(frame, &progress)?;
        self.engine.gpu.check()?;
        Ok(progress)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.canvases[0].draw(pass);
        self.scenery.sprites.draw(pass);
        if self.has_inset {
            self.canvases[1].draw(pass);
        }
    }

    fn make(&mut self, frame: &Frame, tiles: &[Tile]) -> Result<usize, GpuError> {
        let mut stages: Vec<usize> = frame.source.planes().iter().map(|plane| plane.0).collect();
        stages.dedup();
        let evaluator = frame.source.world.evaluator();
        match self.engine.make_all(evaluator, &stages, tiles, self.maker, frame.allowance) {
            Err(GpuError::Task(failure)) => {
                self.failure = Some(failure);
                Ok(usize::from(self.engine.is_busy_on_cpu()))
            }
            missing => missing,
        }
    }

    /// When the last of a tile's planes was made, if all were.
    fn made_at(&mut self, source: &Source, tile: Tile) -> Option<Instant> {
        let made = source.planes().into_iter().map(|(stage, plane)| {
            let key = key(source.world.generator(), stage, plane, tile);
            self.engine.cache.get(key).map(|entry| entry.made)
        });
        made.collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    /// Asking the GPU means waiting for it, so that is done once, when the view has come to rest.
    fn is_animated(&mut self, frame: &Frame, progress: &Progress) -> Result<bool, GpuError> {
        let earlier = self.at_rest.take().filter(|it| (it.0, it.1) == (frame.view, frame.look));
        if !frame.look.has(Effect::Animation) || !progress.is_settled() {
            return Ok(false);
        }
        let has_motion = match earlier {
            Some((.., None)) => Some(self.canvases[0].has_motion(&self.engine.gpu)?),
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
            if source.world != self.shown.world {
                self.details = Details::new(&source.world);
            }
            self.at_rest = None;
            (self.shown, self.shown_since, self.outdated_since) =
                (source.clone(), Instant::now(), None);
        }
    }

    /// Says whether any tile is still fading in.
    fn prepare_ground(
        &mut self,
        frame: &Frame,
        index: usize,
        view: View,
        origin_px: UVec2,
    ) -> bool {
        let (source, shown_since) = (self.shown.clone(), self.shown_since);
        // Far tiles fade toward the mean colour, so none is drawn before that is known.
        let has_mean = source.world.known_shares(&source.layer).is_some();
        let pieces = pieces(&view, |tile| {
            let made = self.made_at(&source, tile).filter(|_| has_mean)?;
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
        let subject = Subject {
            source: &source,
            look: frame.look,
            tint,
            unfinished: if index == 0 { &self.scenery.unfinished } else { &[] },
            seconds: if is_still { 0.0 } else { seconds as f32 },
            view,
            origin_px,
            target_px: frame.view.size_px,
        };
        let (replaced, Engine { gpu, cache, .. }) =
            (source.close_up().map(|_| source.plane()), &mut self.engine);
        // Close up, the chunks replace the sampled tile, so what is inspected is what a game gets.
        let texture_of = |tile: Tile, (stage, plane): (usize, usize)| {
            let detail = self.details.get(tile).filter(|_| replaced == Some((stage, plane)));
            let generated = detail.and_then(|detail| detail.texture.clone()).or_else(|| {
                let entry = cache.get(key(source.world.generator(), stage, plane, tile))?;
                Some(entry.texture.clone())
            })?;
            Some(self.overlays.over(
                gpu,
                (&source.world, &self.edits),
                (tile, (stage, plane)),
                generated,
            ))
        };
        self.ground.prepare(gpu, &mut self.canvases[index], &subject, &pieces, texture_of);
        pieces.iter().any(|piece| piece.opacity < 1.0)
    }
}
