//! Work that a frame must not wait for.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// Apart from rayon's own pool, so that a frame that uses that never queues behind chunks.
static WORKERS: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new()
        .thread_name(|index| format!("vastmap chunks {index}"))
        .build()
        .ok()
});

/// Jobs on worker threads, one for each key. Those that have not begun are dropped with it.
pub struct Jobs<K, V> {
    /// Few at a time, so that what has left the view is never started.
    in_flight: HashSet<K>,
    sender: Arc<Sender<(K, V)>>,
    receiver: Receiver<(K, V)>,
    arrived: Vec<(K, V)>,
}

impl<K, V> Default for Jobs<K, V> {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self { in_flight: HashSet::new(), sender: Arc::new(sender), receiver, arrived: Vec::new() }
    }
}

impl<K: Copy + Eq + Hash + Send + 'static, V: Send + 'static> Jobs<K, V> {
    /// Does nothing if this key is under way, or too many others are.
    pub fn start(&mut self, key: K, job: impl FnOnce() -> V + Send + 'static) {
        if self.in_flight.len() >= 4 * rayon::current_num_threads() || !self.in_flight.insert(key) {
            return;
        }
        let sender = Arc::downgrade(&self.sender);
        let job = move || drop(sender.upgrade().map(|sender| sender.send((key, job()))));
        match &*WORKERS {
            Some(workers) => workers.spawn_fifo(job),
            None => rayon::spawn(job),
        }
    }

    pub fn finished(&mut self) -> Vec<(K, V)> {
        self.arrived.extend(self.receiver.try_iter());
        for (key, _) in &self.arrived {
            self.in_flight.remove(key);
        }
        std::mem::take(&mut self.arrived)
    }

    pub fn is_idle(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// Blocks until a job finishes. For pictures, not for windows.
    pub fn wait(&mut self) {
        if !self.is_idle() && self.arrived.is_empty() {
            self.arrived.extend(self.receiver.recv_timeout(Duration::from_secs(1)));
        }
    }
}
