//! Makes skins, a few in each frame, and keeps them.

use super::edition::Edition;
use super::grounds::Grounds;
use super::needs::{Need, tile_of};
use super::{skin_painter::SkinPainter, skins::Skin};
use crate::cache::Cache;
use crate::gpu::{GpuError, device::Gpu, device::is_software};
use crate::math::square::Square;
use crate::paint::frame::Frame;
use crate::sampler::Sampler;
use crate::task::TaskError;
use crate::tiles::Tile;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

/// How many skins are kept besides those in use. Each takes 400 KB.
pub const SPARE: usize = 64;
/// What painting a skin takes of a frame's allowance.
const SKIN_TIME: Duration = Duration::from_micros(1500);
const SOFTWARE_SKIN_TIME: Duration = Duration::from_millis(12);

pub struct Maker {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    /// It changes whenever anything that is drawn does.
    pub revision: u64,
    pub failure: Option<TaskError>,
    grounds: Grounds,
    skins: Cache<(u64, Square), Arc<Skin>>,
    painter: SkinPainter,
}

impl Maker {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, frame: &Frame) -> Self {
        Self {
            gpu: gpu.clone(),
            layout: layout.clone(),
            revision: 0,
            failure: None,
            grounds: Grounds::new(gpu),
            skins: Cache::new(SPARE),
            painter: SkinPainter::new(gpu, &frame.source.world),
        }
    }

    pub fn next_round(&mut self, frame: &Frame) -> Result<(), GpuError> {
        self.revision += u64::from(self.grounds.next_round(frame.is_still())?);
        self.skins.budget = self.skins.cost_in_use() + SPARE;
        self.skins.continue_round();
        self.failure = None;
        Ok(())
    }

    /// A skin, if it is here. Its heights join the edition's land as soon as they are.
    pub fn get(&mut self, edition: &mut Edition, square: Square) -> Option<Arc<Skin>> {
        let ground = self.grounds.get(edition, tile_of(square))?;
        let skin = self.skins.get(&(edition.digests(tile_of(square)).skin, square))?;
        // If its ground was dropped and read again, its light is no longer kept up.
        (skin.light == ground.light).then(|| skin.clone())
    }

    /// Works on the needs that are `missing`, and gives how many tiles of all `needs` lack their proper light.
    pub fn make(
        &mut self,
        sampler: &mut Sampler,
        frame: &Frame,
        edition: &mut Edition,
        needs: &[Need],
        missing: &[Need],
    ) -> Result<usize, GpuError> {
        let tiles: Vec<Tile> = missing.iter().map(|it| tile_of(it.skin)).collect();
        let mut stages: Vec<_> = edition.planes.iter().map(|plane| plane.stage).collect();
        stages.dedup();
        match sampler.make_tiles(edition.source.world.evaluator(), &stages, &tiles, frame.allowance)
        {
            Err(GpuError::Task(failure)) => self.failure = Some(failure),
            outcome => drop(outcome?),
        }
        let (cache, sun) = (&mut sampler.engine()?.cache, frame.tilt.sun.unwrap_or_default());
        let (mut unlit, mut seen) = (0, HashSet::new());
        for tile in needs.iter().map(|it| tile_of(it.skin)).filter(|it| seen.insert(*it)) {
            if self.grounds.get(edition, tile).is_none() {
                self.grounds.fetch(cache, edition, tile, frame.is_still());
            }
            match self.grounds.keep_lit(edition, tile, sun) {
                Ok(is_lit) => unlit += usize::from(!is_lit),
                Err(failure) => self.failure = Some(failure),
            }
        }
        self.painter.follow(edition);
        let each = if is_software(&self.gpu.adapter) { SOFTWARE_SKIN_TIME } else { SKIN_TIME };
        let mut affordable = (frame.allowance.div_duration_f64(each) as usize).max(1);
        for &Need { skin, .. } in missing {
            if affordable == 0 {
                break;
            }
            let Some(ground) =
                self.grounds.get(edition, tile_of(skin)).filter(|it| it.lit_by.is_some())
            else {
                continue;
            };
            let Some(roads) = self.painter.roads(edition, skin) else { continue };
            if let Some(colors) = self.painter.paint(&self.gpu, cache, edition, skin, &roads) {
                let key = (edition.digests(tile_of(skin)).skin, skin);
                self.skins.insert(
                    key,
                    Skin::new(&self.gpu, &self.layout, skin, ground, colors).into(),
                    1,
                );
                (affordable, self.revision) = (affordable - 1, self.revision + 1);
            }
        }
        self.failure = self.failure.take().or(self.painter.markers.districts.failure.clone());
        Ok(unlit)
    }

    pub fn wait(&mut self) {
        self.grounds.wait();
        self.painter.markers.districts.wait();
    }
}
