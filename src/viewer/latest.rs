//! One background task at a time, for a question that keeps changing.

use super::polling::{look_again, report};
use crate::task::{Task, TaskError};
use egui::Context;

/// Questions that come and go while a task runs are never started. Dropping it drops the answer.
pub struct Latest<K, V> {
    running: Option<(K, Task<V>)>,
    answered: Option<(K, V)>,
    /// The last question, if its task failed, with the error until that is reported.
    failed: Option<(K, Option<TaskError>)>,
}

impl<K, V> Default for Latest<K, V> {
    fn default() -> Self {
        Self { running: None, answered: None, failed: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Latest<K, V> {
    /// Call it on every frame. Says whether [`Latest::answer`] is to this very question.
    ///
    /// If the task fails, the user is told once, and the question is not asked again.
    pub fn want(
        &mut self,
        ctx: &Context,
        question: K,
        job: impl FnOnce() -> V + Send + 'static,
    ) -> bool {
        self.collect();
        if let Some(error) = self.failed.as_mut().and_then(|it| it.1.take()) {
            report(ctx, error);
        }
        self.failed.take_if(|it| it.0 != question);
        let is_answered = self.answered.as_ref().is_some_and(|it| it.0 == question);
        if !is_answered && !self.has_failed() {
            let start = || (question, Task::start(|_| job()));
            look_again(ctx, &self.running.get_or_insert_with(start).1);
        }
        is_answered
    }

    /// The last answer, which stays up until there is a better one.
    pub fn answer(&self) -> Option<&V> {
        self.answered.as_ref().map(|it| &it.1)
    }

    pub fn take(&mut self) -> Option<(K, V)> {
        self.collect();
        self.answered.take()
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none()
    }

    /// Whether the question that was last wanted will get no answer.
    pub fn has_failed(&self) -> bool {
        self.failed.is_some()
    }

    fn collect(&mut self) {
        let Some(result) = self.running.as_mut().and_then(|it| it.1.try_take()) else { return };
        let Some((question, _)) = self.running.take() else { return };
        match result {
            Ok(answer) => self.answered = Some((question, answer)),
            Err(error) => (self.answered, self.failed) = (None, Some((question, Some(error)))),
        }
    }
}
