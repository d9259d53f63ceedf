//! Files as users keep them. Every later version must open them and give the same world, so neither
//! they nor their digests change, unless the changelog names a wrong result that was corrected. A new
//! format gets a new folder.

use crate::generator::digests::{digest, samples};
use crate::worlds::region_around;
use std::path::{Path, PathBuf};
#[cfg(feature = "app")]
use vastmap::internals::{launch::Launch, store::FILE_NAME, store::Store};
use vastmap::{Block, Chunk, Edits, WORLD_LIMIT, World};

/// World files, edits files and a store, each of its first format.
const FIRST: &str = "format-1";
/// A world file with formulas, an image, places, roads and names; edits of format 2; a pack of format 1
/// that holds all those; and a store of schema 2.
const SECOND: &str = "designed";
const PLACES: [Block; 2] = [Block::new(0, 0), Block::new(WORLD_LIMIT, -WORLD_LIMIT)];
const LAYERS: [&str; 12] = [
    "biome",
    "block",
    "temperature",
    "humidity",
    "density",
    "plant_density",
    "habitat",
    "height",
    "slope",
    "flow",
    "drainage",
    "water",
];

fn path(folder: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder).join(name)
}

fn read(folder: &str, name: &str) -> Vec<u8> {
    std::fs::read(path(folder, name)).unwrap()
}

fn world(name: &str) -> World {
    World::from_bytes(name, &read(FIRST, name)).unwrap()
}

/// Fails with every digest that the folder's `digests.txt` lacks.
fn assert_listed(folder: &str, found: impl IntoIterator<Item = (String, String)>) {
    let listed = String::from_utf8(read(folder, "digests.txt")).unwrap();
    let lines = found.into_iter().map(|(name, digest)| format!("{digest} {name}"));
    let differing: Vec<_> = lines.filter(|line| !listed.lines().any(|it| it == line)).collect();
    assert!(differing.is_empty(), "not as listed:\n{}", differing.join("\n"));
}

fn numbers(chunk: &Chunk) -> Vec<f64> {
    let mut all: Vec<f64> = chunk.biomes().iter().copied().map(f64::from).collect();
    for it in chunk.plants() {
        all.extend(
            [it.id.into(), it.species.into(), it.x, it.y, it.z, it.yaw, it.spacing]
                .iter()
                .chain(&it.size),
        );
    }
    all.extend(chunk.spawn_plots().iter().flat_map(|it| [it.biome.into(), it.weight]));
    if let Some(surface) = chunk.surface() {
        all.extend([surface.heights(), surface.water()].concat());
        all.extend(
            surface.blends().iter().flat_map(|it| [it.biomes, it.weights]).flatten().map(f64::from),
        );
    }
    all.extend(chunk.section().into_iter().flat_map(|it| it.blocks()).copied().map(f64::from));
    all
}

fn chunks_digest(world: &World, edits: &Edits, places: &[Block]) -> String {
    let numbers = places.iter().flat_map(|at| {
        let mut chunk = world.chunk(at.chunk(world.chunk_size())).unwrap();
        edits.apply(world, &mut chunk);
        numbers(&chunk)
    });
    digest(numbers.map(|number| number.to_bits() as i64))
}

#[test]
fn world_files_of_format_1_give_the_same_worlds() {
    // Each with a place that has more to show than the origin and the edge.
    let files = [
        ("flat.toml", Block::new(0, 0)),
        ("terrain.toml", Block::new(-14847, 6669)),
        ("eroded.toml", Block::new(-22008, -2072)),
        ("side.toml", Block::new(-1047, 522)),
    ];
    assert_listed(
        FIRST,
        files.into_iter().flat_map(|(name, place)| {
            let world = world(name);
            let regions =
                PLACES.map(|at| [0, 5, 40].map(|level| region_around(level, at.x, at.z, 48, 32)));
            // When the digests were taken, only a world with `flow` had `water`.
            let has =
                |layer: &str| world.layer(if layer == "water" { "flow" } else { layer }).is_ok();
            let layers = LAYERS.iter().filter(|layer| has(layer));
            let samples = layers.flat_map(|layer| {
                regions.as_flattened().iter().flat_map(|it| samples(&world, layer, *it))
            });
            let places = [PLACES[0], PLACES[1], place];
            [
                (format!("{name} layers"), digest(samples)),
                (format!("{name} chunks"), chunks_digest(&world, &Edits::default(), &places)),
            ]
        }),
    );
}

#[test]
fn edits_files_of_format_1_give_the_same_chunks() {
    assert_listed(
        FIRST,
        ["flat", "side"].map(|kind| {
            let (world, name) = (world(&format!("{kind}.toml")), format!("{kind}.edits.json"));
            let edits = Edits::from_bytes(&world, &name, &read(FIRST, &name)).unwrap();
            let edited = chunks_digest(&world, &edits, &PLACES);
            assert!(edits.unknown_names(&world).is_empty());
            assert_ne!(edited, chunks_digest(&world, &Edits::default(), &PLACES));
            (name, edited)
        }),
    );
}

/// The layers, chunks and features of the designed world, whose list of layers may grow.
fn designed_digests(world: &World) -> [(String, String); 3] {
    let own = ["danger", "sketch_height", "road", "place_distance", "water_level"];
    let layers = ["biome", "height", "temperature", "plant_density"].iter().chain(&own);
    let regions = [0, 5].map(|level| region_around(level, 0, 0, 96, 64));
    let samples = layers.flat_map(|layer| regions.map(|it| samples(world, layer, it))).flatten();
    let features = world.features(Block::new(-1200, -1200), Block::new(1200, 1200)).unwrap();
    let roads = world.roads(Block::new(-1200, -1200), Block::new(1200, 1200)).unwrap();
    assert!(features.iter().any(|it| it.kind == "village") && !roads.is_empty());
    let points =
        roads.iter().flat_map(|it| it.points().as_flattened()).map(|it| it.to_bits() as i64);
    let listed = features.iter().flat_map(|it| {
        let name = it.name.as_deref().unwrap_or_default().bytes().map(i64::from);
        [it.at.x, it.at.z].into_iter().chain(name)
    });
    let places = Vec::from_iter(features.iter().map(|it| it.at).chain(PLACES));
    let chunks = chunks_digest(world, &Edits::default(), &places);
    [("layers", digest(samples)), ("chunks", chunks), ("features", digest(listed.chain(points)))]
        .map(|(name, digest)| (name.into(), digest))
}

#[test]
fn a_pack_of_format_1_gives_the_same_world() {
    let world = World::from_bytes("world.vastmap", &read(SECOND, "world.vastmap")).unwrap();
    assert_listed(SECOND, designed_digests(&world));
}

#[cfg(feature = "app")]
#[test]
fn a_world_file_with_an_image_and_edits_of_format_2_gives_the_world_of_its_pack() {
    let file = vastmap::internals::launch::WorldArgs::of(path(SECOND, "world.toml"));
    let world = file.load().unwrap();
    assert_listed(SECOND, designed_digests(&world));
    assert_ne!(designed_digests(&world), designed_digests(vastmap::internals::unedited(&world)));
}

/// Opens a copy of a folder's store, and lists its worlds with their edits and bookmarks.
#[cfg(feature = "app")]
fn open_store(fixtures: &str) -> (tempfile::TempDir, Store, Vec<(String, String)>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(FILE_NAME), read(fixtures, FILE_NAME)).unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    let mut found = Vec::new();
    for visit in store.history().unwrap() {
        let stored = store.world(&visit.identity).unwrap().unwrap();
        let world = World::from_toml(&stored.definition).unwrap().with_seed(visit.identity.seed);
        let (edits, [bookmark]) = (store.edits(&visit.identity).unwrap(), &visit.bookmarks[..])
        else {
            panic!()
        };
        let viewport =
            Launch::from_line(&format!("vastmap {}", bookmark.viewport)).unwrap().viewport;
        assert!(
            visit.thumbnail.is_some()
                && !edits.is_empty()
                && edits.len() as i64 == visit.edit_count
        );
        let name = format!(
            "{FILE_NAME} {} `{}` `{}` {}",
            stored.identity.origin,
            stored.seed_text,
            bookmark.name,
            edits.len()
        );
        found.push((name, chunks_digest(&world, &edits, &[viewport.at.unwrap()])));
    }
    (folder, store, found)
}

#[cfg(feature = "app")]
#[test]
fn a_store_of_schema_2_opens_whole() {
    let (_folder, _, found) = open_store(SECOND);
    assert_eq!(found.len(), 1);
    assert_listed(SECOND, found);
}

#[cfg(feature = "app")]
#[test]
fn a_store_of_schema_1_opens_whole() {
    let (_folder, mut store, mut found) = open_store(FIRST);
    assert_eq!(found.len(), 2);
    let map = store.map(1).unwrap().unwrap();
    let blocks = store.map_chunks(map.id, 0, 100).unwrap().into_iter().flat_map(|chunk| chunk.1);
    found.push((format!("{FILE_NAME} map"), digest(blocks.map(i64::from))));
    assert_listed(FIRST, found);
}
