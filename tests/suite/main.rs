//! Every test, linked as one program because linking the GPU stack is slow.

mod edits;
mod erosion;
mod fixtures;
mod formulas;
#[cfg(feature = "app")]
mod fuzz;
mod generator;
#[cfg(feature = "app")]
mod graphics;
mod ground;
mod images;
mod interface;
mod places;
#[cfg(feature = "app")]
mod program;
mod relief;
mod search;
mod side;
mod starts;
mod terrain;
mod worlds;
