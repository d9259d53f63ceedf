//! Noise fields. `value` and `voronoi` are the definitions; the rest are fast paths equal to them.

pub mod basis;
pub mod culled;
pub mod fractal;
pub mod gullies;
pub mod lanes;
pub mod lattice;
pub mod octave;
pub mod scatter;
pub mod value;
pub mod voronoi;
