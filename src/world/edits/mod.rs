//! A world with edits: they become overlays in its graph, and finishing touches on its chunks.

mod apply;
mod file;
pub mod layer;
mod names;
mod request;
pub mod sculpt;

pub use request::Edit;
pub use sculpt::SculptTool;

use super::{Edited, Shared, World};
use crate::chunk::Chunk;
use crate::edit::{Aspect, Edits, REACH, heights::Sculpted, paint::Painted};
use crate::graph::builder::GraphBuilder;
use crate::math::coords::{ChunkCoord, Region};
use crate::overlay::{Paint, paint_stage::PaintStage};
use layer::EditLayer;
use std::sync::Arc;

impl World {
    /// The same world with edits on top, in every layer, level and chunk. It is quick, and shares
    /// all that has been worked out.
    ///
    /// They come over any that its file or pack has brought.
    #[must_use]
    pub fn with_edits(&self, edits: &Edits) -> Self {
        self.with_shared_edits(&Arc::new(edits.clone()))
    }

    pub(crate) fn with_shared_edits(&self, edits: &Arc<Edits>) -> Self {
        if edits.is_empty() {
            return self.clone();
        }
        let (unedited, generator) = (self.unedited().clone(), self.generator());
        let painted = |aspect: Aspect| -> Arc<dyn Paint> {
            let shared = self.0.generator.clone();
            let id_of = Box::new(move |mark: &_| {
                names::meaning(&shared.catalog, aspect, mark).map(|id| id as u8)
            });
            Arc::new(Painted {
                edits: edits.clone(),
                aspect,
                id_of,
                blends: generator.blend.is_some(),
            })
        };
        let has = |aspect: Aspect| edits.levels(aspect).next().is_some();
        let layer = EditLayer { edits: edits.clone(), biomes: painted(Aspect::Biome) };
        let mut graph = GraphBuilder::editing(self.graph());
        if has(Aspect::Height) {
            generator.overlays.sculpt(&mut graph, Arc::new(Sculpted(edits.clone())));
        }
        if has(Aspect::Biome) {
            generator.overlays.paint(&mut graph, layer.biomes.clone());
        }
        if let Some(blocks) = self.blocks().filter(|_| has(Aspect::Block)) {
            PaintStage::lay_over(
                &mut graph,
                blocks.plane.stage,
                &painted(Aspect::Block),
                &i32::from,
            );
        }
        let layers = self.edit_layers().iter().cloned().chain([Arc::new(layer)]).collect();
        Self(Arc::new(Shared { edited: Some(Edited { unedited, layers }), ..self.overlaid(graph) }))
    }

    /// The world as it was generated. All edited versions of one world give the same one.
    pub(crate) fn unedited(&self) -> &Self {
        self.0.edited.as_ref().map_or(self, |edited| &edited.unedited)
    }

    /// Its edits, the lowest first.
    pub(crate) fn edits(&self) -> impl Iterator<Item = &Arc<Edits>> {
        self.edit_layers().iter().map(|layer| &layer.edits)
    }

    fn edit_layers(&self) -> &[Arc<EditLayer>] {
        self.0.edited.as_ref().map_or(&[], |edited| &edited.layers)
    }

    /// The blocks whose edits can change what chunks have in a region of blocks, less their [`REACH`].
    pub(crate) fn surroundings(&self, blocks: Region) -> Region {
        blocks.grown(self.generator().reach)
    }

    /// How many chunks away an edit of one block can change a chunk.
    pub(crate) fn chunks_reached(&self) -> i64 {
        (self.generator().reach + REACH).div_ceil(self.chunk_size()).into()
    }

    pub(crate) fn blocks_of(&self, coord: ChunkCoord) -> Region {
        Region::from_block(0, coord.origin(self.chunk_size()), self.chunk_size(), self.chunk_size())
    }

    /// A chunk with more edits on top.
    pub(crate) fn chunk_with(&self, edits: &Edits, coord: ChunkCoord) -> Chunk {
        let near = edits.around(self.surroundings(self.blocks_of(coord)));
        self.with_shared_edits(&Arc::new(near)).chunk_unchecked(coord)
    }

    pub(in crate::world) fn finish(&self, chunk: &mut Chunk) {
        self.edit_layers().iter().for_each(|layer| layer.finish(self, chunk));
    }
}

impl Edits {
    /// Makes a chunk of `world` again with these edits, if any is near enough to change it.
    /// [`World::with_edits`] saves making it twice.
    pub fn apply(&self, world: &World, chunk: &mut Chunk) {
        if self.reaching(world.surroundings(world.blocks_of(chunk.coord))).next().is_some() {
            *chunk = world.chunk_with(self, chunk.coord);
        }
    }

    /// Those that lie in one chunk, and those of wide brushes that reach it.
    #[must_use]
    pub fn of_chunk(&self, world: &World, coord: ChunkCoord) -> Self {
        let mut part = Self::default();
        if coord.is_in_world(world.chunk_size()) {
            let blocks = world.blocks_of(coord);
            let near =
                self.reaching(blocks).filter(|it| it.0.level > 0 || blocks.contains(&it.0.cell()));
            part.extend(
                near.map(|(slot, mark)| crate::edit::Change { slot, mark: Some(mark.clone()) }),
            );
        }
        part
    }
}
