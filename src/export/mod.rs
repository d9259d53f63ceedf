//! Files of samples and pictures. They are written in bands, and appear whole or not at all.
//!
//! A [`request::Request`] is checked into a [`plan::Plan`], which [`job::run`] writes.

mod batch;
pub mod content;
mod decimals;
mod error;
pub mod estimate;
mod exr;
pub mod file;
pub mod grid;
pub mod image;
pub mod importers;
pub mod job;
pub mod json;
mod lists;
pub mod part_file;
pub mod plan;
mod previous;
pub mod progress;
pub mod range;
mod raster;
mod reader;
pub mod request;
pub mod sidecar;
mod splat;
mod tiled_map;
mod tileset;
pub mod unreal;

pub use error::ExportError;
