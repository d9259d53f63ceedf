//! The spawn area.

use super::*;

#[test]
fn the_spawn_area_is_in_range_and_has_room_to_stand() {
    let mut starts = Vec::new();
    for seed in (0..24).chain([u64::MAX]) {
        let (world, start) = (side(seed), spawn_area(&side(seed)));
        assert_eq!(spawn_area(&world), start);
        assert!(start.x.abs() <= 2048 && start.z.abs() <= 2048, "{start:?}");
        let area = Area::finished(&world, Region::new(0, start.x - 32, start.z - 32, 64, 64));
        let is_room = |id: u8| {
            ["air", "grass", "flower", "reed", "shrub", "toadstool", "shard"]
                .contains(&NAMES[usize::from(id)])
        };
        let places = (128..area.ids.len()).filter(|at| {
            is_solid(area.ids[*at]) && is_room(area.ids[at - 64]) && is_room(area.ids[at - 128])
        });
        assert!(places.count() >= 50, "seed {seed}");
        assert!(!starts.contains(&start));
        starts.push(start);
    }
}

#[test]
fn the_start_is_an_open_block_on_solid_ground_in_the_spawn_area() {
    for world in (0..48).map(side) {
        let (start, centre) = (world.start().unwrap(), spawn_area(&world));
        assert!(start.x.abs_diff(centre.x) <= 32 && start.z.abs_diff(centre.z) <= 32);
        let column = Region::new(0, start.x, start.z - 1, 1, 3);
        for area in [Area::finished(&world, column), Area::ground(&world, column)] {
            let [head, feet, floor] = area.ids[..] else { panic!() };
            let is_open = !is_solid(head) && NAMES[usize::from(head)] != "water" && feet == AIR;
            assert!(is_open && is_solid(floor), "{world:?}: {:?}", area.ids);
        }
    }
}

#[test]
fn a_world_of_air_gets_an_error() {
    let world = side_with(&ALL_AIR).unwrap();
    assert_eq!(Area::ground(&world, Region::new(4, 0, 0, 100, 100)).count(AIR), 10_000);
    assert!(matches!(world.start(), Err(Error::World(why)) if why.contains("no spawn area")));
}
