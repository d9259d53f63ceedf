//! Checks between the keys of biomes, species, plants and animals.

use super::keys::{BiomeKeys, SpeciesKeys};
use super::species::is_animal_shape;
use super::{Community, sorted_species};
use crate::schema::check::check_order;
use crate::schema::node::Node;
use crate::schema::problems::{Problems, shorten};
use crate::schema::typed::{FromNode, Named};

pub fn check_biome_ids(world: &Node, problems: &mut Problems) {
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
            problems.add_for_several(
                &[&id.origin, &other.get("id").origin],
                message,
                "each biome needs its own id",
            );
        }
    }
}

pub fn check(world: &Node, problems: &mut Problems) {
    check_biome_ids(world, problems);
    let species = sorted_species(Named::<SpeciesKeys>::from_node(world.get("species")).iter());
    let plot_size = world.get("plants.plot_size");
    for (name, biome) in world.get("biomes").entries() {
        let name = &shorten(name);
        check_members(world.get("species"), name, biome, problems);

        let community = Community::new(&BiomeKeys::from_node(biome), &species);
        let chance = community.plant_chance(plot_size.integer() as u32);
        if chance > 1 << 32 {
            let (density, chance) = (biome.get("density"), chance as f64 / (1_u64 << 32) as f64);
            let max_density = (density.decimal() / chance * 1000.0).floor() / 1000.0;
            // Rounded up, so that it never reads as 1.000.
            let chance = (chance * 1000.0).ceil() / 1000.0;
            problems.add_for_several(
                &[&density.origin, &plot_size.origin],
                format!("`biomes.{name}.density` gives each plot a plant with probability {chance:.3}, above 1"),
                format!("the density can be at most {max_density}; a smaller `plants.plot_size` allows more"),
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
                problems.add_for_several(&[&weight.key_origin, &shape.origin], message, help);
            }
        }
    }
}
