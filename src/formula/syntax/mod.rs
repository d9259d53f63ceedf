//! The text of a formula: its tokens, its syntax tree, and the functions that it can call.

pub mod functions;
pub mod parser;
pub mod rename;
pub mod tokens;
pub mod tree;
