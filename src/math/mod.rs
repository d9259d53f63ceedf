//! The integer arithmetic that every world is made of.

pub mod coords;
pub mod fixed;
pub mod hash;
pub mod position;
pub mod seed;
