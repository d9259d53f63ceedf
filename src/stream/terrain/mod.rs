//! Keeps meshes of the ground ready around moving foci, out to the horizon.

mod focus;
mod settings;
mod tree;

pub use settings::TerrainSettings;
pub use tree::TerrainChanges;

use super::{loader::Loader, workers::Workers};
use crate::edit::{Edits, REACH};
use crate::error::Error;
use crate::graph::cancel::Cancel;
use crate::math::coords::Block;
use crate::math::disc::{grown, overlap};
use crate::math::position::{Position, check_foci};
use crate::math::square::Square;
use crate::world::patch::{Patch, PatchCoord, mesh::LOG_QUADS};
use crate::world::{World, memory::Reservation};
use focus::{Focus, Need, needs_at};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use tree::{Group, Tree};

/// A patch reads samples this many of its own quads beyond its edges, for its normals and its morph heights.
const QUADS_READ: u32 = 6;

/// Says which [`Patch`]es to draw around some foci, and makes them on worker threads: the nearest first, and ahead of motion.
///
/// The patches that it shows never overlap. One stays until those that replace it are ready, so ground that has appeared has no holes.
///
/// ```
/// use std::collections::HashMap;
/// use vastmap::{Position, TerrainSettings, TerrainStreamer, World};
///
/// let world = World::preset("terrain")?;
/// let mut terrain = TerrainStreamer::new(&world, TerrainSettings::default())?;
/// let (player, mut scene) = (Position::centre(world.start()?), HashMap::new());
/// while terrain.patch_at(player.block).is_none_or(|patch| patch.coord().level > 0) {
///     let changes = terrain.update(player)?;
///     changes.removed.iter().for_each(|coord| drop(scene.remove(coord)));
///     scene.extend(changes.added.into_iter().map(|patch| (patch.coord(), patch)));
/// }
/// # Ok::<(), vastmap::Error>(())
/// ```
pub struct TerrainStreamer {
    world: World,
    settings: TerrainSettings,
    edits: Revision,
    /// The workers' copy of that.
    published: Arc<Mutex<Revision>>,
    /// How far it has followed loaders' edits.
    followed: u64,
    foci: Vec<Focus>,
    /// The needs of the places that it prefetches.
    prefetched: Vec<Need>,
    tree: Tree,
    /// The groups that should be shown and are not, the most urgent first.
    closed: Vec<Square>,
    pending: usize,
    /// Whether anything has happened since the work was last planned.
    has_news: bool,
    workers: Workers<Square, (Group, u64)>,
    reservation: Reservation,
}

#[derive(Clone, Default)]
struct Revision {
    number: u64,
    edits: Arc<Edits>,
}

impl TerrainStreamer {
    /// Starts its worker threads. Dropping it tells them to stop, without waiting for them. A side world has no patches.
    pub fn new(world: &World, settings: TerrainSettings) -> Result<Self, Error> {
        world.check_has_ground()?;
        settings.check()?;
        let published = Arc::new(Mutex::new(Revision::default()));
        let (source, latest) = (world.clone(), published.clone());
        let make = move |group: Square, cancel: &Cancel| {
            let Revision { number, edits } =
                latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let world = source.with_shared_edits(&edits);
            let patch = |coord: PatchCoord| {
                world.patch_unchecked(coord, settings.plant_height(coord.level))
            };
            cancel.run(|| (group.children().map(|it| Arc::new(patch(PatchCoord::of(it)))), number))
        };
        let (workers, rings) = (
            Workers::start("streamer", settings.workers as usize, make)?,
            settings.rings(Position::default()),
        );
        Ok(Self {
            world: world.clone(),
            settings,
            edits: Revision::default(),
            published,
            followed: 0,
            foci: Vec::new(),
            prefetched: Vec::new(),
            tree: Tree::new(rings.coarsest() + rings.log_quads),
            closed: Vec::new(),
            pending: 0,
            has_news: false,
            reservation: world.reservation(workers.count()),
            workers,
        })
    }

    /// Call once a frame, with the camera's position. It never waits for a patch.
    pub fn update(&mut self, focus: Position) -> Result<TerrainChanges, Error> {
        self.update_around(&[focus])
    }

    /// Like [`update`](Self::update), for up to 1,024 foci in a steady order.
    pub fn update_around(&mut self, foci: &[Position]) -> Result<TerrainChanges, Error> {
        check_foci(foci)?;
        for focus in self.foci.drain(foci.len().min(self.foci.len())..) {
            focus
                .lists()
                .into_iter()
                .for_each(|needs| self.tree.exchange(needs, &[], self.edits.number));
            self.has_news = true;
        }
        self.foci.resize_with(foci.len(), Focus::default);
        for (focus, at) in self.foci.iter_mut().zip(foci) {
            focus.follow(*at, &self.settings, |old, new| {
                self.tree.exchange(old, new, self.edits.number);
                self.has_news = true;
            });
        }
        self.prune();
        for (group, (patches, revision)) in self.workers.take_finished() {
            self.tree.receive(group, patches, revision);
            self.has_news = true;
        }
        if self.has_news {
            self.plan();
        }
        let opened = self.closed.iter().filter(|group| self.tree.open(**group));
        self.has_news = opened.take(self.settings.patches_per_update as usize / 4).count() > 0;
        let changes = self.tree.take_changes();
        self.reservation.hold(self.tree.bytes(), foci.len());
        Ok(changes)
    }

    fn prune(&mut self) {
        let garbage = self.tree.prune();
        if !garbage.is_empty() {
            self.workers.discard(garbage);
        }
    }

    /// Lists what is to be opened, and gives the workers what is to be made.
    fn plan(&mut self) {
        let is_done = |it: &Need| {
            self.tree.is_current(it.group) && (!it.is_shown || self.tree.is_open(it.group))
        };
        let needs = self.foci.iter_mut().flat_map(|it| it.unmet(is_done)).flatten();
        let mut left: Vec<Need> =
            needs.chain(self.prefetched.iter().filter(|it| !is_done(it))).copied().collect();
        left.sort_by_key(|it| (it.distance.to_bits(), Reverse(it.group.log_side)));
        let mut seen = HashSet::new();
        self.closed = left
            .iter()
            .filter(|it| it.is_shown && seen.insert(it.group))
            .map(|it| it.group)
            .collect();
        self.pending = 4 * self.closed.len();
        seen.clear();
        let unmade = left
            .iter()
            .map(|it| it.group)
            .filter(|it| !self.tree.is_current(*it) && seen.insert(*it));
        self.workers.assign(unmade.collect(), |group| self.tree.is_needed(group));
    }

    /// Makes the patches around some places without showing them, after all that the foci need, as before a teleport.
    ///
    /// They are kept until the next call. An empty list cancels that work at once.
    pub fn prefetch(&mut self, places: &[Position]) -> Result<(), Error> {
        check_foci(places)?;
        let needs = places.iter().flat_map(|at| needs_at(self.settings.rings(*at), &self.settings));
        let needs = needs.map(|it| Need { distance: it.distance + 1000.0, is_shown: false, ..it });
        let old = std::mem::replace(&mut self.prefetched, needs.collect());
        self.tree.exchange(&old, &self.prefetched, self.edits.number);
        self.prune();
        self.plan();
        Ok(())
    }

    /// Whether every patch that a focus at a point would show had been made by the last update.
    pub fn is_ready(&self, at: Position) -> bool {
        let needs = || needs_at(self.settings.rings(at), &self.settings);
        at.check().is_ok() && needs().iter().all(|need| self.tree.is_current(need.group))
    }

    /// About how many patches the foci still wait for. It is zero once all is shown as it should be.
    pub fn pending(&self) -> usize {
        self.pending
    }

    /// The patches that it shows, in no order.
    pub fn patches(&self) -> impl Iterator<Item = &Arc<Patch>> {
        self.tree.patches()
    }

    /// The shown patch that holds a block.
    pub fn patch_at(&self, block: Block) -> Option<&Arc<Patch>> {
        self.tree.patch_at(block)
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &TerrainSettings {
        &self.settings
    }

    /// Replaces the edits that lie over its world, as when a game is loaded. Only the patches that they change are made again.
    pub fn set_edits(&mut self, edits: &Edits) {
        let changed = edits.areas_changed_since(&self.edits.edits);
        if changed.is_empty() {
            return;
        }
        self.edits = Revision { number: self.edits.number + 1, edits: Arc::new(edits.clone()) };
        *self.published.lock().unwrap_or_else(PoisonError::into_inner) = self.edits.clone();
        let plant_reach = self.world.generator().reach + self.world.chunk_size();
        self.tree.mark_edited(self.edits.number, |group| {
            let (first, last) = (group.corner().block, (1 << group.log_side) - 1);
            let margin = ((QUADS_READ + REACH) << (group.log_side - LOG_QUADS - 1)) + plant_reach;
            let read = grown([first, Block::new(first.x + last, first.z + last)], margin);
            changed.iter().any(|area| overlap(*area, read))
        });
        self.foci.iter_mut().for_each(Focus::doubt);
        self.has_news = true;
    }

    /// Takes in the edits that a loader has made or read since the last call. Call it on each frame, before the loader's update.
    pub fn follow_edits(&mut self, loader: &Loader) {
        let mut edits = None;
        for (coord, theirs) in loader.editing().changed_since(&mut self.followed) {
            let edits: &mut Edits = edits.get_or_insert_with(|| Edits::clone(&self.edits.edits));
            edits.extend(theirs.changes_since(&edits.of_chunk(&self.world, coord)));
        }
        edits.inspect(|edits| self.set_edits(edits));
    }
}

impl fmt::Debug for TerrainStreamer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("TerrainStreamer")
            .field("shown", &self.patches().count())
            .field("pending", &self.pending)
            .finish_non_exhaustive()
    }
}
