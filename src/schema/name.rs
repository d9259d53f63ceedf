//! Interns names from world files, for public types that hold a `&'static str`.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());

/// A copy that lasts as long as the process. Each distinct name is stored once, so that reloading a
/// world takes no more memory. Pass only names that have been checked, which are short.
pub fn intern(name: &str) -> &'static str {
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name).copied().unwrap_or_else(|| {
        let stored = &*name.to_owned().leak();
        names.insert(stored);
        stored
    })
}
