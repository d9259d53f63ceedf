//! The side world's map style: the tables that `shaders/side/style.wgsl` reads.

use super::blocks::*;
use super::keys::WorldFile;
use super::params::share;
use crate::kind::style::{Effect, Effects, Style};
use crate::layer::id::StageId;

/// What is drawn inside a block.
#[derive(Clone, Copy)]
pub enum Pattern {
    Grains = 0,
    Cobbles = 1,
    Layers = 2,
    Bricks = 3,
    Fibres = 4,
    Glaze = 5,
    Nuggets = 6,
    Spots = 7,
}

/// `stage` makes the blocks and their looks. A tier is 2^`tier_bits` blocks tall.
pub fn blocks(world: &WorldFile, stage: StageId, tier_bits: u32) -> Style {
    let mut foliage = [[0; 4]; 256];
    let leaves = world.block_color(NAMES[usize::from(LEAVES)]);
    for (_, biome) in world.biomes.iter() {
        let [red, green, blue] = biome.foliage.map_or(leaves, |color| color.0);
        foliage[usize::from(biome.id)] = [red, green, blue, share(biome.frost)];
    }
    let sources = &[
        include_str!("../../shaders/side/textures.wgsl"),
        include_str!("../../shaders/side/style.wgsl"),
    ];
    Style {
        tables: vec![std::array::from_fn(|id| material(id as u8)), foliage],
        numbers: [[tier_bits as f32, 0.0, 0.0, 0.0], [0.0; 4], [0.0; 4], [0.0; 4]],
        effects: Effects::of(&[Effect::Textures, Effect::Animation]),
        ..Style::new("blocks", "block", sources, &[stage.plane(0), stage.plane(1)])
    }
}

/// A block's pattern, that pattern's strength, and how much the block glows in the dark.
fn material(block: u8) -> [u8; 4] {
    let (pattern, strength) = match block {
        STONE | GRANITE | BASALT | GRAVEL | MAGMA => (Pattern::Cobbles, 200),
        SLATE | SANDSTONE | CLAY | OCHRE => (Pattern::Layers, 150),
        BRICK | BACK_WALL | OBSIDIAN => (Pattern::Bricks, 230),
        WOOD | STALK | CACTUS => (Pattern::Fibres, 220),
        ICE | BLUE_ICE | MARBLE => (Pattern::Glaze, 110),
        CRYSTAL | DIAMOND => (Pattern::Glaze, 255),
        COAL | COPPER | GOLD => (Pattern::Nuggets, 255),
        MUSHROOM | CORAL | FLESH | MYCELIUM => (Pattern::Spots, 200),
        SNOW | CLOUD | STORM_CLOUD => (Pattern::Grains, 40),
        SAND | RED_SAND => (Pattern::Grains, 100),
        LEAVES | MOSS => (Pattern::Grains, 255),
        _ => (Pattern::Grains, 180),
    };
    let glow = match block {
        LAVA | PORTAL | DIAMOND | MAGMA | MUSHROOM | TOADSTOOL | SHARD => 255,
        CRYSTAL | GOLD | MYCELIUM | STALK => 190,
        ICE | BLUE_ICE | SNOW | COPPER | CORAL => 110,
        _ => 0,
    };
    [pattern as u8, strength, glow, 0]
}
