//! Works out a block's values, and why it has its biome, in the background.

use crate::kind::biome_reasons::{Cause, Climate};
use crate::layer::Layer;
use crate::math::coords::{Block, Region};
use crate::viewer::{latest_task::LatestTask, readout::value};
use crate::world::World;
use egui::Context;

/// Squares on each side of the climate diagram. Twentieths fall on their edges.
pub const SQUARES: usize = 100;

#[derive(Default)]
pub struct Probe {
    pub block: Block,
    finder: LatestTask<(World, Region), Option<BlockInfo>>,
}

pub struct BlockInfo {
    pub world: World,
    pub values: Vec<(Layer, f64)>,
    pub axes: &'static [(&'static str, &'static str)],
    pub climate: Climate,
    pub cause: Cause,
    /// No rule matches, and the cause is the nearest.
    pub is_only_nearest: bool,
    /// The earlier rules that fail by their `when` alone.
    pub passed_over: Vec<Cause>,
    /// See [`crate::kind::biome_reasons::Reasons::includes_above`].
    pub includes_above: bool,
    /// What the chunk has, where that differs from the sample.
    pub in_chunk: Option<(Layer, u8)>,
    /// For each kind of place, where this square has one, or why it has none.
    pub places: Vec<(&'static str, Result<Block, String>)>,
    pub causes: Vec<Cause>,
    /// The index in `causes` for each temperature and humidity, at the block's other values. Dry
    /// rows come first, each from cold to hot.
    pub diagram: Vec<usize>,
}

impl Probe {
    pub fn at(block: Block) -> Self {
        Self { block, finder: LatestTask::default() }
    }

    pub fn update(&mut self, ctx: &Context, world: &World, level: u8, reads_chunk: bool) {
        let (world, at) = (world.clone(), Region::from_block(level, self.block, 1, 1));
        self.finder.request(ctx, (world.clone(), at), move || find(&world, at, reads_chunk));
    }

    pub fn info(&self) -> Option<&BlockInfo> {
        self.finder.result()?.as_ref()
    }
}

fn find(world: &World, at: Region, reads_chunk: bool) -> Option<BlockInfo> {
    let (reasons, evaluator) = (world.reasons(), world.evaluator());
    let values: Vec<_> =
        world.layers().iter().map(|it| (it.clone(), value(world, it, at))).collect();
    let climate = *reasons.climates(at, evaluator).first()?;
    let winner = reasons.choose(&[climate])[0];
    let chosen = reasons.causes()[winner].clone();
    let overrules = |it: &Cause| f64::from(it.biome) == values[0].1 && it.biome != chosen.biome;
    let middle = |square: usize| (square as f64 + 0.5) / SQUARES as f64;
    let [.., third, fourth] = climate.values;
    let square = |n: usize| Climate {
        values: [middle(n % SQUARES), middle(n / SQUARES), third, fourth],
        ..climate
    };
    // Each rule before the winner that would have won, had its `when` held.
    let would_win = |(index, cause): &(usize, &Cause)| {
        let granted = |bit: usize| Climate { conditions: climate.conditions | 1 << bit, ..climate };
        cause.condition.is_some_and(|bit| reasons.choose(&[granted(bit)]) == [*index])
    };
    let passed_over = reasons.causes()[..winner].iter().enumerate().filter(would_win);
    Some(BlockInfo {
        world: world.clone(),
        axes: reasons.axes(),
        climate,
        cause: reasons.exception().filter(overrules).unwrap_or(chosen),
        is_only_nearest: reasons.is_only_nearest(winner, climate),
        passed_over: passed_over.map(|it| it.1.clone()).collect(),
        includes_above: reasons.includes_above(),
        in_chunk: reads_chunk.then(|| in_chunk(world, Block::new(at.x, at.z), &values)).flatten(),
        places: if reads_chunk {
            world.places_of_squares(Block::new(at.x, at.z))
        } else {
            Vec::new()
        },
        causes: reasons.causes().to_vec(),
        diagram: reasons.choose(&Vec::from_iter((0..SQUARES * SQUARES).map(square))),
        values,
    })
}

fn in_chunk(world: &World, block: Block, sampled: &[(Layer, f64)]) -> Option<(Layer, u8)> {
    let close_up = world.looks().close_up?;
    let (layer, value) = sampled.iter().find(|it| it.0.name == close_up.layer)?;
    let chunk = world.chunk(block.chunk(world.chunk_size())).ok()?;
    let id = *(close_up.ids)(&chunk).get(chunk.index_of(block)?)?;
    (f64::from(id) != *value).then(|| (layer.clone(), id))
}
