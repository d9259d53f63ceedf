//! `vastmap render`: saves the map as a PNG.

use super::{area::parse_size, messages::Usage, progress};
use crate::export::image::save_view;
use crate::export::request::Format;
use crate::launch::{Launch, LookFlags};
use crate::paint::picture::Painter;
use crate::sampler::hardware::Hardware;
use crate::tiles::view::View;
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
    hardware: Hardware,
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
        let viewport = &self.launch.viewport;
        let (source, style) = self.launch.load()?;
        super::edits::review(&self.launch.world_args, &source.world)?;
        self.launch.world_args.inputs(&source.world).check(&self.output)?;
        let at = viewport.at.unwrap_or_else(|| source.world.start().unwrap_or_default());
        let view = View::centred_on(at, viewport.view_zoom().unwrap_or(0.0), self.size.into());
        let sampler = super::backend::open_for_painting(&self.hardware)?;
        let painter = Painter::new(&sampler, &source, self.look.with_style(style));
        let (mut watcher, monitor) = progress::watch(self.size[1]);
        Ok(save_view(&self.output, &mut sampler.monitored(monitor), painter, &view, &mut watcher)?)
    }
}
