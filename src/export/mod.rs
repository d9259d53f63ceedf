//! Files of samples and pictures. They are written in bands, and appear whole or not at all.
//!
//! A [`request::Request`] is checked into a [`plan::Plan`], which [`job::run`] writes.

mod batch;
pub mod content;
mod decimals;
pub mod engine_settings;
mod error;
pub mod estimate;
mod exr;
pub mod features;
pub mod file;
mod glb;
pub mod grid;
pub mod image;
pub mod job;
pub mod json;
mod mesh;
mod object_lists;
pub mod plan;
pub mod progress;
mod raster;
mod reader;
mod replacement;
pub mod request;
mod scene_lists;
pub mod sidecar;
mod splat;
pub mod temp_file;
mod tiled_json;
mod tiled_map;
mod tiled_objects;
mod tileset;
pub mod unreal;
pub mod value_range;

pub use error::ExportError;
