//! Background work. A task can be cancelled, and a panic in it becomes an error.

mod queue;

pub use queue::{Pool, TaskQueue, put_frames_first};

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How often a long wait for a task stops to report progress.
pub const REPORT_PERIOD: Duration = Duration::from_millis(50);

/// Why a task gave no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TaskError {
    #[error("a background task failed, which is a bug in vastmap: {0}")]
    Panicked(String),
    #[error("a background task failed: the system would not start a thread")]
    NoThread,
}

/// Runs `job` on this thread, and turns a panic into an error.
pub fn catch_panic<T>(job: impl FnOnce() -> T) -> Result<T, TaskError> {
    catch_unwind(AssertUnwindSafe(job)).map_err(|panic| {
        let literal = panic.downcast_ref::<&str>().copied();
        let message = literal.or(panic.downcast_ref::<String>().map(String::as_str));
        TaskError::Panicked(message.unwrap_or("no message").to_owned())
    })
}

/// What a job and its owner share.
#[derive(Default)]
pub struct Link<Progress> {
    progress: Mutex<Progress>,
    is_cancelled: AtomicBool,
}

impl<Progress> Link<Progress> {
    /// Hold it only to read or write, since the window's thread takes it too.
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// A job on another thread. Dropping it cancels the job and never waits for it.
pub struct Task<T, Progress = ()> {
    link: Arc<Link<Progress>>,
    /// `None` once the result has arrived.
    receiver: Option<Receiver<Result<T, TaskError>>>,
    result: Option<Result<T, TaskError>>,
    began: Instant,
}

impl<T: Send + 'static, Progress: Default + Send + 'static> Task<T, Progress> {
    /// Starts a job on a thread of its own.
    pub fn start(job: impl FnOnce(Arc<Link<Progress>>) -> T + Send + 'static) -> Self {
        let (task, run) = Self::new(job);
        // A failure drops `run`, which the task sees as `NoThread`.
        let _ = std::thread::Builder::new().name("vastmap task".into()).spawn(run);
        task
    }

    /// The task, and what a thread must run for it. That does nothing once the task is dropped.
    fn new(
        job: impl FnOnce(Arc<Link<Progress>>) -> T + Send + 'static,
    ) -> (Self, impl FnOnce() + Send + 'static) {
        let (link, (sender, receiver)) = (Arc::new(Link::default()), channel());
        let weak = Arc::downgrade(&link);
        let run = move || {
            if let Some(link) = weak.upgrade() {
                let _ = sender.send(catch_panic(|| job(link)));
            }
        };
        (Self { link, receiver: Some(receiver), result: None, began: Instant::now() }, run)
    }
}

impl<T, Progress> Task<T, Progress> {
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.link.progress()
    }

    pub fn age(&self) -> Duration {
        self.began.elapsed()
    }

    /// Asks the job to stop. It still gives a result.
    pub fn cancel(&self) {
        self.link.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Gives the result once, when the job has ended. It never blocks.
    pub fn try_take(&mut self) -> Option<Result<T, TaskError>> {
        self.wait(Duration::ZERO);
        self.result.take()
    }

    /// Blocks until the job ends or the time is up. A frame must not call it.
    pub fn wait(&mut self, timeout: Duration) {
        let Some(receiver) = &self.receiver else { return };
        self.result = Some(match receiver.recv_timeout(timeout) {
            Ok(result) => result,
            Err(RecvTimeoutError::Disconnected) => Err(TaskError::NoThread),
            Err(RecvTimeoutError::Timeout) => return,
        });
        self.receiver = None;
    }
}

impl<T, Progress> Drop for Task<T, Progress> {
    fn drop(&mut self) {
        self.cancel();
    }
}
