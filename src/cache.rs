//! The one bounded cache. It drops what was used longest ago.

use hashlink::LinkedHashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// A map whose entries each have a cost, such as their bytes, within a budget.
///
/// An owner that works in frames calls [`Cache::next_round`] before each. What a round has used is
/// then pinned: it stays, even over the budget.
#[derive(Clone)]
pub struct Cache<K: Eq + Hash, V> {
    pub budget: usize,
    /// The least recently used first.
    entries: LinkedHashMap<K, Entry<V>>,
    cost: usize,
    round: u64,
    /// Entries that were used in this round or a later one are pinned.
    pinned_from: u64,
}

#[derive(Clone)]
struct Entry<V> {
    value: V,
    cost: usize,
    last_used: u64,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { budget, entries: LinkedHashMap::new(), cost: 0, round: 0, pinned_from: u64::MAX }
    }

    /// Unpins what has been used so far.
    pub fn next_round(&mut self) {
        self.round += 1;
        self.pinned_from = self.round;
    }

    /// Starts a round that goes on with the last one's work, and so leaves what that used pinned.
    pub fn continue_round(&mut self) {
        self.pinned_from = self.round;
        self.round += 1;
    }

    pub fn round(&self) -> u64 {
        self.round
    }

    /// Finds an entry, and counts it as used.
    pub fn get(&mut self, key: &K) -> Option<&mut V> {
        let entry = self.entries.to_back(key)?;
        entry.last_used = self.round;
        Some(&mut entry.value)
    }

    /// Finds an entry only if this round has used it.
    pub fn get_in_use(&self, key: &K) -> Option<&V> {
        self.entries.get(key).filter(|it| it.last_used == self.round).map(|it| &it.value)
    }

    /// Adds or replaces an entry, and drops others until the cache is within its budget.
    pub fn insert(&mut self, key: K, value: V, cost: usize) {
        self.remove(&key);
        self.entries.insert(key, Entry { value, cost, last_used: self.round });
        self.cost += cost;
        self.trim();
    }

    /// Drops entries that are not pinned until the cache is within its budget.
    pub fn trim(&mut self) {
        while self.cost > self.budget && self.pop_oldest().is_some() {}
    }

    /// Takes out the entry that was used longest ago, unless all are pinned.
    pub fn pop_oldest(&mut self) -> Option<V> {
        self.entries.front().filter(|(_, it)| it.last_used < self.pinned_from)?;
        let (_, entry) = self.entries.pop_front()?;
        self.cost -= entry.cost;
        Some(entry.value)
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let entry = self.entries.remove(key)?;
        self.cost -= entry.cost;
        Some(entry.value)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.cost = 0;
    }

    /// The most recently used first.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.entries.keys().rev()
    }

    /// The sum of its entries' costs.
    pub fn cost(&self) -> usize {
        self.cost
    }

    /// The part of that which this round has used.
    pub fn cost_in_use(&self) -> usize {
        let used = self.entries.values().rev().take_while(|it| it.last_used == self.round);
        used.map(|it| it.cost).sum()
    }
}

/// A cache that threads share. None waits for another, so two may both make a value, and making one
/// may ask for others.
pub struct SharedCache<K: Eq + Hash, V> {
    cache: Mutex<Cache<K, V>>,
    full_budget: usize,
}

impl<K: Eq + Hash, V: Clone> SharedCache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { cache: Cache::new(budget).into(), full_budget: budget }
    }

    /// Keeps to a share of the budget that it was made with.
    pub fn limit(&self, share: f64) {
        let mut cache = self.lock();
        cache.budget = (self.full_budget as f64 * share) as usize;
        cache.trim();
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.lock().get(key).cloned()
    }

    /// `make` gives a missing value with its cost.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> (V, usize)) -> V {
        self.get(&key).unwrap_or_else(|| {
            let (value, cost) = make();
            self.lock().insert(key, value.clone(), cost);
            value
        })
    }

    fn lock(&self) -> MutexGuard<'_, Cache<K, V>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Like `get_or_init`, but it never waits for another thread, which may need this one's pool.
pub fn get_or_race<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}
