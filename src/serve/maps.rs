//! The server's hold on the store, and the thread that makes stored maps.
//!
//! The store is the only queue. Each step reads how far the oldest unfinished map has come and adds
//! to it, so a restart and a second server need no handling of their own.

use super::lane::Lane;
use super::refusal::Refusal;
use crate::store::maps::{Definition, StoredMap};
use crate::store::{Store, StoreError};
use crate::world::World;
use axum::http::StatusCode;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A step stores what it has made after this long, or this many blocks.
const STEP_TIME: Duration = Duration::from_millis(250);
const STEP_BLOCKS: i64 = 1 << 20;
/// How often to look for maps that another server has left, and to try a failed store again.
const REST: Duration = Duration::from_secs(2);
/// Behind a locked store, the waits of all requests would add up.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Maps {
    /// Opened when it is needed, so that the rest is served without it.
    store: Mutex<Option<Store>>,
    lane: Lane,
    /// Why the last step failed.
    fault: Mutex<Option<StoreError>>,
    bell: mpsc::SyncSender<()>,
    is_stopped: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Maps {
    pub fn start() -> io::Result<(Arc<Self>, JoinHandle<()>)> {
        let ((bell, rung), (store, fault, is_stopped)) =
            (mpsc::sync_channel(1), Default::default());
        let maps = Arc::new(Self { store, lane: Lane::new(1), fault, bell, is_stopped });
        let shared = maps.clone();
        let thread = thread::Builder::new().name("vastmap maps".into());
        Ok((maps, thread.spawn(move || shared.work(&rung))?))
    }

    /// Tells the thread that there is a new map.
    pub fn wake(&self) {
        let _ = self.bell.try_send(());
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        self.wake();
    }

    /// What keeps unfinished maps from growing, if anything does.
    pub fn fault(&self) -> Option<StoreError> {
        lock(&self.fault).clone()
    }

    /// Uses the store for a request, when its turn comes.
    pub async fn ask<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (maps, began) = (self.clone(), Instant::now());
        let turn = move || match began.elapsed() < PATIENCE {
            true => Ok(maps.with_store(work)?),
            false => Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the store is too busy")),
        };
        self.lane.run(turn).await
    }

    fn with_store<T>(
        &self,
        work: impl FnOnce(&mut Store) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let mut held = lock(&self.store);
        let mut store = held.take().map_or_else(Store::open_at_home, Ok)?;
        let outcome = work(&mut store);
        // Opening it again is how a repair is noticed. A store that has met damage must remember it.
        if matches!(outcome, Ok(_) | Err(StoreError::Damaged(_))) {
            *held = Some(store);
        }
        outcome
    }

    fn work(&self, rung: &mpsc::Receiver<()>) {
        let mut in_hand = None;
        while !self.is_stopped.load(Ordering::Relaxed) {
            let stepped = self.step(&mut in_hand);
            let earlier = std::mem::replace(&mut *lock(&self.fault), stepped.clone().err());
            if let Some(error) = stepped.as_ref().err().filter(|it| Some(*it) != earlier.as_ref()) {
                log::warn!("/generate cannot work, though all else does: {error}");
            }
            if stepped != Ok(true) {
                let _ = rung.recv_timeout(REST);
            }
        }
    }

    /// Says whether there was anything to do. `in_hand` keeps a map's world between its steps.
    fn step(&self, in_hand: &mut Option<(i64, World)>) -> Result<bool, StoreError> {
        let earlier = in_hand.take();
        let Some((map, definition)) = self.with_store(Store::oldest_unfinished_map)? else {
            return Ok(false);
        };
        let made = catch_unwind(AssertUnwindSafe(|| {
            let earlier = earlier.filter(|(id, _)| *id == map.id);
            let world = earlier.map_or_else(|| world_of(&map, &definition), |it| Ok(it.1))?;
            next_chunks(&in_hand.insert((map.id, world)).1, &map)
        }));
        match made.unwrap_or_else(|_| Err("a bug in vastmap stopped it".into())) {
            Ok(chunks) => self.with_store(|store| store.extend_map(&map, &chunks))?,
            Err(why) => self.with_store(|store| store.fail_map(map.id, &why))?,
        }
        Ok(true)
    }
}

fn world_of(map: &StoredMap, Definition { file, overrides }: &Definition) -> Result<World, String> {
    let world =
        World::load("its world file", file, overrides).map_err(|error| error.to_string())?;
    Ok(world.with_seed(map.seed))
}

/// The biomes of at least one chunk.
fn next_chunks(world: &World, map: &StoredMap) -> Result<Vec<Vec<u8>>, String> {
    let (square, began, mut chunks) = (map.square, Instant::now(), Vec::new());
    for id in map.chunks_made + 1..=square.chunk_count() {
        let chunk = world.chunk(square.coord(id)).map_err(|error| error.to_string())?;
        chunks.push(chunk.biomes().to_vec());
        let blocks = chunks.len() as i64 * square.blocks_per_chunk();
        if blocks >= STEP_BLOCKS || began.elapsed() >= STEP_TIME {
            break;
        }
    }
    Ok(chunks)
}
