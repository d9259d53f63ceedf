//! The edits file of one world.

use crate::edit::{Edits, file::EditsFile};
use crate::error::Error;
use crate::schema::problems::shorten;
use crate::world::World;
use std::sync::Arc;

impl Edits {
    /// Reads an edits file, in UTF-8 or UTF-16. Messages call it `file_name`.
    ///
    /// A file that was made for another kind or seed is refused.
    pub fn from_bytes(world: &World, file_name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let read = EditsFile::read(bytes).and_then(|EditsFile { kind, seed, edits }| {
            if kind != world.kind() {
                Err(format!("they are for a {} world, not a {} one", shorten(&kind), world.kind()))
            } else if seed != world.seed() {
                Err(format!("they are for the seed {seed}, not {}", world.seed()))
            } else {
                Ok(Arc::unwrap_or_clone(edits))
            }
        });
        read.map_err(|why| Error::Edit(format!("cannot read the edits in {file_name}: {why}")))
    }

    /// The text of an edits file. Equal edits give equal text.
    pub fn to_json(&self, world: &World) -> String {
        world.edits_file(Arc::new(self.clone())).to_json()
    }
}

impl World {
    pub(crate) fn edits_file(&self, edits: Arc<Edits>) -> EditsFile {
        EditsFile { kind: self.kind().into(), seed: self.seed(), edits }
    }

    /// The edits that it was loaded with, or else those that its file has for another seed.
    #[cfg(feature = "app")]
    pub(crate) fn own_edits(&self) -> Option<EditsFile> {
        self.edits()
            .next()
            .map(|edits| self.edits_file(edits.clone()))
            .or_else(|| self.saved_edits().cloned())
    }
}
