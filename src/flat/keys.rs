//! The keys of a flat world's file.

use crate::chunk::patch_cleanup::Patches;
use crate::formula::keys::{HUMIDITY, PLANT_DENSITY, TEMPERATURE};
use crate::kind::keys::{Header, Streaming};
use crate::life::keys::{AnimalRules, BiomeKeys, PlantRules, SpeciesKeys, biomes, species};
use crate::name::keys::NameKeys;
use crate::place::keys::{PLACES, PlaceKeys};
use crate::road::keys::{ROADS, RoadKeys};
use crate::rules::{MAX_RULES, Rule, RuleKeys};
use crate::schema::typed::{Named, tables};
use crate::schema::{integer, list, number};
use crate::settlement::keys::{STYLES, StyleKeys};

tables! {
    #[allow(dead_code, reason = "`formulas` is compiled with the other formulas")]
    WorldFile {
        ..header: Header;
        formulas: Replacements;
        places: Named<PlaceKeys> = PLACES;
        roads: Named<RoadKeys> = ROADS;
        styles: Named<StyleKeys> = STYLES;
        names: Option<NameKeys> = NameKeys::FIELD
            => "Turns on names for places, roads and what the land has, even if it is empty";
        cells: Cells;
        patches: Patches;
        plants: PlantRules;
        animals: AnimalRules;
        streaming: Streaming;
        biomes: Named<BiomeKeys> = biomes(&BiomeKeys::FIELD);
        rules: Vec<RuleKeys> = list(&RuleKeys::FIELD, MAX_RULES)
            => "The first rule that matches a cell gives its biome";
        species: Named<SpeciesKeys> = species(&SpeciesKeys::FIELD);
    }

    #[allow(dead_code, reason = "they are compiled with the other formulas")]
    Replacements "Each replaces the built-in layer of its name, which it may read. The climate is read at each cell's site" {
        temperature: String = TEMPERATURE;
        humidity: String = HUMIDITY;
        plant_density: String = PLANT_DENSITY;
    }

    Cells "The Voronoi cells" {
        size: u32 = integer(4, 4096, "blocks") => "The side of a cell, which has one biome";
        site_jitter: f64 = number(0.0, 0.5, "cells")
            => "How far a site lies from its cell's centre";
        border_jitter: f64 = number(0.0, 4096.0, "blocks")
            => "How far noise bends borders; at most `size`";
        climate_period: u32 = integer(1, 1024, "cells") => "The period of temperature and humidity";
    }
}

impl WorldFile {
    /// Every rule, with its biome's id as its value.
    pub fn biome_rules(&self) -> impl Iterator<Item = Rule> {
        let id = |name: &str| self.biomes.get(name).map_or(0, |biome| biome.id);
        self.rules.iter().map(move |rule| Rule::new(rule, id(&rule.biome).into()))
    }
}
