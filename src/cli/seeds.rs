//! `vastmap seeds`: finds seeds that meet conditions.

use super::messages::say;
use super::progress::SearchProgress;
use crate::gpu::GpuError;
use crate::launch::WorldArgs;
use crate::math::seed::Seed;
use crate::sampler::hardware::Hardware;
use crate::search::condition::{Around, Condition, Wish};
use crate::search::seeds::{SeedResults, SeedSearch};
use anyhow::bail;
use clap::value_parser;
use serde::Serializer;
use serde_json::json;
use std::io::{self, Write};

const MAX_HITS: i64 = 1_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("conditions").multiple(true))]
#[command(mut_arg("seed", |it| it.visible_alias("first").help("The first seed to try [default: 0]")))]
pub struct Seeds {
    #[command(flatten)]
    world_args: WorldArgs,
    /// A biome, city, structure or place lies within this distance of the origin or the start
    #[arg(long, value_name = "NAME:BLOCKS", group = "conditions", value_parser = |it: &str| Condition::parse(Wish::Near, it))]
    near: Vec<Condition>,
    /// It does not
    #[arg(long, value_name = "NAME:BLOCKS", group = "conditions", value_parser = |it: &str| Condition::parse(Wish::Without, it))]
    without: Vec<Condition>,
    /// A biome covers this much of the land within this distance, such as forest:30%:500
    #[arg(long, value_name = "NAME:MIN[-MAX]%:BLOCKS", group = "conditions", value_parser = Condition::parse_share)]
    share: Vec<Condition>,
    /// Where the distances are measured from [default: the start if the file gives one, or else the origin]
    #[arg(long, value_name = "PLACE")]
    around: Option<Around>,
    /// Stop after finding this many
    #[arg(long, value_name = "N", default_value_t = 5, allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=MAX_HITS))]
    count: u32,
    /// Stop after trying this many [default: about half a minute's worth for one core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..))]
    tries: Option<u64>,
    /// Print the seeds as one JSON list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hardware: Hardware,
}

impl Seeds {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        // Edits belong to one seed, and this is about the generator.
        let world = self.world_args.load()?.generator_alone();
        let conditions = [self.near, self.without, self.share].concat();
        let around = self.around.unwrap_or(Around::usual(&world));
        let mut search = SeedSearch::new(&world, &conditions, around, self.count as usize)?;
        search.first = if self.world_args.seed.is_some() { world.seed() } else { search.first };
        search.tries = self.tries.unwrap_or(search.tries);
        let sampler = super::backend::open_sampler(&self.hardware, "searching on the CPU")?;

        let (progress, mut results, mut printed, mut written) =
            (SearchProgress::new(), SeedResults::default(), 0, Ok(()));
        let mut report = |results: &SeedResults| {
            let message = format!("{} found, {} tried", results.seeds.len(), results.tried);
            progress.show(search.share_done(results), message);
            if !self.json && written.is_ok() && printed < results.seeds.len() {
                written = progress.aside(|| print(out, &results.seeds[printed..]));
                printed = results.seeds.len();
                if written.is_err() {
                    progress.stop();
                }
            }
        };
        let ended =
            search.run(&mut sampler.monitored(progress.monitor()), &mut results, &mut report);
        drop(progress);
        written?;
        if self.json {
            let list = results.seeds.iter().map(|seed| json!({ "seed": seed.to_string() }));
            serde_json::Serializer::new(&mut *out).collect_seq(list).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            print(out, &results.seeds[printed..])?;
        }
        out.flush()?;

        let (found, tried) = (results.seeds.len(), results.tried);
        let summary = format!("found {found} among {tried} seeds from {}", search.first);
        let next = format!("--first {}", search.seed(tried));
        match ended {
            Err(GpuError::Stopped) => bail!("stopped; {summary}. Go on with {next}"),
            Err(error) => bail!("{error}\n{summary}. Go on with {next}"),
            Ok(()) if found == 0 => {
                bail!("{summary}. Loosen a condition, raise --tries, or go on with {next}")
            }
            Ok(()) if found < search.count => {
                say(format!("note: {summary}. Raise --tries, or go on with {next}"))
            }
            Ok(()) => say(summary),
        }
        Ok(())
    }
}

fn print(out: &mut impl Write, seeds: &[Seed]) -> io::Result<()> {
    seeds.iter().try_for_each(|seed| writeln!(out, "{seed}"))?;
    out.flush()
}
