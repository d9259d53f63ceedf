//! Where images and edits go in a terrain world's graph.

use super::biome_keys::{Method, Pattern};
use super::erosion::settings::sea_floor;
use super::planes::{HIGHEST, RELIEF};
use super::{ground_overlay::change_ground, keys::WorldFile, repaint::Repaint};
use crate::graph::builder::GraphBuilder;
use crate::kind::generator_traits::Overlays;
use crate::math::curves::{UNIT, scale};
use crate::math::fixed::{ONE, to_share};
use crate::math::{coords::Region, hash::hash_bytes};
use crate::overlay::value_stage::ValueStage;
use crate::overlay::{Covered, Limits, Paint, Raster, Shift};
use std::sync::Arc;

/// From this `detail` up, erosion acts on an image in full.
const FULL_EROSION: f64 = 0.25;
/// How deep painted water is, away from its shore.
const PAINTED_DEPTH: i32 = 3 * ONE;

pub struct TerrainOverlays {
    /// By id.
    is_water: [bool; 256],
    root: Option<Root>,
}

/// The coarsest level of the erosion, which fills every basin that is not deep enough to be open sea.
#[derive(Clone, Copy, Debug)]
struct Root {
    level: u8,
    open_sea: i32,
}

impl TerrainOverlays {
    pub fn new(world: &WorldFile) -> Self {
        let mut is_water = [false; 256];
        for (name, biome) in world.biomes.iter() {
            let rules = world.rules.iter().filter(|_| world.classifier.method == Method::Rules);
            let tops = rules.filter(|rule| rule.biome == name).map(|rule| rule.height.below);
            let highest = tops.map(|top| top.unwrap_or(f64::MAX)).reduce(f64::max);
            is_water[usize::from(biome.common.id)] =
                highest.map_or(biome.pattern == Pattern::Waves, |top| top <= 0.0);
        }
        let root =
            Root { level: *world.simulated_levels().end(), open_sea: 2 * sea_floor(world) - ONE };
        Self { is_water, root: world.is_simulated().then_some(root) }
    }
}

impl Overlays for TerrainOverlays {
    fn paint(&self, graph: &mut GraphBuilder, paint: Arc<dyn Paint>) {
        change_ground(graph, Arc::new(Sunk { paint: paint.clone(), is_water: self.is_water }));
        Repaint::lay_over(graph, paint);
    }

    fn sculpt(&self, graph: &mut GraphBuilder, shifts: Arc<dyn Raster<Shift>>) {
        change_ground(graph, shifts);
    }

    fn cut_and_fill(&self, graph: &mut GraphBuilder, limits: Arc<dyn Raster<Limits>>) {
        change_ground(graph, limits);
    }

    fn replace_heights(
        &self,
        graph: &mut GraphBuilder,
        heights: Arc<dyn Raster<Covered>>,
        detail: f64,
    ) {
        let raster = Arc::new(Held {
            heights,
            root: self.root,
            pull: to_share(1.0 - detail / FULL_EROSION),
        });
        graph.overlay(RELIEF, |under, _| {
            Arc::new(ValueStage { raster: raster.clone(), under: Some(under) })
        });
        if raster.pull > 0 {
            change_ground::<Shift>(graph, raster);
        }
    }
}

/// Sinks the ground under painted water into the sea.
struct Sunk {
    paint: Arc<dyn Paint>,
    is_water: [bool; 256],
}

impl Raster<Shift> for Sunk {
    fn reaches(&self, region: Region) -> bool {
        self.paint.has_any(region, &self.is_water)
    }

    fn digest(&self, region: Region) -> u64 {
        !self.paint.digest(region) ^ hash_bytes(&self.is_water.map(u8::from))
    }

    fn records(&self, region: Region) -> Vec<Shift> {
        let is_water = |id: u16| i32::from(self.is_water.get(usize::from(id)) == Some(&true));
        let shifts = self.paint.records(region).into_iter().map(|dab| {
            let share = i32::from(dab.share());
            let water = (255 - share) * is_water(dab.own()) + share * is_water(dab.other());
            // The shore lies where water has half of the weight.
            let twice = 2 * UNIT * water / 255;
            let target = -ONE / 8 - scale(PAINTED_DEPTH, (twice - UNIT).max(0));
            let is_dry = is_water(dab.own()) == 0;
            let pull = -twice.min(UNIT);
            Shift { pull, target: if is_dry { ONE / 8 } else { target }, ..Shift::default() }
        });
        shifts.collect()
    }
}

/// An image's heights: for the relief, and to pull the finished ground back to them.
struct Held {
    heights: Arc<dyn Raster<Covered>>,
    root: Option<Root>,
    pull: i32,
}

impl Held {
    fn heights(&self, region: Region) -> Vec<Covered> {
        let mut records = self.heights.records(region);
        records.iter_mut().for_each(|it| it.value = it.value.clamp(-HIGHEST, HIGHEST));
        records
    }

    /// The erosion's root, if the region is of its level, and the region's samples at the next finer.
    fn under_root(&self, Region { level, x, z, width, height }: Region) -> Option<(Root, Region)> {
        let root = self.root.filter(|root| root.level == level && level > 0)?;
        Some((root, Region::new(level - 1, 2 * x, 2 * z, 2 * width, 2 * height)))
    }
}

impl Raster<Covered> for Held {
    fn reaches(&self, region: Region) -> bool {
        self.heights.reaches(region)
            || self.under_root(region).is_some_and(|it| self.heights.reaches(it.1))
    }

    fn digest(&self, region: Region) -> u64 {
        self.heights.digest(region) ^ self.under_root(region).map_or(0, |it| it.0.open_sea as u64)
    }

    /// At the erosion's root, a cell with any of the image's sea is open sea. Finer levels bring back
    /// its true depth, and any land in it.
    fn records(&self, region: Region) -> Vec<Covered> {
        let mut records = self.heights(region);
        let Some((root, finer)) = self.under_root(region) else { return records };
        for (at, part) in self.heights.records(finer).into_iter().enumerate() {
            if part.value < 0 && part.cover > UNIT / 2 {
                let [x, z] = [at % finer.width as usize, at / finer.width as usize];
                let record = &mut records[z / 2 * region.width as usize + x / 2];
                (record.value, record.cover) = (record.value.min(root.open_sea), UNIT);
            }
        }
        records
    }
}

impl Raster<Shift> for Held {
    fn reaches(&self, region: Region) -> bool {
        self.heights.reaches(region)
    }

    fn digest(&self, region: Region) -> u64 {
        self.heights.digest(region)
    }

    fn records(&self, region: Region) -> Vec<Shift> {
        let shift = |Covered { value, cover, .. }| Shift {
            pull: scale(cover, self.pull),
            target: value,
            ..Shift::default()
        };
        self.heights(region).into_iter().map(shift).collect()
    }
}
