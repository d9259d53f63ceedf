//! What a user can ask of the land around a seed's origin or start.

use crate::error::Error;
use crate::kind::seed_filter::{Demand, Quota};
use crate::math::coords::Block;
use crate::math::parse_number::parse_number;
use crate::schema::problems::shorten;
use crate::world::World;
use crate::world::find::{Target, disc, effort::Effort};

/// A share is counted at the finest level at which the radius is at most this many samples.
const SHARE_STEPS: u64 = 32;
const FARTHEST_SHARE: u64 = SHARE_STEPS << crate::math::coords::MAX_LEVEL;
/// Shares are compared in millionths.
const WHOLE: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub wish: Wish,
    /// Of a biome or a marker.
    pub name: String,
    /// Of the disc around that place, in blocks.
    pub radius: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Near,
    Without,
    /// The least and the greatest percentage, both allowed.
    Share([f64; 2]),
}

/// The place around which conditions are tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Around {
    #[default]
    Origin,
    Start,
}

impl Around {
    /// The start if the world's file gives one, and otherwise the origin.
    pub fn usual(world: &World) -> Self {
        if world.formulas().start.is_some() { Self::Start } else { Self::Origin }
    }

    /// `None` in a world without a start.
    pub fn block(self, world: &World) -> Option<Block> {
        if self == Self::Start { world.start().ok() } else { Some(Block::default()) }
    }

    pub fn noun(self) -> &'static str {
        if self == Self::Start { "start" } else { "origin" }
    }
}

/// A condition that has been checked against a world.
#[derive(Clone, Copy, Debug)]
pub enum Test {
    Biome(Quota),
    Marker { name: &'static str, radius: u64, is_wanted: bool },
}

impl Condition {
    /// Reads `NAME:BLOCKS`. The name may hold colons.
    pub fn parse(wish: Wish, text: &str) -> Result<Self, String> {
        let (name, radius) = split(text).ok_or("give a name and a distance, such as swamp:500")?;
        Ok(Self { wish, name: name.into(), radius: parse_blocks(radius)? })
    }

    /// Reads `NAME:MIN%:BLOCKS` or `NAME:MIN-MAX%:BLOCKS`.
    pub fn parse_share(text: &str) -> Result<Self, String> {
        const HELP: &str =
            "give a name, a percentage and a distance, such as forest:30%:500 or forest:10-25%:500";
        let (rest, radius) = split(text).ok_or(HELP)?;
        let (name, range) = split(rest).ok_or(HELP)?;
        // Without the sign, 0.3 could mean 30%.
        let range = range.trim().strip_suffix('%').ok_or(HELP)?;
        let (min, max) = range.split_once(['-', '–']).unwrap_or((range, "100"));
        let number = |text: &str| text.trim().trim_end_matches('%').parse().map_err(|_| HELP);
        let wish = Wish::Share([number(min)?, number(max)?]);
        Ok(Self { wish, name: name.into(), radius: parse_blocks(radius)? })
    }

    pub fn check(&self, world: &World, centre: Block) -> Result<Test, Error> {
        let (radius, name) = (self.radius, shorten(&self.name));
        let target = match self.wish {
            Wish::Share(_) => Target::biome(world, &self.name)?,
            _ => Target::named(world, &self.name)?,
        };
        let is_share = matches!(self.wish, Wish::Share(_));
        let reach = if is_share { FARTHEST_SHARE } else { target.reach(world) };
        if radius > reach {
            return Err(Error::OutOfRange(format!(
                "a distance of {radius} blocks is over the limit of {reach} for `{name}`"
            )));
        }
        let biome = match target {
            Target::Biome(id) => id,
            Target::Formula(_) => unreachable!("a name is of a biome or a marker"),
            Target::Marker(name) => {
                return Ok(Test::Marker { name, radius, is_wanted: self.wish == Wish::Near });
            }
        };
        let level = match is_share {
            true => radius.div_ceil(SHARE_STEPS).next_power_of_two().ilog2() as u8,
            false => Effort::of(world).level_at(radius),
        };
        let disc = disc(world, centre, radius, level);
        let demand = match self.wish {
            Wish::Near => Demand::Present,
            Wish::Without => Demand::Absent,
            Wish::Share([min, max]) if 0.0 <= min && min <= max && max <= 100.0 => {
                let part = |percent: f64| (percent * 1e4).round() as u64 * disc.samples();
                Demand::Between(part(min).div_ceil(WHOLE), part(max) / WHOLE)
            }
            Wish::Share([min, max]) => {
                return Err(Error::OutOfRange(format!(
                    "the share of `{name}` cannot be {min} to {max}%; \
                     give the lesser first, and keep both from 0 to 100"
                )));
            }
        };
        Ok(Test::Biome(Quota { biome, disc, demand }))
    }
}

fn split(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once(':').filter(|(before, _)| !before.is_empty())
}

pub fn parse_blocks(text: &str) -> Result<u64, String> {
    let plain = text.trim().to_lowercase().replace('_', "");
    let number = parse_number(&plain).filter(|_| !plain.contains(['.', '-']));
    number.and_then(|number| number.try_into().ok()).ok_or_else(|| {
        format!("`{}` is no distance; give a whole number of blocks, such as 500", shorten(text))
    })
}
