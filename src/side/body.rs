//! Bodies: floating islands, clouds, chambers and spires. Each is a rough lens in a slot of its
//! cell.

use super::keys::MAX_BODIES;
use super::params::{BODY_MARGIN, Body, FLOATING, HOLLOW, Params, ROOTED, full};
use super::profile::{Column, HULL, Profile, WHOLE, bytes, ridge};
use crate::math::fixed::ONE;
use crate::math::hash::{GOLDEN_32, join};
use crate::noise::value::along;

/// Floating bodies keep this many blocks above the relief of a land biome.
const HEADROOM: i32 = 26;

/// Salts that keep the random decisions in one cell independent.
#[derive(Clone, Copy)]
pub enum Purpose {
    Body = 1,
    Tuft = 2,
    Diamond = 3,
    Split = 4,
}

/// The hash of one place in a cell. Both coordinates are below 1024.
#[inline]
pub fn local_hash(cell_hash: u32, purpose: Purpose, x: i32, y: i32) -> u32 {
    let index = x as u32 | (y as u32) << 10 | (purpose as u32) << 20;
    join(cell_hash, index.wrapping_mul(GOLDEN_32))
}

/// How a body meets one column. Rows are the cell's.
#[derive(Clone, Copy)]
pub struct Slice<'a> {
    pub body: &'a Body,
    /// The body is the rows from `top` up to `bottom`.
    pub top: i32,
    pub bottom: i32,
    /// Whether the block lies in the smooth lens that wraps the body.
    pub is_in_shell: bool,
    /// Whether it is at or below the surface of the body's pool.
    pub is_under_pool: bool,
    pub pool_top: i32,
}

/// The body whose slot holds a block, if it comes near the block. `lump` is a noise at the block.
#[inline(always)]
pub fn slice<'a>(
    params: &'a Params,
    column: &Column,
    profile: &Profile,
    y: i32,
    lump: i32,
) -> Option<Slice<'a>> {
    let (middle, home) = (params.fields.cell_size() / 2, params.biome(profile.biomes[0]));
    let body = &params.bodies[usize::from(home.bodies[usize::from(y >= middle)]) % MAX_BODIES];
    let whole = [body.slot_bits & 15, body.slot_bits >> 4].map(|bits| 1_i32 << bits);
    let split =
        local_hash(profile.cell_hash, Purpose::Split, column.inside & -whole[0], y & -whole[1]);
    let halvings = i32::from(bytes(split)[0] < full(body.split));
    let [width, height] = whole.map(|side| side >> halvings);
    let (left, first_row) = (column.inside & -width, y & -height);
    let hash = local_hash(profile.cell_hash, Purpose::Body, left, first_row);
    let [draw, bulk, across, along_rows] = bytes(hash);
    if draw >= full(body.chance) {
        return None;
    }
    let scaled = |blocks: u8| (i32::from(blocks) * (256 + bulk) + 256) >> (9 + halvings);
    let (radius, sway) = (scaled(body.radius).max(1), scaled(body.sway));
    let (mut up, down) = (scaled(body.up), scaled(body.down));
    let placed = |room: i32, before: i32, after: i32, share: i32| {
        BODY_MARGIN + before + (((room - 2 * BODY_MARGIN - before - after) * share) >> 8)
    };
    let centre_x = left + placed(width, radius + sway, radius + sway, across);
    let mut centre_y = first_row + placed(height, up, down, along_rows);
    if body.role == ROOTED {
        centre_y = first_row + height - profile.footing;
        up = up.min(height - profile.footing - 1);
    }
    let relief: i32 = home.relief.iter().chain([&home.peak]).map(|it| i32::from(*it)).sum();
    let lowest = middle - profile.footing - relief / 2 - HEADROOM;
    if body.role == FLOATING && home.land > 0 && y < middle && centre_y + down > lowest {
        return None;
    }

    let rise = (centre_y - y).clamp(0, 127);
    let bend = (wave(rise * i32::from(body.curl) + along_rows * 4) * rise.min(64) * sway) >> 14;
    let distance = (column.inside - centre_x - bend).abs();
    if distance > radius + HULL {
        return None;
    }
    let reciprocal = (WHOLE << 8) / radius + 1;
    let outlines = |distance: i32| outlines((distance.max(0) * reciprocal) >> 8, body.point);
    let bite = ((((lump - ONE / 3).max(0) * i32::from(body.rough)) >> 8) * radius) >> 15;
    let (inner, outer) = (outlines(distance + bite), outlines(distance - HULL));
    let (patch, fine) = (along(column.patch, hash), along(column.fine, hash));
    let extent = |side: usize, blocks: i32| {
        let tooth = (fine[side] >> 8).pow(2);
        let cut = [ridge(patch[0]), patch[1]][side] * i32::from(body.rough)
            + tooth * i32::from(body.teeth);
        (blocks * ((inner[side] * (ONE - (cut >> 8)).max(0)) >> 16) + WHOLE / 2) >> 12
    };
    let shell =
        centre_y - ((up * outer[0]) >> 12) - HULL..centre_y + ((down * outer[1]) >> 12) + HULL + 1;
    // Without rock below, a pool and its hull could hang in the air.
    let is_held = y < middle || profile.density_below > params.ground.rock_from + ONE / 10;
    let has_pool = body.role == HOLLOW && body.pool > 0 && across & 3 != 0 && is_held;
    let pool_top = centre_y + down - ((down * full(body.pool)) >> 8);
    Some(Slice {
        body,
        top: centre_y - extent(0, up),
        bottom: centre_y + extent(1, down),
        is_in_shell: shell.contains(&y),
        is_under_pool: has_pool && y >= pool_top,
        pool_top,
    })
}

/// The upper and the lower outline at a share of the radius, between a dome and a spike. Neither
/// rises away from the centre, which is what makes a pool's hull tight.
#[inline]
fn outlines(share: i32, point: [u8; 2]) -> [i32; 2] {
    let share = share.min(WHOLE);
    let (square, rest) = ((share * share) >> 12, WHOLE - share);
    let dome = WHOLE - ((square + ((((square * square) >> 12) * square) >> 12)) >> 1);
    let spike = (rest + ((rest * rest) >> 12)) >> 1;
    point.map(|point| (dome * (256 - full(point)) + spike * full(point)) >> 8)
}

/// Nearly a sine, with a period of 1024 and an amplitude of 256.
#[inline]
pub fn wave(phase: i32) -> i32 {
    let turn = (phase & 1023) - 512;
    (turn * (512 - turn.abs())) >> 8
}
