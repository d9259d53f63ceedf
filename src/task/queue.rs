//! Many small tasks on a thread pool, one for each key.

use super::{Task, TaskError};
use crate::stream::workers::lower_priority;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::LazyLock;
use std::time::Duration;

static CHUNK_POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| pool("chunks"));
static LIGHT_POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| pool("light"));

fn pool(name: &'static str) -> Option<ThreadPool> {
    ThreadPoolBuilder::new()
        .thread_name(move |index| format!("vastmap {name} {index}"))
        .build()
        .ok()
}

/// Lets whatever draws frames go before tiles and chunks, for the rest of the process.
pub fn put_frames_first() {
    let step_back = |_: rayon::BroadcastContext| lower_priority();
    rayon::spawn_broadcast(step_back);
    CHUNK_POOL.iter().for_each(|pool| pool.spawn_broadcast(step_back));
}

/// The threads that run a queue's tasks.
#[derive(Clone, Copy)]
pub enum Pool {
    /// Rayon's own.
    Global,
    /// A second pool, so that tiles never queue behind chunks.
    Chunks,
    /// A third, for short tasks that must queue behind neither.
    Light,
}

/// Tasks that have not begun are dropped with it.
pub struct TaskQueue<K, T> {
    pool: Pool,
    /// The oldest first.
    running: Vec<(K, Task<T>)>,
    failed: HashMap<K, TaskError>,
}

impl<K: Eq + Hash, T: Send + 'static> TaskQueue<K, T> {
    pub fn new(pool: Pool) -> Self {
        Self { pool, running: Vec::new(), failed: HashMap::new() }
    }

    /// Starts a job, unless its key is under way or there are already `per_thread` tasks for each
    /// thread. The bound keeps work that has left the view from ever being queued.
    ///
    /// A key that has failed gives its error and is not tried again, since it would fail again.
    pub fn start(
        &mut self,
        key: K,
        per_thread: usize,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<(), TaskError> {
        if let Some(error) = self.failed.get(&key) {
            return Err(error.clone());
        }
        let has_room = self.running.len() < per_thread * rayon::current_num_threads();
        if has_room && self.running.iter().all(|it| it.0 != key) {
            let (task, run) = Task::new(move |_| job());
            match self.pool {
                Pool::Global => rayon::spawn_fifo(run),
                Pool::Light => LIGHT_POOL.as_ref().map_or((), |pool| pool.spawn_fifo(run)),
                Pool::Chunks => CHUNK_POOL.as_ref().map_or((), |pool| pool.spawn_fifo(run)),
            }
            self.running.push((key, task));
        }
        Ok(())
    }

    /// The result of a task that has ended well, if there is one. It never blocks.
    pub fn try_take(&mut self) -> Option<(K, T)> {
        loop {
            let mut tasks = self.running.iter_mut().enumerate();
            let (index, result) = tasks.find_map(|(index, it)| Some((index, it.1.try_take()?)))?;
            let key = self.running.remove(index).0;
            match result {
                Ok(value) => return Some((key, value)),
                Err(error) => drop(self.failed.insert(key, error)),
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    /// Blocks until the oldest task ends or the time is up. A frame must not call it.
    pub fn wait(&mut self, timeout: Duration) {
        if let Some((_, task)) = self.running.first_mut() {
            task.wait(timeout);
        }
    }
}
