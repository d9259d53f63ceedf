//! The nearest biome or marker.

mod biome;
pub mod grain;
pub mod marker;

use super::{LIMIT, World};
use crate::error::Error;
use crate::graph::stage::Kernel;
use crate::layer::id::Input;
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region};
use crate::math::disc::{Disc, Ranked};
use crate::schema::problems::{shorten, suggest};
use grain::{FARTHEST, Grain};
use std::convert::Infallible;

/// A place that [`World::find`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// A block for which [`World::biome_at`] gives the biome, or the centre of the marker.
    pub at: Block,
    /// In blocks, in a straight line from where the search began.
    pub distance: f64,
    /// How many blocks apart the samples were, at most. At 1, nothing is nearer. Otherwise a nearer
    /// patch may lie between them.
    pub resolution: u64,
}

impl Found {
    fn new(place: Ranked, level: u8) -> Self {
        Self { at: place.block(), distance: (place.squared as f64).sqrt(), resolution: 1 << level }
    }
}

impl World {
    /// The nearest biome or marker with a name, at most `within` blocks from a block.
    ///
    /// A biome is sought block by block nearby, and further out among samples that are at most 1/64
    /// of their distance apart, up to 2^47 blocks. The nearest marker is exact, and is sought up to
    /// 128 of the squares that hold one each, or 512 in a side world. A name that is both, as
    /// `city` is, means the marker. It uses rayon's threads.
    ///
    /// ```
    /// use vastmap::{Block, World};
    ///
    /// let world = World::preset("flat")?;
    /// let desert = world.find("desert", Block::new(0, 0), 10_000)?.expect("deserts are common");
    /// assert_eq!(world.biome_at(desert.at)?.name, "desert");
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn find(&self, name: &str, from: Block, within: u64) -> Result<Option<Found>, Error> {
        let query = PlaceQuery::new(self, Target::named(self, name)?, from, within)?;
        let Ok(found) = query.run(&mut OnCpu);
        Ok(found)
    }

    /// What its markers can be called, such as `city`.
    pub fn marker_names(&self) -> Vec<&'static str> {
        self.generator().marker_names.clone()
    }
}

/// What can be sought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Biome(u8),
    Marker(&'static str),
}

impl Target {
    /// A marker before a biome of its name, in a world that places markers.
    pub fn named(world: &World, name: &str) -> Result<Self, Error> {
        let (marker, biome) = (Self::marker(world, name).ok(), Self::biome(world, name).ok());
        let places_markers = world.generator().marker_spacing().is_some();
        marker.filter(|_| places_markers).or(biome).or(marker).ok_or_else(|| {
            let what = if places_markers { "biome or marker" } else { "biome" };
            unknown(what, name, &names(world))
        })
    }

    pub fn biome(world: &World, name: &str) -> Result<Self, Error> {
        let known: Vec<&str> = world.biomes().iter().map(|it| &*it.name).collect();
        let index = position(&known, name).ok_or_else(|| unknown("biome", name, &known))?;
        Ok(Self::Biome(world.biomes()[index].id))
    }

    pub fn marker(world: &World, name: &str) -> Result<Self, Error> {
        let known = world.marker_names();
        let index = position(&known, name).ok_or_else(|| unknown("marker", name, &known))?;
        Ok(Self::Marker(known[index]))
    }

    /// How far it can be sought.
    pub fn reach(self, world: &World) -> u64 {
        match (self, world.generator().marker_spacing()) {
            (Self::Marker(_), Some(side)) => Grain::of(world).marker_squares * u64::from(side),
            _ => FARTHEST,
        }
    }
}

/// The biomes, and then the markers that are called otherwise.
pub fn names(world: &World) -> Vec<&str> {
    let mut names: Vec<&str> = world.biomes().iter().map(|it| &*it.name).collect();
    let markers = world.marker_names().into_iter().filter(|it| !names.contains(it));
    names.extend(markers.collect::<Vec<_>>());
    names
}

/// The name as it is, or else the only one that differs in case or in spaces for underscores.
fn position(known: &[&str], name: &str) -> Option<usize> {
    let plain = |name: &str| name.trim().to_lowercase().replace(' ', "_");
    known.iter().position(|it| *it == name).or_else(|| {
        let wanted = plain(name);
        let mut alike = (0..known.len()).filter(|index| plain(known[*index]) == wanted);
        alike.next().filter(|_| alike.next().is_none())
    })
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let help = match known {
        [] => "its kind has no cities or structures".to_owned(),
        _ => suggest(name, known),
    };
    Error::Name(format!("this world has no {what} `{}`; {help}", shorten(name)))
}

/// What makes the samples of a search, and may stop it.
pub trait Scanner {
    type Stop;

    fn read(&mut self, world: &World, wanted: Input) -> Result<Plane, Self::Stop>;

    /// Hears between steps how far the search has looked.
    fn passed(&mut self, _distance: u64) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn biomes(&mut self, world: &World, region: Region) -> Result<Plane, Self::Stop> {
        self.read(world, world.layers()[0].over(region))
    }
}

struct OnCpu;

impl Scanner for OnCpu {
    type Stop = Infallible;

    fn read(&mut self, world: &World, wanted: Input) -> Result<Plane, Infallible> {
        Ok(world.evaluator().plane(wanted, Kernel::Tuned))
    }
}

/// A checked search for one place.
#[derive(Clone, Debug)]
pub struct PlaceQuery {
    pub world: World,
    pub target: Target,
    pub from: Block,
    /// How far it looks: what was asked for, up to the target's reach.
    pub within: u64,
}

impl PlaceQuery {
    pub fn new(world: &World, target: Target, from: Block, within: u64) -> Result<Self, Error> {
        if !from.is_in_world() {
            return Err(Error::OutOfRange(format!("{},{} lies outside {LIMIT}", from.x, from.z)));
        }
        Ok(Self { world: world.clone(), target, from, within: within.min(target.reach(world)) })
    }

    pub fn run<S: Scanner>(&self, scanner: &mut S) -> Result<Option<Found>, S::Stop> {
        match self.target {
            Target::Biome(id) => biome::nearest(self, id, scanner),
            Target::Marker(name) => {
                let place = marker::nearest(&self.world, name, self.from, self.within, scanner)?;
                Ok(place.map(|place| Found::new(place, 0)))
            }
        }
    }

    /// The resolution at the far end.
    pub fn coarsest(&self) -> u64 {
        match self.target {
            Target::Biome(_) => 1 << Grain::of(&self.world).level_at(self.within),
            Target::Marker(_) => 1,
        }
    }
}

pub fn disc(world: &World, centre: Block, radius: u64, level: u8) -> Disc {
    Disc { centre, radius, level, cell_size: world.generator().cell_size() }
}
