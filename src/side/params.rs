//! A checked world file as the integers that both the CPU and the shaders read.

use super::blocks::{self, AIR, DIRT, SAND, SNOW, STONE, WATER};
use super::rules;
use crate::math::fixed::{quantize, to_fixed};
use crate::math::hash::Key;
use crate::noise::{lattice::Lattice, voronoi::Voronoi};
use crate::schema::node::Node;
use bytemuck::{Pod, Zeroable};

pub const MAX_BIOMES: usize = 64;
/// The first stands for no body.
pub const MAX_BODIES: usize = 64;
/// Rules tell this many steps of each field apart.
pub const STEPS: usize = 20;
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

/// All that the layers other than `block` depend on. Factors are in 256ths.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fields {
    pub climate: Lattice,
    pub density: Lattice,
    pub continents: Lattice,
    pub warp: Lattice,
    pub site_key: Key,
    /// Temperature, humidity and density, and nothing.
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

pub const ROLES: [&str; 3] = ["floating", "hollow", "rooted"];
pub const FLOATING: u8 = 0;
pub const HOLLOW: u8 = 1;
pub const ROOTED: u8 = 2;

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
    pub fn read(world: &Node, seed: u64) -> Box<Self> {
        let mut params = Box::new(Self::zeroed());
        params.fields = Fields::read(world, seed);
        params.ground = Ground::read(world, seed);
        // In order of name, so that the order of a file's tables changes nothing.
        let mut names = world.get("bodies").names();
        names.sort_unstable();
        for (body, name) in params.bodies[1..].iter_mut().zip(&names) {
            *body = Body::read(world.get("bodies").named(name), params.fields.cell_bits);
        }
        for (_, biome) in world.get("biomes").entries() {
            params.biomes[biome.get("id").integer() as usize] = Biome::read(biome, &names);
        }
        params
    }

    #[inline]
    pub fn biome(&self, id: u8) -> &Biome {
        &self.biomes[usize::from(id) % MAX_BIOMES]
    }
}

impl Fields {
    fn read(world: &Node, seed: u64) -> Self {
        let size = world.get("cells.size").integer() as u32;
        let [site_jitter, border_jitter] =
            ["cells.site_jitter", "cells.border_jitter"].map(|key| world.get(key).decimal());
        let voronoi = Voronoi::new(seed, size, site_jitter, border_jitter);
        let periods = |key: &str| [0, 1].map(|axis| world.get(key).items()[axis].integer() as u32);
        let [temperature, humidity, density] =
            ["climate.temperature", "climate.humidity", "density.mean"]
                .map(|key| fixed(world, key));
        Self {
            climate: Lattice::new(seed, "climate.noise", periods("climate.period")),
            density: Lattice::new(seed, "density", periods("density.period")),
            continents: Lattice::new(
                seed,
                "continents",
                periods("density.period").map(|it| 4 * it),
            ),
            warp: Lattice::new(seed, "cells.warp", [size / 4; 2]),
            site_key: voronoi.site_key,
            means: [temperature, humidity, density, 0],
            climate_contrast: factor(world.get("climate.contrast")),
            density_contrast: factor(world.get("density.contrast")),
            continent_share: factor(world.get("density.continents")),
            cell_bits: size.ilog2(),
            warp_reach: voronoi.warp_reach,
            site_reach: voronoi.site_reach,
            tiering: factor(world.get("density.tiering")),
            tier_bits: (world.get("density.tier_height").integer() as u32).ilog2(),
            choices: rules::choices(world),
        }
    }
}

impl Ground {
    fn read(world: &Node, seed: u64) -> Self {
        Self {
            broad: Lattice::new(seed, "ground.broad", [128, 128]),
            cave: Lattice::new(seed, "ground.cave", [64, 32]),
            patch_noise: Lattice::new(seed, "ground.patch", [16, 16]),
            fine: Lattice::new(seed, "ground.fine", [4, 4]),
            cell_key: Key::new(seed, "ground.cell"),
            shelves_from: fixed(world, "ground.shelves_from"),
            rock_from: fixed(world, "ground.rock_from"),
            roughness: factor(world.get("ground.roughness")),
            firmness: factor(world.get("ground.firmness")),
            clearing: factor(world.get("ground.clearing")),
            swell: world.get("ground.swell").integer() as i32,
            sea_depth: world.get("ground.sea_depth").integer() as i32,
            padding: 0,
            diamond_chance: [0, 1].map(|end| factor(&world.get("diamonds.chance").items()[end])),
            more_padding: [0; 2],
        }
    }
}

impl Biome {
    fn read(biome: &Node, body_names: &[&str]) -> Self {
        let (whole, share) = (|key| whole(biome, key), |key| share(biome.get(key)));
        let block = |key, otherwise| block(biome, key, otherwise);
        let body = |key: &str| {
            let index = body_names.iter().position(|name| Some(*name) == biome.get(key).text());
            index.map_or(0, |index| index as u8 + 1)
        };
        Self {
            relief: ["hills", "ridges", "mesas", "crags"].map(whole),
            land: share("land"),
            sea: share("sea"),
            peak: whole("peak"),
            lakes: share("lakes"),
            lake_size: whole("lake_size"),
            fluid: block("fluid", WATER),
            frozen: whole("frozen"),
            tufts: share("tufts"),
            bodies: ["above", "below"].map(body),
            tuft: block("tuft", AIR),
            bloom: block("bloom", block("tuft", AIR)),
            soil: block("soil", DIRT),
            soil_depth: whole("soil_depth"),
            subsoil: block("subsoil", STONE),
            subsoil_depth: whole("subsoil_depth"),
            rock: block("rock", STONE),
            vein: block("vein", STONE),
            veins: share("veins"),
            ore: block("ore", AIR),
            bands: block("bands", AIR),
            cap: block("cap", SNOW),
            cap_line: whole("cap_line"),
            bed: block("bed", SAND),
            tunnels: share("tunnels"),
            padding: [0; 3],
        }
    }
}

impl Body {
    fn read(body: &Node, cell_bits: u32) -> Self {
        let role = ROLES.iter().position(|role| Some(*role) == body.get("role").text());
        let role = role.unwrap_or_default() as u8;
        let [radius, up, down, sway] = ["radius", "up", "down", "sway"].map(|it| whole(body, it));
        // A slot that is split in four must still have its margins.
        let bits_for = |blocks: u32| (blocks + 4 * BODY_MARGIN as u32).next_power_of_two().ilog2();
        let wide = bits_for(2 * (u32::from(radius) + u32::from(sway)));
        let tall =
            if role == ROOTED { cell_bits - 1 } else { bits_for(u32::from(up) + u32::from(down)) };
        let point = |side: usize| body.get("point").items().get(side).map_or(0, share);
        Self {
            slot_bits: (wide | tall << 4) as u8,
            split: if role == ROOTED { 0 } else { share(body.get("split")) },
            chance: share(body.get("chance")),
            role,
            radius,
            up,
            down,
            sway,
            point: [point(0), point(1)],
            rough: share(body.get("rough")),
            teeth: share(body.get("teeth")),
            block: block(body, "block", AIR),
            trim: block(body, "trim", AIR),
            pool: share(body.get("pool")),
            curl: whole(body, "curl"),
        }
    }
}

/// A share that is held in a byte, in 256ths.
#[inline]
pub fn full(share: u8) -> i32 {
    i32::from(share) + i32::from(share >> 7)
}

pub fn share(number: &Node) -> u8 {
    quantize(number.decimal(), 255) as u8
}

fn factor(number: &Node) -> i32 {
    quantize(number.decimal(), 256) as i32
}

fn fixed(world: &Node, key: &str) -> i32 {
    to_fixed(world.get(key).decimal())
}

fn whole(table: &Node, key: &str) -> u8 {
    table.get(key).integer() as u8
}

fn block(table: &Node, key: &str, otherwise: u8) -> u8 {
    table.get(key).text().and_then(blocks::id_of).unwrap_or(otherwise)
}
