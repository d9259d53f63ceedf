//! Reporting progress, and stopping when the user asks.

/// An export's watcher counts up to this.
pub const STEPS: u32 = 10_000;

/// Hears how many rows or steps are done, and says whether to go on.
pub type Watcher<'a> = &'a mut dyn FnMut(u32) -> bool;
