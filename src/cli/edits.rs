//! `vastmap edits`, which writes stored edits to a file, and the `--edits` flag, which reads one.

use super::messages::say;
use crate::edit::Edits;
use crate::error::Error;
use crate::export::file::Inputs;
use crate::launch::{WorldArgs, read_edits};
use crate::schema::problems::shorten;
use crate::world::World;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct SaveEdits {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The file to write, instead of standard output
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,
}

impl SaveEdits {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = self.world_args.load()?;
        let edits = self.world_args.stored_edits(&world)?;
        // A mistyped seed must not empty a game's file.
        if edits.is_empty() {
            let (name, seed) = (self.world_args.name(), world.seed());
            anyhow::bail!(
                "the store has no edits for {name} with seed {seed}; nothing was written"
            );
        }
        let text = edits.to_json(&world);
        let Some(path) = &self.output else { return Ok(out.write_all(text.as_bytes())?) };
        Ok(Inputs::new(self.world_args.file()).write(path, text.as_bytes())?)
    }
}

#[derive(clap::Args)]
pub struct EditsFlag {
    /// Apply an edits file to the chunks
    #[arg(long, value_name = "FILE")]
    pub edits: Option<PathBuf>,
}

impl EditsFlag {
    /// Empty without the flag.
    pub fn load(&self, world: &World) -> Result<Edits, Error> {
        let Some(path) = &self.edits else { return Ok(Edits::default()) };
        let edits = read_edits(world, path)?;
        for name in edits.unknown_names(world).iter().take(20) {
            say(format!("warning: this world has no `{}`, so its edits do nothing", shorten(name)));
        }
        Ok(edits)
    }
}
