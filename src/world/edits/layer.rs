//! One set of edits in a world.

use crate::edit::Edits;
use crate::overlay::Paint;
use std::sync::Arc;

pub struct EditLayer {
    pub edits: Arc<Edits>,
    pub biomes: Arc<dyn Paint>,
}
