//! Roads: which places they join, and the way that each takes over the land.

mod course;
pub mod ground;
pub mod keys;
mod network;
mod route;
mod search;

pub use course::Course;
pub use network::{Ends, Network, Towns};
