//! The reference definition of the `block` layer.
//!
//! A block is first drafted from its own position. Tufts and diamonds are drafted as pending, and
//! then settled by the drafts of their neighbours.

use super::blocks::{AIR, DIAMOND, DIRT, FLOWER, ICE, STONE, is_solid};
use super::body::{Purpose, Slice, local_hash, slice};
use super::land::Land;
use super::noises::Noises;
use super::params::{Biome, HOLLOW, Params, full};
use super::profile::{Column, Profile, bytes};
use super::strata::{layered, rock};
use crate::math::fixed::ONE;

/// Marks a drafted block that its neighbours must confirm.
pub const PENDING: u8 = 128;
/// A background id for painting: distant rock, just past where the ground ends.
pub const FAR_ROCK: u8 = 253;
/// The background id of the far hills. The next id is that of the near hills.
pub const FAR_HILLS: u8 = 254;
/// Diamonds are drawn once in each aligned square of this side.
pub const DIAMOND_SQUARE: i32 = 8;

/// The cell that owns a block's rectangle.
#[derive(Clone, Copy, Default)]
pub struct Owner {
    pub biome: u8,
    /// Whether it is in the block's own row of cells.
    pub is_in_row: bool,
}

impl Owner {
    pub fn at(params: &Land, x: i64, z: i64) -> Self {
        let (fields, cell) = (&params.fields, params.fields.owner_cell(x, z));
        Self { biome: params.cell_biome(cell), is_in_row: cell[1] == z >> fields.cell_bits }
    }
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub block: u8,
    /// For painting only: the wall behind, the density, the depth in ground or fluid (in the open,
    /// the nearness of the horizon) and the biome that tints foliage.
    pub look: [u8; 4],
}

pub fn sample(params: &Land, x: i64, z: i64) -> Draft {
    let draft = draft_at(params, x, z);
    Draft { block: settle(draft.block, |dx, dz| draft_at(params, x + dx, z + dz).block), ..draft }
}

/// A diamond needs air beside, above or below it, and a tuft needs something to stand on.
#[inline]
pub fn settle(drafted: u8, neighbour: impl Fn(i64, i64) -> u8) -> u8 {
    if drafted & PENDING == 0 {
        return drafted;
    }
    let block = drafted & !PENDING;
    if block == DIAMOND {
        let sides = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        return if sides.iter().any(|&(dx, dz)| neighbour(dx, dz) == AIR) {
            DIAMOND
        } else {
            STONE
        };
    }
    if holds(neighbour(0, 1), block) { block } else { AIR }
}

/// Whether a tuft can stand on a block. Grass and flowers need dirt.
pub fn holds(below: u8, tuft: u8) -> bool {
    if tuft <= FLOWER { below == DIRT } else { is_solid(below) && below < PENDING }
}

pub fn draft_at(params: &Land, x: i64, z: i64) -> Draft {
    let (column, (cell_z, y)) = (Column::new(params, x), params.fields.locate(z));
    let profile = Profile::at(params, &column, x, cell_z);
    draft(params, &column, &profile, y, &Noises::at(params, x, z), Owner::at(params, x, z))
}

/// `y` is the block's row in its cell.
#[inline(always)]
pub fn draft(
    params: &Params,
    column: &Column,
    profile: &Profile,
    y: i32,
    noises: &Noises,
    owner: Owner,
) -> Draft {
    let (middle, home) = (params.fields.cell_size() / 2, params.biome(profile.biomes[0]));
    let horizon = (profile.land * (middle - (y - middle).abs())) >> (params.fields.cell_bits - 1);
    let [in_rock, in_land] = margins(params, profile, y, noises, horizon);
    let (depth, is_buried) = (y - profile.top, in_rock > column.teeth);
    let is_ground = is_buried || (depth >= 0 && in_land > column.teeth / 2);
    let body = slice(params, column, profile, y, (noises.cave[1] + noises.patch[0]) >> 1);
    let hollow = body.filter(|it| it.body.role == HOLLOW);
    let is_in = |body: &Slice| (body.top..body.bottom).contains(&y);

    // A peak keeps its own blocks where it reaches into the biome above.
    let is_peak = y < middle && !owner.is_in_row && !is_buried;
    let biome = if is_peak { home } else { params.biome(owner.biome) };
    let is_sealed = (profile.waterline..profile.hull_end).contains(&y)
        || hollow.is_some_and(|it| it.is_in_shell && it.is_under_pool);
    let hills = profile.skylines.iter().rposition(|first| (*first..middle).contains(&y));
    let (mut wall, mut shade) = (hills.map_or(AIR, |near| FAR_HILLS + near as u8), horizon);
    if in_rock > -ONE / 32 {
        wall = FAR_ROCK;
    }
    if is_ground || is_sealed {
        let bed = (profile.shore > -5).then_some(home.bed);
        let height = middle - profile.top;
        let is_rock = is_buried && (bed.is_none() || depth < 0);
        wall = if is_rock {
            rock(biome, noises)
        } else {
            layered(biome, noises, depth, height, y, bed)
        };
        let under_surface = 2 * depth.min(20 + (y - middle + 16).max(0));
        shade = (in_rock >> 6).max((in_land >> 6).min(under_surface));
    }

    let mut block = AIR;
    if profile.shore > 0 && (profile.waterline..profile.top).contains(&y) {
        (wall, shade) = (AIR, 2 * (y - profile.waterline));
        block = if y - profile.waterline < i32::from(home.frozen) { ICE } else { home.fluid };
    } else if let Some(pool) = hollow.filter(|it| it.is_under_pool && is_in(it)) {
        shade = 2 * (y - pool.pool_top);
        block = if y - pool.pool_top < i32::from(home.frozen) { ICE } else { home.fluid };
    } else if is_sealed
        || (is_ground && !hollow.as_ref().is_some_and(is_in) && !is_tunnel(biome, noises, shade))
    {
        block = hollow.map_or(AIR, |it| lining(&it, y));
        block = if block == AIR { wall } else { block };
    } else if let Some(solid) = body.filter(|it| !is_ground && it.body.role != HOLLOW && is_in(it))
    {
        block = filling(&solid, home, noises, y);
        wall = block;
        shade = if is_solid(block) { 2 * (y - solid.top) } else { 255 - 12 * (solid.bottom - y) };
    } else {
        let floor = body.map(|it| if it.body.role == HOLLOW { it.bottom } else { it.top });
        if depth == -1 || floor == Some(y + 1) {
            block = tuft(if depth == -1 { biome } else { home }, column, profile, y);
        }
    }
    if let Some(Slice { body, .. }) = hollow.filter(|it| is_ground && is_in(it)) {
        wall = [body.block, body.trim].into_iter().find(|it| *it != AIR).unwrap_or(wall);
    }
    if block == STONE && is_diamond_spot(params, column, profile, y, noises.density) {
        block = PENDING | DIAMOND;
    }
    let tint = profile.biomes[usize::from(noises.fine[1] < 2 * profile.neighbour_share)];
    Draft { block, look: [wall, (noises.density >> 8) as u8, shade.clamp(0, 255) as u8, tint] }
}

/// By how much the mass at a block exceeds what solid rock needs, and what its profile needs.
#[inline]
fn margins(params: &Params, profile: &Profile, y: i32, noises: &Noises, horizon: i32) -> [i32; 2] {
    let (ground, middle) = (&params.ground, params.fields.cell_size() / 2);
    let lumps =
        (16 * noises.broad[0] + 11 * noises.cave[1] + 4 * noises.patch[0] + noises.fine[0]) >> 5;
    let mass = noises.density + (((lumps - ONE / 2) * ground.roughness) >> 8);
    // A profile needs more the further down it reaches, until that is what rock needs.
    let below = (y - profile.top.clamp(middle - 24, middle)).max(0);
    let way = (below << 8 >> (params.fields.cell_bits - 1)).min(256);
    let need = ground.shelves_from
        + (((ground.rock_from - ground.shelves_from) * ((way * way) >> 8)) >> 8);
    let firm = (profile.land * ground.firmness * (256 - way)) >> 8;
    [mass - ground.rock_from - ground.clearing * horizon, mass - need + firm]
}

/// Tunnels follow the middle contour of a noise. They close near the surface, except at mouths.
#[inline]
fn is_tunnel(biome: &Biome, noises: &Noises, shade: i32) -> bool {
    let course = (24 * noises.cave[0] + 7 * noises.patch[0] + noises.fine[1]) >> 5;
    let mouth = (noises.broad[1] - ONE * 3 / 4).max(0) >> 7;
    let opening = (shade - 30 + mouth).min((noises.broad[1] - ONE / 4) >> 9).clamp(0, 16);
    // Starting at half of its width, a tunnel does not thin out into a crack.
    opening > 0 && (course - ONE / 2).abs() < i32::from(biome.tunnels) * (opening + 16)
}

/// What a hollow puts in place of the ground around it, or air for nothing.
#[inline]
fn lining(hollow: &Slice, y: i32) -> u8 {
    let is_floor = hollow.top < hollow.bottom && (hollow.bottom..hollow.bottom + 3).contains(&y);
    if is_floor && hollow.body.trim != AIR {
        hollow.body.trim
    } else if hollow.is_in_shell {
        hollow.body.block
    } else {
        AIR
    }
}

#[inline]
fn filling(solid: &Slice, home: &Biome, noises: &Noises, y: i32) -> u8 {
    if solid.body.block == AIR {
        layered(home, noises, y - solid.top, 0, y, None)
    } else if solid.body.trim != AIR && noises.fine[0] > ONE * 11 / 16 {
        solid.body.trim
    } else {
        solid.body.block
    }
}

#[inline]
fn tuft(biome: &Biome, column: &Column, profile: &Profile, y: i32) -> u8 {
    let [draw, bloom_draw, ..] =
        bytes(local_hash(profile.cell_hash, Purpose::Tuft, column.inside, y));
    let block = if bloom_draw < 40 { biome.bloom } else { biome.tuft };
    if block != AIR && draw < full(biome.tufts) { PENDING | block } else { AIR }
}

#[inline]
fn is_diamond_spot(
    params: &Params,
    column: &Column,
    profile: &Profile,
    y: i32,
    density: i32,
) -> bool {
    let (left, top) = (column.inside & -DIAMOND_SQUARE, y & -DIAMOND_SQUARE);
    let [draw, across, down, _] = bytes(local_hash(profile.cell_hash, Purpose::Diamond, left, top));
    let [sparse, dense] = params.ground.diamond_chance;
    let way = ((density - ONE / 4) >> 7).clamp(0, 256);
    column.inside == left + across % DIAMOND_SQUARE
        && y == top + down % DIAMOND_SQUARE
        && draw < sparse + (((dense - sparse) * way) >> 8)
}
