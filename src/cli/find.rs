//! `vastmap find`: finds the nearest biome, feature or name, or place where a formula holds.

use super::progress::SearchProgress;
use crate::gpu::GpuError;
use crate::launch::{WorldArgs, parse_pair};
use crate::math::{coords::Block, position::Position};
use crate::sampler::{Sampler, hardware::Hardware};
use crate::schema::problems::shorten;
use crate::search::{condition::parse_blocks, describe_resolution, find, find_name, share_done};
use crate::world::find::{Found, PlaceQuery, Target};
use crate::world::{World, features::Feature};
use anyhow::bail;
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Find {
    #[command(flatten)]
    world_args: WorldArgs,
    /// Find the nearest block of this biome
    #[arg(long, value_name = "NAME", group = "target")]
    biome: Option<String>,
    /// Find the centre of the nearest city
    #[arg(long, group = "target")]
    city: bool,
    /// Find the centre of the nearest such structure, or feature of a kind, such as village or summit
    #[arg(long, visible_alias = "place", value_name = "NAME", group = "target")]
    structure: Option<String>,
    /// Find the nearest feature with this name, or with these words in it [default --within: 20000]
    #[arg(long, value_name = "NAME", group = "target", allow_hyphen_values = true)]
    name: Option<String>,
    /// Find the nearest block where this is above 0, such as "iron > 0.5 and slope < 20"
    #[arg(long = "where", value_name = "FORMULA", group = "target", allow_hyphen_values = true)]
    formula: Option<String>,
    /// The block to search from
    #[arg(long, value_name = "X,Z", default_value = "0,0", allow_hyphen_values = true, value_parser = parse_pair)]
    at: Block,
    /// Look no further than this [default: as far as a search reaches]
    #[arg(long, value_name = "BLOCKS", allow_negative_numbers = true, value_parser = parse_blocks)]
    within: Option<u64>,
    /// Print the place as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hardware: Hardware,
}

impl Find {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = super::edits::load(&self.world_args)?;
        if let Some(name) = &self.name {
            return self.by_name(&world, name, out);
        }
        let name = self.biome.as_deref().or(self.structure.as_deref()).unwrap_or("city");
        let within = self.within.unwrap_or(u64::MAX);
        let query = match (&self.formula, &self.biome) {
            (Some(formula), _) => PlaceQuery::of_formula(&world, formula, self.at, within)?,
            (_, Some(_)) => PlaceQuery::new(&world, Target::biome(&world, name)?, self.at, within)?,
            _ => PlaceQuery::new(&world, Target::marker(&world, name)?, self.at, within)?,
        };
        let sampler = super::backend::open_sampler(&self.hardware, "searching on the CPU")?;
        let (progress, mut passed) = (SearchProgress::new(), 0);
        let mut report = |distance: u64| {
            passed = distance;
            progress.show(share_done(&query, distance), format!("{distance} blocks out"));
        };
        let found = find(&mut sampler.monitored(progress.monitor()), &query, &mut report);
        drop(progress);
        let Block { x, z } = self.at;
        let name = match &self.formula {
            Some(formula) => format!("block where `{}` holds", shorten(formula)),
            None => format!("`{}`", shorten(name)),
        };
        let Found { at, distance, resolution } = match found {
            Ok(Some(found)) => found,
            Ok(None) => bail!(
                "found no {name} within {} blocks of {x},{z}{}",
                query.within,
                self.caveat(&query)
            ),
            Err(GpuError::Stopped) => {
                bail!("stopped; found no {name} within {passed} blocks of {x},{z}")
            }
            Err(error) => return Err(error.into()),
        };
        if self.json {
            let place =
                json!({ "x": at.x, "z": at.z, "distance": distance, "resolution": resolution });
            return Ok(writeln!(out, "{place}")?);
        }
        let resolution = describe_resolution(resolution);
        Ok(writeln!(out, "{},{}  {distance:.0} blocks away, {resolution}", at.x, at.z)?)
    }

    fn by_name(&self, world: &World, name: &str, out: &mut impl Write) -> anyhow::Result<()> {
        let (within, Block { x, z }) = (self.within.unwrap_or_else(|| world.name_reach()), self.at);
        world.check_name_search(self.at, within)?;
        let progress = SearchProgress::new();
        let mut report = |distance: u64| {
            progress
                .show((distance as f32 / within as f32).powi(2), format!("{distance} blocks out"))
        };
        let found = find_name(
            &mut Sampler::cpu().monitored(progress.monitor()),
            world,
            name,
            self.at,
            within,
            &mut report,
        );
        drop(progress);
        let Some(Feature { kind, name, at, .. }) = found? else {
            bail!("found nothing called `{}` within {within} blocks of {x},{z}", shorten(name));
        };
        let (name, distance) =
            (name.unwrap_or_default(), Position::corner(at).distance(Position::corner(self.at)));
        if self.json {
            let place = json!({ "x": at.x, "z": at.z, "distance": distance, "resolution": 1, "kind": kind, "name": name });
            return Ok(writeln!(out, "{place}")?);
        }
        Ok(writeln!(out, "{},{}  {distance:.0} blocks away, the {kind} {name}", at.x, at.z)?)
    }

    fn caveat(&self, query: &PlaceQuery) -> String {
        let mut text = String::new();
        if self.within != Some(query.within) {
            text += ", which is as far as a search reaches";
        }
        if query.coarsest() > 1 {
            text += &format!("; the furthest samples were {} blocks apart", query.coarsest());
        }
        text
    }
}
