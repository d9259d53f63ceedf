//! The C interface. `examples/c/vastmap.h` is generated from this module, comments included.
//!
//! To keep built games working, a struct or a signature never changes. What is new gets new
//! functions, structs and status codes, and more data about a list comes as a parallel array.
//!
//! Handles and results cross as `Option`s of references and boxes, which have the layout of
//! nullable pointers. Only text and buffers need raw pointers, and `arguments` alone reads those.
//! `storage` alone calls back into C.

#![allow(unsafe_code, reason = "C needs unmangled names, and passes text and buffers as pointers")]
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for all functions")]

mod arguments;
mod chunk;
mod coordinates;
mod edits;
mod features;
mod find;
mod ground;
mod loader;
mod markers;
mod parameters;
mod patch;
mod places;
mod population;
mod roads;
mod section;
mod status;
mod storage;
mod surface;
mod tables;
mod terrain;
mod texts;
mod world;

#[cfg(feature = "internals")]
pub use {
    chunk::*, coordinates::*, edits::*, features::*, find::*, ground::*, loader::*, markers::*,
    parameters::*, patch::*, places::*, population::*, roads::*, section::*, status::*, storage::*,
    surface::*, tables::*, terrain::*, texts::*, world::*,
};

use std::ffi::c_char;

/// Rises only if a struct or a signature of an older header changes.
pub const VASTMAP_ABI_VERSION: u32 = 1;

/// The `VASTMAP_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_abi_version() -> u32 {
    VASTMAP_ABI_VERSION
}

/// The library's release, such as "0.1.0". The text lives as long as the library.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
