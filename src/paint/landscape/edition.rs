//! One source in one look, with the heights that have arrived for it.

use crate::layer::id::PlaneId;
use crate::math::hash::hash_bytes;
use crate::paint::{Look, frame::Frame, source::Source};
use crate::perspective::land::Land;
use crate::tiles::{Tile, cache::Key};
use std::collections::HashMap;
use std::sync::Arc;

const MAX_DIGESTS: usize = 4096;

pub struct Edition {
    pub source: Source,
    pub look: Look,
    /// Editions that differ only in their edits share it, and so all skins that the edits do not reach.
    pub painting: u64,
    pub land: Arc<Land>,
    /// All that a skin is made from, in order of stage.
    pub planes: Vec<PlaneId>,
    digests: HashMap<Tile, Digests>,
}

#[derive(Clone, Copy)]
pub struct Digests {
    pub ground: u64,
    pub skin: u64,
}

impl Edition {
    pub fn new(frame: &Frame, earlier: Option<&Self>) -> Self {
        let (source, look) = (frame.source.clone(), frame.source.narrowed(frame.look));
        let is_alike = |it: &Self| {
            (it.source.world.unedited(), &it.source.layer, it.look)
                == (source.world.unedited(), &source.layer, look)
        };
        let mut planes = source.planes();
        planes.extend(source.world.heights().map(|it| it.plane));
        planes.sort_by_key(|plane| source.world.graph().rank(plane.stage));
        Self {
            painting: earlier
                .filter(|it| is_alike(it))
                .map_or_else(|| fastrand::u64(..), |it| it.painting),
            land: Arc::default(),
            digests: HashMap::new(),
            planes,
            source,
            look,
        }
    }

    pub fn shows(&self, frame: &Frame) -> bool {
        self.source == *frame.source && self.look == frame.source.narrowed(frame.look)
    }

    pub fn digests(&mut self, tile: Tile) -> Digests {
        if self.digests.len() > MAX_DIGESTS {
            self.digests.clear();
        }
        *self.digests.entry(tile).or_insert_with(|| {
            let world = &self.source.world;
            let digest = |plane: PlaneId| Key::new(world.graph(), plane, tile).digest;
            let all: Vec<u64> =
                self.planes.iter().copied().map(digest).chain([self.painting]).collect();
            Digests {
                ground: world.heights().map_or(0, |it| digest(it.plane)),
                skin: hash_bytes(bytemuck::cast_slice(&all)),
            }
        })
    }
}
