//! What a game links: worlds, chunks and their life. None of it needs a GPU.
