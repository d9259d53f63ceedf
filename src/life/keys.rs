//! The keys of a world file that describe biomes, species, plants and animals.

use super::species::{SHAPES, Species};
use super::thousandths::{from_thousandths, thousandths};
use crate::layer::biome::Biome;
use crate::schema::typed::{Color, Named, tables};
use crate::schema::{COLOR, FORMULA, Field, TEXT, Type, integer, merging, number, replacing};

pub const DATA: Field = TEXT.described("Free text for the game, such as a scene's path");
const WEIGHTS: Field = replacing(&number(0.0, 1000.0, ""), 32).naming("species");
const SIZE: Field = Field::new(Type::Size(0.01, 32.0), "m");
const DISTANCE: Field = number(0.0, 2048.0, "m");

/// The `biomes` table. A kind may add keys to its entries, as to those of [`species`].
pub const fn biomes(entry: &'static Field) -> Field {
    replacing(entry, 255).described("Biomes by name. A file's own replace the preset's")
}

pub const fn species(entry: &'static Field) -> Field {
    merging(entry, 255)
        .described("Plants and animals by name. A file's own add to the preset's, or change them")
}

tables! {
    BiomeKeys {
        id: u8 = integer(0, 254, "").required() => "What layers and chunks hold; unique";
        color: Color = COLOR.required() => "Its colour on the map";
        density: f64 = number(0.0, 1000.0, "per 100 m²") => "Plants and animals together";
        plants: Named<f64> = WEIGHTS => "Species of plants, each with a weight from 0 to 1000";
        animals: Named<f64> = WEIGHTS => "Species of animals, each with a weight from 0 to 1000";
        data: String = DATA;
    }

    SpeciesKeys {
        shape: String = Field::new(Type::Choice(&SHAPES), "").required()
            => "How the map draws it; from `deer` on, an animal";
        color: Color = COLOR.required() => "Its colour on the map";
        smallest: [f64; 3] = SIZE.required() => "Its least size; the width sets a plant's spacing";
        largest: Option<[f64; 3]> = SIZE => "Its greatest size; `smallest` if left out";
        speed: Option<f64> = number(0.0, 20.0, "m/s") => "How fast an animal walks; 1 if left out";
        #[allow(dead_code, reason = "it is compiled with the other formulas")]
        when: String = FORMULA => "The share of it that grows or spawns, from 0 to 1";
        data: String = DATA;
    }

    #[derive(Clone, Copy)]
    PlantRules "Where plants stand" {
        plot_size: u32 = integer(1, 16, "blocks")
            => "The side of a plot, which holds at most one plant";
        max_per_chunk: usize = integer(0, 65536, "")
            => "Past this, the smallest plants are dropped";
    }

    /// The `[animals]` table of a world file. Distances are in metres.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    AnimalRules "The live population around the explorer" {
        /// The most animals at once, persistent ones included.
        max_alive: usize = integer(0, 1024, "") => "The most animals at once";
        /// The most live animals that have one chunk as their [`home`](crate::Animal::home).
        max_per_chunk: usize = integer(0, 1024, "")
            => "The most that one chunk has spawned at once";
        /// Tries to spawn one, all made once a second.
        attempts_per_second: u32 = integer(0, 256, "") => "Tries to spawn one, made once a second";
        /// None appears closer to the explorer.
        spawn_min: f64 = DISTANCE => "None appears closer to the explorer";
        /// None appears further from the explorer.
        spawn_max: f64 = DISTANCE => "None appears further from the explorer";
        /// One that is further is removed, unless it is persistent.
        despawn: f64 = DISTANCE => "One that is further is removed";
    }
}

impl BiomeKeys {
    pub fn to_biome(&self, name: &str) -> Biome {
        Biome { id: self.id, name: name.to_owned(), color: self.color.0, data: self.data.clone() }
    }
}

impl SpeciesKeys {
    pub fn to_species(&self, name: &str) -> Species {
        let rounded = |size: [f64; 3]| size.map(|side| from_thousandths(thousandths(side)));
        Species {
            name: name.to_owned(),
            shape: self.shape.clone(),
            color: self.color.0,
            smallest: rounded(self.smallest),
            largest: rounded(self.largest.unwrap_or(self.smallest)),
            speed: self.speed.unwrap_or(1.0),
            data: self.data.clone(),
            max_water_depth: 0.0,
        }
    }
}
