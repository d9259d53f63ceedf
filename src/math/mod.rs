//! The integer arithmetic that every world is made of.

pub mod coords;
pub mod curves;
pub mod direction;
pub mod disc;
pub mod fixed;
pub mod hash;
pub mod parse_number;
pub mod position;
pub mod seed;
pub mod simd_lane;
pub mod simd_pack;
pub mod square;
pub mod vectors;
