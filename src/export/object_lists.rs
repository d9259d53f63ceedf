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
    let (path, world) = (file.path().to_owned(), reader.world);
    let row = |(it, [x, y, z]): (Feature, [f64; 3])| {
        let (name, data) = (it.name.as_deref().unwrap_or_default(), world.data_of(it.kind));
        [
            json!(it.kind),
            json!(name),
            json!(x as i64),
            json!(tidy(y)),
            json!(z as i64),
            json!(it.radius),
            json!(it.richness),
            json!(data),
            json!(it.id()),
        ]
    };
    let rows = features_with_heights(reader, region)?.into_iter().map(row);
    let mut table = Table::new(file, format, FEATURE_FIELDS).map_err(writing(&path))?;
    rows.into_iter()
        .try_for_each(|row| table.add(row))
        .and(table.finish())
        .map_err(writing(&path))?;
    reader.advance(region.samples())
}

/// The features of a region, each with its metres from that region's left edge, above sea level, and from its top edge.
pub fn features_with_heights(
    reader: &WorldReader,
    region: Region,
) -> Result<Vec<(Feature, [f64; 3])>, ExportError> {
    let [from, to] = corners(region);
    reader.query(move |world| {
        let placed = |it: Feature| {
            let y = world.heights().map_or(Ok(0.0), |layer| world.sample(layer.name, it.at))?;
            let [x, z] = [it.at.x - from.x, it.at.z - from.z].map(|it| it as f64);
            Ok((it, [x, y, z]))
        };
        world.features(from, to)?.into_iter().map(placed).collect()
    })
}

pub struct Table<'a, const N: usize> {
    sink: Sink<'a, N>,
    rows: usize,
}

enum Sink<'a, const N: usize> {
    Csv(Box<csv::Writer<&'a mut Output>>),
    Lines(&'a mut Output, [&'static str; N]),
}

impl<'a, const N: usize> Table<'a, N> {
    pub fn new(
        file: &'a mut Output,
        format: Format,
        fields: [&'static str; N],
    ) -> io::Result<Self> {
        if format != Format::Csv {
            return Ok(Self { sink: Sink::Lines(file, fields), rows: 0 });
        }
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(fields)?;
        Ok(Self { sink: Sink::Csv(Box::new(writer)), rows: 0 })
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn add(&mut self, row: [Value; N]) -> io::Result<()> {
        self.rows += 1;
        match &mut self.sink {
            Sink::Csv(writer) => Ok(writer.write_record(row.map(cell))?),
            Sink::Lines(file, fields) => {
                for (index, (field, value)) in fields.iter().zip(&row).enumerate() {
                    write!(file, "{}\"{field}\":{value}", if index == 0 { '{' } else { ',' })?;
                }
                file.write_all(b"}\n")
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::Csv(mut writer) => writer.flush(),
            Sink::Lines(..) => Ok(()),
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
