//! `vastmap landforms`: measures how real an area looks, in a world or a real elevation model.

use super::{area::parse_size, messages::Usage};
use crate::landform::elevations::{Elevations, MAX_SAMPLES, SPACINGS};
use crate::landform::{Measures, geotiff, measure, survey};
use crate::launch::{WorldArgs, parse_level, parse_pair};
use crate::math::coords::{Block, Region};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

const WORLD_FLAGS: [&str; 6] = ["world", "seed", "overrides", "at", "size", "level"];

#[derive(clap::Args)]
pub struct Landforms {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The middle of the area [default: the start]
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    at: Option<Block>,
    /// In samples
    #[arg(long, value_name = "WxH", default_value = "768x768", value_parser = parse_size)]
    size: [u32; 2],
    /// Level of detail; samples of level 5 are 32 m apart
    #[arg(long, value_name = "L", default_value = "5", allow_negative_numbers = true, value_parser = parse_level)]
    level: u8,
    /// Measure this GeoTIFF elevation model instead of a world
    #[arg(long, value_name = "FILE", conflicts_with_all = WORLD_FLAGS)]
    dem: Option<PathBuf>,
    /// The metres between the model's samples, in place of what the file says
    #[arg(long, value_name = "M", requires = "dem", conflicts_with_all = WORLD_FLAGS, value_parser = parse_spacing)]
    spacing: Option<f64>,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_spacing(text: &str) -> Result<f64, String> {
    let metres = text.parse().ok().filter(|it| SPACINGS.contains(it));
    metres.ok_or_else(|| format!("give from {} to {} metres", SPACINGS.start(), SPACINGS.end()))
}

impl Landforms {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let measures = match &self.dem {
            Some(path) => measure(&self.read(path)?),
            None => self.measure_world()?,
        };
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&measures)?)?);
        }
        let number = |it: Option<f64>| it.map(|it| format!("{it:.2}"));
        let percent = |it: Option<f64>| it.map(|it| format!("{:.1}%", 100.0 * it));
        for (name, value) in [
            ("Hack exponent", number(measures.hack_exponent)),
            ("concavity", number(measures.concavity)),
            ("ridges and valleys", percent(measures.ridges_and_valleys)),
            ("land in closed pits", percent(measures.pits)),
            ("lowland sinuosity", number(measures.sinuosity)),
        ] {
            writeln!(out, "{name:<21}{}", value.as_deref().unwrap_or("too little to measure"))?;
        }
        Ok(())
    }

    fn read(&self, path: &Path) -> Result<Elevations, Usage> {
        let file = std::fs::File::open(path).map_err(Into::into);
        file.and_then(|file| geotiff::read(BufReader::new(file), self.spacing))
            .map_err(|why| Usage(format!("cannot read {}: {why:#}", path.display())))
    }

    fn measure_world(&self) -> anyhow::Result<Measures> {
        let (world, [width, height]) = (super::edits::load(&self.world_args)?, self.size);
        world.layer("height")?;
        if u64::from(width) * u64::from(height) > MAX_SAMPLES {
            return Err(Usage(format!("at most {MAX_SAMPLES} samples can be measured")).into());
        }
        let at = self.at.map_or_else(|| world.start(), Ok)?;
        let first = |at: i64, count: u32| (at >> self.level) - i64::from(count / 2);
        let region =
            Region::new(self.level, first(at.x, width), first(at.z, height), width, height);
        Ok(survey(&world, region)?)
    }
}
