//! Noise fields. `culled`, `lanes` and `simplex_lanes` are fast paths, equal to the definitions beside them.

pub mod basis;
pub mod culled;
pub mod fractal;
pub mod gullies;
pub mod lanes;
pub mod lattice;
pub mod octave;
pub mod scatter;
pub mod simplex_lanes;
pub mod value;
pub mod voronoi;
