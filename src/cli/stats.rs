//! `vastmap stats`: counts the biomes, values and plants of an area.

use super::area::Area;
use crate::launch::WorldArgs;
use crate::layer::Encoding;
use crate::math::coords::{Region, TILE_SIZE};
use crate::world::statistics::{BINS, Histogram, Trimming, histograms, trimming};
use crate::world::{World, check_region};
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use std::io::Write;

/// Plants are counted in every chunk, up to this many squared.
const CHUNKS_A_SIDE: u32 = 64;

#[derive(clap::Args)]
pub struct Stats {
    #[command(flatten)]
    world_args: WorldArgs,
    #[command(flatten)]
    area: Area,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = super::edits::load(&self.world_args)?;
        let region = self.area.region();
        check_region(&world.layers()[0], region)?;
        let layers = count(&world, region);
        let plants = trimming(&world, region, CHUNKS_A_SIDE);
        if self.json {
            return Ok(writeln!(out, "{}", to_json(&world, &layers, plants))?);
        }
        writeln!(out, "{} samples at level {}", region.samples(), region.level)?;
        for histogram in &layers {
            describe(out, &world, histogram)?;
        }
        Ok(plants.map_or(Ok(()), |plants| writeln!(out, "\n{plants}"))?)
    }
}

fn count(world: &World, region: Region) -> Vec<Histogram> {
    let merge = |mut total: Vec<Histogram>, more: Vec<Histogram>| {
        total.iter_mut().zip(&more).for_each(|(total, more)| total.merge(more));
        total
    };
    // No file is being written, so an interrupt may end the program at once.
    let bar = ProgressBar::new(region.height.into()).with_finish(ProgressFinish::AndClear);
    let mut total = None;
    for row in (0..region.height).step_by(TILE_SIZE as usize) {
        bar.set_position(row.into());
        let tiles: Vec<_> =
            region.part(0, row, region.width, TILE_SIZE).pieces(TILE_SIZE).collect();
        let strip = tiles.par_iter().map(|tile| histograms(world, *tile)).reduce_with(merge);
        total = total.into_iter().chain(strip).reduce(merge);
    }
    total.unwrap_or_default()
}

/// Each id's name with its share. An id without a name goes by its number, if it occurs.
fn shares(world: &World, histogram: &Histogram) -> Vec<(String, f64)> {
    let labels = world.legend(&histogram.layer);
    let entry = |id: u8| {
        let name = labels.iter().find(|label| label.id == id).map(|label| label.name.clone());
        let share = histogram.share(id.into());
        Some((name.or_else(|| (share > 0.0).then(|| id.to_string()))?, share))
    };
    (0..=u8::MAX).filter_map(entry).collect()
}

fn to_json(world: &World, layers: &[Histogram], plants: Option<Trimming>) -> Value {
    let by_name = |histogram: &Histogram| -> Map<_, _> {
        shares(world, histogram).into_iter().map(|(name, share)| (name, json!(share))).collect()
    };
    let entry = |it: &Histogram| {
        let [min, mean, max] = it.spread();
        let edges: Vec<f64> = (0..=BINS).map(|bin| it.edge(bin)).collect();
        let figures = match it.layer.encoding {
            Encoding::Id => json!({ "shares": by_name(it) }),
            Encoding::Fixed => json!({
                "unit": it.layer.unit, "min": min, "mean": mean, "max": max,
                "edges": edges, "counts": it.counts,
            }),
        };
        (it.layer.name.to_owned(), figures)
    };
    json!({
        "samples": layers[0].samples(),
        "shares": by_name(&layers[0]),
        "histograms": layers[1..].iter().map(entry).collect::<Map<_, _>>(),
        "plants": plants.map(|it| json!({
            "kept": it.kept, "trimmed": it.trimmed, "chunks": it.chunks,
            "trimmed_chunks": it.trimmed_chunks, "sampled": !it.is_complete,
        })),
    })
}

fn describe(out: &mut impl Write, world: &World, histogram: &Histogram) -> std::io::Result<()> {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let layer = &histogram.layer;
    if layer.encoding == Encoding::Id {
        writeln!(out, "\n{}", layer.name)?;
        let mut shares = shares(world, histogram);
        shares.retain(|it| it.1 > 0.0 || layer.holds_biomes());
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        return shares.iter().try_for_each(|it| writeln!(out, "{:8.2}%  {}", 100.0 * it.1, it.0));
    }
    let ([min, mean, max], [low, high]) = (histogram.spread(), layer.range);
    let unit = if layer.unit.is_empty() { String::new() } else { format!(" ({})", layer.unit) };
    writeln!(out, "\n{}{unit}: from {min:.3} to {max:.3}, mean {mean:.3}", layer.name)?;
    let tallest = histogram.counts.iter().copied().max().unwrap_or(1);
    let bar = |count: &u64| BARS[(count * 8).div_ceil(tallest) as usize];
    writeln!(out, "{low:9.2} |{}| {high:.2}", histogram.counts.iter().map(bar).collect::<String>())
}
