//! Seeks markers in the squares that hold one each, the nearest squares first.

use super::Scanner;
use super::effort::Effort;
use crate::kind::marker::Marker;
use crate::math::coords::Block;
use crate::math::disc::{self, Ranked};
use crate::world::World;
use rayon::prelude::*;

/// Squares are asked for in groups that reach this far from their middle one.
const GROUP_REACH: i64 = 7;

/// A rectangle of squares, with the nearest of its blocks.
type Group = (Ranked, [[i64; 2]; 2]);

pub fn nearest<S: Scanner>(
    world: &World,
    name: &str,
    from: Block,
    within: u64,
    scanner: &mut S,
) -> Result<Option<Ranked>, S::Stop> {
    let (groups, mut best) = (groups(world, from, within), None::<Ranked>);
    let (mut rest, mut together) = (&groups[..], 1);
    loop {
        let hopeful = rest.iter().take(together).take_while(|it| best.is_none_or(|to| it.0 < to));
        let (batch, later) = rest.split_at(hopeful.count());
        let Some((gap, _)) = batch.first() else { return Ok(best) };
        scanner.passed(gap.whole_blocks())?;
        let named = markers(world, batch).into_iter().filter(|it| it.name == name);
        let places = named.map(|it| Ranked::new(from, it.at)).filter(|it| it.is_within(within));
        best = best.into_iter().chain(places).min();
        (rest, together) = (later, rayon::current_num_threads().min(2 * together));
    }
}

/// The markers whose squares reach within `radius`, and perhaps more; none if that is past their
/// reach. It reports `passed` as progress.
pub fn around<S: Scanner>(
    world: &World,
    from: Block,
    radius: u64,
    passed: u64,
    scanner: &mut S,
) -> Result<Vec<Marker>, S::Stop> {
    let side = world.generator().marker_spacing().unwrap_or(0);
    let mut all = Vec::new();
    if radius <= Effort::of(world).marker_squares * u64::from(side) {
        for batch in groups(world, from, radius).chunks(rayon::current_num_threads()) {
            scanner.passed(passed)?;
            all.extend(markers(world, batch));
        }
    }
    Ok(all)
}

fn markers(world: &World, groups: &[Group]) -> Vec<Marker> {
    let of = |(_, [first, last]): &Group| world.markers_of_squares(*first, *last);
    groups.par_iter().flat_map_iter(of).collect()
}

/// The squares that reach within `radius`, the nearest groups first.
fn groups(world: &World, from: Block, radius: u64) -> Vec<Group> {
    let Some(side) = world.generator().marker_spacing().map(i64::from) else { return Vec::new() };
    let spans = |centre: i64| -> Vec<[i64; 2]> {
        let [first, last] = disc::around(centre, radius).map(|block| block.div_euclid(side));
        let step = 2 * GROUP_REACH + 1;
        let start = first - (first - centre.div_euclid(side) + GROUP_REACH).rem_euclid(step);
        let starts = (start..=last).step_by(step as usize);
        starts.map(|start| [start.max(first), (start + step - 1).min(last)]).collect()
    };
    let (columns, mut groups) = (spans(from.x), Vec::new());
    for [top, bottom] in spans(from.z) {
        for &[left, right] in &columns {
            let low = Block::new(left * side, top * side);
            let high = Block::new((right + 1) * side - 1, (bottom + 1) * side - 1);
            groups.push((Ranked::nearest_of(from, [low, high]), [[left, top], [right, bottom]]));
        }
    }
    groups.retain(|group| group.0.is_within(radius));
    groups.sort_unstable();
    groups
}
