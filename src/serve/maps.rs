//! The server's connection to the store, and the task that makes stored maps.
//!
//! The store is the only queue. Each step reads how far the oldest unfinished map has come and adds
//! to it, so a restart and a second server need no handling of their own.

use super::queue::Queue;
use super::refusal::Refusal;
use crate::store::maps::{Definition, StoredMap};
use crate::store::{Store, StoreError};
use crate::task::{Link, Task, catch_panic};
use crate::world::World;
use axum::http::StatusCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// A step stores what it has made after this long, or this many blocks.
const STEP_TIME: Duration = Duration::from_millis(250);
const STEP_BLOCKS: i64 = 1 << 20;
/// How often to look for maps that another server has left, and to try a failed store again.
const POLL_PERIOD: Duration = Duration::from_secs(2);
/// How long a request may wait for the store. Behind a locked store, the waits of all requests
/// would add up.
const MAX_WAIT: Duration = Duration::from_secs(60);

pub struct Maps {
    /// Opened when it is needed, so that the rest is served without it.
    store: Mutex<Option<Store>>,
    queue: Queue,
    /// Why the last step failed.
    fault: Mutex<Option<StoreError>>,
    waker: mpsc::SyncSender<()>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Maps {
    pub fn start() -> (Arc<Self>, Task<()>) {
        let ((waker, woken), (store, fault)) = (mpsc::sync_channel(1), Default::default());
        let maps = Arc::new(Self { store, queue: Queue::new(1), fault, waker });
        (maps.clone(), Task::start(move |link| maps.work(&link, &woken)))
    }

    /// Tells the task that there is a new map.
    pub fn wake(&self) {
        let _ = self.waker.try_send(());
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
        let turn = move || match began.elapsed() < MAX_WAIT {
            true => Ok(maps.with_store(work)?),
            false => Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the store is too busy")),
        };
        self.queue.run(turn).await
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

    fn work(&self, link: &Link<()>, woken: &mpsc::Receiver<()>) {
        let mut current = None;
        while !link.is_cancelled() {
            let stepped = self.step(&mut current);
            let earlier = std::mem::replace(&mut *lock(&self.fault), stepped.clone().err());
            if let Some(error) = stepped.as_ref().err().filter(|it| Some(*it) != earlier.as_ref()) {
                log::warn!("/generate cannot work, though all else does: {error}");
            }
            if stepped != Ok(true) {
                let _ = woken.recv_timeout(POLL_PERIOD);
            }
        }
    }

    /// Says whether there was anything to do. `current` keeps a map's world between its steps.
    fn step(&self, current: &mut Option<(i64, World)>) -> Result<bool, StoreError> {
        let earlier = current.take();
        let Some(map) = self.with_store(Store::oldest_unfinished_map)? else { return Ok(false) };
        let known = match earlier.filter(|(id, _)| *id == map.id) {
            Some((_, world)) => Ok(world),
            None => match self.with_store(|store| store.definition_of_map(map.id))? {
                Some(definition) => Err(definition),
                // Another server has just finished it.
                None => return Ok(true),
            },
        };
        let made = catch_panic(|| {
            let world = known.or_else(|definition| world_of(&map, &definition))?;
            next_chunks(&current.insert((map.id, world)).1, &map)
        });
        match made.unwrap_or_else(|panic| Err(panic.to_string())) {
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
