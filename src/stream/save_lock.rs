//! Lets one loader at a time read, merge and write a chunk's edits.
//!
//! The locks are shared by the whole process, since two loaders cannot tell whether they share a storage.

use crate::math::coords::ChunkCoord;
use std::sync::{Condvar, Mutex, PoisonError};

static SAVING: Mutex<Vec<ChunkCoord>> = Mutex::new(Vec::new());
static TURN_ENDED: Condvar = Condvar::new();

/// A lock on saving one chunk. Dropping it unlocks.
pub struct SaveLock(ChunkCoord);

impl SaveLock {
    pub fn wait_for(coord: ChunkCoord) -> Self {
        let saving = SAVING.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = TURN_ENDED.wait_while(saving, |saving| saving.contains(&coord));
        waited.unwrap_or_else(PoisonError::into_inner).push(coord);
        Self(coord)
    }
}

impl Drop for SaveLock {
    fn drop(&mut self) {
        let mut saving = SAVING.lock().unwrap_or_else(PoisonError::into_inner);
        saving.retain(|coord| *coord != self.0);
        // A game's leak checker would report the list's spare capacity.
        saving.shrink_to_fit();
        TURN_ENDED.notify_all();
    }
}
