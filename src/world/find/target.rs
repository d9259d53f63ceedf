//! What a search looks for, and the biome or marker that a name refers to.

use super::effort::FARTHEST;
use crate::error::Error;
use crate::layer::id::PlaneId;
use crate::schema::problems::{shorten, suggest};
use crate::world::World;

/// What can be sought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Biome(u8),
    /// Or a kind of what the land has, such as `summit`.
    Marker(&'static str),
    /// Where a formula's plane of ids is 1.
    Formula(PlaneId),
}

impl Target {
    /// Looks a name up. In a world that places markers, a marker wins over a biome of the same
    /// name.
    pub fn named(world: &World, name: &str) -> Result<Self, Error> {
        let (marker, biome) = (Self::marker(world, name).ok(), Self::biome(world, name).ok());
        let places_markers = world.grids().next().is_some();
        let is_placed =
            |it: &Self| matches!(it, Self::Marker(name) if world.grid_of(name).is_some());
        marker.filter(is_placed).or(biome).or(marker).ok_or_else(|| {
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
        let known = [world.marker_names(), world.land_kinds()].concat();
        let index = position(&known, name).ok_or_else(|| unknown("marker", name, &known))?;
        Ok(Self::Marker(known[index]))
    }

    /// How far it can be sought.
    pub fn reach(self, world: &World) -> u64 {
        if let Self::Marker(kind) = self
            && world.land_kinds().contains(&kind)
        {
            return world.kind_reach(kind);
        }
        let grid = if let Self::Marker(name) = self { world.grid_of(name) } else { None };
        grid.map_or(FARTHEST, |grid| grid.reach * u64::from(grid.spacing))
    }
}

/// The names of the biomes, and then of the markers that share no biome's name.
pub fn names(world: &World) -> Vec<&str> {
    let mut names: Vec<&str> = world.biomes().iter().map(|it| &*it.name).collect();
    let markers =
        world.marker_names().into_iter().chain(world.land_kinds()).filter(|it| !names.contains(it));
    names.extend(markers.collect::<Vec<_>>());
    names
}

/// Finds a name exactly, or else the only one that differs in case or in spaces for underscores.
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
        [] => "it has no cities, structures or places".to_owned(),
        _ => suggest(name, known),
    };
    Error::Name(format!("this world has no {what} `{}`; {help}", shorten(name)))
}
