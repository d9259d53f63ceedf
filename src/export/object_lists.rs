//! Plants, spawn plots, buildings and features as CSV or JSON Lines. Both formats have the same fields.

use super::decimals::tidy;
use super::error::ExportError;
use super::file::{Output, writing};
use super::reader::{WorldReader, local};
use super::request::Format;
use crate::math::coords::{Block, Region};
use crate::math::disc::corners;
use crate::world::features::Feature;
use serde_json::{Value, json};
use std::io::{self, Write};

const PLANT_FIELDS: [&str; 13] = [
    "species",
    "species_id",
    "x",
    "y",
    "z",
    "width",
    "height",
    "depth",
    "yaw",
    "spacing",
    "chunk_x",
    "chunk_z",
    "id",
];
const PLOT_FIELDS: [&str; 5] = ["x", "z", "biome", "biome_id", "weight"];

const BUILDING_FIELDS: [&str; 9] =
    ["style", "shape", "x", "y", "z", "width", "height", "depth", "yaw"];
const FEATURE_FIELDS: [&str; 9] =
    ["kind", "name", "x", "y", "z", "radius", "richness", "data", "id"];

/// The plants that stand in a region, chunk by chunk.
pub fn write_plants(
    file: &mut Output,
    reader: &mut WorldReader,
    region: Region,
    format: Format,
) -> Result<(), ExportError> {
    let (world, path) = (reader.world, file.path().to_owned());
    let first = Block::new(region.x, region.z).chunk(world.chunk_size());
    let mut table = Table::new(file, format, PLANT_FIELDS).map_err(writing(&path))?;
    reader.chunks(region, |chunk| {
        for plant in chunk.plants() {
            let Some([x, z]) = local(region, chunk.origin(), [plant.x, plant.z]) else { continue };
            let [width, height, depth] = plant.size;
            let row = [
                json!(world.species()[usize::from(plant.species)].name),
                json!(plant.species),
                json!(x),
                json!(tidy(plant.y)),
                json!(z),
                json!(width),
                json!(height),
                json!(depth),
                json!(tidy(plant.yaw)),
                json!(plant.spacing),
                json!(chunk.coord().x - first.x),
                json!(chunk.coord().z - first.z),
                json!(plant.id),
            ];
            table.add(row).map_err(writing(&path))?;
        }
        Ok(())
    })?;
    table.finish().map_err(writing(&path))
}

/// The spawn plots whose top-left blocks lie in a region, chunk by chunk.
pub fn write_spawn_plots(
    file: &mut Output,
    reader: &mut WorldReader,
    region: Region,
    format: Format,
) -> Result<(), ExportError> {
    let (world, path) = (reader.world, file.path().to_owned());
    let mut table = Table::new(file, format, PLOT_FIELDS).map_err(writing(&path))?;
    reader.chunks(region, |chunk| {
        for plot in chunk.spawn_plots() {
            let [x, z] = plot.plot.map(|index| index * i64::from(world.plot_size()));
            let Some([x, z]) = local(region, Block::new(x, z), [0.0; 2]) else { continue };
            let biome = world.biome(plot.biome).map(|biome| &biome.name);
            let row = [
                json!(x as u32),
                json!(z as u32),
                json!(biome),
                json!(plot.biome),
                json!(plot.weight),
            ];
            table.add(row).map_err(writing(&path))?;
        }
        Ok(())
    })?;
    table.finish().map_err(writing(&path))
}

/// The buildings whose centres lie in a region, chunk by chunk.
pub fn write_buildings(
    file: &mut Output,
    reader: &mut WorldReader,
    region: Region,
    format: Format,
) -> Result<(), ExportError> {
    let path = file.path().to_owned();
    let mut table = Table::new(file, format, BUILDING_FIELDS).map_err(writing(&path))?;
    reader.chunks(region, |chunk| {
        for it in chunk.buildings() {
            let Some([x, z]) = local(region, chunk.origin(), [it.x, it.z]) else { continue };
            let [y, width, height, depth, yaw] =
                [it.y, it.size[0], it.size[1], it.size[2], it.yaw].map(|it| json!(tidy(it)));
            table
                .add([
                    json!(it.style),
                    json!(it.kind.name()),
                    json!(x),
                    y,
                    json!(z),
                    width,
                    height,
                    depth,
                    yaw,
                ])
                .map_err(writing(&path))?;
        }
        Ok(())
    })?;
    table.finish().map_err(writing(&path))
}

/// The markers of a region and what its land has, each with the height of the ground there.
pub fn write_features(
    file: &mut Output,
    reader: &mut WorldReader,
    region: Region,
    format: Format,
) -> Result<(), ExportError> {
    let (path, [from, to]) = (file.path().to_owned(), corners(region));
    let rows = reader.query(move |world| {
        let row = |it: Feature| {
            let y = world.heights().map_or(Ok(0.0), |layer| world.sample(layer.name, it.at))?;
            let [x, z] = [it.at.x - from.x, it.at.z - from.z].map(Value::from);
            let (name, data) = (it.name.as_deref().unwrap_or_default(), world.data_of(it.kind));
            Ok([
                json!(it.kind),
                json!(name),
                x,
                json!(tidy(y)),
                z,
                json!(it.radius),
                json!(it.richness),
                json!(data),
                json!(it.id()),
            ])
        };
        world.features(from, to)?.into_iter().map(row).collect::<Result<Vec<_>, _>>()
    })?;
    let mut table = Table::new(file, format, FEATURE_FIELDS).map_err(writing(&path))?;
    rows.into_iter()
        .try_for_each(|row| table.add(row))
        .and(table.finish())
        .map_err(writing(&path))?;
    reader.advance(region.samples())
}

enum Table<'a, const N: usize> {
    Csv(Box<csv::Writer<&'a mut Output>>),
    Lines(&'a mut Output, [&'static str; N]),
}

impl<'a, const N: usize> Table<'a, N> {
    fn new(file: &'a mut Output, format: Format, fields: [&'static str; N]) -> io::Result<Self> {
        if format != Format::Csv {
            return Ok(Self::Lines(file, fields));
        }
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(fields)?;
        Ok(Self::Csv(Box::new(writer)))
    }

    fn add(&mut self, row: [Value; N]) -> io::Result<()> {
        match self {
            Self::Csv(writer) => Ok(writer.write_record(row.map(cell))?),
            Self::Lines(file, fields) => {
                for (index, (field, value)) in fields.iter().zip(&row).enumerate() {
                    write!(file, "{}\"{field}\":{value}", if index == 0 { '{' } else { ',' })?;
                }
                file.write_all(b"}\n")
            }
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Csv(mut writer) => writer.flush(),
            Self::Lines(..) => Ok(()),
        }
    }
}

/// A spreadsheet would run text that begins like a formula, unless an apostrophe comes first.
fn cell(value: Value) -> String {
    match value {
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Value::String(text) => text,
        number => number.to_string(),
    }
}
