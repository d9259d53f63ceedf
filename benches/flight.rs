//! The viewer's scripted flight, and what 50,000 plants add to a frame. `vastmap bench --flight`
//! prints the same report.

use vastmap::World;
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::{paint::source::Source, viewer::bench::flight::fly};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(&headless_instance(), None, None)?;
    let source = Source::new(World::preset("flat")?, "biome")?;
    println!("adapter: {}\n{}", describe(&gpu.adapter), fly(&gpu, Backend::Auto, &source, 1)?);
    Ok(())
}
