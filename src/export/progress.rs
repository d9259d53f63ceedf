//! Reporting progress, and stopping when the user asks.

/// An export's watcher counts up to this.
pub const STEPS: u32 = 10_000;

/// Gets the number of rows or steps that are done, and returns whether to go on.
pub type Watcher<'a> = &'a mut dyn FnMut(u32) -> bool;
