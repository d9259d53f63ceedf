//! Chooses what stands on the ground in a frame, and which tiles need their chunks for that.

use super::chunk_detail::{Detail, Details};
use super::frame::{FADE, Frame, Progress};
use super::roads::{Surfacing, strokes};
use super::sprites::{Scene, SpritePainter, Sprites};
use crate::gpu::device::Gpu;
use crate::kind::style::{Buildings, Effect};
use crate::layer::color::{plant_tint, smoothstep};
use crate::perspective::projection::Projection;
use crate::tiles::Tile;
use glam::DVec2;
use std::time::Instant;

/// Between these zooms, houses of about three pixels fade out.
const BUILDING_ZOOMS: [f64; 2] = [1.4, 2.0];
/// How far a tower or its shadow is drawn from where it stands, in blocks.
const BUILDING_REACH: f64 = 64.0;
/// The most plants that a window draws. The outer tiles go without, which only extreme densities
/// cause.
const MAX_LIVE_PLANTS: usize = 1_000_000;

pub struct Scenery {
    pub sprites: SpritePainter,
    /// The tiles of level 0 whose sprites are not yet all there, with how much is missing.
    pub unfinished: Vec<(Tile, f32)>,
    missing_at: Instant,
    epoch: Instant,
}

impl Scenery {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let (sprites, now) = (SpritePainter::new(gpu, format), Instant::now());
        Self { sprites, unfinished: Vec::new(), missing_at: now, epoch: now }
    }

    /// Over a landscape there are only badges. Returns how many districts are missing.
    pub fn prepare_badges(
        &mut self,
        gpu: &Gpu,
        details: &mut Details,
        frame: &Frame,
        projection: &Projection,
    ) -> usize {
        let marked = frame.look.has(Effect::Markers).then_some(projection);
        let missing = details.markers.update(marked, true, frame.pixels_per_point.into());
        let badges: Vec<_> =
            details.markers.sprites(&frame.view, frame.whole().1.as_dvec2()).collect();
        self.sprites.prepare(
            gpu,
            Scene::new(&frame.view, 0.0, frame.look, 0.0, 1.0),
            Vec::new(),
            Vec::new(),
            &[],
            &badges,
        );
        missing
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        details: &mut Details,
        frame: &Frame,
        progress: &mut Progress,
    ) {
        let Frame { source, look, view, .. } = frame;
        let [near, far] = BUILDING_ZOOMS;
        let plant_opacity = f32::from(look.has(Effect::Plants)) * (1.0 - plant_tint(view.zoom));
        let building_opacity =
            f32::from(look.has(Effect::Buildings)) * (1.0 - smoothstep(near, far, view.zoom));
        let has_badges = look.has(Effect::Markers);
        let flat = Projection::flat(view);
        let marked = (has_badges || building_opacity > 0.0).then_some(&flat);
        let districts_missing =
            details.markers.update(marked, has_badges, frame.pixels_per_point.into());

        let around = |blocks: f64| view.tiles(0, blocks / view.blocks_per_px());
        let plant_reach = 1.5 * f64::from(source.world.plant_reach());
        let planted = if plant_opacity > 0.0 { around(plant_reach) } else { Vec::new() };
        let mut more = if building_opacity > 0.0 { around(BUILDING_REACH) } else { Vec::new() };
        more.retain(|tile| details.markers.reach(*tile));
        if source.close_up().is_some_and(|it| view.level() <= it.coarsest_level) {
            more.extend(view.tiles(view.level(), 0.0));
        }
        let mut tiles = planted.clone();
        tiles.extend(more.into_iter().filter(|tile| !planted.contains(tile)));

        let seconds = self.epoch.elapsed().as_secs_f32();
        let (born, max_plants) =
            if frame.is_still() { (-1e6, usize::MAX) } else { (seconds, MAX_LIVE_PLANTS) };
        let tiles_missing = details.update(gpu, &tiles, born, max_plants);
        progress.details_queued = tiles_missing + districts_missing;
        if tiles_missing > 0 {
            self.missing_at = Instant::now();
        }
        // The last tile arrives a frame after it was last missing, and then fades in.
        let fades = !frame.is_still() && plant_opacity + building_opacity > 0.0;
        progress.is_fading = fades && self.missing_at.elapsed() < 3 * FADE;
        let missing = |tile: Tile| {
            let age = details.get(tile).map_or(0.0, |detail| seconds - detail.born_seconds);
            (tile, 1.0 - age / FADE.as_secs_f32())
        };
        self.unfinished = tiles
            .iter()
            .copied()
            .filter(|tile| tile.level == 0)
            .map(missing)
            .filter(|it| fades && it.1 > 0.0)
            .collect();

        let drawn = source.style(*look).and_then(|style| style.buildings);
        let scene = Scene {
            building_opacity,
            is_upright: (drawn == Some(Buildings::FromTheFront)).into(),
            ..Scene::new(view, plant_opacity, *look, seconds, FADE.as_secs_f32())
        };
        // A fixed order keeps overlapping crowns from swapping as the view moves.
        tiles.sort_by_key(|tile| (tile.z, tile.x));
        let each = |opacity: f32, part: &dyn Fn(&Detail) -> Sprites| -> Vec<_> {
            tiles
                .iter()
                .filter(|_| opacity > 0.0)
                .filter_map(|it| details.get(*it))
                .map(part)
                .collect()
        };
        let min_width = f64::from(scene.min_plant_px) * view.blocks_per_px();
        let plants = each(plant_opacity, &|detail| detail.sprites_wider_than(min_width));
        let buildings = each(building_opacity, &|detail| detail.buildings.clone());
        let movers: Vec<_> = details
            .markers
            .sprites(view, DVec2::ZERO)
            .chain(frame.movers.iter().copied())
            .collect();
        progress.plants = plants.iter().map(Sprites::count).sum();
        let roads =
            strokes(&details.markers.roads, view, frame.pixels_per_point.into(), Surfacing::MAP);
        self.sprites.prepare(gpu, scene, plants, buildings, &roads, &movers);
    }
}
