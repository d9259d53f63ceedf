//! Patch clean-up, against a flood fill that knows nothing of runs or margins.

use super::cases::{Case, assert_same, chunks_around, grown, places, reference};
use crate::worlds::flat;
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use vastmap::{Block, Chunk, ChunkCoord, Region};

fn neighbours(index: usize, side: usize) -> impl Iterator<Item = usize> {
    let (x, z) = (index % side, index / side);
    let around = [(x.wrapping_sub(1), z), (x + 1, z), (x, z.wrapping_sub(1)), (x, z + 1)];
    around.into_iter().filter(move |(x, z)| *x < side && *z < side).map(move |(x, z)| z * side + x)
}

/// The blocks of each patch in a square, and for each block the number of its patch.
fn flood(ids: &[u8], side: usize) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut patches, mut patch_of) = (Vec::new(), vec![usize::MAX; ids.len()]);
    for start in 0..ids.len() {
        if patch_of[start] != usize::MAX {
            continue;
        }
        let (mut blocks, mut done) = (vec![start], 0);
        patch_of[start] = patches.len();
        while done < blocks.len() {
            for next in neighbours(blocks[done], side) {
                if ids[next] == ids[start] && patch_of[next] == usize::MAX {
                    patch_of[next] = patches.len();
                    blocks.push(next);
                }
            }
            done += 1;
        }
        patches.push(blocks);
    }
    (patches, patch_of)
}

fn clean(ids: &mut [u8], side: usize, case: &Case, scope: &str) {
    let min_area = case.count("patches.min_area");
    for _ in 0..case.count("patches.passes") {
        let before = ids.to_vec();
        let (patches, patch_of) = flood(&before, side);
        for blocks in patches.iter().filter(|blocks| blocks.len() < min_area) {
            let mut scores = BTreeMap::<u8, usize>::new();
            let touching = blocks.iter().flat_map(|block| neighbours(*block, side));
            for other in touching.filter(|other| before[*other] != before[blocks[0]]) {
                let score = scores.entry(before[other]).or_default();
                let area = patches[patch_of[other]].len();
                *score = if scope == "world" { *score + 1 } else { area.max(*score) };
            }
            if let Some((id, _)) = scores.into_iter().max_by_key(|(id, it)| (*it, Reverse(*id))) {
                blocks.iter().for_each(|block| ids[*block] = id);
            }
        }
    }
}

fn area_of(chunk: &Chunk) -> Region {
    Region::from_block(0, chunk.origin(), chunk.size(), chunk.size())
}

fn differences(first: &[u8], second: &[u8]) -> usize {
    first.iter().zip(second).filter(|(a, b)| a != b).count()
}

#[test]
fn with_world_scope_chunks_side_by_side_equal_one_clean_up_of_the_whole_area() {
    let (rng, mut changed) = (&mut Rng::with_seed(1), 0);
    for case in Case::all(18) {
        // Twice the documented margin, so that the oracle does not lean on it.
        let margin = 2 * case.count("patches.passes") * case.count("patches.min_area");
        let places = places(rng);
        for place in [places[rng.usize(..3)], places[3]] {
            let (area, chunks) = chunks_around(&case.world, place);
            let sampled = reference(&case.world, "biome", grown(area, margin as u32));
            let mut whole = sampled.clone();
            clean(whole.bytes_mut(), sampled.region.width as usize, &case, "world");
            for chunk in chunks {
                let context = format!("{}, {:?}", case.name, chunk.coord());
                assert_same(chunk.biomes(), whole.cropped(area_of(&chunk)).bytes(), &context);
                changed += differences(chunk.biomes(), sampled.cropped(area_of(&chunk)).bytes());
            }
        }
    }
    assert!(changed > 10_000, "the clean-up changed only {changed} blocks");
}

#[test]
fn with_chunk_scope_each_chunk_equals_a_clean_up_of_that_chunk_alone() {
    let (rng, mut changed) = (&mut Rng::with_seed(2), 0);
    for case in Case::all(18).map(|case| case.with("patches.scope", "chunk")) {
        for chunk in places(rng).into_iter().flat_map(|at| chunks_around(&case.world, at).1) {
            let sampled = reference(&case.world, "biome", area_of(&chunk));
            let mut ids = sampled.bytes().to_vec();
            clean(&mut ids, chunk.size() as usize, &case, "chunk");
            assert_same(chunk.biomes(), &ids, &format!("{}, {:?}", case.name, chunk.coord()));
            changed += differences(&ids, sampled.bytes());
        }
    }
    assert!(changed > 10_000, "the clean-up changed only {changed} blocks");
}

#[test]
fn without_clean_up_a_chunk_of_any_size_is_the_sampled_biomes() {
    let rng = &mut Rng::with_seed(3);
    for size in 16..=256 {
        let world = flat(&format!("chunks.size = {size}\npatches.passes = 0\ncells.size = 24"));
        let place = places(rng)[rng.usize(..5)];
        let chunk = world.chunk(place.chunk(size)).unwrap();
        let sampled = reference(&world, "biome", area_of(&chunk));
        assert_eq!(chunk.size(), size);
        assert_same(chunk.biomes(), sampled.bytes(), &format!("chunks of {size}"));
        assert_eq!(chunk.biome_at(place), Some(world.biome_at(place).unwrap().id));
    }
}

#[test]
fn a_chunk_answers_only_for_its_own_blocks() {
    let chunk = flat("").chunk(ChunkCoord::new(-1, 2)).unwrap();
    assert_eq!(chunk.biome_at(Block::new(-32, 64)), chunk.biomes().first().copied());
    assert_eq!(chunk.biome_at(Block::new(-1, 95)), chunk.biomes().last().copied());
    for (x, z) in [(0, 64), (-33, 64), (-1, 96), (-1, 63), (i64::MIN, i64::MAX)] {
        assert_eq!(chunk.biome_at(Block::new(x, z)), None);
    }
}
