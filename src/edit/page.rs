//! The edits of one square of blocks, in little memory whether they are many or only one.

use std::sync::Arc;

/// A sorted map whose clones share their entries until one is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page<K: Eq, V: Eq> {
    /// Scattered edits have a page each, so a lone one needs no allocation.
    One((K, V)),
    /// At least two.
    Many(Arc<Vec<(K, V)>>),
}

impl<K: Ord + Clone, V: Eq + Clone> Page<K, V> {
    pub fn entries(&self) -> &[(K, V)] {
        match self {
            Self::One(entry) => std::slice::from_ref(entry),
            Self::Many(entries) => entries,
        }
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.find(key).ok().map(|index| &self.entries()[index].1)
    }

    pub fn insert(&mut self, key: K, value: V) {
        match (self.find(&key), &mut *self) {
            (Ok(_), Self::One(entry)) => entry.1 = value,
            (Ok(index), Self::Many(entries)) => Arc::make_mut(entries)[index].1 = value,
            (Err(index), Self::Many(entries)) => Arc::make_mut(entries).insert(index, (key, value)),
            (Err(index), Self::One(entry)) => {
                let mut pair = vec![(key, value), entry.clone()];
                pair.swap(0, index);
                *self = Self::Many(Arc::new(pair));
            }
        }
    }

    /// The page without a key, or `None` if nothing else is on it.
    pub fn without(self, key: &K) -> Option<Self> {
        let Ok(index) = self.find(key) else { return Some(self) };
        let Self::Many(mut entries) = self else { return None };
        Arc::make_mut(&mut entries).remove(index);
        Some(if let [last] = &entries[..] { Self::One(last.clone()) } else { Self::Many(entries) })
    }

    fn find(&self, key: &K) -> Result<usize, usize> {
        self.entries().binary_search_by(|entry| entry.0.cmp(key))
    }
}
