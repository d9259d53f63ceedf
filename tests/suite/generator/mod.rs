//! What a game links: worlds, chunks and their life. None of it needs a GPU.

mod key_reference;
mod page;
mod spec;
