//! Regions: wide stretches of one sort of land, such as a forest or a range.

use super::landmark::{Landmark, cells_of};
use super::reader::read;
use crate::math::coords::Region;
use crate::math::fixed::ONE;
use crate::terrain::planes::{HEIGHT, SLOPE, WATER};
use crate::world::World;

/// How far around a sample its like are counted, and the share of them that makes a region, out of 100.
const REACH: u32 = 8;
const LEAST_SHARE: usize = 40;
/// A range is this high and steep, or else higher than the last.
const RANGE: [i32; 3] = [450 * ONE, 9 * ONE, 1500 * ONE];
const PLAIN: &str = "a plain";
/// A biome is of the first sort that has a word which is in its name. Water is of none.
const SORTS: [(Option<&str>, &[&str]); 5] = [
    (None, &["ocean", "sea", "water", "abyss", "lake"]),
    (Some("a snowfield"), &["snow", "tundra", "ice", "glacier"]),
    (Some("a marsh"), &["swamp", "marsh", "mangrove", "bog", "fen"]),
    (Some("a forest"), &["forest", "wood", "jungle", "taiga"]),
    (Some("a desert"), &["desert", "dune", "badland", "canyon", "volcano", "waste"]),
];

pub fn propose(world: &World, cells: Region) -> Option<Landmark> {
    let (wider, mut by_biome) = (cells.grown(REACH), [Some(PLAIN); 256]);
    for biome in world.biomes() {
        let name = biome.name.to_lowercase();
        let has = |word: &&str| {
            name.split(['_', ' ']).any(|it| it.starts_with(word) && it.len() <= word.len() + 5)
        };
        by_biome[usize::from(biome.id)] =
            SORTS.iter().find(|it| it.1.iter().any(has)).map_or(Some(PLAIN), |it| it.0);
    }
    let biomes = read(world, world.layers()[0].plane, wider);
    let ground =
        world.heights().map(|_| [HEIGHT, SLOPE, WATER].map(|plane| read(world, plane, wider)));
    let sort_of = |[x, z]: [i64; 2]| match ground
        .as_ref()
        .map(|planes| planes.each_ref().map(|it| it.at(x, z)))
    {
        Some([.., water]) if water > 0 => None,
        Some([height, slope, _]) if height > RANGE[0] && slope > RANGE[1] || height > RANGE[2] => {
            Some("a range")
        }
        _ => by_biome[biomes.at(x, z) as usize],
    };
    let sorts: Vec<Option<&str>> = cells_of(wider).map(sort_of).collect();
    let judged = cells.pieces(2).filter_map(|it| {
        let (sample, side) = (Region { width: 1, height: 1, ..it }, 2 * REACH as usize + 1);
        let usual = sorts[wider.offset_of(&sample)]?;
        let rows =
            sorts[wider.offset_of(&sample.grown(REACH))..].chunks(wider.width as usize).take(side);
        let alike = rows.flat_map(|row| &row[..side]).filter(|it| **it == Some(usual)).count();
        // Plains are what is left, so any other sort says more.
        let score = alike as i64 * if usual == PLAIN { 2 } else { 3 };
        (100 * alike >= LEAST_SHARE * side * side).then_some((score, [it.x, it.z], usual))
    });
    judged
        .max()
        .map(|(score, cell, usual)| Landmark::new(cells.level, cell, REACH.into(), usual, score))
}
