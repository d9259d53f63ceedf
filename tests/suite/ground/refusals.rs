//! Arguments that make no sense get an error that names them.

use std::fmt::Debug;
use std::time::Duration;
use vastmap::{
    Block, Error, Loader, PatchCoord, Position, Ray, TerrainSettings, TerrainStreamer, WORLD_LIMIT,
    World,
};

#[track_caller]
fn refused<T: Debug>(outcome: Result<T, Error>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn positions_that_are_not_in_the_world_are_refused() {
    let world = World::preset("terrain").unwrap();
    let (mut loader, mut population) = (Loader::new(&world, 1).unwrap(), world.population(1));
    let mut terrain = TerrainStreamer::new(&world, TerrainSettings::default()).unwrap();
    let odd = |part: f64| (Position { fraction: [0.5, part], ..Position::default() }, "fractions");
    let outside = |x: i64| (Position::centre(Block::new(x, 0)), "2^62");
    for (at, words) in
        [odd(f64::NAN), odd(1e300), odd(-0.1), outside(WORLD_LIMIT + 1), outside(i64::MIN)]
    {
        refused(world.ground_at(at), words);
        refused(world.cast_ray(Ray::new(at, 0.0, [1.0; 3], 1.0)), words);
        refused(loader.update_around(&[at]), words);
        refused(loader.prefetch(&[at]), words);
        refused(terrain.update_around(&[at]), words);
        refused(terrain.prefetch(&[at]), words);
        refused(population.update_around(Duration::ZERO, &[at], loader.chunks()), words);
        assert!(
            !loader.is_ready(at)
                && !terrain.is_ready(at)
                && loader.chunks().ground_at(at).is_none()
        );
        assert_eq!(terrain.patch_at(at.block), None);
    }
    refused(terrain.update_around(&[Position::default(); 1025]), "1024");
    refused(world.find_safe_place(Block::new(0, i64::MAX), 1), "2^62");
    refused(world.find_safe_place(Block::new(0, 0), u32::MAX), "512");
}

#[test]
fn numbers_past_their_limits_are_refused() {
    let (world, at) = (World::preset("terrain").unwrap(), Position::default());
    for bad in [f64::NAN, f64::INFINITY, 1e300, -1e300] {
        refused(world.cast_ray(Ray::new(at, bad, [1.0; 3], 1.0)), "height");
        refused(world.cast_ray(Ray::new(at, 0.0, [1.0; 3], bad)), "reaches");
        refused(world.patch_with_plants(PatchCoord::default(), bad), "height of plants");
        type Setting = fn(&mut TerrainSettings) -> &mut f64;
        let changes: [(Setting, &str); 4] = [
            (|it| &mut it.view_distance, "view_distance"),
            (|it| &mut it.detail_distance, "detail_distance"),
            (|it| &mut it.plant_distance, "plant_distance"),
            (|it| &mut it.min_plant_height, "height of plants"),
        ];
        for (field, words) in changes {
            let mut settings = TerrainSettings::default();
            *field(&mut settings) = bad;
            refused(TerrainStreamer::new(&world, settings), words);
        }
    }
    for direction in [[0.0; 3], [f64::NAN, 1.0, 0.0], [0.0, f64::NEG_INFINITY, 0.0]] {
        refused(world.cast_ray(Ray::new(at, 0.0, direction, 1.0)), "direction");
    }
    refused(world.patch(PatchCoord::new(255, 0, 0)), "0 to 32");
    refused(world.patch(PatchCoord::new(4, i64::MIN, 0)), "2^62");
    refused(world.patch_with_plants(PatchCoord::new(7, 0, 0), 2.0), "level 6");
    [0, usize::MAX].into_iter().for_each(|bytes| refused(world.set_memory_budget(bytes), "budget"));
}

#[test]
fn a_side_world_has_no_ground() {
    let world = World::preset("side").unwrap();
    refused(world.ground_at(Position::default()), "from the side");
    refused(world.patch(PatchCoord::default()), "from the side");
    refused(TerrainStreamer::new(&world, TerrainSettings::default()), "from the side");
}
