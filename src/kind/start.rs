//! The last step of a search for the start: stepping out from under trees and buildings.

use super::evaluate::Evaluator;
use crate::math::coords::{Block, ChunkCoord};
use std::collections::HashMap;

/// No plant or building reaches further out of its chunk than this many blocks.
const OVERHANG: i64 = 2;

/// The first of some blocks on which a player touches no plant or building.
pub fn first_unobstructed(
    evaluator: &Evaluator,
    mut blocks: impl Iterator<Item = Block>,
) -> Option<Block> {
    let (kind, mut chunks) = (&evaluator.kind, HashMap::<ChunkCoord, _>::new());
    blocks.find(|at| {
        let corners = [[-1, -1], [1, -1], [-1, 1], [1, 1]];
        corners.into_iter().all(|[dx, dz]| {
            let corner = Block::new(at.x + dx * OVERHANG, at.z + dz * OVERHANG);
            let coord = corner.chunk(kind.catalog().chunk_size);
            !chunks.entry(coord).or_insert_with(|| kind.chunk(coord, evaluator)).obstructs(*at)
        })
    })
}

/// The offsets of a square that reaches `reach` from its middle, the nearest first.
pub fn offsets_within(reach: i64) -> Vec<[i64; 2]> {
    let mut offsets: Vec<_> =
        (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| [x, z])).collect();
    offsets.sort_by_key(|[x, z]| x * x + z * z);
    offsets
}
