use super::backend::{Backend, BackendFlags};
use super::{Usage, parse_size, progress, say};
use crate::export::file::Inputs;
use crate::export::image::{save_plain_view, save_view};
use crate::export::request::Format;
use crate::gpu::{GpuError, device::Gpu};
use crate::kind::style::Effect;
use crate::paint::{Look, picture::Offscreen};
use crate::tiles::view::View;
use crate::viewer::launch::Launch;
use clap::builder::{PossibleValuesParser, TypedValueParser};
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

#[derive(clap::Args)]
pub struct LookFlags {
    /// Leave out all that --without can, for pure colours
    #[arg(long)]
    plain: bool,
    /// What to leave out, such as contours,markers
    #[arg(long, value_name = "EFFECTS", value_delimiter = ',', value_parser = effect_parser())]
    without: Vec<Effect>,
}

impl LookFlags {
    pub fn with_style(&self, style: &'static str) -> Look {
        let look = Look { style, ..if self.plain { Look::PLAIN } else { Look::default() } };
        self.without.iter().fold(look, |look, effect| look.with(*effect, false))
    }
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

fn effect_parser() -> impl TypedValueParser<Value = Effect> {
    let named =
        |name: String| Effect::NAMED.iter().find(|it| it.0 == name).map(|it| it.1).ok_or(name);
    PossibleValuesParser::new(Effect::NAMED.map(|it| it.0)).try_map(named)
}
