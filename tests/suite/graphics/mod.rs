//! Shaders, tiles and painting, on every adapter that is present.

mod art;
pub mod devices;
mod edits;
mod extension;
mod frames;
mod golden;
mod inputs;
mod layouts;
mod limits;
mod loop_bounds;
mod loops;
mod memo;
mod motion;
mod painting;
mod parity;
mod pictures;
mod portability;
mod pyramid;
pub mod rig;
mod schedule;
mod seam;
mod shaders;
mod side;
mod slices;
mod stamp;
mod styles;
mod view;
