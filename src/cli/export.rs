//! `vastmap export`: writes an area as files for an engine.

use super::backend::{open_for_painting, open_sampler};
use super::edits::review;
use super::{area::Area, messages::Usage, messages::say, progress};
use crate::export::content::Content;
use crate::export::engine_settings;
use crate::export::job::{self, Job, Written};
use crate::export::plan::Plan;
use crate::export::progress::STEPS;
use crate::export::request::{Request, Shard, Share, Target};
use crate::export::value_range::{Range, Span};
use crate::gpu::GpuError;
use crate::launch::{Launch, LookFlags, Viewport, WorldArgs};
use crate::paint::Look;
use crate::sampler::Sampler;
use crate::sampler::hardware::Hardware;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

/// Steps that could be this many times finer are worth a note.
const WASTED_STEPS: f64 = 8.0;

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The file to write: .npy, .png, .exr, .r16, .raw, .csv, .jsonl, .geojson, .tmj or .glb; a folder for a whole scene or a web map
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A layer that `vastmap check` lists, or splat, mesh, plants, spawn_plots, buildings or features [default: what suits the format]
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    #[command(flatten)]
    area: Area,
    /// Follow a program's rules: grow the area to legal sizes, and split it if need be
    #[arg(long = "for", value_name = "PROGRAM", value_parser = target_parser())]
    target: Option<Target>,
    /// Split the area into files of this many samples a side
    #[arg(long, value_name = "SIDE")]
    tile: Option<u32>,
    /// Write only the I-th of N shares of the tiles; I may count from 0 or from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write only the tile with these numbers in its name
    #[arg(long, value_name = "X,Y", conflicts_with = "shard", value_parser = parse_index)]
    only: Option<[u32; 2]>,
    /// What 16 bits span: world, fit (this area's values) or LOW,HIGH
    #[arg(long, value_name = "RANGE", default_value = "world", allow_hyphen_values = true)]
    range: Range,
    /// Flatten values outside the range, instead of failing
    #[arg(long)]
    clip: bool,
    /// Print the files and their estimated size as JSON, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    hardware: Hardware,
    /// How to paint it: atlas or storybook in a terrain world
    #[arg(long, value_name = "NAME", help_heading = "Web maps")]
    style: Option<String>,
    #[command(flatten, next_help_heading = "Web maps")]
    look: LookFlags,
}

impl Export {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let viewport = Viewport { style: self.style.clone(), ..Viewport::default() };
        let (source, style) = Launch { world_args: self.world_args.clone(), viewport }.load()?;
        let plan = Plan::new(&source.world, self.request(style)?).map_err(Usage)?;
        review(&self.world_args, &source.world)?;
        if self.dry_run {
            warn_of_editor_limits(&plan, plan.span());
            return Ok(writeln!(out, "{}", preview(&plan))?);
        }
        let sampler = self.sampler(&plan.content)?;
        let (mut watcher, monitor) = progress::watch(STEPS);
        let inputs = &self.world_args.inputs(&source.world);
        let provenance = &self.world_args.provenance();
        let job = Job { plan: &plan, provenance, inputs };
        let written = job::run(job, sampler.monitored(monitor), &mut watcher)?;
        drop(watcher);
        report(&plan, &written);
        Ok(())
    }

    fn request(&self, style: &'static str) -> Result<Request, Usage> {
        let look = self.look.with_style(style);
        if self.target != Some(Target::Web) && look != Look::default() {
            return Err(Usage("--style, --plain and --without are for `--for web`".into()));
        }
        Ok(Request {
            path: self.output.clone(),
            target: self.target,
            layer: self.layer.clone(),
            from: self.area.from,
            size: self.area.size,
            level: self.area.level,
            tile: self.tile,
            range: self.range,
            may_clip: self.clip,
            share: self.shard.map(Share::Shard).or(self.only.map(Share::Only)).unwrap_or_default(),
            look,
        })
    }

    fn sampler(&self, content: &Content) -> Result<Sampler, GpuError> {
        match content {
            Content::WebMap(_) => open_for_painting(&self.hardware),
            _ if !content.is_sampled() => Ok(Sampler::cpu()),
            _ => open_sampler(&self.hardware, "using the CPU"),
        }
    }
}

/// Parses `--for`. It recognises a likely wrong guess, to say what to give instead.
fn target_parser() -> impl TypedValueParser<Value = Target> {
    let targets = Target::value_variants().iter().filter_map(Target::to_possible_value);
    let guess = PossibleValue::new("tiled").hide(true);
    PossibleValuesParser::new(targets.chain([guess])).try_map(|name| {
        Target::from_str(&name, false).or(Err(
            "for a tile map, which Godot and Tiled take, leave out --for and write a .tmj file",
        ))
    })
}

fn parse_index(text: &str) -> Result<[u32; 2], &'static str> {
    let index = text
        .split_once(',')
        .and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    index.ok_or("give the two numbers in a tile's name, such as 2,0")
}

fn preview(plan: &Plan) -> serde_json::Value {
    let paths = plan.own_parts().into_iter().flat_map(|part| part.paths);
    let paths: Vec<String> = paths.map(|path| path.display().to_string()).collect();
    json!({
        "size": [plan.grid.area.width, plan.grid.area.height],
        "grid": plan.grid.count(),
        "estimated_bytes": (plan.bytes() * paths.len() as f64 / plan.files() as f64) as u64,
        "sidecar": plan.sidecar_path().display().to_string(),
        "files": paths,
    })
}

fn warn_of_editor_limits(plan: &Plan, span: Option<Span>) {
    engine_settings::warnings(plan, span)
        .iter()
        .for_each(|warning| say(format!("warning: {warning}")));
}

/// Prints what was written, and any warnings.
fn report(plan: &Plan, written: &Written) {
    if plan.request.target.is_some() || written.files > 2 {
        let (area, sidecar) = (plan.grid.area, plan.sidecar_path());
        say(format!(
            "wrote {} files of an area of {}x{} samples; {} describes them",
            written.files,
            area.width,
            area.height,
            sidecar.display()
        ));
    }
    if written.removed > 0 {
        say(format!("note: removed {} files of the earlier export", written.removed));
    }
    warn_of_editor_limits(plan, written.spans.map(|[had, _]| had));
    if written.clipped > 0 {
        say(format!(
            "warning: {} samples lay outside the range, and were clipped",
            written.clipped
        ));
    }
    let is_unchosen = plan.request.range == Range::World && plan.request.share == Share::All;
    if let Some([had, needed]) =
        written.spans.filter(|_| is_unchosen && plan.lead().content.is_heightmap())
        && had.step() > WASTED_STEPS * needed.step()
    {
        say(format!(
            "note: steps are {:.1} mm, in the range that all exports of this world share; with `--range {},{}` they would be {:.2} mm",
            1000.0 * had.step(),
            needed.low,
            needed.high,
            1000.0 * needed.step()
        ));
    }
}
