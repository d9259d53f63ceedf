//! The threads that make things for a loader or a streamer, from a queue that each update replaces.

use crate::error::Error;
use crate::graph::cancel::Cancel;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use thread_priority::{ThreadPriority, ThreadPriorityValue};

const MAX_WORKERS: usize = 64;

/// The threads of dropped workers, which may still be finishing a stage.
static STOPPING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Each job has a key `K`, and gives a `V`. Dropping them cancels all jobs, and does not wait.
pub struct Workers<K, V> {
    shared: Arc<Shared<K, V>>,
    threads: Vec<JoinHandle<()>>,
}

struct Shared<K, V> {
    jobs: Mutex<Jobs<K, V>>,
    has_work: Condvar,
}

struct Jobs<K, V> {
    /// The most urgent last.
    queued: Vec<K>,
    /// Without those that were cancelled.
    running: Vec<(K, Cancel)>,
    finished: Vec<(K, V)>,
    /// Freeing it can wait for the allocator, so a worker does that.
    garbage: Vec<Box<dyn Send>>,
    is_stopped: bool,
}

/// Lets whatever draws frames go before the calling thread. With few cores, frames would otherwise stall whenever it is busy.
pub fn lower_priority() {
    // Of 0 to 99, this is a little under normal on every system.
    let lower = ThreadPriorityValue::try_from(26_u8).map(ThreadPriority::Crossplatform);
    // A thread that keeps its priority still does its work.
    let _ = lower.map(ThreadPriority::set_for_current);
}

pub fn wait_for_stopped() {
    let threads = std::mem::take(&mut *STOPPING.lock().unwrap_or_else(PoisonError::into_inner));
    for thread in threads {
        // A worker that panicked has already said why.
        let _ = thread.join();
    }
}

impl<K, V> Shared<K, V> {
    fn lock(&self) -> MutexGuard<'_, Jobs<K, V>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Copy + PartialEq, V> Shared<K, V> {
    fn work(&self, make: impl Fn(K, &Cancel) -> Option<V>) {
        lower_priority();
        loop {
            let is_idle = |it: &mut Jobs<K, V>| {
                it.queued.is_empty() && it.garbage.is_empty() && !it.is_stopped
            };
            let mut jobs = self
                .has_work
                .wait_while(self.lock(), is_idle)
                .unwrap_or_else(PoisonError::into_inner);
            if let Some(garbage) = jobs.garbage.pop() {
                drop((jobs, garbage));
                continue;
            }
            let (Some(key), cancel) = (jobs.queued.pop(), Cancel::default()) else { return };
            jobs.running.push((key, cancel.clone()));
            drop(jobs);
            let mut made = make(key, &cancel);
            let mut jobs = self.lock();
            if !cancel.is_set() {
                jobs.running.retain(|it| it.0 != key);
                jobs.finished.extend(made.take().map(|value| (key, value)));
            }
        }
    }
}

impl<K: Copy + PartialEq + Send + 'static, V: Send + 'static> Workers<K, V> {
    /// `owner` names the threads, and the thing that has too few or too many.
    pub fn start(
        owner: &str,
        count: usize,
        make: impl Fn(K, &Cancel) -> Option<V> + Clone + Send + 'static,
    ) -> Result<Self, Error> {
        if !(1..=MAX_WORKERS).contains(&count) {
            let why = format!("a {owner} has 1 to {MAX_WORKERS} workers, not {count}");
            return Err(Error::OutOfRange(why));
        }
        let (queued, running, finished, garbage) = Default::default();
        let jobs = Jobs { queued, running, finished, garbage, is_stopped: false };
        let shared = Arc::new(Shared { jobs: Mutex::new(jobs), has_work: Condvar::new() });
        let mut workers = Self { shared, threads: Vec::new() };
        for _ in 0..count {
            let (shared, make) = (workers.shared.clone(), make.clone());
            let thread = thread::Builder::new()
                .name(format!("vastmap {owner}"))
                .spawn(move || shared.work(make));
            workers.threads.push(thread.map_err(|error| Error::Thread(error.to_string()))?);
        }
        Ok(workers)
    }

    pub fn count(&self) -> usize {
        self.threads.len()
    }

    pub fn take_finished(&self) -> Vec<(K, V)> {
        std::mem::take(&mut self.shared.lock().finished)
    }

    /// Has a worker drop something.
    pub fn discard(&self, garbage: impl Send + 'static) {
        self.shared.lock().garbage.push(Box::new(garbage));
        self.shared.has_work.notify_one();
    }

    /// The jobs that have begun, and whose results have not been taken.
    pub fn begun(&self) -> Vec<K> {
        let jobs = self.shared.lock();
        jobs.running.iter().map(|it| it.0).chain(jobs.finished.iter().map(|it| it.0)).collect()
    }

    /// Replaces the queue with some jobs, the most urgent first, and cancels the running ones that are no longer wanted.
    pub fn assign(&self, mut keys: Vec<K>, is_wanted: impl Fn(K) -> bool) {
        keys.reverse();
        let mut jobs = self.shared.lock();
        jobs.running.extract_if(.., |it| !is_wanted(it.0)).for_each(|it| it.1.set());
        keys.retain(|key| {
            jobs.running.iter().all(|it| it.0 != *key)
                && jobs.finished.iter().all(|it| it.0 != *key)
        });
        let is_anyone_idle = jobs.running.len() < self.threads.len();
        let has_work = !keys.is_empty();
        jobs.queued = keys;
        drop(jobs);
        if has_work && is_anyone_idle {
            self.shared.has_work.notify_all();
        }
    }
}

impl<K, V> Workers<K, V> {
    /// Cancels every job, and lets the threads end.
    pub fn stop(&mut self) {
        let mut jobs = self.shared.lock();
        (jobs.queued, jobs.is_stopped) = (Vec::new(), true);
        jobs.running.drain(..).for_each(|it| it.1.set());
        drop(jobs);
        self.shared.has_work.notify_all();
        let mut stopping = STOPPING.lock().unwrap_or_else(PoisonError::into_inner);
        stopping.retain(|thread| !thread.is_finished());
        stopping.append(&mut self.threads);
    }
}

impl<K, V> Drop for Workers<K, V> {
    fn drop(&mut self) {
        self.stop();
    }
}
