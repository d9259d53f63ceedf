//! `vastmap sample`: prints every layer at one block.

use crate::export::json;
use crate::launch::{WorldArgs, parse_pair};
use crate::math::coords::Block;
use std::io::Write;

#[derive(clap::Args)]
pub struct Sample {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The block
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    at: Block,
    /// Take the biome and the block from the chunk, which has trees and structures but no tiny patches
    #[arg(long)]
    authoritative: bool,
}

impl Sample {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = super::edits::load(&self.world_args)?;
        let object = json::sample(&world, self.at, self.authoritative)?;
        Ok(writeln!(out, "{object}")?)
    }
}
