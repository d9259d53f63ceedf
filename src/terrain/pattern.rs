//! How the storybook style draws a biome.

use crate::schema::node::Node;

pub const PATTERNS: [&str; 8] =
    ["plain", "tufts", "blotches", "grain", "ripples", "strata", "waves", "streets"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Plain,
    Tufts,
    Blotches,
    Grain,
    Ripples,
    Strata,
    Waves,
    Streets,
}

impl Pattern {
    /// Each biome's, by id.
    pub fn read(world: &Node) -> [Self; 256] {
        let all = [
            Self::Plain,
            Self::Tufts,
            Self::Blotches,
            Self::Grain,
            Self::Ripples,
            Self::Strata,
            Self::Waves,
            Self::Streets,
        ];
        let mut patterns = [Self::Plain; 256];
        for (_, biome) in world.get("biomes").entries() {
            let index = PATTERNS.iter().position(|name| biome.get("pattern").text() == Some(name));
            patterns[biome.get("id").integer() as usize] = all[index.unwrap_or(0)];
        }
        patterns
    }
}
