//! The ground at a point, rays and safe places, against the finest mesh and the chunks.

use super::{FRONTIER, SITES, Triangle, VILLAGE, dot, first_hit, height_on, triangles};
use fastrand::Rng;
use std::sync::Arc;
use vastmap::{
    Block, Edit, Edits, LoadedChunks, PatchCoord, Position, Ray, SculptTool, WORLD_LIMIT, World,
};

/// The corner of 3×3 patches around a block, their ground and water, and their chunks.
fn scene(world: &World, at: Block) -> (Position, [Vec<Triangle>; 2], LoadedChunks) {
    let corner = Block::new((at.x & !31) - 32, (at.z & !31) - 32);
    let (mut meshes, mut chunks) = ([Vec::new(), Vec::new()], LoadedChunks::default());
    for block in (0..9).map(|it| Block::new(corner.x + it % 3 * 32, corner.z + it / 3 * 32)) {
        let own = triangles(&world.patch(PatchCoord::holding(0, block)).unwrap(), corner, false);
        meshes.iter_mut().zip(own).for_each(|(all, own)| all.extend(own));
        chunks.insert(Arc::new(world.chunk(block.chunk(32)).unwrap()));
    }
    (Position::corner(corner), meshes, chunks)
}

/// With a pit in the village, and a river beside it.
fn sites() -> Vec<(World, Block)> {
    let mut edits = Edits::default();
    edits
        .add(&FRONTIER, Edit::Sculpt(Position::centre(VILLAGE), 9.0, SculptTool::Lower(4.0)))
        .unwrap();
    let river =
        FRONTIER.find_where("water > 0.3 and height > 3", VILLAGE, 4000).unwrap().unwrap().at;
    SITES
        .iter()
        .cloned()
        .chain([(FRONTIER.with_edits(&edits), VILLAGE), (FRONTIER.clone(), river)])
        .collect()
}

#[test]
fn the_ground_at_a_point_lies_on_the_finest_mesh_to_a_millimetre() {
    let (mut rng, mut wet) = (Rng::with_seed(1), 0);
    for (world, at) in sites() {
        let (corner, [land, water], chunks) = scene(&world, at);
        for _ in 0..150 {
            let [x, z] = [(); 2].map(|()| 96.0 * rng.f64());
            let (point, (depth, normal)) =
                (corner.moved(x, z), first_hit(&land, [x, 2e4, z], [0.0, -1.0, 0.0]).unwrap());
            let ground = world.ground_at(point).unwrap();
            assert_eq!(chunks.ground_at(point), Some(ground));
            assert!(
                (ground.height - (2e4 - depth)).abs() < 1e-3
                    && dot(ground.normal, normal) > 0.999_999
            );
            let expected =
                height_on(&water, [x, z]).map_or(0.0, |it| (it - ground.height).max(0.0));
            assert!(
                (ground.water - expected).abs() < 1e-3,
                "{ground:?} under {expected} m at {point:?}"
            );
            assert_eq!(ground.biome, world.biome_at(point.block).unwrap().id);
            wet += usize::from(ground.water > 0.0);
        }
        assert_eq!(chunks.ground_at(corner.moved(-0.01, 5.0)), None);
    }
    assert!(wet > 50, "{wet}");
}

#[test]
fn rays_end_on_the_finest_mesh_to_a_millimetre() {
    let (mut rng, mut seen) = (Rng::with_seed(2), [0; 3]);
    for (world, at) in sites() {
        let (corner, [land, water], chunks) = scene(&world, at);
        for round in 0..120 {
            // Some rays begin on a vertex, and run along an edge or a diagonal.
            let [x, z] = [(); 2]
                .map(|()| 36.0 + 24.0 * rng.f64())
                .map(|it| if round % 4 == 0 { it.floor() } else { it });
            let turn = if round % 4 == 0 { f64::from(round / 4 % 8) / 8.0 } else { rng.f64() }
                * std::f64::consts::TAU;
            let (east, south) =
                ((turn.cos() * 1e6).round() / 1e6, (turn.sin() * 1e6).round() / 1e6);
            let along =
                if round == 1 { [0.0, -3.0, 0.0] } else { [east, 0.3 - 1.3 * rng.f64(), south] };
            let unit = along.map(|it| it / dot(along, along).sqrt());
            let height =
                world.ground_at(corner.moved(x, z)).unwrap().height + 0.05 + 6.0 * rng.f64();
            let on =
                |mesh: &[Triangle]| first_hit(mesh, [x, height, z], unit).filter(|it| it.0 <= 35.0);
            let (on_land, on_water) = (on(&land), on(&water));
            let on_water = on_water.filter(|it| on_land.is_none_or(|land| it.0 < land.0));

            let ray = Ray::new(corner.moved(x, z), height, along, 35.0);
            for (ray, expected, is_water) in [
                (ray, on_water.or(on_land), on_water.is_some()),
                (ray.through_water(), on_land, false),
            ] {
                let hit = world.cast_ray(ray).unwrap();
                assert_eq!(chunks.cast_ray(ray).unwrap(), hit);
                assert_eq!(hit.map(|it| it.is_water), expected.map(|_| is_water), "{ray:?}");
                seen[hit.map_or(0, |it| 1 + usize::from(it.is_water))] += 1;
                let Some((hit, (distance, normal))) = hit.zip(expected) else { continue };
                // A grazing ray turns the rounding of the mesh's floats into a longer way along itself.
                assert!(((hit.distance - distance) * dot(unit, normal)).abs() < 1e-3, "{ray:?}");
                let [dx, dz] = hit.position.offset_from(corner);
                assert!(
                    (height_on(if is_water { &water } else { &land }, [dx, dz]).unwrap()
                        - hit.height)
                        .abs()
                        < 1e-3
                );
                assert!(
                    (dx - x - unit[0] * hit.distance).abs()
                        + (dz - z - unit[2] * hit.distance).abs()
                        < 1e-6
                );
            }
        }
    }
    assert!(
        seen.iter().all(|count| *count > 30),
        "{seen:?} misses, hits on land and hits on water"
    );
}

#[test]
fn a_ray_under_the_ground_hits_at_once_and_one_that_leaves_it_or_the_world_hits_nothing() {
    let (world, at) = (&SITES[2].0, Position::centre(SITES[2].1));
    let ground = world.ground_at(at).unwrap();
    let cast =
        |height: f64, along: [f64; 3]| world.cast_ray(Ray::new(at, height, along, 0.4)).unwrap();
    assert_eq!(cast(ground.height - 1.0, [0.0, 1.0, 0.0]).unwrap().distance, 0.0);
    assert_eq!(cast(ground.height, ground.normal), None);
    assert!(cast(ground.height, [0.0, -1e300, 0.0]).unwrap().distance < 1e-9);

    let (flat, edge) =
        (World::preset("flat").unwrap(), Position::centre(Block::new(WORLD_LIMIT - 3, 0)));
    let toward = |east: f64| flat.cast_ray(Ray::new(edge, 1.0, [east, -1.0, 0.0], 100.0)).unwrap();
    assert_eq!(toward(20.0), None);
    assert_eq!(toward(-20.0).unwrap().position.block, Block::new(WORLD_LIMIT - 23, 0));
}

#[test]
fn a_safe_place_is_dry_gentle_clear_and_its_own_nearest() {
    let mut moved = 0;
    for (world, at) in sites() {
        for near in [at, Block::new(at.x + 23, at.z - 17)] {
            let Some(place) = world.find_safe_place(near, 300).unwrap() else { continue };
            let ground = world.ground_at(Position::centre(place)).unwrap();
            assert!(
                ground.water == 0.0 && ground.normal[1] > 26_f64.to_radians().cos(),
                "{ground:?}"
            );
            let (_, _, chunks) = scene(&world, place);
            for chunk in chunks.iter() {
                let gap = |x: f64, z: f64| {
                    Position::corner(chunk.origin()).moved(x, z).distance(Position::centre(place))
                };
                assert!(chunk.plants().iter().all(|it| it.size[1] < 0.7 || gap(it.x, it.z) > 0.5));
                assert!(
                    chunk
                        .buildings()
                        .iter()
                        .all(|it| gap(it.x, it.z) > it.size[0].hypot(it.size[2]) / 2.0)
                );
            }
            assert_eq!(world.find_safe_place(place, 0).unwrap(), Some(place));
            let distance = Position::centre(place).distance(Position::centre(near));
            if place != near {
                assert_eq!(world.find_safe_place(near, distance.ceil() as u32 - 1).unwrap(), None);
                moved += 1;
            }
        }
    }
    assert!(moved >= 4, "{moved}");
    let (world, shore) = &SITES[1];
    let sea = world.find_where("height < -200", *shore, 1 << 20).unwrap().unwrap().at;
    assert_eq!(world.find_safe_place(sea, 100).unwrap(), None);
}

#[test]
fn a_safe_place_in_a_side_world_has_a_floor_and_follows_edits() {
    let world = World::preset("side").unwrap();
    for near in [Block::new(0, 0), Block::new(1 << 60, -1 << 40)] {
        let feet = world.find_safe_place(near, 512).unwrap().unwrap();
        let name = |up: i64| {
            let at = Block::new(feet.x, feet.z - up);
            let chunk = world.chunk(at.chunk(world.chunk_size())).unwrap();
            let id = chunk.section().unwrap().blocks()[chunk.index_of(at).unwrap()];
            world
                .layer("block")
                .unwrap()
                .labels()
                .iter()
                .find(|it| it.id == id)
                .unwrap()
                .name
                .clone()
        };
        assert!(name(0) == "air" && name(1) == "air" && name(-1) != "air");
        let mut edits = Edits::default();
        edits.add(&world, Edit::Block(Block::new(feet.x + 1, feet.z), "lava")).unwrap();
        assert_ne!(world.with_edits(&edits).find_safe_place(near, 512).unwrap(), Some(feet));
    }
}
