use super::backend::{Backend, BackendFlags};
use super::{Usage, area::Area, progress, say};
use crate::export::{Format, Samples};
use crate::gpu::device::is_software;
use crate::tiles::engine::{CACHE_BYTES, Engine};
use crate::viewer::launch::Recipe;
use crate::world::check_region;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    recipe: Recipe,
    /// The file to write: .npy or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The layer; `vastmap check` lists them
    #[arg(long, value_name = "NAME", default_value = "biome")]
    layer: String,
    #[command(flatten)]
    area: Area,
    #[command(flatten)]
    flags: BackendFlags,
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        let unknown = || {
            Usage(format!(
                "the extension picks the format, so {} must end in .npy or .png",
                self.output.display()
            ))
        };
        let format = Format::of(&self.output).ok_or_else(unknown)?;
        let world = &self.recipe.load()?;
        let (layer, region) = (world.layer(&self.layer)?, self.area.region());
        check_region(layer, region)?;

        let mut gpu = self.flags.gpu("using the CPU")?;
        let may_choose = self.flags.backend == Backend::Auto && self.flags.adapter.is_none();
        if gpu.take_if(|gpu| may_choose && is_software(&gpu.adapter)).is_some() {
            say("note: using the CPU, which is faster than this machine's software adapter");
        }
        let engine = gpu.map(|gpu| Engine::new(&gpu, CACHE_BYTES));
        let (mut watcher, pulse) = progress::watch(region.height);
        let samples = Samples { world, layer, region, engine, pulse };
        Ok(samples.save(&self.output, format, &mut watcher)?)
    }
}
