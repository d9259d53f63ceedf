//! The viewer's scripted flight with and without 100,000 edited blocks along its way.
//! It takes the name of a preset, or flies over `flat`.

use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::paint::source::Source;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::viewer::bench::flight::{fly, places};
use vastmap::{Block, Edit, Edits, Error, Position, SculptTool, World};

const EDITS: usize = 100_000;
const PARTS: usize = 8;
const ROUNDS: usize = 3;

/// A winding track from the start of each part of a lap, in the direction in which it pans.
fn tracks(world: &World) -> Result<Edits, Error> {
    let (mut edits, biome) = (Edits::default(), &world.biomes()[4].name);
    for (part, start) in places().skip(3).take(PARTS).enumerate() {
        for step in (0_u32..).map(f64::from) {
            if edits.len() >= EDITS * (part + 1) / PARTS {
                break;
            }
            let down = 0.375 * step + 60.0 * (step / 90.0).sin();
            let at = Block::new(start.x + step as i64, start.z + down as i64);
            (0..4).try_for_each(|it| {
                edits.add(world, Edit::Biome(Block::new(at.x, at.z + it), biome))
            })?;
            edits.add(world, Edit::RemovePlants(at))?;
            if world.layer("height").is_ok() {
                edits
                    .add(world, Edit::Sculpt(Position::centre(at), 2.0, SculptTool::Raise(0.5)))?;
            }
        }
    }
    Ok(edits)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or("flat".into());
    let edits = tracks(&World::preset(&name)?)?;
    let gpu = Gpu::open(&headless_instance(), None, None)?;
    println!(
        "{name} on {}\n  edits   median, ms   95th   99th   jumps sharp, ms",
        describe(&gpu.adapter)
    );
    // They take turns, so that a drifting machine favours neither.
    for edits in [&Edits::default(), &edits].into_iter().cycle().take(2 * ROUNDS) {
        let source = Source::new(World::preset(&name)?.with_edits(edits), "biome")?;
        let report = fly(&gpu, Backend::Auto, &source, 1)?;
        let [median, high, highest] = report.frame_ms;
        let jumps: f64 = report.jumps.iter().map(|it| it.sharp_after_ms).sum();
        println!("{:7}{median:13.1}{high:7.1}{highest:7.1}{jumps:18.0}", edits.len());
    }
    Ok(())
}
