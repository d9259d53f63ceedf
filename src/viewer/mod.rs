//! The window. `app` is all its behaviour and needs no device; `window` and `screen` drive it.

pub mod actions;
pub mod app;
pub mod arc;
pub mod autosave;
pub mod bench;
pub mod browser;
pub mod camera;
pub mod controls;
mod copying;
pub mod design;
pub mod explorer;
pub mod grids;
pub mod latest;
pub mod launch;
pub mod library;
pub mod memory;
mod opening;
pub mod panels;
pub mod pictures;
pub mod place;
pub mod polling;
pub mod readout;
pub mod screen;
pub mod shares;
pub mod tools;
mod travel;
pub mod window;
