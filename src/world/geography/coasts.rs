//! Bays and seas, told apart by how soon the sea ends in each direction.

use super::landmark::Landmark;
use super::reader::read;
use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::math::direction::{heading, moved};
use crate::math::hash::{Key, hash};
use crate::terrain::{planes::WATER_KIND, waters::WaterKind};
use crate::world::World;

const RAYS: usize = 16;
/// In samples.
const REACH: i64 = 16;

pub fn bay(world: &World, cells: Region) -> Option<Landmark> {
    best(world, cells, "bay", |_, rays| {
        let (clearance, shores) =
            (*rays.iter().min()?, rays.iter().filter(|it| **it < REACH).count());
        // Its shores lie on most sides, and not only on two, as those of a strait do.
        let is_strait =
            (0..RAYS / 2).any(|ray| rays[ray] == REACH && rays[ray + RAYS / 2] == REACH);
        ((10..RAYS).contains(&shores) && clearance >= 3 && !is_strait)
            .then_some((clearance, 4 * clearance + shores as i64))
    })
}

pub fn sea(world: &World, cells: Region) -> Option<Landmark> {
    let key = Key::new(world.seed().bits(), "names.sea");
    best(world, cells, "sea", |[x, z], rays| {
        let clearance = *rays.iter().min()?;
        (clearance >= 4).then(|| (clearance, clearance.min(8) << 32 | i64::from(hash(key, x, z))))
    })
}

/// `judge` gives a sample's radius and score from the length of open sea in each direction.
fn best(
    world: &World,
    cells: Region,
    usual: &'static str,
    judge: impl Fn([i64; 2], [i64; RAYS]) -> Option<(i64, i64)>,
) -> Option<Landmark> {
    let is_sea = |kinds: &Plane, [x, z]: [i64; 2]| kinds.at(x, z) == WaterKind::Sea as i32;
    let own = read(world, WATER_KIND, cells);
    let candidates: Vec<[i64; 2]> =
        cells.pieces(2).map(|it| [it.x, it.z]).filter(|it| is_sea(&own, *it)).collect();
    let kinds = candidates.first().map(|_| read(world, WATER_KIND, cells.grown(REACH as u32)))?;
    let headings: [_; RAYS] = std::array::from_fn(|ray| heading(((ray << 16) / RAYS) as i32));
    let judged = candidates.into_iter().filter_map(|cell| {
        let rays = headings.map(|it| {
            (1..REACH).find(|steps| !is_sea(&kinds, moved(cell, it, *steps))).unwrap_or(REACH)
        });
        judge(cell, rays).map(|(radius, score)| (score, cell, radius))
    });
    judged.max().map(|(score, cell, radius)| Landmark::new(cells.level, cell, radius, usual, score))
}
