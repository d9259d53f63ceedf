//! The values of all noises at one block, from which its ground and strata are decided.

use super::params::Params;

#[derive(Clone, Copy)]
pub struct Noises {
    pub density: i32,
    pub broad: [i32; 2],
    pub cave: [i32; 2],
    pub patch: [i32; 2],
    pub fine: [i32; 2],
}

impl Noises {
    pub fn at(params: &Params, x: i64, z: i64) -> Self {
        Self {
            density: params.fields.density_at(x, z),
            broad: params.ground.broad.noise(x, z),
            cave: params.ground.cave.noise(x, z),
            patch: params.ground.patch_noise.noise(x, z),
            fine: params.ground.fine.noise(x, z),
        }
    }
}
