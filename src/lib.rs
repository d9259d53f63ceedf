//! Infinite procedural worlds that are the same to the bit on every machine.
//!
//! A [`World`] comes from a world file and a seed. Sample it, fill regions of its layers or map
//! pixels, make its authoritative [`Chunk`]s, keep them loaded around a player with a [`Loader`],
//! and let a [`Population`] of animals live on them. None of this needs a GPU: a game depends on
//! this crate with `default-features = false`.
//!
//! ```
//! use vastmap::{ChunkCoord, World};
//!
//! let world = World::from_toml("format = 1\nkind = \"flat\"\nseed = \"misty isles\"")?;
//! for plant in world.chunk(ChunkCoord::new(-3, 8))?.plants() {
//!     let species = &world.species()[usize::from(plant.species)];
//!     println!("{} at {:.1}, {:.1}", species.name, plant.x, plant.z);
//! }
//! # Ok::<(), vastmap::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Load a world | [`World::preset`], [`World::from_bytes`], [`World::with_seed`] |
//! | Offer a "new world" screen | [`World::parameters`], [`World::with_parameters`] |
//! | Ask about a block or an area | [`World::sample`], [`World::fill`], [`Layer`], [`Region`] |
//! | Draw a map | [`World::fill_rgba`], [`World::features`], [`World::roads`] |
//! | Find a place | [`World::start`], [`World::find`], [`World::find_where`] |
//! | Draw the ground in 3D | [`TerrainStreamer`], [`Patch`], [`World::patch`] |
//! | Stand, aim and teleport | [`Ground`], [`Ray`], [`World::find_safe_place`], [`Loader::prefetch`] |
//! | Build a scene | [`Chunk`], with its [`Surface`] or [`Section`]; [`Loader`]; [`Population`] |
//! | Change the world, and save that | [`Edit`], [`Edits`], [`World::with_edits`], [`EditStorage`] |
//!
//! A [`Block`] is one square metre. `x` grows to the right and `z` down the map, each to
//! ±[`WORLD_LIMIT`]. Bad input is refused with an [`Error`] that names the cause.

// `internals` makes every module public.
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
#![cfg_attr(not(feature = "app"), allow(dead_code, reason = "kinds also describe work for a GPU"))]

mod cache;
mod chunk;
mod edit;
mod error;
mod ffi;
mod flat;
mod formula;
mod graph;
mod image;
mod kind;
mod layer;
mod life;
mod math;
mod name;
mod noise;
mod overlay;
mod place;
mod road;
mod rules;
mod schema;
mod settlement;
mod side;
mod stream;
mod terrain;
mod world;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod export;
#[cfg(feature = "godot")]
mod gdextension;
#[cfg(feature = "app")]
mod gpu;
#[cfg(feature = "app")]
mod import;
#[cfg(feature = "app")]
mod landform;
#[cfg(feature = "app")]
mod launch;
#[cfg(any(feature = "app", feature = "godot"))]
mod models;
#[cfg(feature = "app")]
mod paint;
#[cfg(feature = "app")]
mod perspective;
#[cfg(feature = "app")]
mod sampler;
#[cfg(feature = "app")]
mod search;
#[cfg(feature = "serve")]
mod serve;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod task;
#[cfg(feature = "app")]
mod tiles;
#[cfg(feature = "app")]
mod viewer;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use chunk::features::{Place, RoadPiece};
pub use chunk::ground::Ground;
pub use chunk::ray::{Ray, RayHit};
pub use chunk::section::{Section, Structure};
pub use chunk::surface::{Blend, Building, BuildingKind, Surface};
pub use chunk::{Chunk, LoadedChunks, Plant, SpawnPlot};
pub use edit::Edits;
pub use error::Error;
pub use formula::parameter::Parameter;
pub use kind::marker::Marker;
pub use layer::{Encoding, Label, Layer, Sample, biome::Biome};
pub use life::keys::AnimalRules;
pub use life::population::{Animal, Population};
pub use life::species::Species;
pub use math::coords::{Block, ChunkCoord, MAX_LEVEL, Region, TILE_SIZE, WORLD_LIMIT};
pub use math::{position::Position, seed::Seed};
pub use stream::editing::{EditStorage, StorageError};
pub use stream::terrain::{TerrainChanges, TerrainSettings, TerrainStreamer};
pub use stream::{Changes, Loader};
pub use world::edits::{Edit, SculptTool};
pub use world::features::Feature;
pub use world::patch::{FarPlant, PATCH_QUADS, Patch, PatchCoord, WaterMesh};
pub use world::{World, find::Found, map_pixels::PlantStyle, roads::Road};

#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::run_command_line;
