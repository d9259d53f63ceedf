//! What is served, and what every request can reach.

use super::{maps::Maps, queue::Queue};
use crate::gpu::GpuError;
use crate::gpu::device::describe;
use crate::math::hash::hash_bytes;
use crate::paint::{Look, picture::Painter, source::Source};
use crate::sampler::Sampler;
use crate::store::maps::Definition;
use crate::tiles::{engine::Monitor, view::View};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// A world, and how its tiles are painted.
pub struct Served {
    pub source: Source,
    pub look: Look,
    pub definition: Definition,
}

pub struct Site {
    pub served: Served,
    pub maps: Arc<Maps>,
    /// A queue of their own for samples and chunks, so that they do not wait behind tiles.
    pub places: Queue,
    /// One large area can take a minute.
    pub features: Queue,
    pub tiles: Queue,
    digest: u64,
    /// That of the adapter's name, since a device that fails may give way to another.
    adapter_digest: AtomicU64,
    monitor: Monitor,
    /// The sampler and painter, which requests use in turn. Without an adapter, each request paints
    /// for itself.
    on_adapter: Option<Mutex<(Sampler, Painter)>>,
}

impl Site {
    pub fn new(served: Served, sampler: Sampler, maps: Arc<Maps>) -> Self {
        let Served { source, look, definition } = &served;
        let (world, has_adapter) = (&source.world, sampler.gpu().is_some());
        let contents = hash_bytes(&definition.file);
        let choices = (&definition.overrides, world.seed(), source.layer.name, look);
        let all = format!("{} {contents:?} {choices:?}", env!("CARGO_PKG_VERSION"));
        let painter = Painter::new(&sampler, source, *look);
        Self {
            maps,
            places: Queue::for_each_core(),
            features: Queue::for_each_core(),
            // On an adapter, one tile is encoded while the next is painted.
            tiles: if has_adapter { Queue::new(2) } else { Queue::for_each_core() },
            digest: hash_bytes(all.as_bytes()),
            adapter_digest: adapter_digest(&sampler).into(),
            monitor: sampler.monitor().clone(),
            on_adapter: has_adapter.then(|| Mutex::new((sampler, painter))),
            served,
        }
    }

    /// A hash of all that decides a tile's pixels, so that an `ETag` is checked without painting.
    pub fn tile_digest(&self) -> u64 {
        self.digest ^ self.adapter_digest.load(Ordering::Relaxed)
    }

    #[cfg(feature = "internals")]
    pub fn lose_device(&self) {
        let held = self.on_adapter.iter().filter_map(|it| it.lock().ok());
        held.for_each(|it| it.0.gpu().iter().for_each(|gpu| gpu.device.destroy()));
    }

    /// The RGBA pixels of a view.
    pub fn paint(&self, view: View) -> Result<Vec<u8>, GpuError> {
        let Some(shared) = &self.on_adapter else {
            let (Served { source, look, .. }, monitor) = (&self.served, self.monitor.clone());
            let mut sampler = Sampler::cpu().monitored(monitor);
            return Painter::new(&sampler, source, *look).paint(&mut sampler, view);
        };
        let (sampler, painter) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        let pixels = painter.paint(sampler, view);
        self.adapter_digest.store(adapter_digest(sampler), Ordering::Relaxed);
        pixels
    }
}

fn adapter_digest(sampler: &Sampler) -> u64 {
    sampler.gpu().map_or(0, |gpu| hash_bytes(describe(&gpu.adapter).as_bytes()))
}
