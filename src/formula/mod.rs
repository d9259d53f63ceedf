//! The user's own fields, formulas and parameters.
//!
//! ```text
//! text ──► syntax tree ──► graph of operations ──► tape ──► stage ──► plain, tuned or GPU evaluator
//!  syntax/                  compile/, dag.rs       tape.rs            run/
//! ```
//!
//! A formula that reads a field has that field written into its own tape. So a tape reads nothing but
//! built-in layers, and can be run at any block and in any detail.

pub mod arithmetic;
pub mod compile;
pub mod compiled;
pub mod dag;
pub mod interval;
pub mod keys;
pub mod life;
pub mod parameter;
pub mod position;
pub mod ranges;
pub mod run;
pub mod source;
pub mod syntax;
pub mod tape;
pub mod vocabulary;
