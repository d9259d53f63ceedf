//! Stops a thread's work between two stages, by unwinding. Caches hold only finished values, so nothing is spoilt.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static WATCHED: RefCell<Option<Cancel>> = const { RefCell::new(None) };
}

/// A flag that one thread sets and another watches. Clones share it.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

struct Cancelled;

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Does some work on this thread, unless the flag is set before its last stage begins.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = WATCHED.replace(Some(self.clone()));
        let outcome = catch_unwind(AssertUnwindSafe(work));
        WATCHED.set(outer);
        match outcome {
            Ok(value) => Some(value),
            Err(payload) if payload.is::<Cancelled>() => None,
            Err(payload) => resume_unwind(payload),
        }
    }
}

/// Leaves [`Cancel::run`] if its flag is set. A program that cannot unwind finishes the work instead.
pub(super) fn check() {
    let is_set = WATCHED.try_with(|it| it.borrow().as_ref().is_some_and(Cancel::is_set));
    if cfg!(panic = "unwind") && is_set == Ok(true) {
        resume_unwind(Box::new(Cancelled));
    }
}
