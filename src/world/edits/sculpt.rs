//! Sculpting: what one dab of a soft brush does to the ground.

use crate::edit::brush::{Footprint, WIDEST, level_for};
use crate::edit::{Aspect, Change, Edits, Mark, Slot};
use crate::error::Error;
use crate::graph::stage::Kernel;
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region};
use crate::math::fixed::from_fixed;
use crate::math::position::Position;
use crate::world::World;
use std::collections::HashSet;
use std::sync::Arc;

/// The most that one dab raises, lowers or flattens to, in metres.
const FARTHEST: f64 = 12_000.0;
/// How many cells past the brush a lake runs on into ground that was dug before.
const FLOOD_REACH: u32 = 96;

/// What a brush does to the ground at its centre. Its effect fades toward its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SculptTool {
    /// By this many metres.
    Raise(f64),
    /// By this many metres. Ground that ends below the sea, or below a lake that it opens to, floods.
    Lower(f64),
    /// To this height, fully within half of the radius. A radius over 64 leaves small bumps.
    Flatten(f64),
    /// Toward the mean of the ground around, by this share from 0 to 1.
    Smooth(f64),
}

/// One touch of a brush.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub centre: Position,
    pub radius: f64,
    pub tool: SculptTool,
    /// Of the cells that it changes.
    pub level: u8,
}

impl Touch {
    pub fn new(centre: Position, radius: f64, tool: SculptTool) -> Result<Self, Error> {
        let (name, amount, [min, max]) = match tool {
            SculptTool::Raise(metres) | SculptTool::Lower(metres) => {
                ("the metres", metres, [0.0, FARTHEST])
            }
            SculptTool::Flatten(height) => ("the height", height, [-FARTHEST, FARTHEST]),
            SculptTool::Smooth(share) => ("the share", share, [0.0, 1.0]),
        };
        for (name, number, min, max) in
            [("the radius", radius, 0.5, WIDEST / 2.0), (name, amount, min, max)]
        {
            if !(min..=max).contains(&number) {
                return Err(Error::OutOfRange(format!(
                    "{name} of a brush must be from {min} to {max}, not {number}"
                )));
            }
        }
        Ok(Self { centre, radius, tool, level: level_for(2.0 * radius) })
    }

    fn side(&self) -> f64 {
        f64::from(1_u32 << self.level)
    }

    fn cells(&self) -> Region {
        Region::from_block(self.level, self.centre.block, 1, 1)
            .grown((self.radius / self.side()) as u32 + 1)
    }

    /// From 1 at its centre to 0 at its edge, at the middle of a cell.
    fn weight(&self, slot: Slot) -> f64 {
        let half = f64::from(1_u32 << slot.level) / 2.0;
        let [x, z] = Position::corner(slot.at).offset_from(self.centre).map(|it| it + half);
        let softness = if matches!(self.tool, SculptTool::Flatten(_)) { 0.5 } else { 1.0 };
        let inside = ((1.0 - (x * x + z * z).sqrt() / self.radius) / softness).clamp(0.0, 1.0);
        inside * inside * (3.0 - 2.0 * inside)
    }

    /// `world` lacks `edits`.
    pub fn changes(&self, world: &World, edits: &Edits) -> Result<Vec<Change>, Error> {
        if world.heights().is_none() {
            return Err(Error::Edit(format!("a {} world has no heights to sculpt", world.kind())));
        }
        let (cells, slot) =
            (self.cells(), |cell: Region| Slot::new(Aspect::Height, cell.level, first_block(cell)));
        let slots = cells
            .pieces(1)
            .map(slot)
            .filter(|slot| slot.at.is_in_world() && self.weight(*slot) > 0.0);
        let slots: Vec<Slot> = slots.collect();
        let mut near = edits.around(blocks_of(cells.grown(FLOOD_REACH + 16)));
        let before = world.with_shared_edits(&Arc::new(near.clone()));

        let strength = if let SculptTool::Smooth(share) = self.tool { share } else { 1.0 };
        let mut changes = Vec::new();
        if matches!(self.tool, SculptTool::Flatten(_) | SculptTool::Smooth(_)) {
            // These cells cannot make up for what finer ones hold, so that is worn down itself.
            let footprint =
                Footprint { level: self.level, cells: slots.iter().map(|it| it.at).collect() };
            changes.extend(near.finer(Aspect::Height, &footprint).into_iter().map(
                |(slot, mark)| {
                    let left = f64::from(mark.number()) * (1.0 - strength * self.weight(slot));
                    Change { slot, mark: Mark::of_rise(left as i64) }
                },
            ));
            near.extend(changes.clone());
        }
        let blur = (cells.width / 12).max(1);
        let heights =
            || read(&world.with_shared_edits(&Arc::new(near.clone())), "height", cells.grown(blur));
        let rise: Box<dyn Fn(Region) -> f64> = match self.tool {
            SculptTool::Raise(metres) => Box::new(move |_| metres),
            SculptTool::Lower(metres) => Box::new(move |_| -metres),
            SculptTool::Flatten(height) => {
                let heights = heights();
                Box::new(move |it| height - from_fixed(heights.at(it.x, it.z)))
            }
            SculptTool::Smooth(_) => {
                let heights = heights();
                Box::new(move |cell| {
                    let (around, own) = (cell.grown(blur), i64::from(heights.at(cell.x, cell.z)));
                    let sum: i64 =
                        around.pieces(1).map(|it| i64::from(heights.at(it.x, it.z)) - own).sum();
                    from_fixed((sum / around.samples() as i64) as i32)
                })
            }
        };
        changes.extend(slots.iter().map(|&slot| {
            let added = (1000.0 * strength * self.weight(slot) * rise(slot.cell())).round() as i64;
            Change {
                slot,
                mark: Mark::of_rise(edits.get(slot).map_or(0, |it| it.number().into()) + added),
            }
        }));
        // Only simulated erosion makes lakes.
        if world.graph().is_costly() && !matches!(self.tool, SculptTool::Raise(_)) {
            near.extend(changes.clone());
            let near = Arc::new(near);
            let after = world.with_shared_edits(&near);
            if !flooding([&before, &after], &near, cells.grown(1)).is_empty() {
                changes.extend(flooding([&before, &after], &near, cells.grown(FLOOD_REACH)));
            }
        }
        Ok(changes)
    }
}

fn first_block(cell: Region) -> Block {
    Block::new(cell.x << cell.level, cell.z << cell.level)
}

fn blocks_of(cells: Region) -> Region {
    Region::from_block(
        0,
        first_block(cells),
        cells.width << cells.level,
        cells.height << cells.level,
    )
}

fn read(world: &World, layer: &str, region: Region) -> Plane {
    let plane = world.layer(layer).expect("a world with heights has its water too").plane;
    world.evaluator().planes(plane.stage, region, Kernel::Tuned).swap_remove(plane.index)
}

/// Lets lakes run into the dug cells of a region that lie below them.
fn flooding([before, after]: [&World; 2], edits: &Edits, cells: Region) -> Vec<Change> {
    let [kinds, levels] = ["water_kind", "water_level"].map(|layer| read(before, layer, cells));
    let labels = before.layer("water_kind").map(|layer| layer.labels()).unwrap_or_default();
    let id_of = |name: &str| labels.iter().find(|it| it.name == name).map(|it| i32::from(it.id));
    let (heights, rises) = (read(after, "height", cells), edits.rises(cells, ..));
    let is_lake = |cell: &Region| {
        let (kind, level) = (Some(kinds.at(cell.x, cell.z)), levels.at(cell.x, cell.z));
        let flood = edits.topmost(Aspect::Water, first_block(*cell));
        kind == id_of("lake")
            || (kind != id_of("none") && flood.is_some_and(|it| it.number() == level))
    };
    let mut open: Vec<(Region, i32)> =
        cells.pieces(1).filter(is_lake).map(|it| (it, levels.at(it.x, it.z))).collect();
    // The highest lake runs first.
    open.sort_by_key(|it| it.1);
    let (mut seen, mut changes) = (HashSet::new(), Vec::new());
    while let Some((cell, level)) = open.pop() {
        for next in cell
            .grown(1)
            .pieces(1)
            .filter(|it| cells.contains(it) && rises[cells.offset_of(it)] < 0)
        {
            let (slot, mark) =
                (Slot::new(Aspect::Water, next.level, first_block(next)), Mark::of_number(level));
            if !slot.at.is_in_world() || !seen.insert(next) {
                continue;
            }
            // A bank is marked too, so that the shore follows the ground and not the cells.
            open.extend((heights.at(next.x, next.z) < level).then_some((next, level)));
            changes.extend(
                (edits.get(slot) != Some(&mark)).then_some(Change { slot, mark: Some(mark) }),
            );
        }
    }
    changes
}
