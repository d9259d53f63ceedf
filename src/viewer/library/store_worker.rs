//! Runs store jobs in the background, so that no frame waits for the disk or another process.

use crate::store::{Store, StoreError};
use crate::task::Task;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// For this long after a job has met a locked store, later jobs fail at once and do not each wait.
const LOCK_BACKOFF: Duration = Duration::from_secs(2);

/// Waits for a job's task for at most this long, and makes a reply of its result.
type Pending<Reply> = Box<dyn FnMut(Duration) -> Option<Reply> + Send>;

/// Jobs run one at a time, in order: each is a task that waits for the one before it to pass on the
/// connection. So they go on even while the window draws no frames.
pub struct StoreWorker<Reply> {
    folder: Result<PathBuf, StoreError>,
    /// Receives the connection when the newest job ends.
    connection: Receiver<Connection>,
    must_reopen: bool,
    /// The oldest first.
    pending: VecDeque<Pending<Reply>>,
}

#[derive(Default)]
struct Connection {
    /// Until it is open, every job tries to open it.
    store: Option<Store>,
    locked: Option<(StoreError, Instant)>,
}

impl Connection {
    fn run<T>(
        &mut self,
        folder: Result<PathBuf, StoreError>,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        if let Some((error, _)) = self.locked.as_ref().filter(|it| it.1.elapsed() < LOCK_BACKOFF) {
            return Err(error.clone());
        }
        let store = self.store.take().map_or_else(|| Store::open(&folder?), Ok);
        let outcome = store.and_then(|store| job(self.store.insert(store)));
        if let Err(error @ StoreError::Locked(_)) = &outcome {
            self.locked = Some((error.clone(), Instant::now()));
        }
        outcome
    }
}

impl<Reply> StoreWorker<Reply> {
    pub fn new(folder: Result<PathBuf, StoreError>) -> Self {
        Self { folder, connection: channel().1, must_reopen: false, pending: VecDeque::new() }
    }

    /// Queues a job. `reply` gets its result, or the reason why it failed or panicked.
    pub fn start<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
        reply: impl FnOnce(Result<T, String>) -> Reply + Send + 'static,
    ) {
        let (to_next, from_this) = channel();
        let from_last = std::mem::replace(&mut self.connection, from_this);
        let (folder, must_reopen) = (self.folder.clone(), std::mem::take(&mut self.must_reopen));
        let mut task: Task<_> = Task::start(move |_| {
            let mut connection = from_last.recv().ok().filter(|_| !must_reopen).unwrap_or_default();
            let outcome = connection.run(folder, job);
            let _ = to_next.send(connection);
            outcome.map_err(|error| error.to_string())
        });
        let mut reply = Some(reply);
        self.pending.push_back(Box::new(move |timeout| {
            task.wait(timeout);
            let outcome = task.try_take()?.unwrap_or_else(|error| Err(error.to_string()));
            Some(reply.take()?(outcome))
        }));
    }

    /// Makes the next job open the file again, since the user may have replaced it.
    pub fn reopen(&mut self) {
        self.must_reopen = true;
    }

    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    /// The oldest job's reply, if it has ended. With `waits`, it is `None` only when no job is left.
    pub fn take_reply(&mut self, waits: bool) -> Option<Reply> {
        let reply = self.pending.front_mut()?(if waits { Duration::MAX } else { Duration::ZERO })?;
        self.pending.pop_front();
        Some(reply)
    }
}
