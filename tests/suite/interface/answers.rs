//! The interface answers as the Rust API does.

use super::*;
use crate::worlds::{LANDMARKS, region_around};
use std::ffi::CString;
use std::sync::Barrier;
use std::thread;
use vastmap::{Block, Encoding, PlantStyle, Region, Seed};

fn to_c(Region { x, z, width, height, level }: Region) -> VastmapRegion {
    VastmapRegion { x, z, width, height, level: u32::from(level) }
}

/// Compares one region of every layer, as samples and in every style of colours.
fn check_fills(handle: &VastmapWorld, world: &World, region: Region) {
    let (handle, area, count) = (Some(handle), to_c(region), region.samples());
    for layer in world.layers() {
        let name = CString::new(layer.name()).unwrap();
        if layer.encoding() == Encoding::Id {
            let (mut got, mut expected) = (vec![0_u8; count], vec![1; count]);
            // SAFETY: the name ends in NUL, and the capacity is the buffer's.
            succeeds(unsafe {
                vastmap_world_fill_ids(handle, name.as_ptr(), area, got.as_mut_ptr(), count)
            });
            world.fill(layer.name(), region, &mut expected).unwrap();
            assert!(got == expected, "{name:?} in {region:?}");
        } else {
            let (mut got, mut expected) = (vec![0_i32; count], vec![1; count]);
            // SAFETY: as above.
            succeeds(unsafe {
                vastmap_world_fill_fixed(handle, name.as_ptr(), area, got.as_mut_ptr(), count)
            });
            world.fill(layer.name(), region, &mut expected).unwrap();
            assert!(got == expected, "{name:?} in {region:?}");
        }
        for (code, style) in [
            (VASTMAP_PLANTS_HIDDEN, PlantStyle::Hidden),
            (VASTMAP_PLANTS_TINT, PlantStyle::Tint),
            (VASTMAP_PLANTS_DOTS, PlantStyle::Dots),
        ] {
            let (mut got, mut expected) = (vec![0; 4 * count], vec![1; 4 * count]);
            // SAFETY: as above.
            succeeds(unsafe {
                let pixels = got.as_mut_ptr();
                vastmap_world_fill_rgba(handle, name.as_ptr(), area, code, pixels, 4 * count)
            });
            world.fill_rgba(layer.name(), region, style, &mut expected).unwrap();
            assert!(got == expected, "{name:?} as {style:?} in {region:?}");
        }
    }
}

fn check_samples_and_chunk(handle: &VastmapWorld, world: &World, at: Block) {
    for layer in world.layers() {
        let name = CString::new(layer.name()).unwrap();
        // SAFETY: the name ends in NUL.
        let value = result_of(|out| unsafe {
            vastmap_world_sample(Some(handle), name.as_ptr(), at.into(), out)
        });
        assert_eq!(value, world.sample(layer.name(), at).unwrap());
    }
    let coord = at.chunk(world.chunk_size()).into();
    let chunk = result_of(|out| vastmap_world_chunk(Some(handle), coord, out)).unwrap();
    assert_eq!(check_chunk(&chunk, world), coord);
}

#[test]
fn samples_fills_and_chunks_equal_the_rust_api_out_to_the_edge_of_the_world() {
    let (handle, world) = (load(ISLES), isles());
    for (x, z) in LANDMARKS.into_iter().zip(LANDMARKS.into_iter().rev()) {
        check_samples_and_chunk(&handle, &world, Block::new(x, z));
        for level in [0, 1, 9, 40] {
            check_fills(&handle, &world, region_around(level, x, z, 37, 21));
        }
    }
}

#[test]
fn eight_threads_share_one_world() {
    let (handle, start) = (load(ISLES), Barrier::new(8));
    thread::scope(|scope| {
        for thread in 0..8_u8 {
            let (handle, start) = (&*handle, &start);
            scope.spawn(move || {
                let own_world = isles();
                start.wait();
                for x in LANDMARKS {
                    let z = i64::from(thread) * 1000;
                    check_fills(handle, &own_world, region_around(thread, x, z, 8, 300));
                    check_samples_and_chunk(handle, &own_world, Block::new(x, z));
                }
            });
        }
    });
}

#[test]
fn the_tables_describe_the_world() {
    let (handle, world) = (load(ISLES), isles());
    let info = result_of(|out| vastmap_world_info(Some(&handle), out));
    assert_eq!((text(info.kind), info.seed), ("flat".into(), world.seed().bits()));
    assert_eq!((info.chunk_size, info.plot_size), (48, 3));

    let biomes = list(info.biomes, info.biome_count);
    let biomes: Vec<_> = biomes.iter().map(|it| (it.id, text(it.name), text(it.data))).collect();
    let forest = (7, "forêt".into(), "res://biomes/forêt.tscn".into());
    assert_eq!(biomes, [forest, (200, "dunes".into(), String::new())]);

    assert_eq!((info.layer_count, info.species_count), (5, world.species().len()));
    for (got, layer) in list(info.layers, info.layer_count).iter().zip(world.layers()) {
        assert_eq!([text(got.name), text(got.unit)], [layer.name(), layer.unit()]);
        assert_eq!((got.scale, got.least..=got.most), (layer.scale(), layer.range()));
        assert_eq!(got.encoding == VastmapEncoding::Id, layer.encoding() == Encoding::Id);
        assert_eq!(got.first_level as u8..=got.last_level as u8, layer.levels());
    }
    for (got, species) in list(info.species, info.species_count).iter().zip(world.species()) {
        let texts = [got.name, got.shape, got.data].map(text);
        assert_eq!(texts, [&*species.name, &species.shape, &species.data]);
        assert_eq!([got.smallest, got.largest], [species.smallest, species.largest]);
        assert_eq!((got.speed, got.color), (species.speed, species.color));
        assert_eq!(got.is_animal, species.is_animal());
    }
}

#[test]
fn a_reseeded_world_outlives_the_one_that_it_came_from() {
    // SAFETY: both texts end in NUL.
    let (preset, seed) = unsafe {
        let preset = result_of(|out| vastmap_world_preset(c"flat".as_ptr(), out));
        (preset, result_of(|out| vastmap_seed_parse(c" new game ".as_ptr(), out)))
    };
    let handle = result_of(|out| vastmap_world_with_seed(preset.as_deref(), seed, out)).unwrap();
    vastmap_world_free(preset);
    let world = crate::worlds::preset().with_seed("new game".parse::<Seed>().unwrap());
    check_samples_and_chunk(&handle, &world, Block::new(-5, 1 << 50));
}

#[test]
fn a_longer_buffer_is_left_alone_past_the_region() {
    let (handle, mut ids) = (load(ISLES), [255_u8; 20]);
    let region = to_c(Region::new(0, 0, 0, 4, 4));
    // SAFETY: the name ends in NUL, and the capacity is the buffer's.
    succeeds(unsafe {
        vastmap_world_fill_ids(Some(&handle), c"biome".as_ptr(), region, ids.as_mut_ptr(), 20)
    });
    assert_eq!(ids.iter().position(|id| *id == 255), Some(16));
    assert_eq!(ids[16..], [255; 4]);
}
