use super::backend::{Backend, BackendFlags};
use super::{Usage, say};
use crate::export::image::save_layer;
use crate::gpu::device::describe;
use crate::layer::Layer;
use crate::math::coords::Region;
use crate::tiles::engine::{CACHE_BYTES, Engine};
use crate::tiles::parity::{Difference, compare, landmark_regions};
use crate::viewer::launch::Recipe;
use crate::world::{World, request};
use std::io::Write;

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    flags: BackendFlags,
}

impl Verify {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.flags.backend == Backend::Cpu {
            return Err(Usage(
                "`verify` compares a GPU with the CPU, so it cannot use --backend cpu".into(),
            )
            .into());
        }
        let recipes = match self.recipe.world {
            Some(_) => vec![self.recipe],
            None => World::presets()
                .map(|preset| Recipe { world: Some(preset.into()), ..self.recipe.clone() })
                .collect(),
        };
        let worlds = recipes.iter().map(Recipe::load).collect::<Result<Vec<World>, _>>()?;
        let gpu = self.flags.require_gpu()?;
        writeln!(out, "adapter: {}", describe(&gpu.adapter))?;
        let mut engine = Engine::new(&gpu, CACHE_BYTES);
        for (recipe, world) in recipes.iter().zip(&worlds) {
            for layer in world.layers() {
                let samples = verify_layer(&mut engine, world, layer)
                    .map_err(|error| error.context(format!("{}, {}", recipe.name(), layer.name)))?;
                let (first, last) = layer.levels().into_inner();
                writeln!(
                    out,
                    "{}, {}: identical in {samples} samples of levels {first} to {last}",
                    recipe.name(),
                    layer.name
                )?;
                out.flush()?;
            }
        }
        Ok(())
    }
}

fn verify_layer(engine: &mut Engine, world: &World, layer: &Layer) -> anyhow::Result<usize> {
    let mut samples = 0;
    for region in layer
        .levels()
        .flat_map(|level| landmark_regions(level, 72, 40).chain([Region::tile(level, -3, 2)]))
    {
        if let Some(difference) = compare(engine, world.evaluator(), request(layer, region))? {
            if let Err(error) = save_both(world, layer, &difference) {
                say(format!("note: could not save pictures of the difference: {error:#}"));
            }
            anyhow::bail!(
                "{difference}. Use --backend cpu on this machine until its driver is mended"
            );
        }
        samples += region.samples();
    }
    Ok(samples)
}

fn save_both(world: &World, layer: &Layer, difference: &Difference) -> anyhow::Result<()> {
    let folder = tempfile::Builder::new().prefix("vastmap-verify-").tempdir()?.keep();
    for (name, plane) in [("expected.png", &difference.expected), ("found.png", &difference.found)]
    {
        let band = |first: u32, count: u32| {
            Ok(plane.cropped(plane.region.part(0, first, u32::MAX, count)))
        };
        save_layer(&folder.join(name), world, layer, plane.region, &mut |_| true, band)?;
    }
    say(format!("note: pictures of both results are in {}", folder.display()));
    Ok(())
}
