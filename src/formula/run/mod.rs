//! Runs tapes: one sample at a time, in runs with SIMD, and as passes on a GPU.

pub mod gpu;
pub mod plain;
pub mod rule_stage;
pub mod shortcuts;
pub mod stage;
pub mod tuned;
