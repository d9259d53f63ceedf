//! The keys of a terrain world that choose its biomes and what stands in them.

use super::classifier::MAX_ENTRIES;
use super::pattern::PATTERNS;
use crate::life::keys::{self, BIOME_FIELDS, SPECIES_FIELDS};
use crate::rules::BIOME;
use crate::schema::{Field, Type, joined, number, table};

const METRES: Type = Type::Decimal(-12_000.0, 12_000.0);
const SHARE: Type = Type::Decimal(0.0, 1.0);
const DEGREES: Type = Type::Decimal(0.0, 90.0);

const fn bounds(ty: Type) -> [Field; 2] {
    [
        Field::new("above", ty, "", "From this value up"),
        Field::new("below", ty, "", "Under this value"),
    ]
}

const fn needs(ty: Type) -> [Field; 3] {
    joined(&bounds(ty), &[Field::new("best", ty, "", "It thins out from here toward each limit")])
}

const fn weight(axis: &'static str, help: &'static str) -> Field {
    number(axis, 0.01, 5.0, "", help)
}

pub const CLASSIFIER: Field = table(
    "classifier",
    &[
        Field::new(
            "method",
            Type::Choice(&["rules", "whittaker", "nearest"]),
            "",
            "Which of `rules`, `bands` and `points` is used",
        ),
        number(
            "sharpness",
            1.0,
            100.0,
            "",
            "A biome's blend weight goes by exp(-sharpness × distance)",
        ),
        table(
            "weights",
            &[
                weight("height", "The distance that 1 km of height counts as"),
                weight("temperature", "The distance from coldest to hottest"),
                weight("humidity", "The distance from driest to wettest"),
                weight("slope", "The distance that 90 degrees count as"),
            ],
            "Distances in climate space",
        ),
    ],
    "How a sample gets its biome",
);

const RULE: Type = Type::Table(&[
    BIOME,
    Field::new(
        "height",
        Type::Table(&bounds(METRES)),
        "m",
        "Bounds on the height; under water, on minus the depth",
    ),
    table("temperature", &bounds(SHARE), "Bounds on the temperature"),
    table("humidity", &bounds(SHARE), "Bounds on the humidity"),
    Field::new("slope", Type::Table(&bounds(DEGREES)), "degrees", "Bounds on the slope"),
]);
pub const RULES: Field = Field::new(
    "rules",
    Type::List { entry: &RULE, max: MAX_ENTRIES },
    "",
    "The first that matches wins; if none does, the nearest",
);

const CORNER: Type = Type::Tuple(&SHARE, &["temperature", "humidity"]);
const POLYGON: Type = Type::Table(&[
    BIOME,
    Field::new("points", Type::List { entry: &CORNER, max: 64 }, "", "Its corners, three or more")
        .required(),
]);
const GRID_ROW: Type = Type::List { entry: &Type::Text, max: 32 };
const BAND: Type = Type::Table(&[
    Field::new("below", METRES, "m", "Its upper limit; the last band has none"),
    Field::new(
        "grid",
        Type::List { entry: &GRID_ROW, max: 32 },
        "",
        "Biomes in rows from cold to hot, each from dry to wet",
    )
    .naming("biomes"),
    Field::new(
        "polygons",
        Type::List { entry: &POLYGON, max: 100 },
        "",
        "In place of a grid; between them, the nearest wins",
    ),
]);
pub const BANDS: Field = Field::new(
    "bands",
    Type::List { entry: &BAND, max: 32 },
    "",
    "A Whittaker diagram for each band of height, lowest first",
);

const POINT: Type = Type::Table(&[
    BIOME,
    Field::new(
        "height",
        METRES,
        "m",
        "The point's height; an axis that is left out does not count",
    ),
    Field::new("temperature", SHARE, "", "The point's temperature"),
    Field::new("humidity", SHARE, "", "The point's humidity"),
    Field::new("slope", DEGREES, "degrees", "The point's slope"),
    Field::new(
        "band",
        Type::Table(&bounds(METRES)),
        "m",
        "It wins only at these heights, which keeps seas and land apart",
    ),
]);
pub const POINTS: Field = Field::new(
    "points",
    Type::List { entry: &POINT, max: MAX_ENTRIES },
    "",
    "Points in climate space, of which the nearest wins",
);

const PATTERN: Field = Field::new(
    "pattern",
    Type::Choice(&PATTERNS),
    "",
    "How the storybook style draws it; `plain` if left out",
);
const ONE_BIOME: [Field; BIOME_FIELDS.len() + 1] = joined(BIOME_FIELDS, &[PATTERN]);
pub const BIOMES: Field = Field {
    ty: Type::Named { entry: &Type::Table(&ONE_BIOME), max: 255, replaces: true },
    ..keys::BIOMES
};

const ONE_SPECIES: [Field; SPECIES_FIELDS.len() + 5] = joined(
    SPECIES_FIELDS,
    &[
        Field::new(
            "height",
            Type::Table(&needs(METRES)),
            "m",
            "The heights at which a plant grows",
        ),
        Field::new(
            "slope",
            Type::Table(&needs(DEGREES)),
            "degrees",
            "The slopes on which it grows",
        ),
        Field::new(
            "above_water",
            Type::Table(&needs(METRES)),
            "m",
            "Its height over the nearest water; only `above` under 0 lets it float",
        ),
        table("temperature", &needs(SHARE), "The temperatures that it bears"),
        table("humidity", &needs(SHARE), "The humidity that it bears"),
    ],
);
pub const SPECIES: Field = Field {
    ty: Type::Named { entry: &Type::Table(&ONE_SPECIES), max: 255, replaces: false },
    ..keys::SPECIES
};

pub const CLEARINGS: Field = table(
    "clearings",
    &[
        number(
            "share",
            0.0,
            1.0,
            "",
            "About how much of a wood is free of plants 3 m tall or more",
        ),
        number("period", 16.0, 4096.0, "m", "About the width of a clearing"),
    ],
    "Gaps in woods",
);

pub const CITIES: Field = table(
    "cities",
    &[
        Field::new(
            "biome",
            Type::Text,
            "",
            "The biome of their ground; left at `city`, a world without that biome has none",
        )
        .naming("biomes"),
        number(
            "spacing",
            1024.0,
            131_072.0,
            "m",
            "The side of the squares that hold one each, rounded down to a power of two",
        ),
        number("chance", 0.0, 1.0, "", "The chance that a square with a good place has one"),
        number(
            "by_water",
            0.0,
            1.0,
            "",
            "How strongly they prefer a coast or a river; at 1 they need one",
        ),
        number(
            "radius",
            32.0,
            16_384.0,
            "m",
            "The radius of the largest; at most an eighth of a square",
        ),
        number("steepest", 1.0, 45.0, "degrees", "Nothing is built on a steeper slope"),
        number("coldest", 0.0, 1.0, "", "The lowest temperature at which one is founded"),
        number("hottest", 0.0, 1.0, "", "The highest temperature at which one is founded"),
    ],
    "Where people live",
);
