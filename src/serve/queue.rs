//! A queue for slow requests, which runs a limited number of them at once.

use super::refusal::Refusal;
use crate::graph::cancel::Cancel;
use std::sync::Arc;
use tokio::sync::Semaphore;

/// Requests wait in the order in which they came. One whose client has left gives up its place.
pub struct Queue(Arc<Semaphore>);

impl Queue {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    pub fn for_each_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(2, usize::from).clamp(2, 16))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.0.clone().acquire_owned().await.map_err(Refusal::internal)?;
        let done = tokio::task::spawn_blocking(move || {
            // Work keeps its turn until it ends, even without a client.
            let _turn = turn;
            work()
        });
        done.await.map_err(Refusal::internal)?
    }

    /// Like [`Queue::run`], but work that has begun stops at its next stage once its client has left.
    pub async fn run_while_wanted<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let wanted = CancelOnDrop(Cancel::default());
        let cancel = wanted.0.clone();
        self.run(move || cancel.run(work).ok_or_else(|| Refusal::bad("the client has left"))?).await
    }
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.set();
    }
}
