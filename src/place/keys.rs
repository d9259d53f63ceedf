//! The keys of a world file that scatter places.

use crate::schema::typed::{Named, Table, choices, tables};
use crate::schema::{FORMULA, Field, SHARE, TEXT, integer, number, replacing, tuple};

pub const MAX_KINDS: usize = 32;
/// What the built-in cities are called in `near` and `away_from`.
pub const CITY: &str = "city";

pub const PLACES: Field = replacing(&PlaceKeys::FIELD, MAX_KINDS)
    .described("Kinds of places, such as villages, each scattered by its own rules");
const DISTANCES: Field = replacing(&integer(1, 1_000_000, "m"), MAX_KINDS).naming("places");

choices! {
    Ground { Land = "land", Water = "water", Any = "any" }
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
        radius: Option<u32> = integer(0, 4096, "m") => "How far around it no plant grows; 8 if left out";
        data: String = TEXT => "Any text, handed to your game";
    }
}

impl PlaceKeys {
    pub fn spacing(&self) -> u32 {
        self.spacing.unwrap_or(1500)
    }

    pub fn radius(&self) -> u32 {
        self.radius.unwrap_or(8)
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
