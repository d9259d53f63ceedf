//! The keys of a world file that describe biomes and their life, and the checks between them.

use super::species::{SHAPES, is_animal_shape};
use super::{Community, Life};
use crate::layer::biome::Biome;
use crate::schema::check::check_order;
use crate::schema::node::Node;
use crate::schema::problems::{Problems, shorten};
use crate::schema::{Field, Type, count, number, table};

const WEIGHTS: Type = Type::Named { entry: &Type::Decimal(0.0, 1000.0), max: 32, replaces: true };
pub const DATA: Field =
    Field::new("data", Type::Text, "", "Free text for the game, such as a scene's path");
const COLOR: Field = Field::new("color", Type::Color, "", "Its colour on the map").required();

pub const BIOME_FIELDS: &[Field] = &[
    count("id", 0, 254, "What layers and chunks hold; unique").required(),
    COLOR,
    number("density", 0.0, 1000.0, "per 100 m²", "Plants and animals together"),
    Field::new("plants", WEIGHTS, "", "Species of plants, each with a weight from 0 to 1000")
        .naming("species"),
    Field::new("animals", WEIGHTS, "", "Species of animals, each with a weight from 0 to 1000")
        .naming("species"),
    DATA,
];
pub const BIOMES: Field = Field::new(
    "biomes",
    Type::Named { entry: &Type::Table(BIOME_FIELDS), max: 255, replaces: true },
    "",
    "Biomes by name. A file's own replace the preset's",
);

pub const SPECIES_FIELDS: &[Field] = &[
    Field::new(
        "shape",
        Type::Choice(&SHAPES),
        "",
        "How the map draws it; from `deer` on, an animal",
    )
    .required(),
    COLOR,
    Field::new(
        "smallest",
        Type::Size(0.01, 32.0),
        "m",
        "Its least size; the width sets a plant's spacing",
    )
    .required(),
    Field::new("largest", Type::Size(0.01, 32.0), "m", "Its greatest size; `smallest` if left out"),
    number("speed", 0.0, 20.0, "m/s", "How fast an animal walks; 1 if left out"),
    DATA,
];
pub const SPECIES: Field = Field::new(
    "species",
    Type::Named { entry: &Type::Table(SPECIES_FIELDS), max: 255, replaces: false },
    "",
    "Plants and animals by name. A file's own add to the preset's, or change them",
);

pub const PLANTS: Field = table(
    "plants",
    &[
        Field::new(
            "plot_size",
            Type::Integer(1, 16),
            "blocks",
            "The side of a plot, which holds at most one plant",
        ),
        count("max_per_chunk", 0, 65536, "Past this, the smallest plants are dropped"),
    ],
    "Where plants stand",
);

const DISTANCE: Type = Type::Decimal(0.0, 2048.0);
pub const ANIMALS: Field = table(
    "animals",
    &[
        count("max_alive", 0, 1024, "The most animals at once"),
        count("max_per_chunk", 0, 1024, "The most that one chunk has spawned at once"),
        count("attempts_per_second", 0, 256, "Tries to spawn one, made once a second"),
        Field::new("spawn_min", DISTANCE, "m", "None appears closer to the explorer"),
        Field::new("spawn_max", DISTANCE, "m", "None appears further from the explorer"),
        Field::new("despawn", DISTANCE, "m", "One that is further is removed"),
    ],
    "The live population around the explorer",
);

/// The biomes of a checked world, in order of id.
pub fn read_biomes(world: &Node) -> Vec<Biome> {
    let read = |(name, biome): &(String, Node)| Biome {
        id: biome.get("id").integer() as u8,
        name: name.clone(),
        color: biome.get("color").color(),
        data: biome.get("data").text().unwrap_or_default().to_owned(),
    };
    let mut biomes: Vec<Biome> = world.get("biomes").entries().iter().map(read).collect();
    biomes.sort_by_key(|biome| biome.id);
    biomes
}

pub fn check(world: &Node, problems: &mut Problems) {
    let life = Life::read(world);
    let biomes = world.get("biomes").entries();
    for (index, (name, biome)) in biomes.iter().enumerate() {
        let (name, id) = (&shorten(name), biome.get("id"));
        let has_same_id = |other: &&(String, Node)| other.1.get("id").number() == id.number();
        if let Some((twin, other)) =
            biomes[..index].iter().find(has_same_id).filter(|_| !id.is_missing())
        {
            let twin = shorten(twin);
            let message =
                format!("`biomes.{name}.id` is {}, like `biomes.{twin}.id`", id.integer());
            problems.add_joint(
                &[&id.origin, &other.get("id").origin],
                message,
                "each biome needs its own id",
            );
        }
        check_members(world.get("species"), name, biome, problems);

        let chance = Community::read(biome, &life.species).plant_chance(life.plot_size);
        if chance > 1 << 32 {
            let (density, chance) = (biome.get("density"), chance as f64 / (1_u64 << 32) as f64);
            let max = (density.decimal() / chance * 1000.0).floor() / 1000.0;
            // Rounded up, so that it never reads as 1.000.
            let chance = (chance * 1000.0).ceil() / 1000.0;
            problems.add_joint(
                &[&density.origin, &world.get("plants.plot_size").origin],
                format!("`biomes.{name}.density` gives each plot a plant with probability {chance:.3}, above 1"),
                format!("the density can be at most {max}; a smaller `plants.plot_size` allows more"),
            );
        }
    }
    for (name, species) in world.get("species").entries() {
        let sides = species.get("smallest").items().iter().zip(species.get("largest").items());
        for (side, (small, large)) in sides.enumerate() {
            let keys = ["smallest", "largest"]
                .map(|key| format!("species.{}.{key}.{side}", shorten(name)));
            check_order([small, large], keys.each_ref().map(String::as_str), problems);
        }
    }
    for keys in
        [["animals.spawn_min", "animals.spawn_max"], ["animals.spawn_max", "animals.despawn"]]
    {
        check_order(keys.map(|key| world.get(key)), keys, problems);
    }
}

fn check_members(species: &Node, biome_name: &str, biome: &Node, problems: &mut Problems) {
    let known = species.names();
    for (list, wants_animal) in [("plants", false), ("animals", true)] {
        for (name, weight) in biome.get(list).entries() {
            let (key, shown) = (format!("`biomes.{biome_name}.{list}`"), shorten(name));
            if !species.is_missing() && !known.contains(&name.as_str()) {
                let message = format!("{key} names `{shown}`, which is not among the `species`");
                problems.add_unknown(&weight.key_origin, message, name, &known);
            }
            let shape = species.named(name).get("shape");
            if shape.text().is_some_and(|shape| is_animal_shape(shape) != wants_animal) {
                let actual = if wants_animal { "a plant" } else { "an animal" };
                let message = format!("{key} names `{shown}`, whose shape makes it {actual}");
                let help = "move it to the other list, or change its shape";
                problems.add_joint(&[&weight.key_origin, &shape.origin], message, help);
            }
        }
    }
}
