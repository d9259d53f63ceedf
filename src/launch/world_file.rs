//! A world file as it was read, with its folder, and packing the two into one file.

use super::folder::{Stamp, WorldFolder};
use crate::edit::file::EditsFile;
use crate::error::Error;
use crate::math::seed::Seed;
use crate::schema::edit::{Edit, key_path};
use crate::schema::parse::{apply_override, decode};
use crate::schema::{Type, draft::Draft, node::Value, problems::Problems};
use crate::world::{World, pack::Pack};

/// What a pack's world file calls its edits, unless it has a name for them.
const PACKED_EDITS: &str = "world.edits.json";

#[derive(Clone)]
pub struct WorldFile {
    /// Its text, which for a pack is that of the world file inside.
    pub bytes: Vec<u8>,
    pub folder: WorldFolder,
    pub stamp: Stamp,
}

impl WorldFile {
    /// Its text to edit, with the overrides written into it. `world` is what they give.
    pub fn draft(&self, world: &World, overrides: &[String]) -> Result<Draft, Error> {
        let (entry, text) = (world.entry(), decode(&self.bytes).map_err(Error::World)?);
        let draft = Draft::new(&text, entry.presets[0].1, entry.keys);
        let mut draft =
            draft.ok_or_else(|| Error::World("the world file cannot be edited".into()))?;
        for setting in overrides {
            let mut tree = draft.tree.clone();
            if let Some(path) = apply_override(
                &mut tree,
                Type::Table(draft.keys),
                setting,
                &mut Problems::default(),
            ) {
                draft.apply(&[Edit::Set(path.clone(), tree.at(&path).value.clone())]);
            }
        }
        Ok(draft)
    }
}

/// A seed as a world file holds it.
pub fn written_seed(seed: &str) -> Value {
    let number =
        seed.parse::<i64>().ok().filter(|it| seed.parse().ok() == Some(Seed::from(*it as u64)));
    number.map_or_else(|| Value::Text(seed.to_owned()), Value::Integer)
}

/// Gives a draft the key that a pack of `world` needs, and returns the pack's bytes.
pub fn pack(draft: &mut Draft, world: &World, edits: Option<EditsFile>) -> Result<Vec<u8>, String> {
    match (&edits, draft.tree.get("edits").is_missing()) {
        (Some(_), true) => {
            draft.apply(&[Edit::Set(key_path("edits"), Value::Text(PACKED_EDITS.into()))])
        }
        (None, false) => draft.apply(&[Edit::Remove(key_path("edits"))]),
        _ => {}
    }
    let mut images: Vec<_> = Vec::new();
    for image in &world.formulas().images {
        images.retain(|it: &(_, _)| it.0 != image.keys.image_file());
        images.push((image.keys.image_file(), image.pixels.clone()));
    }
    Pack { text: draft.text(), edits, images }.to_bytes()
}
