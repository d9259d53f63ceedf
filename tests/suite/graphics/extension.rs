//! The graph is open: a stage can be added at run time, between built-in ones.

use super::devices::{assert_cached, assert_parity, with_each_adapter};
use super::stamp::{Raster, SIDE, Stamp};
use crate::worlds::region_around;
use std::{sync::Arc, time::Duration};
use vastmap::internals::graph::builder::{GraphBuilder, GraphError};
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::terrain::planes::{BIOME, GROUND, HEIGHT, RELIEF, WINNER};
use vastmap::internals::tiles::Tile;
use vastmap::internals::{after, evaluator, extended};
use vastmap::{Block, Region, WORLD_LIMIT, World};

const METRE: u32 = 1 << 16;
const FAR: Block = Block::new(WORLD_LIMIT - (1 << 20), 1 << 40);

/// A bumpy plateau of about 300 m, named and placed by a file.
fn plateau(corner: Block) -> Raster {
    let file = format!("name = \"Tafelberg 山\"\nx = {}\nz = {}", corner.x, corner.z);
    let file: toml_edit::DocumentMut = file.parse().unwrap();
    let [x, z] = ["x", "z"].map(|key| file[key].as_integer().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let cells = (0..SIDE * SIDE).map(|_| random.u32(300 * METRE..301 * METRE)).collect();
    Raster {
        name: file["name"].as_str().unwrap().into(),
        corner: Block::new(x, z),
        cells: Arc::new(cells),
    }
}

/// The same with a hill of 3×3 cells, whose middle lies these many metres from the corner.
fn with_a_hill(raster: &Raster, [x, z]: [usize; 2]) -> Raster {
    let mut changed = raster.clone();
    for index in 0..9 {
        let cell = (z / 16 + index / 3 - 1) * SIDE as usize + x / 16 + index % 3 - 1;
        Arc::make_mut(&mut changed.cells)[cell] += 40 * METRE;
    }
    changed
}

fn terrain() -> World {
    World::from_toml("format = 1\nkind = 'terrain'\nerosion.mode = 'none'").unwrap()
}

#[test]
fn an_added_stage_is_a_layer_and_reaches_built_in_layers_and_chunks_with_any_seed() {
    let (plain, at) = (terrain().with_seed(5), Block::new(FAR.x + 4000, FAR.z + 4000));
    let world = extended(&terrain(), plateau(FAR)).unwrap().with_seed(5);
    let rise = world.sample("height", at).unwrap() - plain.sample("height", at).unwrap();
    assert!((299.0..302.0).contains(&rise), "{rise}");
    assert_eq!(world.layers().last().unwrap().name(), "Tafelberg 山");
    assert!(
        (world.sample("Tafelberg 山", at).unwrap() - world.sample("height", at).unwrap()).abs()
            < 3.0
    );
    let chunk = world.chunk(at.chunk(32)).unwrap();
    assert_eq!(
        chunk.surface().unwrap().heights()[0],
        world.sample("height", chunk.origin()).unwrap()
    );
    let outside = Block::new(FAR.x - 200, FAR.z);
    assert_eq!(world.sample("height", outside), plain.sample("height", outside));

    let twice = extended(&world, Raster { name: "again".into(), ..plateau(FAR) }).unwrap();
    assert!(twice.sample("height", at).unwrap() > world.sample("height", at).unwrap() + 299.0);
}

#[test]
fn both_backends_give_the_same_bits_for_it_and_for_the_stages_that_read_it() {
    with_each_adapter(|rig| {
        for corner in [Block::new(-4000, -4000), FAR] {
            let world = extended(&terrain(), plateau(corner)).unwrap();
            for (level, width) in [(0, 40), (4, 300), (7, 100), (20, 16)] {
                let region = region_around(level, corner.x, corner.z + 100, width, 24);
                for plane in [RELIEF.plane(0), HEIGHT, WINNER] {
                    assert_parity(rig, evaluator(&world), plane.over(region));
                }
            }
        }
    });
}

#[test]
fn changing_part_of_its_data_remakes_only_the_tiles_that_this_reaches() {
    let raster = plateau(FAR);
    // Tiles of 1,024 m. The hill lies in the middle of the second, or on the border of two.
    let tiles: Vec<Tile> = Tile::over(Region::from_block(2, FAR, 4 * 256, 256)).collect();
    with_each_adapter(|rig| {
        for backend in [Backend::Gpu, Backend::Cpu] {
            let mut remade = |raster: &Raster| {
                let world = extended(&terrain().with_seed(backend as u64), raster.clone()).unwrap();
                let (evaluator, before) = (evaluator(&world), rig.tiles_made);
                let is_missing = |n: &usize| !rig.cache.has(&evaluator.graph, GROUND, tiles[*n]);
                let missing: Vec<usize> = (0..4).filter(is_missing).collect();
                rig.make(evaluator, &[GROUND], &tiles, backend, Duration::MAX).unwrap();
                assert_eq!(rig.tiles_made - before, missing.len() as u64);
                tiles.iter().for_each(|tile| assert_cached(rig, evaluator, GROUND, *tile));
                missing
            };
            assert_eq!(remade(&raster), [0, 1, 2, 3]);
            assert_eq!(remade(&raster), [0; 0]);
            assert_eq!(remade(&with_a_hill(&raster, [1536, 512])), [1]);
            assert_eq!(remade(&with_a_hill(&raster, [3072, 512])), [2, 3]);
            assert_eq!(remade(&with_a_hill(&raster, [512, 5000])), [0; 0]);
        }
    });
}

#[test]
fn a_change_follows_the_wind_and_the_rivers_through_a_shared_memo_and_no_further() {
    let file =
        "format = 1\nkind = 'terrain'\nerosion = { mode = 'simulated', coarsest = 5, finest = 4 }";
    let (plain, raster) = (World::from_toml(file).unwrap(), plateau(Block::new(0, 0)));
    let [before, fresh, changed] =
        [raster.clone(), with_a_hill(&raster, [512, 512]), with_a_hill(&raster, [512, 512])]
            .map(|raster| extended(&plain, raster).unwrap());
    let (near, far) = (Region::new(4, 0, 0, 64, 64), Region::new(4, 0, 4096, 64, 64));
    let ground = |world: &World| evaluator(world).planes(GROUND, near, Kernel::Tuned);
    let (old, changed) = (ground(&before), after(changed, &before));
    assert!(ground(&changed) == ground(&fresh) && ground(&changed) != old);
    let digests = |region| [&before, &changed].map(|it| evaluator(it).graph.digest(BIOME, region));
    assert!(digests(near)[0] != digests(near)[1] && digests(far)[0] == digests(far)[1]);
}

#[test]
fn stages_that_make_no_graph_are_refused_by_name() {
    let raster = plateau(FAR);
    let refusal = |stages: &[(&str, &str)]| {
        let mut graph = GraphBuilder::default();
        for (name, read) in stages {
            graph
                .add(name, Arc::new(Stamp { raster: raster.clone(), under: StageId::named(read) }));
        }
        graph.build().err().unwrap()
    };
    assert_eq!(refusal(&[("a", "b")]), GraphError::MissingInput("a".into()));
    assert_eq!(refusal(&[("a", "a"), ("a", "a")]), GraphError::Duplicate("a".into()));
    let circle = refusal(&[("a", "b"), ("b", "c"), ("c", "b")]).to_string();
    assert!(circle.ends_with(": `b` reads `c` reads `b`"), "{circle}");
    for (name, words) in [("rain", "two stages are called `rain`"), ("slope", "two layers")] {
        let clash = extended(&terrain(), Raster { name: name.into(), ..raster.clone() });
        assert!(clash.unwrap_err().to_string().contains(words), "{name}");
    }
}
