//! Noise fields. `voronoi_culling`, `walk`, `columns` and all with `simd` in their names are fast paths, equal to the definitions beside them.

pub mod basis;
pub mod columns;
pub mod fractal;
pub mod gullies;
pub mod gullies_simd;
pub mod lattice;
pub mod octave;
pub mod scatter;
pub mod simd;
pub mod simplex_simd;
pub mod sites;
pub mod value;
pub mod voronoi;
pub mod voronoi_culling;
pub mod walk;
