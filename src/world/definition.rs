//! A checked world file, from which a world is built for each seed.

use super::{fields::add_fields, images::add_images, mask_layers::add_masks};
use crate::edit::file::EditsFile;
use crate::error::Error;
use crate::formula::{compile::compile, compiled::Formulas};
use crate::graph::Graph;
use crate::graph::builder::{GraphBuilder, GraphError};
use crate::kind::{Generator, Kind};
use crate::layer::{Encoding, Layer, color, id::PlaneId};
use crate::math::{hash::hash_bytes, seed::Seed};
use crate::schema::{name::intern, node::Node, problems::Problems, problems::shorten};
use std::sync::Arc;

/// Adds stages and layers to those of a world's kind. It is called anew for every seed.
pub trait Extension: Send + Sync {
    fn extend(&self, seed: u64, graph: &mut GraphBuilder) -> Result<Vec<NewLayer>, GraphError>;
}

/// A layer of numbers that an extension offers.
pub struct NewLayer {
    pub name: String,
    pub plane: PlaneId,
    pub range: [f64; 2],
}

#[derive(Clone)]
pub struct Definition {
    pub kind: &'static Kind,
    pub tree: Arc<Node>,
    pub formulas: Arc<Formulas>,
    /// Those that the file names. They belong to one seed.
    pub edits: Option<EditsFile>,
    /// In the order in which they are applied.
    pub extensions: Vec<Arc<dyn Extension>>,
}

impl Definition {
    /// The same with its formulas compiled anew from `tree`, and with one more that a search looks for.
    pub fn recompiled(&self, tree: Arc<Node>, sought: Option<&str>) -> Result<Self, String> {
        let mut problems = Problems::default();
        let formulas = Arc::new(compile(
            &tree,
            self.kind.vocabulary,
            &self.formulas.images,
            sought,
            &mut problems,
        ));
        if problems.is_empty() {
            Ok(Self { tree, formulas, ..self.clone() })
        } else {
            Err(problems.render_apart())
        }
    }

    /// The seed that the file gives.
    pub fn seed(&self) -> Seed {
        (self.tree.get("seed").integer() as u64).into()
    }

    /// A hash of all that its features can depend on. It leaves out some keys that are often tuned.
    pub fn features_digest(&self, seed: Seed) -> u64 {
        let mut keys = self.tree.to_json();
        for table in ["seed", "edits", "names", "animals", "streaming"] {
            keys[table].take();
        }
        // An image may give biomes by their colours.
        let images: Vec<u64> = self.formulas.images.iter().map(|image| image.digest).collect();
        let unread = if images.is_empty() { &["data", "color"][..] } else { &["data"] };
        for table in ["biomes", "species", "places", "roads", "styles"] {
            for entry in keys[table].as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
                unread.iter().for_each(|key| entry[key] = ().into());
            }
        }
        hash_bytes(format!("{keys} {seed} {images:?}").as_bytes())
    }

    pub fn build(&self, seed: u64) -> Result<(Generator, Graph), Error> {
        let refusal = |error: GraphError| Error::World(error.to_string());
        let (mut stages, mut added) = (GraphBuilder::default(), Vec::new());
        let mut generator = (self.kind.build)(&self.tree, &self.formulas, seed, &mut stages);
        add_images(&self.formulas.images, seed, &mut stages, &mut generator);
        add_masks(&self.tree, &mut stages, &mut generator);
        add_fields(&self.tree, &self.formulas, seed, &mut stages, &mut generator);
        for extension in &self.extensions {
            added.extend(extension.extend(seed, &mut stages).map_err(refusal)?);
        }
        let (graph, layers) = (stages.build().map_err(refusal)?, &mut generator.catalog.layers);
        for NewLayer { name, plane, range } in added {
            if layers.iter().any(|layer| layer.name == name) {
                return Err(Error::World(format!("two layers are called `{}`", shorten(&name))));
            }
            debug_assert_eq!(graph.encoding(plane), Encoding::Fixed);
            layers.push(Layer::numbers(intern(&name), plane, range, color::AMBER));
        }
        Ok((generator, graph))
    }
}
