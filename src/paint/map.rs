//! One world on screen: decides what to make each frame, and draws what there is.

use super::Look;
use super::detail::Details;
use super::ground::{Canvas, GroundPainter, Subject};
use super::sprites::{Scene, Sprite, SpritePainter, Sprites};
use crate::error::Error;
use crate::gpu::{GpuError, device::Gpu};
use crate::layer::{Layer, color};
use crate::tiles::engine::{CACHE_BYTES, Engine, Maker, key};
use crate::tiles::schedule::{Wanted, pieces};
use crate::tiles::{Tile, view::View};
use crate::world::World;
use glam::{DVec2, UVec2};
use std::time::{Duration, Instant};

pub const FADE: Duration = Duration::from_millis(160);
/// A new world that is covered but not yet sharp replaces the old one after this long.
const LONGEST_HOLD: Duration = Duration::from_millis(250);

/// In a window, the outer tiles get no plants beyond this, which only extreme densities reach.
const MOST_LIVE_PLANTS: usize = 1_000_000;

/// A layer of a world.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub world: World,
    pub layer: Layer,
}

impl Source {
    pub fn new(world: World, layer: &str) -> Result<Self, Error> {
        Ok(Self { layer: world.layer(layer)?.clone(), world })
    }
}

/// What one frame shows.
pub struct Frame<'a> {
    pub source: &'a Source,
    pub look: Look,
    pub view: View,
    pub velocity_px: DVec2,
    /// A second view, drawn over the first with its top-left corner at this pixel.
    pub inset: Option<(View, UVec2)>,
    pub movers: &'a [Sprite],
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
            allowance: Duration::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub tiles_queued: usize,
    pub details_queued: usize,
    /// Every tile in the main view is of the right world and level.
    pub is_sharp: bool,
    pub is_fading: bool,
    /// How many are drawn, counting those just outside the view.
    pub plants: usize,
    pub tile_time: Duration,
}

impl Progress {
    /// Whether another frame would look the same.
    pub fn is_settled(&self) -> bool {
        self.is_sharp && !self.is_fading && self.tiles_queued + self.details_queued == 0
    }
}

pub struct Map {
    pub engine: Engine,
    pub details: Details,
    maker: Maker,
    ground: GroundPainter,
    sprites: SpritePainter,
    canvases: [Canvas; 2],
    has_inset: bool,
    shown: Source,
    /// When a frame first asked for another source than the one shown.
    outdated_since: Option<Instant>,
    /// Tiles made before this do not fade in: they replaced another source's all at once.
    shown_since: Instant,
    details_missing_at: Instant,
    epoch: Instant,
}

impl Map {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, maker: Maker, source: &Source) -> Self {
        let engine = Engine::new(gpu, CACHE_BYTES);
        let ground = GroundPainter::new(gpu, format, &engine.cache);
        let mut sprites = SpritePainter::new(gpu, format);
        sprites.set_species(gpu, source.world.species());
        let now = Instant::now();
        Self {
            engine,
            details: Details::new(&source.world),
            maker,
            canvases: [ground.canvas(gpu), ground.canvas(gpu)],
            ground,
            sprites,
            has_inset: false,
            shown: source.clone(),
            outdated_since: None,
            shown_since: now,
            details_missing_at: now,
            epoch: now,
        }
    }

    pub fn prepare(&mut self, frame: &Frame) -> Result<Progress, GpuError> {
        let began = Instant::now();
        let is_still = frame.allowance == Duration::MAX;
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
        let (evaluator, stage) = (frame.source.world.evaluator(), frame.source.layer.stage);
        let tiles_queued =
            self.engine.make(evaluator, stage, &tiles, self.maker, frame.allowance)?;
        let mut has_all =
            |tiles: &[Tile]| tiles.iter().all(|tile| self.made_at(frame.source, *tile).is_some());
        let (is_covered, is_sharp) = (has_all(&wanted[0].cover), has_all(&wanted[0].sharp));
        self.switch_source(frame.source, is_covered, is_sharp);

        let mut progress =
            Progress { tiles_queued, is_sharp, tile_time: began.elapsed(), ..Progress::default() };
        self.prepare_sprites(frame, &mut progress);
        self.has_inset = frame.inset.is_some();
        for (index, (view, origin_px)) in
            [(frame.view, UVec2::ZERO)].into_iter().chain(frame.inset).enumerate()
        {
            progress.is_fading |= self.prepare_ground(frame, index, view, origin_px);
        }
        self.engine.gpu.check()?;
        Ok(progress)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.ground.draw(pass, &self.canvases[0]);
        self.sprites.draw(pass);
        if self.has_inset {
            self.ground.draw(pass, &self.canvases[1]);
        }
    }

    fn made_at(&mut self, source: &Source, tile: Tile) -> Option<Instant> {
        let key = key(source.world.generator(), source.layer.stage, source.layer.plane, tile);
        self.engine.cache.get(key).map(|entry| entry.made)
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
                self.sprites.set_species(&self.engine.gpu, source.world.species());
            }
            (self.shown, self.shown_since, self.outdated_since) =
                (source.clone(), Instant::now(), None);
        }
    }

    fn shows_biomes(&self) -> bool {
        self.shown.layer.name == "biome"
    }

    fn prepare_sprites(&mut self, frame: &Frame, progress: &mut Progress) {
        let (gpu, view) = (&self.engine.gpu, &frame.view);
        let shows_plants = frame.look.plants && self.shows_biomes();
        let opacity = if shows_plants { 1.0 - color::plant_tint(view.zoom) } else { 0.0 };
        let needs_chunks = opacity > 0.0 || (view.level() == 0 && self.shows_biomes());
        let reach_px = 1.5 * f64::from(self.shown.world.plant_reach()) / view.blocks_per_px();
        let mut tiles = if needs_chunks { view.tiles(0, reach_px) } else { Vec::new() };

        let seconds = self.epoch.elapsed().as_secs_f32();
        let is_still = frame.allowance == Duration::MAX;
        let (born, most_plants) =
            if is_still { (-1e6, usize::MAX) } else { (seconds, MOST_LIVE_PLANTS) };
        progress.details_queued =
            self.details.update(gpu, &self.engine.cache, &tiles, born, most_plants);
        if progress.details_queued > 0 {
            self.details_missing_at = Instant::now();
        }
        // The last tile arrives a frame after it was last missing, and then fades in.
        progress.is_fading =
            !is_still && opacity > 0.0 && self.details_missing_at.elapsed() < 3 * FADE;

        // A fixed order keeps overlapping crowns from swapping as the view moves.
        tiles.sort_by_key(|tile| (tile.z, tile.x));
        let details =
            tiles.iter().filter(|_| opacity > 0.0).filter_map(|tile| self.details.get(*tile));
        let scene = Scene::new(view, opacity, frame.look.highlight, seconds, FADE.as_secs_f32());
        let least_width = f64::from(scene.least_plant_px) * view.blocks_per_px();
        let plants: Vec<_> = details.map(|detail| detail.sprites_wider_than(least_width)).collect();
        progress.plants = plants.iter().map(Sprites::count).sum();
        self.sprites.prepare(gpu, scene, plants, frame.movers);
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
        let pieces = pieces(&view, |tile| {
            let made = self.made_at(&source, tile)?;
            let fades = made > shown_since && frame.allowance != Duration::MAX;
            Some(if fades { made.elapsed().div_duration_f32(FADE).min(1.0) } else { 1.0 })
        });
        let tint = match (frame.look.plants, index) {
            (false, _) => 0.0,
            (true, 0) => color::plant_tint(view.zoom),
            (true, _) => 1.0,
        };
        let Source { world, layer } = &source;
        let subject = Subject {
            world,
            layer,
            look: frame.look,
            tint,
            view,
            origin_px,
            target_px: frame.view.size_px,
        };
        let (shows_biomes, Engine { gpu, cache, .. }) = (self.shows_biomes(), &mut self.engine);
        // Close up, the chunks replace the sampled tile, so what is inspected is what a game gets.
        let binding_of = |tile: Tile| match self.details.get(tile).filter(|_| shows_biomes) {
            Some(detail) => Some(detail.binding.clone()),
            None => cache
                .get(key(world.generator(), layer.stage, layer.plane, tile))
                .map(|it| it.texture.binding.clone()),
        };
        self.ground.prepare(gpu, &mut self.canvases[index], &subject, &pieces, binding_of);
        pieces.iter().any(|piece| piece.opacity < 1.0)
    }
}
