//! Runs one background task at a time for an input that keeps changing, such as the cursor's block.

use super::polling::{look_again, report};
use crate::task::{Task, TaskError};
use egui::Context;

/// Keys that come and go while a task runs are skipped. Dropping it discards the result.
pub struct LatestTask<K, V> {
    running: Option<(K, Task<V>)>,
    finished: Option<(K, V)>,
    /// The last key, if its task failed, with the error until that is reported.
    failed: Option<(K, Option<TaskError>)>,
}

impl<K, V> Default for LatestTask<K, V> {
    fn default() -> Self {
        Self { running: None, finished: None, failed: None }
    }
}

impl<K: PartialEq, V: Send + 'static> LatestTask<K, V> {
    /// Call it on every frame. Returns whether [`LatestTask::result`] is for this key.
    ///
    /// If the task fails, the user is told once, and that key is not tried again.
    pub fn request(
        &mut self,
        ctx: &Context,
        key: K,
        job: impl FnOnce() -> V + Send + 'static,
    ) -> bool {
        self.collect();
        if let Some(error) = self.failed.as_mut().and_then(|it| it.1.take()) {
            report(ctx, error);
        }
        self.failed.take_if(|it| it.0 != key);
        let is_answered = self.finished.as_ref().is_some_and(|it| it.0 == key);
        if !is_answered && !self.has_failed() {
            let start = || (key, Task::start(|_| job()));
            look_again(ctx, &self.running.get_or_insert_with(start).1);
        }
        is_answered
    }

    /// The most recent result, which may be for an earlier key.
    pub fn result(&self) -> Option<&V> {
        self.finished.as_ref().map(|it| &it.1)
    }

    pub fn take(&mut self) -> Option<(K, V)> {
        self.collect();
        self.finished.take()
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none()
    }

    /// Whether the task for the last requested key has failed.
    pub fn has_failed(&self) -> bool {
        self.failed.is_some()
    }

    fn collect(&mut self) {
        let Some(result) = self.running.as_mut().and_then(|it| it.1.try_take()) else { return };
        let Some((key, _)) = self.running.take() else { return };
        match result {
            Ok(answer) => self.finished = Some((key, answer)),
            Err(error) => (self.finished, self.failed) = (None, Some((key, Some(error)))),
        }
    }
}
