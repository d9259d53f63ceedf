//! The flags that choose a rectangle of samples.

use crate::export::request::parse_any_size;
use crate::launch::{parse_level, parse_pair};
use crate::math::coords::{Block, Region};

#[derive(clap::Args)]
pub struct Area {
    /// The top-left block, rounded down to the level's grid
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    pub from: Block,
    /// In samples
    #[arg(long, value_name = "WxH", value_parser = parse_any_size)]
    pub size: [u64; 2],
    /// Level of detail, 0 to 40: one sample stands for 2^L × 2^L blocks
    #[arg(long, value_name = "L", default_value = "0", allow_negative_numbers = true, value_parser = parse_level)]
    pub level: u8,
}

impl Area {
    /// The region, not yet checked against the world's limits.
    pub fn region(&self) -> Region {
        let [width, height] = self.size.map(|side| side.try_into().unwrap_or(u32::MAX));
        Region::from_block(self.level, self.from, width, height)
    }
}

/// Reads `WxH`.
pub fn parse_size(text: &str) -> Result<[u32; 2], String> {
    const MAX: u32 = crate::world::MAX_REGION_SIDE;
    let sides = crate::export::request::parse_any_size(text)?;
    match sides.iter().all(|side| *side <= MAX.into()) {
        true => Ok(sides.map(|side| side as u32)),
        false => Err(format!("each side must be from 1 to {MAX}")),
    }
}
