//! The lists of a scene: plants, buildings, places and roads, in one engine's own axes and units.

use super::batch::Batch;
use super::decimals::tidy;
use super::engine_settings::list_origin;
use super::error::{ExportError, writing};
use super::file::Output;
use super::object_lists::{Table, features_with_heights};
use super::plan::Plan;
use super::reader::{WorldReader, local};
use super::request::Target;
use crate::math::coords::Region;
use crate::math::{disc::corners, position::Position};
use serde_json::{Value, json};

const THING_FIELDS: [&str; 10] =
    ["index", "name", "x", "y", "z", "size_x", "size_y", "size_z", "yaw_degrees", "data"];
const PLACE_FIELDS: [&str; 8] = ["index", "kind", "name", "x", "y", "z", "radius", "data"];
const ROAD_FIELDS: [&str; 10] =
    ["index", "line", "kind", "name", "x", "y", "z", "width", "is_bridge", "data"];

/// Turns metres east, up and south of an area's corner into an engine's coordinates.
struct Axes {
    target: Option<Target>,
    origin: [f64; 3],
}

impl Axes {
    fn length(&self, metres: f64) -> f64 {
        if self.target == Some(Target::Unreal) { 100.0 * metres } else { metres }
    }

    fn size(&self, [east, up, south]: [f64; 3]) -> [f64; 3] {
        if self.target == Some(Target::Unreal) { [east, south, up] } else { [east, up, south] }
            .map(|it| self.length(it))
    }

    fn point(&self, [east, up, south]: [f64; 3]) -> [Value; 3] {
        let offset =
            self.size([east, up, if self.target == Some(Target::Unity) { -south } else { south }]);
        [0, 1, 2].map(|axis| json!(tidy(self.origin[axis] + offset[axis])))
    }

    /// Left-handed engines turn as the map does.
    fn yaw(&self, radians: f64) -> f64 {
        let is_left_handed = matches!(self.target, Some(Target::Unity | Target::Unreal));
        if is_left_handed { radians } else { -radians }.to_degrees()
    }

    fn thing(
        &self,
        index: usize,
        [name, data]: [&str; 2],
        at: [f64; 3],
        size: [f64; 3],
        yaw: f64,
    ) -> [Value; 10] {
        let ([x, y, z], [size_x, size_y, size_z]) =
            (self.point(at), self.size(size).map(|it| json!(tidy(it))));
        [
            json!(index),
            json!(name),
            x,
            y,
            z,
            size_x,
            size_y,
            size_z,
            json!(tidy(self.yaw(yaw))),
            json!(data),
        ]
    }
}

pub fn write(plan: &Plan, reader: &mut WorldReader, batch: &mut Batch) -> Result<(), ExportError> {
    let axes =
        Axes { target: plan.request.target, origin: list_origin(plan.lead()).unwrap_or_default() };
    let [plants, buildings, places, roads] = plan.list_paths().map(|path| batch.create(&path));
    let mut files = [plants?, buildings?, places?, roads?];
    let [plants, buildings, places, roads] = &mut files;
    write_things(plan, &axes, reader, [plants, buildings])?;
    write_places(plan, &axes, reader, places)?;
    write_roads(plan, &axes, reader, roads)?;
    files.into_iter().try_for_each(Output::close)
}

fn write_things(
    plan: &Plan,
    axes: &Axes,
    reader: &mut WorldReader,
    files: [&mut Output; 2],
) -> Result<(), ExportError> {
    let (world, blocks, failed) = (&plan.world, plan.list_area(), writing(&plan.request.path));
    let [plants, buildings] =
        files.map(|file| Table::new(file, plan.format, THING_FIELDS).map_err(&failed));
    let (mut plants, mut buildings) = (plants?, buildings?);
    reader.chunks(blocks, |chunk| {
        for it in chunk.plants() {
            let Some([x, z]) = local(blocks, chunk.origin(), [it.x, it.z]) else { continue };
            let species = &world.species()[usize::from(it.species)];
            let row = axes.thing(
                plants.len(),
                [&species.name, &species.data],
                [x, it.y, z],
                it.size,
                it.yaw,
            );
            plants.add(row).map_err(&failed)?;
        }
        for it in chunk.buildings() {
            let Some([x, z]) = local(blocks, chunk.origin(), [it.x, it.z]) else { continue };
            let row = axes.thing(
                buildings.len(),
                [it.style, world.data_of(it.style)],
                [x, it.y, z],
                it.size,
                it.yaw,
            );
            buildings.add(row).map_err(&failed)?;
        }
        Ok(())
    })?;
    plants.finish().and(buildings.finish()).map_err(failed)
}

fn write_places(
    plan: &Plan,
    axes: &Axes,
    reader: &WorldReader,
    file: &mut Output,
) -> Result<(), ExportError> {
    let failed = writing(&plan.request.path);
    let mut table = Table::new(file, plan.format, PLACE_FIELDS).map_err(&failed)?;
    for (it, [x, y, z]) in features_with_heights(reader, plan.list_area())? {
        let ([x, y, z], radius) = (axes.point([x, y, z]), axes.length(it.radius.into()));
        let (name, data) = (it.name.unwrap_or_default(), plan.world.data_of(it.kind));
        table
            .add([
                json!(table.len()),
                json!(it.kind),
                json!(name),
                x,
                y,
                z,
                json!(radius),
                json!(data),
            ])
            .map_err(&failed)?;
    }
    table.finish().map_err(failed)
}

/// A road that leaves the area and comes back is two lines.
fn write_roads(
    plan: &Plan,
    axes: &Axes,
    reader: &WorldReader,
    file: &mut Output,
) -> Result<(), ExportError> {
    let (blocks, failed): (Region, _) = (plan.list_area(), writing(&plan.request.path));
    let ([from, to], mut line) = (corners(blocks), 0);
    let mut table = Table::new(file, plan.format, ROAD_FIELDS).map_err(&failed)?;
    for road in reader.query(move |world| world.roads(from, to))? {
        let [left, top] = Position::corner(road.from.at).offset_from(Position::corner(from));
        let points: Vec<(usize, [f64; 3])> = road
            .points()
            .iter()
            .map(|[x, z, height]| [left + x, *height, top + z])
            .enumerate()
            .collect();
        let is_inside =
            |(_, [x, _, z]): &(usize, [f64; 3])| local(blocks, from, [*x, *z]).is_some();
        for run in points.split(|it| !is_inside(it)).filter(|run| run.len() > 1) {
            for (index, point) in run {
                let is_bridge =
                    road.bridges().iter().any(|[first, last]| (first..last).contains(&index));
                let ([x, y, z], name) =
                    (axes.point(*point), road.name.as_deref().unwrap_or_default());
                let (width, data) = (axes.length(road.width), plan.world.data_of(road.kind));
                let row = [
                    json!(table.len()),
                    json!(line),
                    json!(road.kind),
                    json!(name),
                    x,
                    y,
                    z,
                    json!(width),
                    json!(is_bridge),
                    json!(data),
                ];
                table.add(row).map_err(&failed)?;
            }
            line += 1;
        }
    }
    table.finish().map_err(failed)
}
