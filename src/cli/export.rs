use super::backend::{Backend, BackendFlags};
use super::{Usage, parse_size, progress, say};
use crate::export::{Format, Samples};
use crate::gpu::device::is_software;
use crate::math::coords::{Block, Region};
use crate::tiles::engine::{CACHE_BYTES, Engine};
use crate::viewer::launch::{Recipe, parse_level};
use crate::viewer::place::parse_pair;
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
    /// The top-left block, rounded down to the level's grid
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    from: Block,
    /// In samples
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: [u32; 2],
    /// Level of detail, 0 to 40: one sample stands for 2^L × 2^L blocks
    #[arg(long, value_name = "L", default_value = "0", allow_negative_numbers = true, value_parser = parse_level)]
    level: u8,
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
        let (layer, region) = (
            world.layer(&self.layer)?,
            Region::from_block(self.level, self.from, self.size[0], self.size[1]),
        );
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
