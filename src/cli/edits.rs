use super::messages::say;
use crate::edit::Edits;
use crate::error::Error;
use crate::export::file::Inputs;
use crate::schema::problems::shorten;
use crate::viewer::launch::{Recipe, read_edits};
use crate::world::World;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct SaveEdits {
    #[command(flatten)]
    recipe: Recipe,
    /// The file to write, instead of standard output
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,
}

impl SaveEdits {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = self.recipe.load()?;
        let edits = self.recipe.stored_edits(&world)?;
        // A slip in the seed must not empty a game's file.
        if edits.is_empty() {
            let (name, seed) = (self.recipe.name(), world.seed());
            anyhow::bail!(
                "the store has no edits for {name} with seed {seed}; nothing was written"
            );
        }
        let text = edits.to_json(&world);
        let Some(path) = &self.output else { return Ok(out.write_all(text.as_bytes())?) };
        Ok(Inputs::new(self.recipe.file()).write(path, text.as_bytes())?)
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
