//! Background tasks: results, cancelling and panics.

use std::sync::mpsc::channel;
use std::time::Duration;
use vastmap::internals::task::{Pool, Task, TaskError, TaskQueue};

fn result_of<T>(mut task: Task<T>) -> Result<T, TaskError> {
    task.wait(Duration::MAX);
    let result = task.try_take().unwrap();
    assert!(task.try_take().is_none());
    result
}

#[test]
fn a_task_gives_its_result_once_and_its_panic_as_an_error() {
    assert_eq!(result_of(Task::start(|_| 7)), Ok(7));
    let literal: Task<()> = Task::start(|_| panic!("broken"));
    assert_eq!(result_of(literal), Err(TaskError::Panicked("broken".into())));
    let number = std::hint::black_box(3);
    let formatted: Task<()> = Task::start(move |_| panic!("broken {number}"));
    assert_eq!(result_of(formatted), Err(TaskError::Panicked("broken 3".into())));
}

#[test]
fn dropping_a_task_cancels_its_job_and_does_not_wait_for_it() {
    let ((open, gate), (say, heard)) = (channel(), channel());
    let mut task: Task<()> = Task::start(move |link| {
        say.send(link.is_cancelled()).unwrap();
        gate.recv().unwrap();
        say.send(link.is_cancelled()).unwrap();
    });
    assert_eq!((heard.recv(), task.try_take()), (Ok(false), None));
    drop(task);
    open.send(()).unwrap();
    assert_eq!(heard.recv(), Ok(true));
}

#[test]
fn a_panic_in_a_queue_fails_its_own_key_only_and_that_is_not_tried_again() {
    for pool in [Pool::Global, Pool::Chunks] {
        let (mut queue, mut results) = (TaskQueue::new(pool), Vec::new());
        queue.start("bad", 2, || panic!("broken")).unwrap();
        queue.start("good", 2, || 1).unwrap();
        queue.start("good", 2, || 2).unwrap();
        while !queue.is_idle() {
            queue.wait(Duration::MAX);
            results.extend(queue.try_take());
        }
        assert_eq!(results, [("good", 1)]);
        assert_eq!(queue.start("bad", 2, || 3), Err(TaskError::Panicked("broken".into())));
        assert!(queue.is_idle());
    }
}
