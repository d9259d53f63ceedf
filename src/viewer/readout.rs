//! Samples the values under the cursor, in the background if the world is slow to sample.

use super::latest_task::LatestTask;
use crate::graph::stage::Kernel;
use crate::layer::Layer;
use crate::math::coords::{Block, Region};
use crate::paint::source::Source;
use crate::world::World;
use egui::Context;

/// Each in its layer's unit.
type Values = Vec<(Layer, f64)>;

#[derive(Default)]
pub struct Readout {
    reader: LatestTask<(Source, Region), (Source, Values)>,
    /// The last sample read on this thread, which is done for worlds that are quick to sample.
    asked: Option<(Source, Region)>,
    pub values: Values,
    /// The values are those of a coarse sample, or of where the cursor was a moment ago.
    pub is_approximate: bool,
}

impl Readout {
    /// Reads the biome, the height and the layer shown.
    pub fn update(&mut self, ctx: &Context, source: &Source, block: Block, level: u8) {
        if !source.world.graph().is_slow() {
            let at = Region::from_block(0, block, 1, 1);
            if self.asked.replace((source.clone(), at)) != self.asked {
                (self.values, self.is_approximate) = (read(source, at), false);
            }
            return;
        }
        // An exact block needs every coarser level eroded first, so this reads the level on screen.
        let (at, asked) = (Region::from_block(level, block, 1, 1), source.clone());
        let job = move || (asked.clone(), read(&asked, at));
        let is_current = self.reader.request(ctx, (source.clone(), at), job);
        let answer = self.reader.result().filter(|it| it.0 == *source);
        self.values = answer.map(|it| it.1.clone()).unwrap_or_default();
        (self.asked, self.is_approximate) = (None, level > 0 || !is_current);
    }
}

fn read(Source { world, layer }: &Source, at: Region) -> Values {
    let always = [Some(&world.layers()[0]), world.heights()].into_iter().flatten();
    let layers = always.filter(|other| *other != layer).chain([layer]);
    let mut values: Vec<_> = layers.map(|it| (it.clone(), value(world, it, at))).collect();
    values.sort_by_key(|it| !it.0.holds_biomes());
    values
}

/// In the layer's unit.
pub fn value(world: &World, layer: &Layer, at: Region) -> f64 {
    f64::from(world.evaluator().plane(layer.over(at), Kernel::Tuned).get(0)) * layer.scale()
}
