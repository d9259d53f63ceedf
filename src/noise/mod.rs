//! Noise fields. `value` and `voronoi` are the definitions; the rest are fast paths equal to them.

pub mod culled;
pub mod lanes;
pub mod lattice;
pub mod scatter;
pub mod value;
pub mod voronoi;
