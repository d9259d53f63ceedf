//! Reads a plane at one level: over a region, or sample by sample wherever a walk leads.

use crate::graph::stage::Kernel;
use crate::layer::{id::PlaneId, plane::Plane};
use crate::math::coords::Region;
use crate::world::World;
use std::collections::HashMap;

const SIDE: i64 = 32;

pub fn read(world: &World, plane: PlaneId, region: Region) -> Plane {
    world.evaluator().planes(plane.stage, region, Kernel::Tuned).swap_remove(plane.index)
}

pub struct Reader<'a> {
    world: &'a World,
    plane: PlaneId,
    level: u8,
    squares: HashMap<[i64; 2], Plane, hashlink::DefaultHashBuilder>,
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a World, plane: PlaneId, level: u8) -> Self {
        Self { world, plane, level, squares: HashMap::default() }
    }

    pub fn at(&mut self, [x, z]: [i64; 2]) -> i32 {
        let first = [x & -SIDE, z & -SIDE];
        let region = Region::new(self.level, first[0], first[1], SIDE as u32, SIDE as u32);
        self.squares.entry(first).or_insert_with(|| read(self.world, self.plane, region)).at(x, z)
    }
}
