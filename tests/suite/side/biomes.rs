//! The three fields and the biomes that they choose.

use super::{PLACES, layer, side};
use crate::worlds::region_around;
use std::collections::{HashMap, HashSet};
use vastmap::internals::noise::{lattice::Lattice, value::value_noise};
use vastmap::{Block, Layer, Region};

#[test]
fn the_layers_are_the_five_and_blocks_have_labels() {
    let world = side(7);
    let names: Vec<&str> = world.layers().iter().map(Layer::name).collect();
    assert_eq!(names, ["biome", "block", "temperature", "humidity", "density"]);
    let labels = world.layer("block").unwrap().labels();
    for name in "air stone dirt grass sand snow ice water diamond wood leaves vine".split(' ') {
        assert!(labels.iter().any(|label| label.name == name), "{name}");
    }
    let colors: HashSet<[u8; 3]> = labels.iter().map(|label| label.color).collect();
    assert!(colors.len() == labels.len() && !colors.contains(&[0; 3]));
}

#[test]
fn all_24_biomes_occur_and_the_named_ones_lie_at_the_ends_of_the_fields() {
    let ends = [
        ("temperature", ["glacier", "ice_mountain"], ["desert", "jungle"]),
        ("humidity", ["mountain", "taiga"], ["forest", "jungle"]),
        ("density", ["sky", "floating_islands"], ["underground", "ocean"]),
    ];
    for (seed, place) in PLACES {
        let (world, region) = (side(seed), region_around(8, place.x, place.z, 160, 160));
        let ids: Vec<u8> = layer(&world, "biome", region);
        assert_eq!(world.biomes().len(), 24);
        assert!(world.biomes().iter().any(|biome| biome.name == "tentacle"));
        for biome in world.biomes() {
            let count = ids.iter().filter(|id| **id == biome.id).count();
            assert!(count > ids.len() / 400, "seed {seed} has {count} samples of {}", biome.name);
        }
        for (field, low, high) in ends {
            let values: Vec<i32> = layer(&world, field, region);
            let mean = |name: &str| {
                let id = world.biomes().iter().find(|biome| biome.name == name).unwrap().id;
                let own =
                    ids.iter().zip(&values).filter(|it| *it.0 == id).map(|it| f64::from(*it.1));
                own.clone().sum::<f64>() / own.count() as f64 / 65536.0
            };
            assert!(low.iter().all(|name| mean(name) < 0.33), "{field}: {:?}", low.map(mean));
            assert!(high.iter().all(|name| mean(name) > 0.67), "{field}: {:?}", high.map(mean));
        }
    }
}

#[test]
fn each_biome_has_its_own_mix_of_blocks() {
    let (world, region) = (side(7), Region::new(6, -320, -320, 640, 640));
    let mut mixes = [[0.0_f64; 64]; 24];
    for (biome, block) in
        layer::<u8>(&world, "biome", region).iter().zip(layer::<u8>(&world, "block", region))
    {
        mixes[usize::from(*biome)][usize::from(block)] += f64::from(block != super::AIR);
    }
    let shares = mixes.map(|mix| mix.map(|count| count / mix.iter().sum::<f64>()));
    for (id, own) in shares.iter().enumerate() {
        for (other_id, other) in shares[..id].iter().enumerate() {
            let unshared = own.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0;
            assert!(
                unshared > 0.15,
                "biomes {id} and {other_id} differ in {unshared} of their blocks"
            );
        }
    }
}

#[test]
fn biomes_are_constant_in_each_rectangle_and_chunks_agree() {
    for (seed, place) in PLACES {
        let (world, region) = (side(seed), region_around(0, place.x, place.z, 700, 700));
        let ids: Vec<u8> = layer(&world, "biome", region);
        let (mut rectangles, mut borders) = (HashMap::new(), HashSet::new());
        for (index, id) in (0..).zip(&ids) {
            let at = Block::new(region.x + index % 700, region.z + index / 700);
            assert_eq!(rectangles.entry([at.x >> 2, at.z >> 3]).or_insert(id), &id, "{at:?}");
            if index % 700 > 0 && ids[index as usize - 1] != *id {
                borders.insert(at.chunk(world.chunk_size()));
            }
        }
        assert!(!borders.is_empty());
        for coord in borders.into_iter().filter(|it| it.x.abs().max(it.z.abs()) < 1 << 57) {
            let chunk = world.chunk(coord).unwrap();
            assert_eq!(
                chunk.biomes(),
                layer::<u8>(&world, "biome", Region::from_block(0, chunk.origin(), 32, 32))
            );
        }
    }
}

#[test]
fn the_climate_has_one_value_for_each_site_and_density_one_for_each_block() {
    let (world, region) = (side(7), Region::new(2, 0, 0, 256, 256));
    let [temperatures, humidities, densities] =
        ["temperature", "humidity", "density"].map(|name| layer::<i32>(&world, name, region));
    let climates: HashSet<_> = temperatures.iter().zip(&humidities).collect();
    assert!((12..=36).contains(&climates.len()), "{} sites own 4×4 cells", climates.len());
    assert!(densities.iter().collect::<HashSet<_>>().len() > 10_000);
}

#[test]
fn a_square_lattice_is_value_noise() {
    for (period, x, z) in [(4, -1, 7), (64, 1 << 40, -12_345), (65_536, -(1 << 62) + 99, 1 << 33)] {
        let lattice = Lattice::new(7, "test", [period; 2]);
        assert_eq!(lattice.noise(x, z), value_noise(lattice.key, x, z, period));
    }
}
