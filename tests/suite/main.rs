//! Every test, linked as one program because linking the GPU stack is slow.

mod generator;
mod interface;
mod worlds;
