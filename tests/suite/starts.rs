//! Every start is a place to stand.

use crate::worlds::flat;
use vastmap::{Block, Error, Position, Region, World};

fn terrain(keys: &str) -> World {
    World::from_toml(&format!("format = 1\nkind = 'terrain'\n{keys}")).unwrap()
}

/// Whether a player at a block would stand in a trunk, a rock or a house.
fn is_obstructed(world: &World, at: Block) -> bool {
    let corners = [[-2, -2], [2, -2], [-2, 2], [2, 2]];
    corners.into_iter().any(|[dx, dz]| {
        let chunk =
            world.chunk(Block::new(at.x + dx, at.z + dz).chunk(world.chunk_size())).unwrap();
        let gap =
            |x, z| Position::corner(chunk.origin()).moved(x, z).distance(Position::centre(at));
        let mut buildings = chunk.surface().into_iter().flat_map(|it| it.buildings());
        chunk
            .plants()
            .iter()
            .any(|it| it.size[1] > 1.0 && gap(it.x, it.z) < it.size[0].min(3.0) / 2.0)
            || buildings.any(|it| gap(it.x, it.z) < it.size[0].max(it.size[2]) / 2.0)
    })
}

#[track_caller]
fn assert_dry_gentle_and_roomy(world: &World) -> Block {
    let start = world.start().unwrap_or_else(|error| panic!("{world:?}: {error}"));
    let room = Region::new(0, start.x - 4, start.z - 4, 9, 9);
    let values = |layer: &str| {
        let mut stored = [0_i32; 81];
        world.fill(layer, room, &mut stored).unwrap();
        stored.map(|it| f64::from(it) / 65536.0)
    };
    let is_dry = values("height").iter().all(|height| *height >= 0.0)
        && (world.layer("water").is_err() || values("water") == [0.0; 81]);
    assert!(is_dry, "{world:?} starts in water at {start:?}");
    assert!(values("slope").iter().all(|slope| *slope <= 20.0), "{world:?} is steep at {start:?}");
    assert!(!is_obstructed(world, start), "{world:?} is obstructed at {start:?}");
    start
}

#[test]
fn a_terrain_world_starts_on_dry_gentle_ground_with_room() {
    let world = terrain("");
    for seed in (30..90).chain([u64::MAX]) {
        assert_dry_gentle_and_roomy(&world.with_seed(seed));
    }
}

#[test]
fn so_does_an_eroded_continent() {
    let world = World::preset("continents").unwrap();
    for seed in [2, 7, 8, 12, 42] {
        assert_dry_gentle_and_roomy(&world.with_seed(seed));
    }
}

#[test]
fn so_do_worlds_with_no_coast_little_land_or_steep_land() {
    for keys in [
        "continents.land = 1\nshaping.sea_level = -500",
        "continents.land = 0.03",
        "relief = { height = 9000, hills = 900 }\nranges.share = 1",
        "shaping = { terraces = 1, terrace_height = 20 }",
        "chunks.size = 16\ncities = { spacing = 1024, radius = 128, chance = 1, by_water = 1 }",
    ] {
        for seed in 0..6 {
            assert_dry_gentle_and_roomy(&terrain(keys).with_seed(seed));
        }
    }
}

const ALL_SEA: &str = "continents.land = 0\nshaping.sea_level = 3000\n";

#[test]
fn a_lone_island_holds_the_start_however_far_out_it_lies() {
    for at in [90_000, (1_i64 << 62) - 100] {
        let island =
            format!("{{ shape = 'island', at = [{at}, -{at}], radius = 900, summit = 120 }}");
        let start =
            assert_dry_gentle_and_roomy(&terrain(&format!("shapes = [{island}]\n{ALL_SEA}")));
        assert!(start.is_in_world() && start.x.abs_diff(at) < 2000, "{start:?}");
    }
}

#[test]
fn a_world_that_is_all_sea_says_that_it_has_no_start() {
    let refusal = terrain(ALL_SEA).start();
    assert!(matches!(refusal, Err(Error::World(why)) if why.contains("no dry ground")));
}

#[test]
fn a_flat_world_starts_near_the_origin_and_not_in_a_tree() {
    let world = flat("rules = [{ biome = 'forest' }]");
    let worlds: Vec<World> = (0..100).map(|seed| world.with_seed(seed)).collect();
    assert!(worlds.iter().any(|world| is_obstructed(world, Block::new(0, 0))));
    for world in worlds {
        let start = world.start().unwrap();
        assert!(!is_obstructed(&world, start) && start.x.abs() + start.z.abs() < 8, "{world:?}");
    }
}
