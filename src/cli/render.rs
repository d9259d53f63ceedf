//! `vastmap render`: saves the map as a PNG.

use super::{area::parse_size, messages::Usage, progress};
use crate::export::image::save_view;
use crate::export::request::Format;
use crate::launch::{Launch, LookFlags};
use crate::paint::{picture::Painter, poster::Poster};
use crate::sampler::{Sampler, hardware::Hardware};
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
    /// Print this in a corner, and a frame around the map
    #[arg(long, value_name = "TEXT", value_parser = parse_title)]
    title: Option<String>,
    /// Explain the signs and colours that the picture has
    #[arg(long)]
    legend: bool,
    /// Show how long a distance is
    #[arg(long)]
    scale_bar: bool,
    /// How much larger names, badges and thin roads are, as for a print
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = parse_factor)]
    text_scale: f64,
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
        let tilt = viewport.tilt();
        if self.scale_bar && !tilt.is_flat() {
            return Err(Usage(
                "a tilted picture has no one scale, so it takes no --scale-bar".into(),
            )
            .into());
        }
        let sampler = match tilt.is_flat() {
            true => super::backend::open_for_painting(&self.hardware)?,
            false => Sampler::drawing(&self.hardware)?,
        };
        let painter = Painter::new(&sampler, &source, self.look.with_style(style)).tilted(tilt);
        let (mut watcher, monitor) = progress::watch(self.size[1]);
        let poster = Poster {
            title: self.title,
            seed: self.launch.world_args.seed_text(source.world.tree(), source.world.seed()),
            has_legend: self.legend,
            has_scale_bar: self.scale_bar,
            pixels_per_point: self.text_scale,
        };
        Ok(save_view(
            &self.output,
            &mut sampler.monitored(monitor),
            painter,
            &view,
            &poster,
            &mut watcher,
        )?)
    }
}

fn parse_title(text: &str) -> Result<String, &'static str> {
    let fits = (1..=120).contains(&text.trim().chars().count());
    fits.then(|| text.to_owned()).ok_or("a title has 1 to 120 characters")
}

fn parse_factor(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|it| (0.5..=8.0).contains(it))
        .ok_or("give a number from 0.5 to 8")
}
