//! Images that a world file places on the map. They arrive here decoded.

mod biome_map;
pub mod keys;
pub mod pixels;
pub mod placed;
mod pyramid;
pub mod sampling;
mod sea;
