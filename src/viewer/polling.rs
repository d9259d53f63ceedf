//! How frames follow background tasks, and tell the user of those that fail.

use crate::task::{Task, TaskError};
use egui::{Context, Id};
use std::time::Duration;

/// How soon a frame looks again for a result.
pub const POLL: Duration = Duration::from_millis(15);
const SLOWEST_POLL: Duration = Duration::from_millis(300);

/// Call it on every frame. It gives the result once, and asks for frames until then.
pub fn poll<T, Progress>(
    ctx: &Context,
    task: &mut Task<T, Progress>,
) -> Option<Result<T, TaskError>> {
    let result = task.try_take();
    if result.is_none() {
        look_again(ctx, task);
    }
    result
}

/// Asks for another frame: later for an older task, so that waiting leaves it the processor.
pub fn look_again<T, Progress>(ctx: &Context, task: &Task<T, Progress>) {
    ctx.request_repaint_after((POLL + task.age() / 4).min(SLOWEST_POLL));
}

/// Leaves an error for the next frame to show.
pub fn report(ctx: &Context, error: TaskError) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("task error"), Some(error)));
    ctx.request_repaint();
}

pub fn take_reported(ctx: &Context) -> Option<TaskError> {
    ctx.data_mut(|data| data.remove_temp(Id::unique("task error"))).flatten()
}
