//! The keys of a terrain world that shape its ground and climate.

use super::shapes::{FORMS, MAX_SEGMENTS, RADII};
use crate::math::coords::WORLD_LIMIT;
use crate::schema::{Field, Type, count, number, table};

const fn period(key: &'static str, help: &'static str) -> Field {
    number(key, 16.0, 16_000_000.0, "m", help)
}

const COORDINATE: Type = Type::Integer(-WORLD_LIMIT, WORLD_LIMIT);
const PLACE: Type = Type::Tuple(&COORDINATE, &["x", "z"]);

pub const CONTINENTS: Field = table(
    "continents",
    &[
        period("period", "About the width of a continent"),
        count("octaves", 1, 12, "More give a more ragged coast"),
        number("gain", 0.1, 0.8, "", "The strength of each octave against the one before"),
        number("land", 0.0, 1.0, "", "About how much of the world is land"),
        number("height", 0.0, 3000.0, "m", "How high the interior rises without mountains"),
        number("depth", 0.0, 8000.0, "m", "The depth of the deep sea"),
    ],
    "The slow mask of land and sea",
);

pub const RANGES: Field = table(
    "ranges",
    &[
        period("period", "About the distance between ranges"),
        number("share", 0.0, 1.0, "", "About how much of the interior is mountains"),
    ],
    "Where mountains stand",
);

pub const RELIEF: Field = table(
    "relief",
    &[
        Field::new(
            "noise",
            Type::Choice(&["simplex", "perlin", "value"]),
            "",
            "The noise of continents, ranges and relief",
        ),
        period("period", "About the width of a mountain"),
        count("octaves", 1, 16, "More give finer detail"),
        number("lacunarity", 1.25, 4.0, "", "How much finer each octave is"),
        number("gain", 0.1, 0.9, "", "The strength of each octave against the one before"),
        number("ridged", 0.0, 1.0, "", "From round hills to sharp crests"),
        number("height", 0.0, 9000.0, "m", "The most that mountains add"),
        number("hills", 0.0, 2000.0, "m", "The most that the same noise adds everywhere"),
        number("roughness", 0.0, 20.0, "m", "The height of bumps 5 to 40 m wide"),
        number("warp", 0.0, 2_000_000.0, "m", "The furthest that noise pushes the forms sideways"),
        period("warp_period", "The period of the noise behind `warp`"),
    ],
    "The fractal noise of mountains and hills",
);

pub const SHAPING: Field = table(
    "shaping",
    &[
        number("power", 1.0, 4.0, "", "Higher gives flatter valleys and steeper peaks"),
        number("terraces", 0.0, 1.0, "", "How far slopes become flats and cliffs"),
        number(
            "terrace_height",
            1.0,
            2000.0,
            "m",
            "From one flat to the next, rounded down to half a metre",
        ),
        number("sea_level", -3000.0, 3000.0, "m", "Raises the sea; heights count from it"),
    ],
    "Curves applied to the relief",
);

const SHAPE: Type = Type::Table(&[
    Field::new(
        "shape",
        Type::Choice(&FORMS),
        "",
        "An island rises out of the sea; the others add to the relief",
    )
    .required(),
    Field::new("at", PLACE, "blocks", "The centre of an island or a peak"),
    Field::new(
        "path",
        Type::List { entry: &PLACE, max: MAX_SEGMENTS + 1 },
        "blocks",
        "The line of a ridge or a valley",
    ),
    number("radius", RADII[0], RADII[1], "m", "From its centre or line to its shore or foot")
        .required(),
    number("summit", 0.0, 9000.0, "m", "The height of an island's top above the sea"),
    number(
        "height",
        0.0,
        9000.0,
        "m",
        "How high it rises, or how deep a valley sinks. An island reaches about half of it, in a ring of sea",
    ),
    number("roughness", 0.0, 1.0, "", "How much the relief's noise bends it; 0.5 if left out"),
]);
pub const SHAPES: Field = Field::new(
    "shapes",
    Type::List { entry: &SHAPE, max: MAX_SEGMENTS },
    "",
    "Forms placed by hand, each over those before it",
);

pub const EROSION: Field = table(
    "erosion",
    &[
        Field::new(
            "mode",
            Type::Choice(&["none", "fast", "simulated"]),
            "",
            "`fast` cuts gullies; `simulated` runs water, and takes the keys below",
        ),
        count("coarsest", 3, 14, "The level at which the simulation starts"),
        count("finest", 3, 14, "The level at which it ends"),
        number("strength", 0.0, 2.0, "", "How deep running water cuts"),
        count("passes", 0, 64, "Passes of running water at each level"),
        number("uplift", 0.0, 2.0, "", "How far ridges rise between the streams"),
        count("thermal_passes", 0, 64, "Passes of crumbling slopes at each level"),
        number("talus", 5.0, 60.0, "degrees", "Steeper slopes crumble"),
        Field::new(
            "order",
            Type::Choice(&["alternate", "hydraulic_first", "thermal_first"]),
            "",
            "Whether the two kinds of pass take turns, or which goes first",
        ),
        count(
            "droplets",
            0,
            4,
            "Showers of droplets that carry sediment, at the three finest levels",
        ),
    ],
    "How the relief is worn down",
);

pub const GULLIES: Field = table(
    "gullies",
    &[
        number(
            "wavelength",
            4.0,
            4096.0,
            "m",
            "The distance between the largest; a simulation takes two of its finest cells instead",
        ),
        count("octaves", 0, 8, "Each branches off the one before, at half its size"),
        number("strength", 0.0, 2.0, "", "How deep they are"),
    ],
    "Gullies that follow the slope",
);

pub const RIVERS: Field = table(
    "rivers",
    &[
        number("source", 0.05, 100_000.0, "km²", "The least area that a stream with water drains"),
        number(
            "width",
            0.25,
            4.0,
            "m",
            "The width of a river that drains 1 km²; it grows with the root of the area",
        ),
        number("meanders", 0.0, 1.0, "", "How much rivers wind on flat land"),
    ],
    "Rivers, where erosion is simulated",
);

pub const TEMPERATURE: Field = table(
    "temperature",
    &[
        Field::new("equator", COORDINATE, "blocks", "The `z` of one equator"),
        Field::new(
            "pole",
            COORDINATE,
            "blocks",
            "The `z` of the pole next to it; both repeat for ever",
        ),
        number("latitude", 0.0, 1.0, "", "How much warmer an equator is than a pole"),
        period("period", "The period of the noise that disturbs it"),
        number("variation", 0.0, 2.0, "", "The most that this noise adds or takes"),
        number("lapse_rate", 0.0, 2.0, "per km", "Cooling with height above the sea"),
        number("bias", -1.0, 1.0, "", "Added everywhere"),
    ],
    "Temperature, from 0 to 1",
);

pub const HUMIDITY: Field = table(
    "humidity",
    &[
        period("period", "The period of its noise"),
        number("variation", 0.0, 2.0, "", "The most that this noise adds to 0.5 or takes from it"),
        number("bias", -1.0, 1.0, "", "Added everywhere, before the wind has its effect"),
    ],
    "Humidity, from 0 to 1",
);

pub const WIND: Field = table(
    "wind",
    &[
        number(
            "from",
            0.0,
            360.0,
            "degrees",
            "Where it comes from: 0 is the top of the map, 90 the right",
        ),
        number("reach", 64.0, 1_000_000.0, "m", "How far behind a crest its shadow reaches"),
        number(
            "shadow",
            0.0,
            10.0,
            "per km",
            "Humidity is multiplied by exp(-shadow × the crest's height above here)",
        ),
        number(
            "lift",
            0.0,
            10.0,
            "per km",
            "The share of rain added where ground rises into the wind",
        ),
    ],
    "The prevailing wind and its rain shadows",
);

pub const CLIMATE: Field = table(
    "climate",
    &[
        number(
            "warp",
            0.0,
            2_000_000.0,
            "m",
            "The furthest that noise moves the place at which climate is read",
        ),
        period("warp_period", "The period of the noise behind `warp`"),
    ],
    "Roughens the borders of biomes",
);
