use crate::math::coords::Block;

/// A place that is worth showing from afar, such as a city or a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Marker {
    /// What it is, such as `city`.
    pub name: &'static str,
    /// Its centre.
    pub at: Block,
    /// How many blocks it reaches from there, at most.
    pub radius: u32,
}
