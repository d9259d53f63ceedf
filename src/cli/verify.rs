//! `vastmap verify`: compares the GPU's results with the CPU's.

use super::{messages::Usage, messages::say};
use crate::export::image::save_layer;
use crate::gpu::device::describe;
use crate::launch::WorldArgs;
use crate::layer::Layer;
use crate::math::coords::{MAX_LEVEL, Region};
use crate::sampler::hardware::{Backend, Hardware};
use crate::tiles::engine::{CACHE_BYTES, Engine};
use crate::tiles::parity::{Difference, compare_planes, places};
use crate::world::World;
use anyhow::Context;
use std::collections::hash_map::{Entry, HashMap};
use std::io::Write;

const PLACE_SIZE: [u32; 2] = [72, 40];
/// A stage with inputs is slower, so its whole tiles are compared only at every so many levels.
const LEVELS_PER_TILE: u8 = 4;

#[derive(clap::Args)]
#[command(mut_arg("world", |it| it.help("A preset, or the path of a world file [default: every preset]")))]
pub struct Verify {
    #[command(flatten)]
    world_args: WorldArgs,
    #[command(flatten)]
    hardware: Hardware,
}

impl Verify {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.hardware.backend == Backend::Cpu {
            return Err(Usage(
                "`verify` compares a GPU with the CPU, so it cannot use --backend cpu".into(),
            )
            .into());
        }
        let all_args = match self.world_args.world {
            Some(_) => vec![self.world_args],
            None => World::presets()
                .map(|preset| WorldArgs { world: Some(preset.into()), ..self.world_args.clone() })
                .collect(),
        };
        let worlds = all_args.iter().map(WorldArgs::load).collect::<Result<Vec<World>, _>>()?;
        let gpu = self.hardware.require_gpu()?;
        writeln!(out, "adapter: {}", describe(&gpu.adapter))?;
        // A driver may take long over its first compilation.
        out.flush()?;
        let mut engine = Engine::new(&gpu, CACHE_BYTES);
        for (world_args, world) in all_args.iter().zip(&worlds) {
            // The layers of one stage are compared together.
            let mut summaries = HashMap::new();
            for layer in world.layers() {
                let summary = match summaries.entry(layer.plane.stage) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(summary(&mut engine, world, layer).context(world_args.name())?)
                    }
                };
                writeln!(out, "{}, {}: {summary}", world_args.name(), layer.name)?;
                out.flush()?;
            }
        }
        Ok(())
    }
}

/// Compares all planes of a layer's stage at some levels, and says in how many samples.
pub fn verify_stage(
    engine: &mut Engine,
    world: &World,
    layer: &Layer,
    levels: &[u8],
) -> anyhow::Result<usize> {
    let (graph, stage, mut samples) = (world.graph(), layer.plane.stage, 0);
    for &level in levels {
        let mut regions =
            places(graph, stage, level, world.start().unwrap_or_default(), PLACE_SIZE);
        let tile = Region::tile(level, -3, 2);
        if graph.finest_costly(stage, level).is_none()
            && (level % LEVELS_PER_TILE == 0 || graph.stage(stage).inputs(tile).is_empty())
        {
            regions.push(tile);
        }
        for region in regions {
            let planes = 0..graph.stage(stage).planes().len();
            if let Some((plane, difference)) =
                compare_planes(engine, world.evaluator(), stage, planes, region)?
            {
                return Err(explain(world, layer, plane, &difference));
            }
            samples += region.samples();
        }
    }
    Ok(samples)
}

/// Compares a layer's stage at every level, and says what was compared.
fn summary(engine: &mut Engine, world: &World, layer: &Layer) -> anyhow::Result<String> {
    let levels = Vec::from_iter(0..=MAX_LEVEL);
    let samples = verify_stage(engine, world, layer, &levels)?;
    let is_costly = |level: &u8| world.graph().finest_costly(layer.plane.stage, *level).is_some();
    let costly_levels: Vec<u8> = levels.into_iter().filter(is_costly).collect();
    let mut summary = format!("identical in {samples} samples of levels 0 to {MAX_LEVEL}");
    if let Some((first, last)) = costly_levels.first().zip(costly_levels.last()) {
        summary += &format!(
            "; levels {first} to {last} are slow to make, and were compared at the start and at the world's edge"
        );
    }
    Ok(summary)
}

/// The error for a difference in one plane of `first`'s stage, which may be another layer or none.
fn explain(world: &World, first: &Layer, plane: usize, difference: &Difference) -> anyhow::Error {
    let layer = world.layers().iter().find(|it| it.plane == first.plane.stage.plane(plane));
    if let Some(Err(error)) = layer.map(|layer| save_both(world, layer, difference)) {
        say(format!("note: could not save pictures of the difference: {error:#}"));
    }
    let name = layer.map_or_else(
        || format!("plane {plane} of the stage `{}`", world.graph().name(first.plane.stage)),
        |it| it.name.into(),
    );
    anyhow::anyhow!(
        "{name}: {difference}. Use --backend cpu on this machine until its driver is mended"
    )
}

fn save_both(world: &World, layer: &Layer, difference: &Difference) -> anyhow::Result<()> {
    let folder = tempfile::Builder::new().prefix("vastmap-verify-").tempdir()?.keep();
    for (name, plane) in [("expected.png", &difference.expected), ("found.png", &difference.found)]
    {
        save_layer(&folder.join(name), world, layer, plane)?;
    }
    say(format!("note: pictures of both results are in {}", folder.display()));
    Ok(())
}
