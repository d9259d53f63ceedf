//! The terrain node's properties whose change makes something again.

use godot::classes::Material;
use godot::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Setup {
    /// Of the view, the detail and the plants.
    pub distances: [f64; 3],
    pub has_animals: bool,
    pub collision_layer: u32,
    /// The ground's and the water's.
    pub materials: [Option<Gd<Material>>; 2],
    pub start: Option<[i64; 2]>,
}
