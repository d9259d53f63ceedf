//! `vastmap edits`, which writes stored edits to a file, and what every command says about edits.

use super::messages::say;
use crate::error::Error;
use crate::export::file::Inputs;
use crate::launch::WorldArgs;
use crate::schema::problems::shorten;
use crate::store;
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
        Ok(Inputs::new(self.world_args.sources(&world)).write(path, text.as_bytes())?)
    }
}

/// The world of a command.
pub fn load(world_args: &WorldArgs) -> Result<World, Error> {
    let world = world_args.load()?;
    review(world_args, &world).map(|()| world)
}

/// Refuses a seed that breaks a promise of its file, and tells of missing edits.
pub fn review(world_args: &WorldArgs, world: &World) -> Result<(), Error> {
    note_edits(world_args, world);
    world.check_places()
}

/// Tells of edits that a user may expect in a command's result, and that it lacks.
fn note_edits(world_args: &WorldArgs, world: &World) {
    for name in world.edits().flat_map(|edits| edits.unknown_names(world)).take(20) {
        say(format!("warning: this world has no `{}`, so its edits do nothing", shorten(&name)));
    }
    if world_args.edits.is_some() {
        return;
    }
    if let Some(saved) = world.saved_edits().filter(|it| it.seed != world.seed()) {
        say(format!(
            "note: the world's edits are for the seed {}, so this one has none of them",
            saved.seed
        ));
    }
    if let count @ 1.. = store::unsaved_edits(&world_args.identity(world)) {
        say(format!(
            "note: this leaves out {count} edits that only the viewer's store has; press Ctrl+S there, or use `vastmap edits`"
        ));
    }
}
