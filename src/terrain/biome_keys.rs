//! The tables of a terrain world's file that choose its biomes and what stands in them.

use crate::life::keys::{BiomeKeys, SpeciesKeys};
use crate::rules::{self, BIOME, Bounds};
use crate::schema::typed::{Table, choices, tables};
use crate::schema::{FORMULA, Field, SHARE, TEXT, joined, list, number, table, tuple};

/// The most boxes, edges and points that a classifier may have.
pub const MAX_ENTRIES: usize = 320;

const METRES: Field = number(-12_000.0, 12_000.0, "m");
const DEGREES: Field = number(0.0, 90.0, "degrees");
const WEIGHT: Field = number(0.01, 5.0, "");
const HEIGHT_BOUNDS: Field = table(&bounds(METRES)).in_unit("m");
const HEIGHT_NEEDS: Field = table(&needs(METRES)).in_unit("m");

const fn bounds(number: Field) -> [Field; 2] {
    rules::bounds(number, "From this value up", "Under this value")
}

/// The keys of [`Needs`], with another range.
const fn needs(number: Field) -> [Field; 3] {
    joined(&bounds(number), &[Field { ty: number.ty, ..Needs::FIELDS[2] }])
}

choices! {
    Method { Rules = "rules", Whittaker = "whittaker", Nearest = "nearest" }

    /// How the storybook style draws a biome.
    Pattern {
        Plain = "plain", Tufts = "tufts", Blotches = "blotches", Grain = "grain",
        Ripples = "ripples", Strata = "strata", Waves = "waves", Streets = "streets",
    }
}

tables! {
    Classifier "How a sample gets its biome" {
        method: Method => "Which of `rules`, `bands` and `points` is used";
        sharpness: f64 = number(1.0, 100.0, "")
            => "A biome's blend weight goes by exp(-sharpness × distance)";
        weights: Weights;
    }

    Weights "Distances in climate space" {
        height: f64 = WEIGHT => "The distance that 1 km of height counts as";
        temperature: f64 = WEIGHT => "The distance from coldest to hottest";
        humidity: f64 = WEIGHT => "The distance from driest to wettest";
        slope: f64 = WEIGHT => "The distance that 90 degrees count as";
    }

    Rule {
        biome: String = BIOME;
        height: Bounds = HEIGHT_BOUNDS => "Bounds on the height; under water, on minus the depth";
        temperature: Bounds = table(&bounds(SHARE)) => "Bounds on the temperature";
        humidity: Bounds = table(&bounds(SHARE)) => "Bounds on the humidity";
        slope: Bounds = table(&bounds(DEGREES)).in_unit("degrees") => "Bounds on the slope";
        when: Option<String> = FORMULA => "It matches only where this is above 0";
    }

    Band {
        below: Option<f64> = METRES => "Its upper limit; the last band has none";
        grid: Vec<Vec<String>> = list(&list(&TEXT, 32), 32).naming("biomes")
            => "Biomes in rows from cold to hot, each from dry to wet";
        polygons: Vec<Polygon> = list(&Polygon::FIELD, 100)
            => "In place of a grid; between them, the nearest wins";
    }

    Polygon {
        biome: String = BIOME;
        points: Vec<[f64; 2]> = list(&tuple(&SHARE, &["temperature", "humidity"]), 64).required()
            => "Its corners, three or more";
    }

    Point {
        biome: String = BIOME;
        height: Option<f64> = METRES
            => "The point's height; an axis that is left out does not count";
        temperature: Option<f64> = SHARE => "The point's temperature";
        humidity: Option<f64> = SHARE => "The point's humidity";
        slope: Option<f64> = DEGREES => "The point's slope";
        band: Bounds = HEIGHT_BOUNDS
            => "It wins only at these heights, which keeps seas and land apart";
    }

    Biome {
        ..common: BiomeKeys;
        pattern: Pattern => "How the storybook style draws it; `plain` if left out";
    }

    Species {
        ..common: SpeciesKeys;
        height: Needs = HEIGHT_NEEDS => "The heights at which a plant grows";
        slope: Needs = table(&needs(DEGREES)).in_unit("degrees") => "The slopes on which it grows";
        above_water: Needs = HEIGHT_NEEDS
            => "Its height over the nearest water; only `above` under 0 lets it float";
        temperature: Needs = table(&needs(SHARE)) => "The temperatures that it bears";
        humidity: Needs = table(&needs(SHARE)) => "The humidity that it bears";
    }

    Needs {
        ..limits: Bounds;
        best: Option<f64> = SHARE => "It thins out from here toward each limit";
    }

    Clearings "Gaps in woods" {
        share: f64 = SHARE => "About how much of a wood is free of plants 3 m tall or more";
        period: f64 = number(16.0, 4096.0, "m") => "About the width of a clearing";
    }

    Cities "Where people live" {
        biome: String = TEXT.naming("biomes")
            => "The biome of their ground; left at `city`, a world without that biome has none";
        spacing: f64 = number(1024.0, 131_072.0, "m")
            => "The side of the squares that hold one each, rounded down to a power of two";
        chance: f64 = SHARE => "The chance that a square with a good place has one";
        by_water: f64 = SHARE => "How strongly they prefer a coast or a river; at 1 they need one";
        radius: f64 = number(32.0, 16_384.0, "m")
            => "The radius of the largest; at most an eighth of a square";
        steepest: f64 = number(1.0, 45.0, "degrees") => "Nothing is built on a steeper slope";
        coldest: f64 = SHARE => "The lowest temperature at which one is founded";
        hottest: f64 = SHARE => "The highest temperature at which one is founded";
    }
}
