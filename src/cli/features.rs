//! `vastmap features`: prints the features and roads of an area.

use crate::export::{features::collection, request::parse_any_size};
use crate::launch::{WorldArgs, parse_pair};
use crate::math::coords::Block;
use std::io::Write;

#[derive(clap::Args)]
pub struct Features {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The top-left block
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    from: Block,
    /// In blocks
    #[arg(long, value_name = "WxH", value_parser = parse_any_size)]
    size: [u64; 2],
}

impl Features {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = super::edits::load(&self.world_args)?;
        Ok(writeln!(out, "{}", collection(&world, self.from, self.size)?)?)
    }
}
