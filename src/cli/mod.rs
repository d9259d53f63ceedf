//! The command line. Results go to standard output, and everything else to standard error.

mod adapters;
mod area;
mod backend;
mod bench;
mod check;
mod chunk;
pub mod doctor;
mod edits;
mod export;
mod features;
mod find;
mod landforms;
mod messages;
mod new;
mod pack;
mod progress;
mod render;
mod sample;
mod seeds;
#[cfg(feature = "serve")]
mod serve;
mod stats;
mod verify;
mod view;

use crate::error::Error;
use crate::gpu::GpuError;
use clap::{CommandFactory, Parser, Subcommand};
use messages::{Usage, say};
use std::io::{self, Write};
use std::process::ExitCode;

/// A map of infinite procedural worlds. With no command, it opens the viewer.
#[derive(Parser)]
#[command(name = "vastmap", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: view::View,
}

#[derive(Subcommand)]
enum Command {
    /// Open the viewer
    View(view::View),
    /// Save the map as the viewer draws it; needs no display
    Render(render::Render),
    /// Save heightmaps, tile maps, plant lists or web tiles for an engine
    Export(export::Export),
    /// Print every layer at one block as JSON
    Sample(sample::Sample),
    /// Print authoritative chunks as JSON Lines, or as text
    Chunk(chunk::Chunks),
    /// Print the cities, structures, places and roads of an area as GeoJSON
    Features(features::Features),
    /// Write the edits that the viewer shows with a world, as a file for a game
    Edits(edits::SaveEdits),
    /// Write one file with a world, its images and its edits
    Pack(pack::Pack),
    /// Validate a world file and describe it
    Check(check::Check),
    /// Count the biomes, values and plants of an area
    Stats(stats::Stats),
    /// Measure how real the land looks, in a world or a real elevation model
    Landforms(landforms::Landforms),
    /// Find the nearest biome, city, structure or place
    Find(find::Find),
    /// Find seeds whose world meets conditions around the origin
    Seeds(seeds::Seeds),
    /// Serve tiles, samples and chunks over HTTP
    #[cfg(feature = "serve")]
    Serve(serve::Serve),
    /// Write a preset or a recipe as a world file to start from
    New(new::New),
    /// Compare this machine's GPU with the CPU, byte for byte
    Verify(verify::Verify),
    /// Measure tile throughput on this machine
    Bench(bench::Bench),
    /// Check this machine, and write a report to attach to a bug
    Doctor(doctor::Doctor),
    /// List the GPUs found
    Adapters,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The whole `vastmap` program.
pub fn run_command_line() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().filter_or("VASTMAP_LOG", "vastmap=warn"));
    let mut out = io::BufWriter::new(io::stdout().lock());
    let ran = match Arguments::try_parse() {
        Ok(arguments) => run(arguments.command.unwrap_or(Command::View(arguments.view)), &mut out),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // Help and the version are results, so failing to write them is an error.
        Err(help) => help.print().map_err(Into::into),
    };
    let Err(error) = ran.and(out.flush().map_err(Into::into)) else { return ExitCode::SUCCESS };
    // Files have errors of their own, which name them.
    let message = match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(io::ErrorKind::StorageFull) => format!("cannot write to standard output: {error}"),
        _ => format!("{error:#}"),
    };
    say(if message.starts_with("error") { message } else { format!("error: {message}") });
    let is_bad_input = error.is::<Usage>()
        || error.is::<Error>()
        || matches!(error.downcast_ref(), Some(GpuError::UnknownAdapter { .. }));
    ExitCode::from(if is_bad_input { 2 } else { 1 })
}

fn run(command: Command, out: &mut impl Write) -> anyhow::Result<()> {
    match command {
        Command::View(command) => command.run(&Arguments::command()),
        Command::Render(command) => command.run(),
        Command::Export(command) => command.run(out),
        Command::Sample(command) => command.run(out),
        Command::Chunk(command) => command.run(out),
        Command::Features(command) => command.run(out),
        Command::Edits(command) => command.run(out),
        Command::Pack(command) => command.run(),
        Command::Check(command) => command.run(out),
        Command::Stats(command) => command.run(out),
        Command::Landforms(command) => command.run(out),
        Command::Find(command) => command.run(out),
        Command::Seeds(command) => command.run(out),
        #[cfg(feature = "serve")]
        Command::Serve(command) => command.run(out),
        Command::New(command) => command.run(),
        Command::Verify(command) => command.run(out),
        Command::Bench(command) => command.run(out),
        Command::Doctor(command) => command.run(out),
        Command::Adapters => adapters::run(out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "vastmap", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
