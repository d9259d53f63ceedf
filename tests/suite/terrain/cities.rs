//! Cities lie where they should, and their buildings stand whole, dry and apart.

use super::field::{Field, max, mean, share};
use super::{assert_near, biome_id, chunks_around, offset, plain, sample, terrain};
use vastmap::{Block, Building, BuildingKind, Marker, WORLD_LIMIT, World};

const SMALL_TOWNS: &str = "cities = { spacing = 2048, radius = 250, chance = 1 }";

fn cities(world: &World, centre: Block, reach: i64) -> Vec<Marker> {
    let corner = |by: i64| Block::new(centre.x + by, centre.z + by);
    world.markers(corner(-reach), corner(reach - 1)).unwrap()
}

/// In metres from its chunk's corner.
fn corners(building: &Building) -> [[f64; 2]; 4] {
    let (sin, cos) = building.yaw.sin_cos();
    [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[along, across]| {
        let (along, across) = (along * building.size[0], across * building.size[2]);
        [building.x + along * cos - across * sin, building.z + along * sin + across * cos]
    })
}

/// Whether one of the first's walls has all of the second beyond it.
fn is_clear_of(first: &Building, second: &Building) -> bool {
    let own = corners(first);
    (0..4).any(|side| {
        let ([ax, az], [bx, bz]) = (own[side], own[(side + 1) % 4]);
        corners(second).iter().all(|[x, z]| (bx - ax) * (z - az) < (bz - az) * (x - ax))
    })
}

#[test]
fn no_building_stands_in_water_is_cut_by_a_chunk_border_or_touches_another() {
    let far = Block::new(WORLD_LIMIT - 50_000, -(1 << 53));
    for (size, centre) in [(32, Block::new(0, 0)), (50, far)] {
        // Ponds in every town.
        let world = plain(&format!(
            "{SMALL_TOWNS}\nchunks.size = {size}\ncities.steepest = 45\nshaping.sea_level = -4
            relief = {{ period = 300, octaves = 2, hills = 14, height = 0, roughness = 0.5, warp = 0 }}"
        ));
        let (mut count, mut by_water, mut by_border) = (0, 0, 0);
        for city in &cities(&world, centre, 4096)[..2] {
            for chunk in chunks_around(&world, city.at, 200 / size) {
                let surface = chunk.surface().unwrap();
                for (index, building) in surface.buildings().iter().enumerate() {
                    for [x, z] in corners(building).into_iter().chain([[building.x, building.z]]) {
                        let inset = x.min(z).min(size as f64 - x.max(z));
                        assert!(inset >= 0.0, "{building:?}");
                        let at = z as usize * (size as usize + 1) + x as usize;
                        assert_eq!(surface.water()[at], 0.0, "{building:?}");
                        assert!((0.0..=surface.heights()[at]).contains(&building.y));
                        by_border += u32::from(inset < 1.0);
                    }
                    for other in &surface.buildings()[..index] {
                        assert!(is_clear_of(building, other) || is_clear_of(other, building));
                    }
                    assert!(!is_clear_of(building, building));
                    by_water += u32::from(surface.water().iter().any(|depth| *depth > 0.0));
                    count += 1;
                }
            }
        }
        assert!(count > 100 && by_water > 5 && by_border > 5, "{count} {by_water} {by_border}");
    }
}

#[test]
fn a_town_has_towers_in_the_middle_a_ragged_outline_and_no_tree_indoors() {
    let world = plain(&format!("{SMALL_TOWNS}\ncities.by_water = 0"));
    let city =
        cities(&world, Block::new(0, 0), 4096).into_iter().max_by_key(|it| it.radius).unwrap();
    let (mut houses, mut towers, mut furthest) = (Vec::new(), Vec::new(), [0.0_f64; 12]);
    for chunk in chunks_around(&world, city.at, 11) {
        for building in chunk.surface().unwrap().buildings() {
            let [x, z] = offset(&chunk, [building.x, building.z], city.at);
            let is_tower = building.kind == BuildingKind::Tower;
            if is_tower { &mut towers } else { &mut houses }.push(x.hypot(z));
            let sector = ((z.atan2(x).to_degrees() + 180.0) / 30.0) as usize % 12;
            furthest[sector] = furthest[sector].max(x.hypot(z));
            for plant in chunk.plants() {
                assert!(is_clear_of(building, &shrunk_to(*building, [plant.x, plant.z])));
            }
        }
    }
    assert!(towers.len() > 10 && houses.len() > 5 * towers.len());
    assert!(max(houses.clone()) < f64::from(city.radius));
    assert!(mean(towers) < 0.5 * mean(houses));
    assert!(max(furthest) > 1.25 * -max(furthest.map(|it| -it)), "{furthest:?}");
}

fn shrunk_to(mut building: Building, [x, z]: [f64; 2]) -> Building {
    (building.x, building.z, building.size) = (x, z, [0.0; 3]);
    building
}

#[test]
fn houses_stand_in_rows_along_their_streets() {
    let world = plain(&format!("{SMALL_TOWNS}\ncities.by_water = 0"));
    let centre = cities(&world, Block::new(0, 0), 2048)[0].at;
    let mut all = Vec::new();
    for chunk in chunks_around(&world, centre, 3) {
        let placed = |it: &Building| (offset(&chunk, [it.x, it.z], centre), it.yaw);
        all.extend(chunk.surface().unwrap().buildings().iter().map(placed));
    }
    let have_a_neighbour_in_line = |turn: f64| {
        share(all.iter().map(|([x, z], yaw)| {
            let (sin, cos) = (yaw + turn).sin_cos();
            let gaps = all.iter().map(|(place, _)| [place[0] - x, place[1] - z]);
            let mut near = gaps.filter(|[dx, dz]| (1.0..16.0).contains(&dx.hypot(*dz)));
            near.any(|[dx, dz]| (dz * cos - dx * sin).abs() < 1.5)
        }))
    };
    let [along, askew] = [0.0, 0.8].map(have_a_neighbour_in_line);
    assert!(along > 0.6 && askew < 0.35, "{along} and {askew}");
}

#[test]
fn the_chance_sets_how_many_squares_have_a_city() {
    for (chance, tolerance) in [(0.0, 0.0), (0.3, 0.06), (1.0, 0.0)] {
        let world = plain(&format!("{SMALL_TOWNS}\ncities.by_water = 0\ncities.chance = {chance}"));
        let count = cities(&world, Block::new(0, 0), 10 * 2048).len();
        assert_near(count as f64 / 400.0, chance, tolerance);
    }
}

#[test]
fn cities_lie_on_gentle_temperate_land_and_prefer_a_coast() {
    let measure = |settings: &str| {
        let world = terrain(&format!("{SMALL_TOWNS}\ncities.steepest = 14\n{settings}"));
        let (cities, id) = (cities(&world, Block::new(0, 0), 30_000), biome_id(&world, "city"));
        let of_cities = |test: &dyn Fn(Block) -> bool| share(cities.iter().map(|it| test(it.at)));
        let near = |layer: &str, at: Block| Field::around(&world, layer, 4, at, 20);
        assert!(of_cities(&|at| sample(&world, "height", at.x, at.z) > 0.0) > 0.97);
        assert!(of_cities(&|at| near("biome", at).share(|it| it == f64::from(id)) > 0.1) > 0.9);
        [
            of_cities(&|at| (0.39..0.61).contains(&sample(&world, "temperature", at.x, at.z))),
            of_cities(&|at| near("height", at).share(|height| height < 0.0) > 0.0),
        ]
    };
    let choosy = measure("cities.coldest = 0.4\ncities.hottest = 0.6\ncities.by_water = 1");
    let easy = measure("cities.coldest = 0\ncities.hottest = 1\ncities.by_water = 0");
    assert!(choosy[0] > 0.97 && choosy[1] > 0.9, "{choosy:?}");
    assert!(easy[0] < 0.6 && easy[1] < 0.4, "{easy:?}");
}

#[test]
fn markers_do_not_depend_on_the_rectangle() {
    let world = terrain(SMALL_TOWNS);
    let all = cities(&world, Block::new(0, 0), 40_000);
    let inner =
        |it: &&Marker| [it.at.x - 777, it.at.z].iter().all(|at| (-15_000..15_000).contains(at));
    let found = cities(&terrain(SMALL_TOWNS), Block::new(777, 0), 15_000);
    assert!(found.len() > 5 && found.iter().eq(all.iter().filter(inner)));
}
