//! `vastmap pack`: one file with a world, its images and its edits.

use super::{edits::review, messages::say};
use crate::launch::WorldArgs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Pack {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The file to write
    #[arg(short, long, value_name = "FILE.vastmap")]
    output: PathBuf,
}

impl Pack {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.world_args.open()?;
        let world = self.world_args.load_from(&file)?;
        review(&self.world_args, &world)?;
        let inputs = self.world_args.inputs(&world);
        inputs.check(&self.output)?;
        let bytes = self.world_args.pack(&file, &world)?;
        inputs.write(&self.output, &bytes)?;
        let (images, edits) =
            (world.formulas().images.len(), world.edits().map(|it| it.len()).sum::<usize>());
        say(format!(
            "wrote {} ({} bytes; images: {images}, edits: {edits})",
            self.output.display(),
            bytes.len()
        ));
        Ok(())
    }
}
