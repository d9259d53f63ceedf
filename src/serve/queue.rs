//! A queue for slow requests, which runs a limited number of them at once.

use super::refusal::Refusal;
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
            // Work that has begun cannot be stopped, so it keeps its turn even without a client.
            let _turn = turn;
            work()
        });
        done.await.map_err(Refusal::internal)?
    }
}
