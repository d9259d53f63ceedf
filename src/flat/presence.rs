//! Finds whether a biome occurs in a disc around the origin, without sampling every block.
//!
//! A cell has one biome, and its blocks lie near its site. So a cell of the biome well inside the
//! disc settles it with one sample, and only those on the rim need their blocks looked at.

use super::field::CellField;
use super::tuned_kernel;
use crate::math::coords::{Block, Region};
use crate::math::disc::{Disc, Ranked};
use crate::noise::value::{Span, Walk, blend};
use crate::noise::voronoi::{CELL, CELL_BITS, Voronoi};
use crate::rules::classify;
use std::ops::Range;

const PIECE: u32 = 256;

/// The cells that can own a block of a disc, whatever the seed.
pub struct Cells {
    /// No block is further than this from its cell's site.
    site_reach: i64,
    /// Their middles are at most this far from the origin.
    pub radius: i64,
    /// On each axis.
    pub indices: Range<i64>,
    /// For each row, its cells as offsets from the first index.
    rows: Vec<Range<usize>>,
}

pub enum Presence {
    Certain,
    /// The biome can occur only in these regions.
    Possible(Vec<Region>),
}

impl Cells {
    pub fn new(voronoi: &Voronoi, radius: u64) -> Self {
        let size = i64::from(voronoi.cell_size);
        // Just over the square root of two, and some blocks for rounding.
        let diagonal = |side: i32| ((i64::from(side) * size * 1449) >> (CELL_BITS + 10)) + 3;
        // The winning site is no further from a moved block than the site of the cell it is in.
        let site_reach = diagonal(CELL / 2 + voronoi.site_reach + voronoi.warp_reach);
        let radius = radius as i64 + site_reach + diagonal(voronoi.site_reach);
        let within =
            |reach: i64| -((reach + size / 2) / size)..(reach - size / 2).div_euclid(size) + 1;
        let indices = within(radius);
        let row = |z: i64| {
            let xs = within((radius.pow(2) - (z * size + size / 2).pow(2)).isqrt());
            (xs.start - indices.start) as usize..(xs.end - indices.start) as usize
        };
        Self { site_reach, radius, rows: indices.clone().map(row).collect(), indices }
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(Range::len).sum()
    }

    /// `disc` is of level 0, with the radius that these cells were found for.
    pub fn find(&self, field: &CellField, disc: &Disc, biome: u8) -> Presence {
        let (first, period) = (self.indices.start, field.climate_period);
        let mut walk = Walk::new(field.climate_key.column, first, period);
        let next = |_| {
            let span = walk.span();
            walk.advance(1);
            span
        };
        let columns: Vec<Span> = self.indices.clone().map(next).collect();
        let (mut walk, mut regions) = (Walk::new(field.climate_key.row, first, period), Vec::new());
        for (z, offsets) in (first..).zip(&self.rows) {
            let row = walk.span();
            walk.advance(1);
            for offset in offsets.clone() {
                if classify(&field.rules, blend(columns[offset], row)) != i32::from(biome) {
                    continue;
                }
                let [x, z] = field.voronoi.site_block([first + offset as i64, z]);
                let site = Block::new(x, z);
                let distance = (site.x.pow(2) + site.z.pow(2)).isqrt();
                if distance > disc.radius as i64 + self.site_reach {
                    continue;
                }
                let pull = |at: i64| at * (disc.radius as i64).min(distance + 1) / (distance + 1);
                if field.sample(pull(site.x), pull(site.z)) == i32::from(biome) {
                    return Presence::Certain;
                }
                regions.extend(self.overlap(site, disc));
            }
        }
        Presence::Possible(regions)
    }

    /// A rectangle around what a site's blocks can share with the disc.
    fn overlap(&self, site: Block, disc: &Disc) -> Option<Region> {
        let reach = self.site_reach;
        let corner = |sign: i64| Block::new(site.x + sign * reach, site.z + sign * reach);
        let gap = Ranked::nearest_of(disc.centre, [corner(-1), corner(1)]).block();
        let half_chord = |gap: i64| ((disc.radius as i64).pow(2) - gap.pow(2)).checked_isqrt();
        let (across, down) = (half_chord(gap.z)?, half_chord(gap.x)?);
        let chords = Region::new(0, -across, -down, 2 * across as u32 + 1, 2 * down as u32 + 1);
        Region::from_block(0, site, 1, 1).grown(reach as u32).intersection(&chords)
    }
}

/// How many samples of a disc have a biome, in each piece of a region.
pub fn counts(
    field: &CellField,
    disc: &Disc,
    region: Region,
    biome: u8,
) -> impl Iterator<Item = u64> {
    region.pieces(PIECE).filter(|piece| disc.gap(*piece).is_within(disc.radius)).map(move |piece| {
        let mut ids = vec![0; piece.samples()];
        tuned_kernel::fill(field, piece, &mut ids);
        disc.count(piece, &ids, biome)
    })
}
