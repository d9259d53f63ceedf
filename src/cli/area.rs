//! The flags that choose a rectangle of samples.

use super::parse_size;
use crate::math::coords::{Block, Region};
use crate::viewer::{launch::parse_level, place::parse_pair};

#[derive(clap::Args)]
pub struct Area {
    /// The top-left block, rounded down to the level's grid
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    from: Block,
    /// In samples
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: [u32; 2],
    /// Level of detail, 0 to 40: one sample stands for 2^L × 2^L blocks
    #[arg(long, value_name = "L", default_value = "0", allow_negative_numbers = true, value_parser = parse_level)]
    level: u8,
}

impl Area {
    pub fn region(&self) -> Region {
        Region::from_block(self.level, self.from, self.size[0], self.size[1])
    }
}
