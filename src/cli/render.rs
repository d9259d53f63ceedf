use super::backend::{Backend, BackendFlags};
use super::{Usage, parse_size, progress, say};
use crate::export::file::Inputs;
use crate::export::image::{save_plain_view, save_view};
use crate::export::request::Format;
use crate::gpu::{GpuError, device::Gpu};
use crate::paint::picture::Offscreen;
use crate::tiles::view::View;
use crate::viewer::launch::{Launch, LookFlags};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    launch: Launch,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    flags: BackendFlags,
}

pub fn gpu_for_painting(flags: &BackendFlags) -> Result<Option<Gpu>, GpuError> {
    if flags.backend == Backend::Cpu {
        say("note: drawing plain colours on the CPU");
    }
    flags.gpu("drawing plain colours on the CPU")
}

impl Render {
    pub fn run(self) -> anyhow::Result<()> {
        if Format::of(&self.output) != Some(Format::Png) {
            return Err(Usage(format!(
                "`render` writes PNG, so {} must end in .png",
                self.output.display()
            ))
            .into());
        }
        let sight = &self.launch.sight;
        let (source, style) = self.launch.load()?;
        Inputs::new(self.launch.recipe.file()).check(&self.output)?;
        let at = sight.at.unwrap_or_else(|| source.world.start().unwrap_or_default());
        let view = View::centred_on(at, sight.view_zoom().unwrap_or(0.0), self.size.into());
        let (look, gpu) = (self.look.with_style(style), gpu_for_painting(&self.flags)?);
        let painter = gpu.map(|gpu| Offscreen::new(&gpu, self.flags.maker(), &source));
        let evaluator = source.world.evaluator();
        if painter.as_ref().is_some_and(|it| it.map.engine.uses_cpu(evaluator, self.flags.maker()))
        {
            say(
                "note: making tiles on the CPU, which is faster than this machine's software adapter",
            );
        }
        let (mut watcher, pulse) = progress::watch(self.size[1]);
        Ok(match painter {
            Some(mut painter) => {
                painter.map.engine.pulse = Some(pulse);
                save_view(&self.output, &mut painter, &source, look, &view, &mut watcher)
            }
            None => save_plain_view(&self.output, &source, look, &view, &mut watcher, &pulse),
        }?)
    }
}
