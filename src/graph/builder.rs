//! Collects stages in any order, and checks and sorts them into a graph.

use super::stage::{MAX_PLANES, PARAMS_BYTES, Stage};
use super::{Graph, Node};
use crate::layer::{Encoding, id::StageId};
use std::sync::Arc;

/// Why some stages do not make a graph. Each names a stage.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GraphError {
    #[error("two stages are called `{0}`")]
    Duplicate(String),
    #[error("`{0}` reads a stage that this world does not have")]
    MissingInput(String),
    #[error("stages read each other in a circle: {0}")]
    Circle(String),
    #[error("`{0}` must write the same planes as the stage that it wraps")]
    OtherPlanes(String),
    #[error(
        "`{0}` must write 1 to {MAX_PLANES} planes, with at most {PARAMS_BYTES} bytes of settings"
    )]
    TooLarge(String),
}

#[derive(Default)]
pub struct GraphBuilder {
    nodes: Vec<Node>,
    /// Whether the overlays that it adds are edits.
    is_editing: bool,
}

impl GraphBuilder {
    /// A copy of a graph, to lay edits over.
    pub fn editing(graph: &Graph) -> Self {
        Self { nodes: graph.nodes.clone(), is_editing: true }
    }

    /// Adds a stage, whose id is [`StageId::named`] of its name.
    pub fn add(&mut self, name: &str, stage: Arc<dyn Stage>) -> StageId {
        let (id, name) = (StageId::named(name), name.to_owned());
        let (digest, is_edit) = (Arc::default(), self.is_editing);
        self.nodes.push(Node {
            id,
            name,
            stage,
            original_id: id,
            under: None,
            is_edit,
            is_local: false,
            is_slow: false,
            digest,
        });
        id
    }

    pub fn has(&self, id: StageId) -> bool {
        self.nodes.iter().any(|node| node.id == id)
    }

    /// Puts a new stage between one stage and all of its readers, be they stages, layers or chunks.
    ///
    /// The new stage takes over the id `target`. `make` is given the id that the old one moves to.
    pub fn wrap(
        &mut self,
        target: StageId,
        name: &str,
        make: impl FnOnce(StageId) -> Arc<dyn Stage>,
    ) -> Result<(), GraphError> {
        let inner = self.nodes.iter().position(|node| node.id == target);
        let inner = inner.ok_or_else(|| GraphError::MissingInput(name.into()))?;
        let stage = make(StageId::named(name));
        if stage.planes() != self.nodes[inner].stage.planes() {
            return Err(GraphError::OtherPlanes(name.into()));
        }
        self.nodes[inner].id = self.add(name, stage);
        let outer = self.nodes.last_mut().expect("it has just been added");
        (outer.id, outer.original_id) = (target, target);
        Ok(())
    }

    /// Wraps a stage in one with bulk data, which must give what that stage does wherever its data does
    /// not reach. `make` is given the old stage's new id, and its planes.
    pub fn overlay(
        &mut self,
        target: StageId,
        make: impl FnOnce(StageId, &[Encoding]) -> Arc<dyn Stage>,
    ) {
        let inner =
            self.nodes.iter().find(|node| node.id == target).expect("the graph has the stage");
        let (planes, name) =
            (inner.stage.planes().to_vec(), format!("overlay {}", self.nodes.len()));
        self.wrap(target, &name, |under| make(under, &planes)).expect("it writes the same planes");
        self.nodes.last_mut().expect("it has just been added").under = Some(StageId::named(&name));
    }

    pub fn build(self) -> Result<Graph, GraphError> {
        let (mut waiting, mut sorted) = (self.nodes, Vec::<Node>::new());
        check_each(&waiting)?;
        while !waiting.is_empty() {
            let placed = |id: StageId| sorted.iter().find(|node| node.id == id);
            let is_ready = |node: &Node| node.stage.reads().iter().all(|id| placed(*id).is_some());
            let ready = waiting.iter().position(is_ready).ok_or_else(|| circle_among(&waiting))?;
            let mut node = waiting.remove(ready);
            node.is_local = node.stage.bulk_data().is_some()
                || node.stage.reads().into_iter().filter_map(placed).any(|it| it.is_local);
            node.is_slow = node.stage.bulk_data().is_some_and(|data| data.slow_source().is_some())
                || node
                    .stage
                    .reads()
                    .into_iter()
                    .chain(node.under)
                    .filter_map(placed)
                    .any(|it| it.is_slow);
            sorted.push(node);
        }
        Ok(Graph::of_sorted(sorted))
    }
}

fn check_each(nodes: &[Node]) -> Result<(), GraphError> {
    for (index, Node { id, name, stage, .. }) in nodes.iter().enumerate() {
        if nodes[..index].iter().any(|earlier| earlier.id == *id) {
            return Err(GraphError::Duplicate(name.clone()));
        }
        if !stage.reads().iter().all(|read| nodes.iter().any(|node| node.id == *read)) {
            return Err(GraphError::MissingInput(name.clone()));
        }
        if !(1..=MAX_PLANES).contains(&stage.planes().len()) || stage.params().len() > PARAMS_BYTES
        {
            return Err(GraphError::TooLarge(name.clone()));
        }
    }
    Ok(())
}

/// Finds a circle to report. Each of these stages reads another of them, so following the reads
/// leads into one.
fn circle_among(nodes: &[Node]) -> GraphError {
    let mut path = vec![&nodes[0]];
    loop {
        let reads = path[path.len() - 1].stage.reads();
        let next = nodes.iter().find(|node| reads.contains(&node.id)).expect("it waits for one");
        if let Some(first) = path.iter().position(|node| node.id == next.id) {
            let names = path[first..].iter().chain([&next]).map(|node| format!("`{}`", node.name));
            return GraphError::Circle(names.collect::<Vec<_>>().join(" reads "));
        }
        path.push(next);
    }
}
