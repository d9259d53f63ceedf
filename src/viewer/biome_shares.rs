//! Counts what share of the world each biome or label covers, for the legend and the design panel.

use super::latest_task::LatestTask;
use crate::layer::Layer;
use crate::world::{World, biome_shares::BiomeShares};
use egui::Context;

#[derive(Default)]
pub struct Shares {
    counter: LatestTask<(World, &'static str), Count>,
}

struct Count {
    world: World,
    layer: &'static str,
    by_name: Vec<(String, f32)>,
    is_of_island: bool,
}

impl Shares {
    /// Counts in the background. The last count stays up while a changed world is counted.
    pub fn update(&mut self, ctx: &Context, world: &World, layer: &Layer) {
        // No edit is large enough to change a share of the world.
        let world = world.unedited();
        let is_slow = layer.holds_biomes() && world.heights().is_some();
        // While a slider is dragged, the map needs the processor.
        if is_slow && ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        let (key, world, layer) = ((world.clone(), layer.name), world.clone(), layer.clone());
        self.counter.request(ctx, key, move || count(&world, &layer));
    }

    /// The caption above the figures.
    pub fn caption(&self, world: &World, layer: &Layer) -> &'static str {
        match self
            .counter
            .result()
            .filter(|it| it.world == *world.unedited() && it.layer == layer.name)
        {
            None => "counting…",
            Some(count) if count.by_name.is_empty() => "",
            Some(count) if count.is_of_island => "share of the island and its sea",
            // It is counted at a level that has no steep slopes, rain shadows or cities.
            Some(_) if world.graph().is_costly() => "share of the world, from afar",
            Some(_) => "share of the world",
        }
    }

    /// The share of the biome or label with a name, once it has been counted.
    pub fn of(&self, world: &World, layer: &Layer, name: &str) -> Option<f32> {
        let count = self
            .counter
            .result()
            .filter(|it| (it.world.kind(), it.layer) == (world.kind(), layer.name))?;
        Some(count.by_name.iter().find(|it| it.0 == name)?.1)
    }
}

fn count(world: &World, layer: &Layer) -> Count {
    let BiomeShares { by_id: shares, is_of_island } = if layer.holds_biomes() {
        world.biome_shares()
    } else {
        BiomeShares { by_id: *world.shares(layer), is_of_island: false }
    };
    // Labels are counted at the coarsest level, where a layer such as `flow` has nothing to tell.
    let has_shares = layer.holds_biomes() || !shares.contains(&1.0);
    let labels = world.legend(layer).into_iter().filter(|_| has_shares);
    let by_name = labels.map(|label| (label.name, shares[usize::from(label.id)])).collect();
    Count { world: world.clone(), layer: layer.name, by_name, is_of_island }
}
