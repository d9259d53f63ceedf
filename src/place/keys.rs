//! The keys of a world file that scatter places.

use crate::schema::typed::{Named, Table, choices, tables};
use crate::schema::{BOOLEAN, FORMULA, Field, SHARE, TEXT, integer, number, replacing, tuple};

pub const MAX_KINDS: usize = 32;
/// What the built-in cities are called in `near` and `away_from`.
pub const CITY: &str = "city";

/// The formulas that a kind of place can have.
pub const FORMULAS: [&str; 3] = ["when", "prefer", "richness"];
/// The kind of the ways that a place lays out for its buildings.
pub const STREET: &str = "street";
/// The kinds of what `[names]` names in the land itself.
pub const LAND_KINDS: [&str; 6] = ["summit", "river", "lake", "bay", "sea", "region"];

pub const PLACES: Field = replacing(&PlaceKeys::FIELD, MAX_KINDS)
    .described("Kinds of places, such as villages, each scattered by its own rules");
const WEIGHTS: Field = replacing(&number(0.0, 1000.0, ""), 32).naming("styles");
const DISTANCES: Field = replacing(&integer(1, 1_000_000, "m"), MAX_KINDS).naming("places");

choices! {
    Ground { Land = "land", Water = "water", Any = "any" }
    Icon {
        Auto = "auto", Dot = "dot", City = "city", Village = "village", Ruin = "ruin", Altar = "altar",
        Mine = "mine", Temple = "temple", Fort = "fort", Eye = "eye", Diamond = "diamond",
    }
}

tables! {
    PlaceKeys {
        spacing: Option<u32> = integer(32, 1_000_000, "m")
            => "Each square of this side holds at most one; 1500 if left out";
        separation: Option<u32> = integer(0, 1_000_000, "m")
            => "The least distance between two, up to `spacing`; twice `radius` if left out";
        chance: Option<f64> = SHARE => "The share of the squares that may hold one; 1 if left out";
        count: Option<u32> = integer(1, 64, "") => "Exactly so many around the start, in place of `spacing` and `chance`";
        ring_km: Option<[f64; 2]> = tuple(&number(0.0, 100.0, "km"), &["nearest", "furthest"])
            => "How far from the start those of a `count` lie; 0 to 5 if left out";
        on: Ground = Ground::FIELD => "Where its centre may lie; on land if left out";
        when: Option<String> = FORMULA => "Only where this is above 0";
        prefer: Option<String> = FORMULA => "Of the candidates that pass, the one where this is highest wins";
        near: Named<u32> = DISTANCES => "Within this distance of one of each of these kinds";
        away_from: Named<u32> = DISTANCES => "At least this far from all of these kinds";
        radius: Option<u32> = integer(0, 4096, "m") => "How far around it no plant grows; if left out, 8 or room for its buildings";
        level: bool = BOOLEAN => "Whether the ground is levelled within `radius`";
        buildings: u32 = integer(0, 256, "") => "How many stand along its roads and streets, if there is room";
        styles: Named<f64> = WEIGHTS => "Names under `[styles]`, each with a weight; plain houses if left out";
        scatter: Option<String> = TEXT.naming("species") => "A species that lies in a cluster around its centre, such as an ore";
        richness: Option<String> = FORMULA => "How many of those there are, up to 1024; 12 if left out";
        icon: Icon = Icon::FIELD => "Its badge on the map; if left out, the one with its name, or a dot";
        data: String = TEXT => "Any text, handed to your game";
    }
}

impl PlaceKeys {
    pub fn spacing(&self) -> u32 {
        self.spacing.unwrap_or(1500)
    }

    pub fn radius(&self) -> u32 {
        let room = if self.buildings > 0 { 16 + (200 * self.buildings).isqrt() } else { 8 };
        self.radius.unwrap_or(if self.count.is_some() { room } else { room.min(self.spacing()) })
    }

    pub fn separation(&self) -> u32 {
        let widest = if self.count.is_some() { u32::MAX } else { self.spacing() };
        self.separation.unwrap_or((2 * self.radius()).min(widest))
    }

    /// In metres.
    pub fn ring(&self) -> [u32; 2] {
        self.ring_km.unwrap_or([0.0, 5.0]).map(|km| (1000.0 * km).round() as u32)
    }
}
