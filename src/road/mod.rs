//! Roads: which places they join, the way that each takes, and what they do to the ground.

pub mod course;
pub mod earthworks;
mod field;
pub mod ground;
pub mod keys;
mod network;
pub mod point;
pub mod profile;
mod route;
mod search;
pub mod surface;
pub mod way;

pub use network::{Ends, Network, Towns};
