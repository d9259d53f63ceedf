//! Shaders, tiles and painting, on every adapter that is present.
