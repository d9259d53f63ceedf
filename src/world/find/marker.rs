//! Seeks markers in the squares that hold one each, the nearest squares first.

use super::Scanner;
use crate::kind::marker::Marker;
use crate::math::coords::Block;
use crate::math::disc::{self, Ranked};
use crate::world::{World, markers::Grid};
use rayon::prelude::*;

/// A rectangle of squares, with the nearest of its blocks.
type Group = (Ranked, [[i64; 2]; 2]);

pub fn nearest<S: Scanner>(
    world: &World,
    name: &str,
    from: Block,
    within: u64,
    scanner: &mut S,
) -> Result<Option<Ranked>, S::Stop> {
    let Some(grid) = world.grid_of(name) else {
        return Ok(world
            .nearest_of_kind(name, from, within, 1, scanner)?
            .first()
            .map(|it| Ranked::new(from, it.at)));
    };
    let (groups, mut best) = (groups(grid, from, within), None::<Ranked>);
    let (mut rest, mut together) = (&groups[..], 1);
    loop {
        let hopeful = rest.iter().take(together).take_while(|it| best.is_none_or(|to| it.0 < to));
        let (batch, later) = rest.split_at(hopeful.count());
        let Some((gap, _)) = batch.first() else { return Ok(best) };
        scanner.passed(gap.whole_blocks())?;
        let named = markers(world, grid, batch).into_iter().filter(|it| it.name == name);
        let places = named.map(|it| Ranked::new(from, it.at)).filter(|it| it.is_within(within));
        best = best.into_iter().chain(places).min();
        (rest, together) = (later, rayon::current_num_threads().min(2 * together));
    }
}

/// The kind's own markers whose squares reach within `radius`, and perhaps more; none if that is past their
/// reach. It reports `passed` as progress.
pub fn around<S: Scanner>(
    world: &World,
    from: Block,
    radius: u64,
    passed: u64,
    scanner: &mut S,
) -> Result<Vec<Marker>, S::Stop> {
    let mut all = Vec::new();
    for grid in
        world.grids().filter(|it| it.place.is_none() && radius <= it.reach * u64::from(it.spacing))
    {
        for batch in groups(grid, from, radius).chunks(rayon::current_num_threads()) {
            scanner.passed(passed)?;
            all.extend(markers(world, grid, batch));
        }
    }
    Ok(all)
}

fn markers(world: &World, grid: Grid, groups: &[Group]) -> Vec<Marker> {
    let of = |group: &Group| world.markers_of_squares(grid, group.1);
    groups.par_iter().flat_map_iter(of).collect()
}

/// The squares that reach within `radius`, the nearest groups first.
fn groups(grid: Grid, from: Block, radius: u64) -> Vec<Group> {
    // Squares are asked for in groups that reach this far from their middle one.
    let (side, reach) = (i64::from(grid.spacing), grid.batch - 1);
    let spans = |centre: i64| -> Vec<[i64; 2]> {
        let [first, last] = disc::around(centre, radius).map(|block| block.div_euclid(side));
        let step = 2 * reach + 1;
        let start = first - (first - centre.div_euclid(side) + reach).rem_euclid(step);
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
