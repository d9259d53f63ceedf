//! A world file's keys, packed into the integers that both the CPU and the shaders read.

use super::blocks::{self, AIR, DIRT, SAND, SNOW, STONE, WATER};
use super::keys::{self, MAX_BIOMES, MAX_BODIES, Role, STEPS, WorldFile};
use super::rules;
use crate::math::fixed::{quantize, to_fixed};
use crate::math::hash::Key;
use crate::noise::{lattice::Lattice, voronoi::Voronoi};
use bytemuck::{Pod, Zeroable};

/// Blocks that a body leaves free on each side of its slot, for its shell.
pub const BODY_MARGIN: i32 = 6;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub fields: Fields,
    pub ground: Ground,
    pub biomes: [Biome; MAX_BIOMES],
    pub bodies: [Body; MAX_BODIES],
}

/// The settings of every layer but `block`. Factors are in 256ths.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fields {
    pub climate: Lattice,
    pub density: Lattice,
    pub continents: Lattice,
    pub warp: Lattice,
    pub site_key: Key,
    /// Temperature, humidity, density and padding.
    pub means: [i32; 4],
    pub climate_contrast: i32,
    pub density_contrast: i32,
    pub continent_share: i32,
    pub cell_bits: u32,
    pub warp_reach: i32,
    pub site_reach: i32,
    pub tiering: i32,
    pub tier_bits: u32,
    /// The biome for each step of density, humidity and temperature, the last counting fastest.
    pub choices: [[[u8; STEPS]; STEPS]; STEPS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ground {
    pub broad: Lattice,
    pub cave: Lattice,
    pub patch_noise: Lattice,
    pub fine: Lattice,
    pub cell_key: Key,
    pub shelves_from: i32,
    pub rock_from: i32,
    pub roughness: i32,
    pub firmness: i32,
    pub clearing: i32,
    pub swell: i32,
    pub sea_depth: i32,
    pub padding: u32,
    /// In 256ths, at low and at high density.
    pub diamond_chance: [i32; 2],
    pub more_padding: [u32; 2],
}

/// Each key of a biome, as a byte. Shares run to 255, and a block that is left out is air.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Biome {
    /// Hills, ridges, mesas and crags.
    pub relief: [u8; 4],
    pub land: u8,
    pub sea: u8,
    pub peak: u8,
    pub lakes: u8,
    pub lake_size: u8,
    pub fluid: u8,
    pub frozen: u8,
    pub tufts: u8,
    /// Above and below sea level.
    pub bodies: [u8; 2],
    pub tuft: u8,
    pub bloom: u8,
    pub soil: u8,
    pub soil_depth: u8,
    pub subsoil: u8,
    pub subsoil_depth: u8,
    pub rock: u8,
    pub vein: u8,
    pub veins: u8,
    pub ore: u8,
    pub bands: u8,
    pub cap: u8,
    pub cap_line: u8,
    pub bed: u8,
    pub tunnels: u8,
    pub padding: [u8; 3],
}

pub const FLOATING: u8 = Role::Floating as u8;
pub const HOLLOW: u8 = Role::Hollow as u8;
pub const ROOTED: u8 = Role::Rooted as u8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    /// The logarithms of its slot's width, in the low four bits, and of its height.
    pub slot_bits: u8,
    pub split: u8,
    pub chance: u8,
    pub role: u8,
    pub radius: u8,
    pub up: u8,
    pub down: u8,
    pub sway: u8,
    /// Above and below.
    pub point: [u8; 2],
    pub rough: u8,
    pub teeth: u8,
    pub block: u8,
    pub trim: u8,
    pub pool: u8,
    pub curl: u8,
}

impl Params {
    pub fn read(world: &WorldFile, seed: u64) -> Box<Self> {
        let mut params = Box::new(Self::zeroed());
        params.fields = Fields::read(world, seed);
        params.ground = Ground::read(world, seed);
        // In order of name, so that the order of a file's tables changes nothing.
        let mut bodies: Vec<_> = world.bodies.iter().collect();
        bodies.sort_unstable_by_key(|body| body.0);
        for (body, (_, keys)) in params.bodies[1..].iter_mut().zip(&bodies) {
            *body = Body::read(keys, params.fields.cell_bits);
        }
        for (_, biome) in world.biomes.iter() {
            params.biomes[usize::from(biome.id)] = Biome::read(biome, &bodies);
        }
        params
    }

    #[inline]
    pub fn biome(&self, id: u8) -> &Biome {
        &self.biomes[usize::from(id) % MAX_BIOMES]
    }
}

impl Fields {
    fn read(world: &WorldFile, seed: u64) -> Self {
        let keys::Cells { size, site_jitter, border_jitter } = world.cells;
        let voronoi = Voronoi::new(seed, size, site_jitter, border_jitter);
        Self {
            climate: Lattice::new(seed, "climate.noise", world.climate.period),
            density: Lattice::new(seed, "density", world.density.period),
            continents: Lattice::new(seed, "continents", world.density.period.map(|it| 4 * it)),
            warp: Lattice::new(seed, "cells.warp", [size / 4; 2]),
            site_key: voronoi.site_key,
            means: [world.climate.temperature, world.climate.humidity, world.density.mean, 0.0]
                .map(to_fixed),
            climate_contrast: factor(world.climate.contrast),
            density_contrast: factor(world.density.contrast),
            continent_share: factor(world.density.continents),
            cell_bits: size.ilog2(),
            warp_reach: voronoi.warp_reach,
            site_reach: voronoi.site_reach,
            tiering: factor(world.density.tiering),
            tier_bits: world.density.tier_height.ilog2(),
            choices: rules::choices(world),
        }
    }
}

impl Ground {
    fn read(world: &WorldFile, seed: u64) -> Self {
        Self {
            broad: Lattice::new(seed, "ground.broad", [128, 128]),
            cave: Lattice::new(seed, "ground.cave", [64, 32]),
            patch_noise: Lattice::new(seed, "ground.patch", [16, 16]),
            fine: Lattice::new(seed, "ground.fine", [4, 4]),
            cell_key: Key::new(seed, "ground.cell"),
            shelves_from: to_fixed(world.ground.shelves_from),
            rock_from: to_fixed(world.ground.rock_from),
            roughness: factor(world.ground.roughness),
            firmness: factor(world.ground.firmness),
            clearing: factor(world.ground.clearing),
            swell: world.ground.swell,
            sea_depth: world.ground.sea_depth,
            padding: 0,
            diamond_chance: world.diamonds.chance.map(factor),
            more_padding: [0; 2],
        }
    }
}

impl Biome {
    fn read(biome: &keys::Biome, bodies: &[(&str, &keys::Body)]) -> Self {
        let body = |name: &String| bodies.iter().position(|it| it.0 == name);
        Self {
            relief: [biome.hills, biome.ridges, biome.mesas, biome.crags],
            land: share(biome.land),
            sea: share(biome.sea),
            peak: biome.peak,
            lakes: share(biome.lakes),
            lake_size: biome.lake_size,
            fluid: block(&biome.fluid, WATER),
            frozen: biome.frozen,
            tufts: share(biome.tufts),
            bodies: [&biome.above, &biome.below].map(|it| body(it).map_or(0, |n| n as u8 + 1)),
            tuft: block(&biome.tuft, AIR),
            bloom: block(&biome.bloom, block(&biome.tuft, AIR)),
            soil: block(&biome.soil, DIRT),
            soil_depth: biome.soil_depth,
            subsoil: block(&biome.subsoil, STONE),
            subsoil_depth: biome.subsoil_depth,
            rock: block(&biome.rock, STONE),
            vein: block(&biome.vein, STONE),
            veins: share(biome.veins),
            ore: block(&biome.ore, AIR),
            bands: block(&biome.bands, AIR),
            cap: block(&biome.cap, SNOW),
            cap_line: biome.cap_line,
            bed: block(&biome.bed, SAND),
            tunnels: share(biome.tunnels),
            padding: [0; 3],
        }
    }
}

impl Body {
    fn read(body: &keys::Body, cell_bits: u32) -> Self {
        let (role, &keys::Body { radius, up, down, sway, .. }) = (body.role as u8, body);
        // A slot that is split in four must still have its margins.
        let bits_for = |blocks: u32| (blocks + 4 * BODY_MARGIN as u32).next_power_of_two().ilog2();
        let wide = bits_for(2 * (u32::from(radius) + u32::from(sway)));
        let tall =
            if role == ROOTED { cell_bits - 1 } else { bits_for(u32::from(up) + u32::from(down)) };
        Self {
            slot_bits: (wide | tall << 4) as u8,
            split: if role == ROOTED { 0 } else { share(body.split) },
            chance: share(body.chance),
            role,
            radius,
            up,
            down,
            sway,
            point: body.point.map(share),
            rough: share(body.rough),
            teeth: share(body.teeth),
            block: block(&body.block, AIR),
            trim: block(&body.trim, AIR),
            pool: share(body.pool),
            curl: body.curl,
        }
    }
}

/// Converts a share from 255ths, as a byte holds it, to 256ths.
#[inline]
pub fn full(share: u8) -> i32 {
    i32::from(share) + i32::from(share >> 7)
}

pub fn share(number: f64) -> u8 {
    quantize(number, 255) as u8
}

fn factor(number: f64) -> i32 {
    quantize(number, 256) as i32
}

/// `otherwise` stands in for a key that is left out, or is `none`.
fn block(name: &str, otherwise: u8) -> u8 {
    blocks::id_of(name).unwrap_or(otherwise)
}
