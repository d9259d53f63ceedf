//! Places: villages, ruins and the like, which a world file scatters by its own rules.

pub mod check;
mod counted;
pub mod deposit;
pub mod keys;
pub mod rule;
mod scatter;
mod site;

pub use scatter::Places;
pub use site::Land;
