//! Polls background tasks from frames, and passes their failures on to the user.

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

/// Asks for another frame. Older tasks are polled less often, to leave them the processor.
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
