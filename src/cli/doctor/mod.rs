//! `vastmap doctor`: checks this machine, and writes a report to attach to a bug.

mod checks;
pub mod report;

use super::{adapters, messages::Usage, messages::say};
use crate::export::file::Inputs;
use crate::gpu::device::describe;
use crate::sampler::hardware::Hardware;
use crate::task::catch_panic;
use crate::tiles::engine::{CACHE_BYTES, Engine};
use crate::world::World;
use report::Report;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Doctor {
    /// The presets to check [default: all]
    #[arg(value_name = "PRESET", value_parser = clap::builder::PossibleValuesParser::new(World::presets()))]
    presets: Vec<String>,
    /// The report to write
    #[arg(short, long, value_name = "FILE.html", default_value = "vastmap-doctor.html")]
    output: PathBuf,
    #[command(flatten)]
    hardware: Hardware,
}

struct Examination<'a> {
    report: Report,
    path: &'a Path,
    out: &'a mut dyn Write,
    failed: Vec<String>,
}

impl Examination<'_> {
    /// The report is saved before each check, since a driver may end the process. A check that fails stops no other.
    fn check(
        &mut self,
        title: &str,
        run: impl FnOnce(&mut Vec<u8>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.save(Some(title))?;
        let mut text = Vec::new();
        if let Err(error) = catch_panic(|| run(&mut text)).unwrap_or_else(|panic| Err(panic.into()))
        {
            writeln!(text, "FAILED: {error:#}")?;
            self.failed.push(title.into());
        }
        let text = String::from_utf8_lossy(&text);
        self.report.add_text(title, &text);
        writeln!(self.out, "{title}\n{text}")?;
        Ok(self.out.flush()?)
    }

    fn save(&self, in_progress: Option<&str>) -> anyhow::Result<()> {
        Ok(Inputs::new([]).write(self.path, self.report.page(in_progress).as_bytes())?)
    }
}

impl Doctor {
    pub fn run(mut self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.output.extension().is_none_or(|it| !it.eq_ignore_ascii_case("html")) {
            let path = self.output.display();
            return Err(
                Usage(format!("`doctor` writes a web page, so {path} must end in .html")).into()
            );
        }
        if self.presets.is_empty() {
            self.presets = World::presets().map(Into::into).collect();
        }
        let mut exam =
            Examination { report: Report::default(), path: &self.output, out, failed: Vec::new() };
        let (backend, mut gpu) = (self.hardware.backend, None);
        exam.check("System", checks::system)?;
        exam.check("Adapters", |out| {
            adapters::run(out)?;
            let adapter = &gpu.insert(self.hardware.require_gpu()?).adapter;
            Ok(writeln!(out, "in use: {}", describe(adapter))?)
        })?;
        let mut engine = gpu.as_ref().map(|gpu| Engine::new(gpu, CACHE_BYTES));
        for name in &self.presets {
            let world = &World::preset(name)?;
            if let Some(engine) = &mut engine {
                exam.check(&format!("Parity of {name}"), |out| checks::parity(out, engine, world))?;
                exam.check(&format!("Frame times of {name}"), |out| {
                    checks::frames(out, &engine.gpu, backend, world)
                })?;
            }
            exam.check(&format!("Throughput of {name}"), |out| {
                checks::throughput(out, engine.as_mut(), world)
            })?;
            let mut png = None;
            exam.check(&format!("Picture of {name}"), |out| {
                png = Some(checks::picture(gpu.as_ref(), backend, world)?);
                Ok(writeln!(out, "around the start")?)
            })?;
            png.iter().for_each(|png| exam.report.add_picture(png));
        }
        if let Some(engine) = &engine {
            exam.check("Compile times", |out| checks::compile_times(out, engine))?;
        }
        exam.save(None)?;
        say(format!("wrote {}", self.output.display()));
        anyhow::ensure!(exam.failed.is_empty(), "these checks failed: {}", exam.failed.join(", "));
        Ok(())
    }
}
