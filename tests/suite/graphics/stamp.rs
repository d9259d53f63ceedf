//! A stage from outside the library: it adds a large raster of heights to another stage's.

use bytemuck::{bytes_of, cast_slice_mut};
use std::sync::Arc;
use vastmap::internals::graph::builder::{GraphBuilder, GraphError};
use vastmap::internals::graph::stage::{BulkData, JOB_BYTES, Kernel, Pass, Plan, Program, Stage};
use vastmap::internals::layer::id::{Input, StageId};
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::math::hash::hash_bytes;
use vastmap::internals::terrain::planes::RELIEF;
use vastmap::internals::world::definition::{Extension, NewLayer};
use vastmap::{Block, Encoding, Region};

/// A cell is 16 m wide, and the raster 8 km. That is 1 MiB, where settings may take 16 KiB.
pub const CELL_LEVEL: u32 = 4;
pub const SIDE: i64 = 512;
const MAX_LEVEL: u8 = 12;

static PROGRAM: Program =
    Program { name: "stamp", sources: &[include_str!("stamp.wgsl")], entries: &["stamp"] };

/// Wraps the relief, and offers the result as a layer.
#[derive(Clone)]
pub struct Raster {
    pub name: String,
    pub corner: Block,
    /// Row by row, as stored heights.
    pub cells: Arc<Vec<u32>>,
}

impl Extension for Raster {
    fn extend(&self, _: u64, graph: &mut GraphBuilder) -> Result<Vec<NewLayer>, GraphError> {
        graph.wrap(RELIEF, &self.name, |under| Arc::new(Stamp { raster: self.clone(), under }))?;
        Ok(vec![NewLayer { name: self.name.clone(), plane: RELIEF.plane(0), range: [-9e3, 9e3] }])
    }
}

pub struct Stamp {
    pub raster: Raster,
    pub under: StageId,
}

impl BulkData for Stamp {
    fn reaches(&self, region: Region) -> bool {
        self.word_count(region) > 4
    }

    fn word_count(&self, region: Region) -> usize {
        self.words(region).len()
    }

    fn digest(&self, region: Region) -> u64 {
        hash_bytes(bytemuck::cast_slice(&self.words(region)))
    }

    /// The first sample's blocks from the corner of the cells under the region, their columns and
    /// rows, and then the cells.
    fn words(&self, region: Region) -> Vec<u32> {
        let axis = |index: i64, count: u32, corner: i64| {
            let block = |index: i64| {
                ((2 * i128::from(index) + 1) << region.level >> 1) - i128::from(corner)
            };
            let [first, last] = [index, index + i64::from(count) - 1].map(block);
            let cells = (first >> CELL_LEVEL).max(0)..((last >> CELL_LEVEL) + 1).min(SIDE.into());
            ((first - (cells.start << CELL_LEVEL)) as u32, cells)
        };
        let (x, columns) = axis(region.x, region.width, self.raster.corner.x);
        let (z, rows) = axis(region.z, region.height, self.raster.corner.z);
        if columns.is_empty() || rows.is_empty() || region.level > MAX_LEVEL {
            return vec![0; 4];
        }
        let mut words =
            vec![x, z, (columns.end - columns.start) as u32, (rows.end - rows.start) as u32];
        for row in rows {
            let line = &self.raster.cells[row as usize * SIDE as usize..];
            words.extend(&line[columns.start as usize..columns.end as usize]);
        }
        words
    }
}

impl Stage for Stamp {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![self.under]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        vec![self.under.plane(0).over(region)]
    }

    fn bulk_data(&self) -> Option<&dyn BulkData> {
        Some(self)
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let words = self.words(region);
        let heights = cast_slice_mut::<u8, i32>(planes[0]).iter_mut().zip(inputs[0].words());
        for ((height, under), index) in heights.zip(0_u32..) {
            let [x, z] = [(words[0], index % region.width), (words[1], index / region.width)].map(
                |(first, steps)| {
                    first.wrapping_add(steps.wrapping_shl(region.level.into())) >> CELL_LEVEL
                },
            );
            let is_inside = x < words[2] && z < words[3];
            *height =
                under + if is_inside { words[(4 + z * words[2] + x) as usize] as i32 } else { 0 };
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        bytes_of(&CELL_LEVEL)
    }

    fn job(&self, _: Region, _: &mut [u8; JOB_BYTES]) {}

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass = Pass { entry: "stamp", invocations: region.samples() as u32, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
