//! The keys of a terrain world's file, with the tables that shape its ground and climate.

use super::biome_keys::MAX_ENTRIES;
use super::biome_keys::{Band, Biome, Cities, Classifier, Clearings, Point, Rule, Species};
use crate::formula::keys::{HUMIDITY, PLANT_DENSITY, TEMPERATURE};
use crate::kind::keys::{Header, Streaming};
use crate::life::keys::{AnimalRules, PlantRules, biomes, species};
use crate::math::coords::{WORLD_LIMIT, level_within};
use crate::name::keys::NameKeys;
use crate::noise::basis::Basis;
use crate::place::keys::{PLACES, PlaceKeys};
use crate::road::keys::{ROADS, RoadKeys};
use crate::schema::typed::{Named, choices, tables};
use crate::schema::{FORMULA, Field, SHARE, integer, list, number, tuple};
use crate::settlement::keys::{STYLES, StyleKeys};
use std::ops::RangeInclusive;

/// The most straight pieces that all shapes may have together.
pub const MAX_SEGMENTS: usize = 128;
/// A shape's smallest and largest radius, in metres.
pub const RADII: [f64; 2] = [16.0, 2_000_000.0];

const PERIOD: Field = number(16.0, 16_000_000.0, "m");
const WARP: Field = number(0.0, 2_000_000.0, "m");
const HEIGHT: Field = number(0.0, 9000.0, "m");
const FACTOR: Field = number(0.0, 2.0, "");
const BIAS: Field = number(-1.0, 1.0, "");
const COORDINATE: Field = integer(-WORLD_LIMIT, WORLD_LIMIT, "blocks");
const PLACE: Field = tuple(&COORDINATE, &["x", "z"]);

choices! {
    Form { Island = "island", Peak = "peak", Ridge = "ridge", Valley = "valley" }
    Mode { None = "none", Fast = "fast", Simulated = "simulated" }
    Order { Alternate = "alternate", HydraulicFirst = "hydraulic_first", ThermalFirst = "thermal_first" }
}

tables! {
    #[allow(dead_code, reason = "places, roads and names are read alike in every kind")]
    WorldFile {
        ..header: Header;
        formulas: Replacements;
        places: Named<PlaceKeys> = PLACES;
        roads: Named<RoadKeys> = ROADS;
        styles: Named<StyleKeys> = STYLES;
        names: Option<NameKeys> = NameKeys::FIELD
            => "Turns on names for places, roads and what the land has, even if it is empty";
        continents: Continents;
        ranges: Ranges;
        relief: Relief;
        shaping: Shaping;
        shapes: Vec<Shape> = list(&Shape::FIELD, MAX_SEGMENTS)
            => "Forms placed by hand, each over those before it";
        erosion: Erosion;
        gullies: Gullies;
        rivers: Rivers;
        temperature: Temperature;
        humidity: Humidity;
        wind: Wind;
        climate: Climate;
        classifier: Classifier;
        rules: Vec<Rule> = list(&Rule::FIELD, MAX_ENTRIES)
            => "The first that matches wins; if none does, the nearest";
        bands: Vec<Band> = list(&Band::FIELD, 32)
            => "A Whittaker diagram for each band of height, lowest first";
        points: Vec<Point> = list(&Point::FIELD, MAX_ENTRIES)
            => "Points in climate space, of which the nearest wins";
        cities: Cities;
        plants: PlantRules;
        clearings: Clearings;
        animals: AnimalRules;
        streaming: Streaming;
        biomes: Named<Biome> = biomes(&Biome::FIELD);
        species: Named<Species> = species(&Species::FIELD);
    }

    #[allow(dead_code, reason = "they are compiled with the other formulas")]
    Replacements "Each replaces the built-in layer of its name, which it may read" {
        height: Option<String> = FORMULA => "Replaces the height before erosion, in metres";
        temperature: String = TEMPERATURE;
        humidity: String = HUMIDITY;
        plant_density: String = PLANT_DENSITY;
    }

    Continents "The slow mask of land and sea" {
        period: f64 = PERIOD => "About the width of a continent";
        octaves: u32 = integer(1, 12, "") => "More give a more ragged coast";
        gain: f64 = number(0.1, 0.8, "") => "The strength of each octave against the one before";
        land: f64 = SHARE => "About how much of the world is land";
        height: f64 = number(0.0, 3000.0, "m") => "How high the interior rises without mountains";
        depth: f64 = number(0.0, 8000.0, "m") => "The depth of the deep sea";
    }

    Ranges "Where mountains stand" {
        period: f64 = PERIOD => "About the distance between ranges";
        share: f64 = SHARE => "About how much of the interior is mountains";
    }

    Relief "The fractal noise of mountains and hills" {
        noise: Basis => "The noise of continents, ranges and relief";
        period: f64 = PERIOD => "About the width of a mountain";
        octaves: u32 = integer(1, 16, "") => "More give finer detail";
        lacunarity: f64 = number(1.25, 4.0, "") => "How much finer each octave is";
        gain: f64 = number(0.1, 0.9, "") => "The strength of each octave against the one before";
        ridged: f64 = SHARE => "From round hills to sharp crests";
        height: f64 = HEIGHT => "The most that mountains add";
        hills: f64 = number(0.0, 2000.0, "m") => "The most that the same noise adds everywhere";
        roughness: f64 = number(0.0, 20.0, "m") => "The height of bumps 5 to 40 m wide";
        warp: f64 = WARP => "The furthest that noise pushes the forms sideways";
        warp_period: f64 = PERIOD => "The period of the noise behind `warp`";
    }

    Shaping "Curves applied to the relief" {
        power: f64 = number(1.0, 4.0, "") => "Higher gives flatter valleys and steeper peaks";
        terraces: f64 = SHARE => "How far slopes become flats and cliffs";
        terrace_height: f64 = number(1.0, 2000.0, "m")
            => "From one flat to the next, rounded down to half a metre";
        sea_level: f64 = number(-3000.0, 3000.0, "m") => "Raises the sea; heights count from it";
    }

    Shape {
        shape: Form = Form::FIELD.required()
            => "An island rises out of the sea; the others add to the relief";
        at: Option<[i64; 2]> = PLACE => "The centre of an island or a peak";
        path: Vec<Option<[i64; 2]>> = list(&PLACE, MAX_SEGMENTS + 1)
            => "The line of a ridge or a valley";
        radius: f64 = number(RADII[0], RADII[1], "m").required()
            => "From its centre or line to its shore or foot";
        summit: f64 = HEIGHT => "The height of an island's top above the sea";
        height: Option<f64> = HEIGHT
            => "How high it rises, or how deep a valley sinks. An island reaches about half of it, in a ring of sea";
        roughness: Option<f64> = SHARE => "How much the relief's noise bends it; 0.5 if left out";
    }

    Erosion "How the relief is worn down" {
        mode: Mode => "`fast` cuts gullies; `simulated` runs water, and takes the keys below";
        coarsest: u8 = integer(3, 14, "") => "The level at which the simulation starts, unless a continent is under 32 of its cells";
        finest: u8 = integer(3, 14, "") => "The level at which it ends";
        strength: f64 = FACTOR => "How deep running water cuts";
        passes: usize = integer(0, 64, "") => "Passes of running water at each level; fewer at the finest";
        uplift: f64 = FACTOR => "How far ridges rise between the streams; 1 keeps the mean height";
        thermal_passes: usize = integer(0, 64, "") => "Passes of crumbling slopes at each level; fewer at the finest";
        talus: f64 = number(5.0, 60.0, "degrees") => "Steeper slopes crumble";
        order: Order => "Whether the two kinds of pass take turns, or which goes first";
        droplets: u32 = integer(0, 4, "")
            => "Showers of droplets that carry sediment, at the three finest levels";
    }

    Gullies "Gullies that follow the slope" {
        wavelength: f64 = number(4.0, 4096.0, "m")
            => "The distance between the largest; a simulation takes two of its finest cells instead";
        octaves: u32 = integer(0, 8, "") => "Each branches off the one before, at half its size";
        strength: f64 = FACTOR => "How deep they are";
    }

    Rivers "Rivers, where erosion is simulated" {
        source: f64 = number(0.05, 100_000.0, "km²")
            => "The least area that a stream with water drains";
        width: f64 = number(0.25, 4.0, "m")
            => "The width of a river that drains 1 km²; it grows with the root of the area";
        meanders: f64 = SHARE => "How much rivers wind on flat land";
        lakes: f64 = number(0.0, 10.0, "") => "How many lakes lie along them";
        moisture: f64 = SHARE => "The share of the missing humidity that ground beside water gains";
    }

    Temperature "Temperature, from 0 to 1" {
        equator: i64 = COORDINATE => "The `z` of one equator";
        pole: i64 = COORDINATE => "The `z` of the pole next to it; both repeat for ever";
        latitude: f64 = SHARE => "How much warmer an equator is than a pole";
        period: f64 = PERIOD => "The period of the noise that disturbs it";
        variation: f64 = FACTOR => "The most that this noise adds or takes";
        lapse_rate: f64 = number(0.0, 2.0, "per km") => "Cooling with height above the sea";
        bias: f64 = BIAS => "Added everywhere";
    }

    Humidity "Humidity, from 0 to 1" {
        period: f64 = PERIOD => "The period of its noise";
        variation: f64 = FACTOR => "The most that this noise adds to 0.5 or takes from it";
        bias: f64 = BIAS => "Added everywhere, before the wind has its effect";
    }

    Wind "The prevailing wind and its rain shadows" {
        from: f64 = number(0.0, 360.0, "degrees")
            => "Where it comes from: 0 is the top of the map, 90 the right";
        reach: f64 = number(64.0, 1_000_000.0, "m") => "How far behind a crest its shadow reaches";
        shadow: f64 = number(0.0, 10.0, "per km")
            => "Humidity is multiplied by exp(-shadow × the crest's height above here)";
        lift: f64 = number(0.0, 10.0, "per km")
            => "The share of rain added where ground rises into the wind";
    }

    Climate "Roughens the borders of biomes" {
        warp: f64 = WARP => "The furthest that noise moves the place at which climate is read";
        warp_period: f64 = PERIOD => "The period of the noise behind `warp`";
    }
}

impl WorldFile {
    pub fn biome_id(&self, name: &str) -> Option<u8> {
        self.biomes.get(name).map(|biome| biome.common.id)
    }

    pub fn is_simulated(&self) -> bool {
        self.erosion.mode == Mode::Simulated
    }

    /// From the finest to the coarsest. Rivers made on cells too large to show a continent's shape
    /// would run across its mountains and bays, so those levels are left out.
    pub fn simulated_levels(&self) -> RangeInclusive<u8> {
        let Erosion { finest, coarsest, .. } = self.erosion;
        finest..=coarsest.min(level_within(self.continents.period / 32.0)).max(finest)
    }
}

impl Shape {
    /// Its path, or its one place. Points that a check has refused are left out.
    pub fn points(&self) -> Vec<[i64; 2]> {
        self.path.iter().chain([&self.at]).flatten().copied().collect()
    }

    pub fn height_or_summit(&self) -> f64 {
        self.height.unwrap_or(self.summit)
    }

    pub fn roughness(&self) -> f64 {
        self.roughness.unwrap_or(0.5)
    }
}
