//! Lays what is built over a natural world.

use super::{Shared, World, earthworks, masks};
use crate::graph::builder::GraphBuilder;
use std::sync::Arc;

impl World {
    /// The same world with what its places and roads do to its samples.
    pub(super) fn built_on(self) -> Self {
        if self.0.features.is_empty() {
            return self;
        }
        let mut graph = GraphBuilder::editing(self.graph());
        earthworks::lay_over(&self, &mut graph);
        masks::lay_over(&self, &mut graph);
        let shared = self.overlaid(graph);
        Self(Arc::new(Shared { natural: Some(self), ..shared }))
    }
}
