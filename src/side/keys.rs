//! The keys of a side world's file. Each range keeps the integer arithmetic from overflowing.

use super::designs::DESIGNS;
use super::growth::{PLANTS, TREES};
use super::params::{MAX_BIOMES, MAX_BODIES, ROLES};
use super::rules::RULES;
use crate::kind::{CHUNKS, FORMAT, KIND, SEED, STREAMING};
use crate::life::keys::DATA;
use crate::schema::{Field, Step, Type, count, number, table};

pub const KEYS: &[Field] = &[
    FORMAT, KIND, SEED, CHUNKS, CELLS, CLIMATE, DENSITY, GROUND, DIAMONDS, GROWTH, STRUCTURES,
    STREAMING, BLOCKS, BODIES, BIOMES, RULES,
];

const SHARE: Type = Type::Decimal(0.0, 1.0);
const PERIODS: Type = Type::Tuple(&Type::Integer(256, 16384), &["x", "z"]);

const fn share(key: &'static str, help: &'static str) -> Field {
    Field::new(key, SHARE, "", help)
}

const fn length(key: &'static str, max: i64, help: &'static str) -> Field {
    Field::new(key, Type::Integer(0, max), "blocks", help)
}

const fn name(key: &'static str, help: &'static str) -> Field {
    Field::new(key, Type::Text, "", help).naming("blocks")
}

const CELLS: Field = table(
    "cells",
    &[
        Field::new(
            "size",
            Type::Integer(256, 1024),
            "blocks",
            "The side of a cell; a power of two",
        )
        .in_steps(Step::Doubling),
        number("site_jitter", 0.0, 0.5, "cells", "How far a site lies from its cell's centre"),
        number("border_jitter", 0.0, 128.0, "blocks", "How far noise bends borders"),
    ],
    "Each cell has one biome, and each row of cells one shelf",
);

const CLIMATE: Field = table(
    "climate",
    &[
        Field::new("period", PERIODS, "blocks", "The size of its features; powers of two")
            .in_steps(Step::Doubling),
        number("contrast", 0.0, 8.0, "", "How far both fields stray from their means"),
        share("temperature", "The mean temperature"),
        share("humidity", "The mean humidity"),
    ],
    "Temperature and humidity",
);

const DENSITY: Field = table(
    "density",
    &[
        Field::new("period", PERIODS, "blocks", "The size of its features; powers of two")
            .in_steps(Step::Doubling),
        number("contrast", 0.0, 8.0, "", "How far it strays from its mean"),
        share("mean", "Lower gives more sky, and higher more rock"),
        share("continents", "The share of a second noise, four times as large"),
        number("tiering", 0.0, 2.0, "", "How much it rises from the top of a tier to the bottom"),
        Field::new(
            "tier_height",
            Type::Integer(512, 16384),
            "blocks",
            "The mean height of a tier of sky, land and rock; a power of two",
        )
        .in_steps(Step::Doubling),
    ],
    "The field that shapes the ground",
);

const GROUND: Field = table(
    "ground",
    &[
        share("shelves_from", "The density from which a shelf has ground"),
        share("rock_from", "The density from which all is rock; at least `shelves_from`"),
        number("roughness", 0.0, 2.0, "", "How much noise is added to the density for both"),
        number("firmness", 0.0, 2.0, "", "How much density a land biome adds under its surface"),
        number("clearing", 0.0, 2.0, "", "How much density a land biome takes away above it"),
        length("swell", 64, "The most that a cell's land is raised above sea level"),
        length("sea_depth", 100, "The depth of the deepest sea"),
    ],
    "Where density becomes ground",
);

const DIAMONDS: Field = table(
    "diamonds",
    &[Field::new(
        "chance",
        Type::Tuple(&SHARE, &["sparse", "dense"]),
        "",
        "The chance that an 8×8 square has a spot for one, at densities up to 0.25 and from 0.75",
    )],
    "Diamonds in the faces of stone",
);

const GROWTH: Field = table(
    "growth",
    &[Field::new(
        "spacing",
        Type::Integer(2, 16),
        "blocks",
        "The least distance between columns that may hold a tree or a plant",
    )],
    "Trees and plants",
);

const STRUCTURES: Field = table(
    "structures",
    &[number("frequency", 0.0, 100.0, "", "Multiplies every biome's chances")],
    "A cell holds at most one structure",
);

const BLOCKS: Field = Field::new(
    "blocks",
    Type::Named { entry: &Type::Color, max: 255, replaces: false },
    "",
    "The colour of each block, by name",
);

const BODY: Type = Type::Table(&[
    Field::new(
        "role",
        Type::Choice(&ROLES),
        "",
        "Whether it hangs in the air, is dug out of the ground, or stands on the land",
    )
    .required(),
    share("chance", "The chance that a slot of a cell holds one").required(),
    share(
        "split",
        "The chance that a slot is cut in four, for bodies of half the size; not for rooted ones",
    ),
    Field::new(
        "radius",
        Type::Integer(1, 92),
        "blocks",
        "Half the width of the largest; others are down to half its size",
    )
    .required(),
    length("up", 104, "Its height above its centre; with `down`, at most 104"),
    length("down", 104, "Its depth below its centre"),
    Field::new(
        "point",
        Type::Tuple(&SHARE, &["top", "bottom"]),
        "",
        "From a dome at 0 to a spike at 1",
    ),
    share("rough", "How much of its outline broad bites take"),
    share("teeth", "How much of its outline narrow bites take"),
    length("sway", 24, "How far its upper part bends sideways"),
    count("curl", 0, 64, "Turns of that bend in 1,024 blocks; at 0 it leans"),
    name("block", "What it is made of, or what lines a hollow; the biome's ground if left out"),
    name("trim", "Spots in that block, or the floor of a hollow"),
    share("pool", "How much of a hollow's depth is filled, in three of four hollows"),
]);
const BODIES: Field = Field::new(
    "bodies",
    Type::Named { entry: &BODY, max: MAX_BODIES - 1, replaces: false },
    "",
    "Islands, clouds, chambers and spires by name. A file's own add to the preset's, or change them",
);

const CHANCES: [Field; DESIGNS.len()] = {
    let mut fields = [share("", "The chance that a cell tries to hold one"); DESIGNS.len()];
    let mut index = 0;
    while index < fields.len() {
        fields[index].key = DESIGNS[index].name;
        index += 1;
    }
    fields
};

const BIOME: Type = Type::Table(&[
    count("id", 0, MAX_BIOMES as i64 - 1, "What layers and chunks hold; unique").required(),
    Field::new("color", Type::Color, "", "Its colour on the `biome` layer").required(),
    DATA,
    share(
        "land",
        "How firmly it keeps ground below its surface and air above; 0 leaves both to density",
    ),
    length("hills", 100, "The height of rolling hills"),
    length("ridges", 100, "The height of sharp crests and dunes"),
    length("mesas", 100, "The height of flat-topped cliffs"),
    length("crags", 100, "The height of small bumps"),
    length("peak", 100, "The height of one mountain near the cell's centre"),
    share("sea", "Above 0, the cell is a sea with this share of `ground.sea_depth`"),
    share("lakes", "The chance of a lake; on a peak it is a crater"),
    length("lake_size", 64, "Half the width of the largest lake"),
    name("fluid", "`water`, `lava` or `ice`, for its seas, lakes and pools; `water` if left out"),
    length("frozen", 32, "The thickness of ice on them"),
    name("bed", "The soil of their beds and shores; `sand` if left out"),
    name("soil", "The top of the ground; `dirt` if left out"),
    length("soil_depth", 64, "Its mean thickness"),
    name("subsoil", "What lies under the soil; `stone` if left out"),
    length("subsoil_depth", 200, "The mean depth at which the subsoil ends"),
    name("bands", "Level stripes in the subsoil"),
    name("cap", "What covers high ground; `snow` if left out"),
    length("cap_line", 200, "The height above sea level where the cap begins; 0 for no cap"),
    name("rock", "What lies under the subsoil; `stone` if left out"),
    name("vein", "Blobs in the rock; `stone` if left out"),
    share("veins", "How common they are; at 0.5 they are half of it"),
    name("ore", "Specks in the rock"),
    share("tunnels", "The width of tunnels"),
    name("above", "The body in the upper half of its cells").naming("bodies"),
    name("below", "The body in the lower half").naming("bodies"),
    name("tuft", "What grows on its surface and on its bodies' floors"),
    name("bloom", "What grows in place of one tuft in six"),
    share("tufts", "The share of the surface that has one"),
    Field::new("tree", Type::Choice(&TREES), "", "What grows on its dirt; `oak` if left out"),
    share("trees", "The share of the possible places that have one"),
    share("vines", "The share of those that carry vines"),
    Field::new("plant", Type::Choice(&PLANTS), "", "What grows on its other ground"),
    share("plants", "The share of the possible places that have one"),
    Field::new(
        "foliage",
        Type::Color,
        "",
        "How the map paints its leaves and grass; like `leaves` if left out",
    ),
    share("frost", "How much snow the map paints on them"),
    table("structures", &CHANCES, "Chances that add up to more than 1 favour the first"),
]);
const BIOMES: Field = Field::new(
    "biomes",
    Type::Named { entry: &BIOME, max: MAX_BIOMES, replaces: false },
    "",
    "Biomes by name. A file's own add to the preset's, or change them. A number left out is 0",
);
