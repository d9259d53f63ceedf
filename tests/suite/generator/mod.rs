//! What a game links: worlds, chunks and their life. None of it needs a GPU.

mod arithmetic;
mod biomes;
mod cache;
mod cases;
pub mod damaged_files;
pub mod digests;
mod drafts;
mod hash;
mod import_circles;
pub mod instruction_sets;
mod key_reference;
mod layout;
pub mod limits;
mod links;
mod loader;
mod messages;
pub mod page;
mod patches;
mod plants;
mod population;
mod reasons;
mod sampling;
mod seeds;
mod spec;
mod typed_keys;
pub mod world_files;
