//! The surface profile of a row of cells: a line of hills, lakes and seas that depends on x alone.
//! The manual and the key `shelves_from` call it a shelf.
//!
//! Rows count down from the top of the cell, and sea level is half way. A cell's forms blend into
//! those of its nearer neighbour. Water lies in basins whose shape is known, and so is their hull.

use super::land::Land;
use super::params::{Biome, Params, full};
use crate::math::fixed::{ONE, WEIGHT_ONE, fade, lerp};
use crate::math::hash::{half, join};
use crate::noise::value::{Span, along};

/// Heights are held in 256ths of a block.
const UNIT: i32 = 256;
/// One, in shares of a radius.
pub const WHOLE: i32 = 1 << 12;
/// The minimum thickness of the solid hull around any fluid.
pub const HULL: i32 = 3;

/// The values that depend only on a block's x, shared by its profile and its body.
#[derive(Clone, Copy)]
pub struct Column {
    /// Its place in its cell.
    pub inside: i32,
    /// The offset to the nearer neighbouring cell.
    pub side: i32,
    /// Of its own cell and of that neighbour.
    cell_halves: [u32; 2],
    pub broad: Span,
    pub cave: Span,
    pub patch: Span,
    pub fine: Span,
    /// The mass that ground lacks here, which makes undersides jagged.
    pub teeth: i32,
}

impl Column {
    pub fn new(params: &Params, x: i64) -> Self {
        let (ground, (cell, inside)) = (&params.ground, params.fields.locate(x));
        let side = if 2 * inside < params.fields.cell_size() { -1 } else { 1 };
        let cell_half = |cell| half(ground.cell_key.column, cell);
        let (patch, fine) = (ground.patch_noise.column(x), ground.fine.column(x));
        Self {
            inside,
            side,
            cell_halves: [cell_half(cell), cell_half(cell + i64::from(side))],
            broad: ground.broad.column(x),
            cave: ground.cave.column(x),
            patch,
            fine,
            teeth: (2 * along(patch, 0)[0] + along(fine, 0)[0]) >> 5,
        }
    }
}

/// One column of one profile.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    /// The biomes of the cell that holds the column, and of the nearer neighbour.
    pub biomes: [u8; 2],
    /// That neighbour's blend weight.
    pub neighbour_share: i32,
    pub cell_hash: u32,
    /// The first row of ground.
    pub top: i32,
    /// The first row of fluid, if that is above `top`.
    pub waterline: i32,
    /// The rows from `waterline` up to this one are fluid or hull.
    pub hull_end: i32,
    /// Blocks to the shore, which are negative on dry land.
    pub shore: i32,
    /// The height in blocks that the cell's relief stands on.
    pub footing: i32,
    /// In 256ths: how much it is kept firm below and open above.
    pub land: i32,
    /// At the middle of the cell's lower edge.
    pub density_below: i32,
    /// The first rows of the far and the near hills that are painted behind it.
    pub skylines: [i32; 2],
}

/// A lake or a sea, seen from one column.
struct Basin {
    shore: i32,
    /// Its surface, in blocks above sea level.
    height: i32,
    /// It gets deeper for this many blocks from the shore.
    reach: i32,
    depth: i32,
}

impl Profile {
    /// The reference version, for the row of cells with index `cell_z`.
    pub fn at(params: &Land, column: &Column, x: i64, cell_z: i64) -> Self {
        let cell_x = x >> params.fields.cell_bits;
        let biome = |offset: i32| params.cell_biome([cell_x + i64::from(offset), cell_z]);
        let row_half = half(params.ground.cell_key.row, cell_z);
        let below = params
            .fields
            .density_at(params.fields.centre(cell_x), (cell_z + 1) << params.fields.cell_bits);
        Self::new(params, column, row_half, [biome(0), biome(column.side)], below)
    }

    #[inline(always)]
    pub fn new(
        params: &Params,
        column: &Column,
        row_half: u32,
        biomes: [u8; 2],
        density_below: i32,
    ) -> Self {
        let (size, ground) = (params.fields.cell_size(), &params.ground);
        let (middle, bits) = (size / 2, params.fields.cell_bits);
        let (home, beside) = (params.biome(biomes[0]), params.biome(biomes[1]));
        let cell_hash = join(column.cell_halves[0], row_half);
        let [_, shift, lake_draw, bulk] = bytes(cell_hash);
        let footing_of = |biome: &Biome, hash: u32| {
            if biome.sea > 0 { 0 } else { (bytes(hash)[0] * ground.swell) >> 8 }
        };
        let footing = footing_of(home, cell_hash);
        let other_footing = footing_of(beside, join(column.cell_halves[1], row_half));

        let off_centre = (column.inside - middle).abs();
        let neighbour_share = smooth((2 * off_centre - middle).max(0), bits);
        let blend =
            |own: u8, other: u8| lerp(i32::from(own) << 4, i32::from(other) << 4, neighbour_share);
        // In most of the sky and the rock, every noise would be multiplied by zero.
        let is_plain = |it: &Biome| it.relief == [0; 4] && it.land | it.sea | it.lakes == 0;
        let [broad, cave, patch, fine] = if is_plain(home) && is_plain(beside) {
            [[0; 2]; 4]
        } else {
            let noise = |span| along(span, row_half);
            [noise(column.broad), noise(column.cave), noise(column.patch), noise(column.fine)]
        };
        let forms = forms(broad, cave, patch, fine);
        let relief: i32 = (0..4).map(|n| blend(home.relief[n], beside.relief[n]) * forms[n]).sum();

        // The peak and the lake share a centre, which makes a crater of the two.
        let from_centre = (column.inside - middle - (((shift - 128) * size) >> 10)).abs();
        let peak = (i32::from(home.peak) * (768 + bulk)) >> 2;
        let tent = (WHOLE - ((from_centre * (WHOLE * 8 / 3)) >> bits)).max(0);
        let mut height = lerp(footing * UNIT, other_footing * UNIT, smooth(off_centre, bits))
            + (relief >> 12)
            + ((peak * tent) >> 12);

        let edge = middle - off_centre;
        let shore = match (home.sea > 0, beside.sea > 0) {
            (true, true) => middle,
            (true, false) => edge - size / 16,
            (false, true) => -edge - size / 16,
            (false, false) => -size,
        };
        let mut basin = Basin { shore, height: 0, reach: size * 3 / 8, depth: ground.sea_depth };
        let deepness = if home.sea > 0 { blend(home.sea, beside.sea) >> 4 } else { 255 };
        height = basin.banked(height, bits - 2);
        if home.sea == 0 && lake_draw < full(home.lakes) {
            let reach = ((i32::from(home.lake_size) * (256 + bulk)) >> 9).max(1);
            let rise = footing + i32::from(home.relief[0] / 4) + peak * 7 / 8 / UNIT;
            let shore = reach - from_centre;
            basin = Basin { shore, height: rise.min(middle - 8), reach, depth: reach / 2 + 2 };
            height = basin.banked(height, if home.peak > 0 { 4 } else { 5 });
        }

        let waterline = middle - basin.height;
        let reciprocal = (WHOLE << 8) / basin.reach;
        let bumps = (2 * cave[1] + patch[1]) >> 11;
        let bed = (basin.depth_at(basin.shore, reciprocal) * deepness * (256 - bumps)) >> 16;
        let top = if basin.shore > 0 { waterline + bed } else { (middle - height / UNIT).max(2) };
        let hull = basin.depth_at(basin.shore + HULL, reciprocal) + HULL + 1;
        let land = blend(home.land, beside.land) >> 4;
        let far = 56 + ((3 * ridge(broad[1]) + ridge(cave[0]) + patch[1] / 4) >> 12);
        let near = 30 + ((2 * cave[1] + ridge(broad[0]) + patch[0] / 2) >> 12);
        Self {
            biomes,
            neighbour_share,
            cell_hash,
            top,
            waterline,
            hull_end: if basin.shore > -HULL { waterline + hull } else { waterline },
            shore: basin.shore,
            footing,
            land,
            density_below,
            skylines: [far, near].map(|rise| middle - ((rise * land) >> 8)),
        }
    }
}

impl Basin {
    /// Brings the land down or up to the basin's surface, over 2^`bits` blocks from its shore.
    #[inline]
    fn banked(&self, height: i32, bits: u32) -> i32 {
        let weight = smooth((-self.shore).clamp(0, 1 << bits), bits) >> 4;
        let surface = self.height * UNIT + UNIT / 2;
        surface + (((height - surface) * weight) >> 11)
    }

    /// It never falls with the distance from the shore, which is what makes the hull tight.
    #[inline]
    fn depth_at(&self, shore: i32, reciprocal: i32) -> i32 {
        let rest = WHOLE - ((shore.clamp(0, self.reach) * reciprocal) >> 8);
        (self.depth * (WHOLE - ((rest * rest) >> 12))) >> 12
    }
}

/// Hills, ridges, mesas and crags, each from 0 to [`ONE`].
#[inline]
fn forms(broad: [i32; 2], cave: [i32; 2], patch: [i32; 2], fine: [i32; 2]) -> [i32; 4] {
    let plateau = (7 * cave[0] + patch[1]) >> 3;
    let step = |from: i32| ((plateau - from) * 10).clamp(0, ONE / 2);
    [
        (broad[0] + cave[0]) >> 1,
        ridge(cave[1]),
        step(ONE * 7 / 16) + step(ONE * 10 / 16),
        (3 * patch[0] + fine[0]) >> 2,
    ]
}

/// Folds a noise at its middle, which becomes a sharp crest.
#[inline]
pub fn ridge(noise: i32) -> i32 {
    ONE - (2 * noise - ONE).abs()
}

/// Smoothstep of `distance` out of 2^`bits`, as a weight.
#[inline]
fn smooth(distance: i32, bits: u32) -> i32 {
    fade((distance << 15 >> bits) as u32, WEIGHT_ONE)
}

#[inline]
pub fn bytes(hash: u32) -> [i32; 4] {
    hash.to_le_bytes().map(i32::from)
}
