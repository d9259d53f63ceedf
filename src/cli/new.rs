//! `vastmap new`: writes a preset or a recipe as a world file.

use super::{messages::Usage, messages::say};
use crate::export::file::NewFile;
use crate::launch::{built_in, quote};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct New {
    /// The preset or recipe to start from
    preset: String,
    /// The file to write; it must not exist yet
    file: PathBuf,
}

impl New {
    pub fn run(self) -> anyhow::Result<()> {
        let (text, name) = (built_in::text(&self.preset)?, self.file.display());
        if self.file.symlink_metadata().is_ok() {
            return Err(Usage(format!(
                "{name} already exists, and `new` never overwrites; choose another name"
            ))
            .into());
        }
        let mut file = NewFile::create(&self.file)?;
        file.put(text.as_bytes())?;
        file.finish_new()?;
        // A bare word could be taken for a preset or a command.
        let is_bare = self.file.extension().is_none() && self.file.components().count() == 1;
        let argument = quote(&format!("{}{name}", if is_bare { "./" } else { "" }));
        say(format!("wrote {name}; open it with: vastmap {argument}"));
        Ok(())
    }
}
