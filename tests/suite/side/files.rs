//! Side worlds' files: what is refused, and what the preset means for ever.

use super::*;
use vastmap::internals::evaluator;
use vastmap::internals::math::hash::hash_bytes;

#[test]
fn a_value_that_would_break_a_rule_is_refused_with_its_cause() {
    let cases = [
        ("cells.size=300", "power of two"),
        ("cells.size=128", "from 256 to 1024"),
        ("climate.period=[1024, 700]", "`climate.period.1` must be a power of two"),
        ("density.period=1024", "[x, z]"),
        ("ground.shelves_from=0.9", "at most `ground.rock_from`"),
        ("blocks.stoen=#888", "did you mean `stone`"),
        ("bodies.island.down=104", "over the limit of 104"),
        ("bodies.geode.block=cloud", "cannot be `cloud`"),
        ("bodies.new={ role = \"hollow\" }", "`bodies.new.radius` is missing"),
        ("biomes.forest.soil=air", "cannot be `air`"),
        ("biomes.forest.ore=diamond", "cannot be `diamond`"),
        ("biomes.forest.rock=wood", "cannot be `wood`"),
        ("biomes.ocean.fluid=air", "water, lava, ice"),
        ("biomes.forest.above=iland", "did you mean `island`"),
        ("biomes.forest.id=0", "its own id"),
        ("biomes.forest.structures.castle=1", "unknown key"),
        ("rules.0.biome=forrest", "did you mean `forest`"),
        ("rules.0.density.below=0.27", "multiple of 0.05"),
        ("rules.0.density.above=0.9", "cannot be above 0.9"),
        ("rules=[{ biome = \"sky\", density = { below = 0.5 } }]", "and density 0.5"),
    ];
    for (setting, cause) in cases {
        let refusal = side_with(&[setting]).expect_err(setting).to_string();
        assert!(refusal.contains(cause), "{setting} gave {refusal}");
    }
}

#[test]
fn a_change_makes_only_the_tiles_that_depend_on_it_again() {
    let digests = |setting| {
        let world = side_with(&[setting]).unwrap();
        let graph = &evaluator(&world).graph;
        let stages = ["biome", "block"].map(vastmap::internals::layer::id::StageId::named);
        stages.map(|stage| graph.digest(stage, vastmap::Region::tile(0, 0, 0)))
    };
    let old = digests("seed=42");
    let cases = [
        ("blocks.stone=#123", [false, false]),
        ("biomes.forest.trees=0.1", [false, false]),
        ("biomes.forest.hills=3", [false, true]),
        ("density.mean=0.4", [true, true]),
        ("seed=43", [true, true]),
    ];
    for (setting, changed) in cases {
        assert_eq!([0, 1].map(|stage| digests(setting)[stage] != old[stage]), changed, "{setting}");
    }
}

/// `format = 1` promises the same world for ever. A change that fails here needs a new format.
#[test]
fn the_preset_never_changes() {
    let mut bytes = [const { Vec::new() }; 3];
    for ((seed, place), (_, survey)) in PLACES.into_iter().zip(&*SURVEYS) {
        let world = side(seed);
        for region in [3, 7, 40].map(|level| region_around(level, place.x, place.z, 96, 96)) {
            bytes[0].extend(
                ["biome", "block"].iter().flat_map(|name| layer::<u8>(&world, name, region)),
            );
            let numbers = ["temperature", "humidity", "density"]
                .iter()
                .flat_map(|name| layer::<i32>(&world, name, region));
            bytes[0].extend(numbers.flat_map(i32::to_le_bytes));
        }
        bytes[1].extend(&survey.ids);
        let markers = markers_around(&world, place);
        for at in STRUCTURES.map(|name| markers.iter().find(|it| it.name == name).unwrap().at) {
            bytes[2].extend(Area::finished(&world, region_around(0, at.x, at.z, 90, 70)).ids);
        }
    }
    assert_eq!(
        (bytes.map(|it| format!("{:016x}", hash_bytes(&it))).join(" "), spawn_area(&side(7))),
        (DIGESTS.into(), Block::new(677, -384))
    );
}

/// Of layers, chunks and structures.
const DIGESTS: &str = "9147d481849b27ec 6f1eaa5419209a14 c525fa5b02c31203";

#[test]
fn the_examples_on_the_page_load() {
    let page = crate::generator::page::read("docs/reference/side-world.md");
    for (name, text) in crate::generator::page::worlds(&page) {
        let world = World::from_bytes(name, text.as_bytes()).unwrap_or_else(|why| panic!("{why}"));
        let newest = world.biomes().last().unwrap().id;
        assert!(layer::<u8>(&world, "biome", Region::tile(8, 0, 0)).contains(&newest), "{name}");
        world.start().unwrap();
    }
}

#[test]
fn the_page_lists_every_block_in_order_of_id() {
    let page = crate::generator::page::read("docs/reference/side-world.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("| Ids |"));
    let rows = rows.take_while(|line| line.starts_with('|'));
    let listed: Vec<&str> = rows.flat_map(|row| row.split('`').skip(1).step_by(2)).collect();
    assert_eq!(listed, NAMES);
}
