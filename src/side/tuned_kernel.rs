//! The fast CPU path of `ground.rs` and `fields.rs`. It computes each row and column once, uses
//! SIMD for noises and Voronoi cells, and reuses profiles and owner cells between rows.

use super::fields::{Output, rectangle_middle};
use super::ground::{Owner, draft, draft_at, settle};
use super::land::Land;
use super::noises::Noises;
use super::params::Fields;
use super::profile::{Column, Profile};
use super::simd::{Cells, NoiseRow, choose, density};
use crate::math::coords::{Region, sample_block};
use crate::math::hash::half;
use crate::math::vectors::widest;
use crate::noise::columns::{LANES, Narrow, store};
use crate::noise::simd::Spans;
use fearless_simd::{dispatch, i32x8, prelude::*};

/// Tables for a piece this wide stay in the processor's cache. A tile with its apron is one piece.
const PIECE: u32 = 288;

pub fn fill_field<T: Narrow>(land: &Land, output: Output, region: Region, out: &mut [T]) {
    for piece in region.pieces(PIECE) {
        let (out, stride) = (&mut out[region.offset_of(&piece)..], region.width as usize);
        if output == Output::Density {
            dispatch!(widest(), simd => densities(simd, &land.fields, piece, out, stride));
        } else {
            dispatch!(widest(), simd => rectangles(simd, land, output, piece, out, stride));
        }
    }
}

pub fn fill_blocks(params: &Land, region: Region, blocks: &mut [u8], looks: &mut [[u8; 4]]) {
    for piece in region.pieces(PIECE) {
        let (start, stride) = (region.offset_of(&piece), region.width as usize);
        let (blocks, looks) = (&mut blocks[start..], &mut looks[start..]);
        dispatch!(widest(), simd => ground(simd, params, piece, blocks, looks, stride));
    }
}

/// The blocks at which a region's columns and rows are sampled.
pub fn lines(fields: &Fields, region: Region) -> [Vec<i64>; 2] {
    let block = |index| sample_block(index, region.level, fields.cell_size() as u32);
    [(region.x, region.width), (region.z, region.height)]
        .map(|(first, count)| (first..first + i64::from(count)).map(block).collect())
}

#[inline(always)]
fn densities<S: Simd, T: Narrow>(
    simd: S,
    fields: &Fields,
    region: Region,
    out: &mut [T],
    stride: usize,
) {
    let [xs, zs] = lines(fields, region);
    let mut near = NoiseRow::new(simd, &fields.density, &xs);
    let mut far = NoiseRow::new(simd, &fields.continents, &xs);
    for (line, z) in out.chunks_mut(stride).zip(zs) {
        near.move_to(simd, z);
        far.move_to(simd, z);
        for (strip, out) in line[..xs.len()].chunks_mut(LANES).enumerate() {
            let phase = i32x8::splat(simd, fields.tier_phase(z));
            store(density(fields, near.at(strip), far.at(strip), phase), out);
        }
    }
}

#[inline(always)]
fn rectangles<S: Simd, T: Narrow>(
    simd: S,
    land: &Land,
    output: Output,
    region: Region,
    out: &mut [T],
    stride: usize,
) {
    let fields = &land.fields;
    let [xs, zs] = lines(fields, region);
    let mut cells = Cells::new(simd, fields, &xs);
    for (row, z) in zs.into_iter().enumerate() {
        let start = row * stride;
        if !cells.move_to(simd, z) {
            out.copy_within(start - stride..start - stride + xs.len(), start);
            continue;
        }
        for (strip, out) in out[start..][..xs.len()].chunks_mut(LANES).enumerate() {
            let owners = cells.owners(simd, strip);
            if land.is_steered() {
                store(steered(land, &xs[strip * LANES..], z, owners), out);
                continue;
            }
            let values = cells.fields_at(strip, owners);
            let is_biome = output == Output::Biome;
            store(if is_biome { choose(fields, values) } else { values[output as usize] }, out);
        }
    }
}

#[inline(always)]
fn ground<S: Simd>(
    simd: S,
    params: &Land,
    region: Region,
    blocks: &mut [u8],
    looks: &mut [[u8; 4]],
    stride: usize,
) {
    let (fields, ground) = (&params.fields, &params.ground);
    let [xs, zs] = lines(fields, region);
    let columns: Vec<Column> = xs.iter().map(|x| Column::new(params, *x)).collect();
    let lattices = [
        &fields.density,
        &fields.continents,
        &ground.broad,
        &ground.cave,
        &ground.patch_noise,
        &ground.fine,
    ];
    let mut noise_rows = Vec::with_capacity(lattices.len());
    for lattice in lattices {
        noise_rows.push(NoiseRow::new(simd, lattice, &xs));
    }
    let mut cells = Cells::new(simd, fields, &xs);
    let (mut profiles, mut profile_row) = (vec![Profile::default(); xs.len()], None);
    let mut owners = vec![Owner::default(); xs.len()];

    for (row, z) in zs.into_iter().enumerate() {
        let (cell_z, y) = fields.locate(z);
        if cells.move_to(simd, z) {
            for (strip, owners) in owners.chunks_mut(LANES).enumerate() {
                let offsets = cells.owners(simd, strip);
                let biomes = match params.is_steered() {
                    true => steered(params, &xs[strip * LANES..], z, offsets),
                    false => choose(fields, cells.fields_at(strip, offsets)),
                };
                for (lane, owner) in owners.iter_mut().enumerate() {
                    *owner = Owner { biome: biomes[lane] as u8, is_in_row: offsets[1][lane] == 0 };
                }
            }
        }
        if profile_row.replace(cell_z) != Some(cell_z) {
            let row_half = half(ground.cell_key.row, cell_z);
            let lower_edge = (cell_z + 1) << fields.cell_bits;
            let edge = [
                Spans::splat(simd, fields.density.row(lower_edge)),
                Spans::splat(simd, fields.continents.row(lower_edge)),
            ];
            let edge_phase = i32x8::splat(simd, fields.tier_phase(lower_edge));
            let strips = profiles.chunks_mut(LANES).zip(columns.chunks(LANES));
            for (strip, (profiles, columns)) in strips.enumerate() {
                let [home, beside] = cells.profile_biomes(simd, strip, columns);
                let below = cells.density_below(strip, &edge, edge_phase);
                for (lane, (profile, column)) in profiles.iter_mut().zip(columns).enumerate() {
                    let cell_x = xs[strip * LANES + lane] >> fields.cell_bits;
                    let biome = |side: i32, chosen: i32| {
                        params.steered([cell_x + i64::from(side), cell_z]).unwrap_or(chosen) as u8
                    };
                    let biomes = [biome(0, home[lane]), biome(column.side, beside[lane])];
                    *profile = Profile::new(params, column, row_half, biomes, below[lane]);
                }
            }
        }
        for noise_row in &mut noise_rows {
            noise_row.move_to(simd, z);
        }
        for (strip, xs) in xs.chunks(LANES).enumerate() {
            let phase = i32x8::splat(simd, fields.tier_phase(z));
            let density = density(fields, noise_rows[0].at(strip), noise_rows[1].at(strip), phase);
            let vectors = [
                noise_rows[2].at(strip),
                noise_rows[3].at(strip),
                noise_rows[4].at(strip),
                noise_rows[5].at(strip),
            ];
            for (lane, x) in xs.iter().enumerate() {
                let noise = |n: usize| [vectors[n][0][lane], vectors[n][1][lane]];
                let noises = Noises {
                    density: density[lane],
                    broad: noise(0),
                    cave: noise(1),
                    patch: noise(2),
                    fine: noise(3),
                };
                let at = strip * LANES + lane;
                let known = (&columns[at], &profiles[at], owners[at]);
                let draft = draft(params, known.0, known.1, y, &noises, known.2);
                let neighbour = |dx, dz| draft_nearby(params, [*x, z], known, [x + dx, z + dz]);
                blocks[row * stride + at] = settle(draft.block, neighbour);
                looks[row * stride + at] = draft.look;
            }
        }
    }
}

/// What formulas give the cells at these offsets from those that hold the blocks.
#[inline(always)]
fn steered<S: Simd>(land: &Land, xs: &[i64], z: i64, [across, down]: [i32x8<S>; 2]) -> i32x8<S> {
    let (mut values, bits) = (across, land.fields.cell_bits);
    for (lane, x) in xs.iter().take(LANES).enumerate() {
        let cell = [(x >> bits) + i64::from(across[lane]), (z >> bits) + i64::from(down[lane])];
        values[lane] = land.steered(cell).unwrap_or_default();
    }
    values
}

/// The draft at `to`, reusing the column, profile and owner of `from` where they still apply.
#[inline(never)]
fn draft_nearby(
    params: &Land,
    from: [i64; 2],
    known: (&Column, &Profile, Owner),
    to: [i64; 2],
) -> u8 {
    let ([x, z], bits) = (to, params.fields.cell_bits);
    // Each half of a cell has its own nearer neighbour.
    if (from[0] ^ x) >> (bits - 1) != 0 || (from[1] ^ z) >> bits != 0 {
        return draft_at(params, x, z).block;
    }
    let ((mut column, mut profile), (cell_z, y)) = ((*known.0, *known.1), params.fields.locate(z));
    if x != from[0] {
        column = Column::new(params, x);
        let row_half = half(params.ground.cell_key.row, cell_z);
        profile = Profile::new(params, &column, row_half, profile.biomes, profile.density_below);
    }
    let is_shared =
        |axis: usize| rectangle_middle(from[axis], axis) == rectangle_middle(to[axis], axis);
    let owner = if is_shared(0) && is_shared(1) { known.2 } else { Owner::at(params, x, z) };
    draft(params, &column, &profile, y, &Noises::at(params, x, z), owner).block
}
