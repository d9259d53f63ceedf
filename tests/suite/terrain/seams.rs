//! A value depends on its place alone, and the world is as good far out as at the origin.

use super::field::{Field, mean};
use super::random::Case;
use super::{assert_near, chunks_around, terrain};
use fastrand::Rng;
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::terrain::{planes::BIOME, planes::CLIMATE, planes::GROUND};
use vastmap::{Block, Chunk, MAX_LEVEL, Region, WORLD_LIMIT};

/// Overflow checks are on, so this also shows that these worlds overflow nowhere.
#[test]
fn random_worlds_stay_in_range_and_agree_however_a_window_is_cut() {
    let (mut compared, mut unlike_next_door) = (0, 0);
    for number in 0..36 {
        println!("case {number}");
        let (case, rng) = (Case::new(number), &mut Rng::with_seed(number));
        let planes = |region| {
            evaluator(&case.world).stages(&[GROUND, CLIMATE, BIOME], region, Kernel::Tuned).concat()
        };
        for level in [0, rng.u8(1..6), rng.u8(6..14), rng.u8(14..=MAX_LEVEL)] {
            let region = case.region(level, 43, 24);
            let whole = planes(region);
            for [width, height] in [[1, 1], [rng.u32(1..40), rng.u32(1..20)]] {
                let (x, z) = (region.x + rng.i64(0..3), region.z + rng.i64(0..5));
                let part = Region::new(level, x, z, width, height);
                for (whole, found) in whole.iter().zip(planes(part)) {
                    assert!(whole.cropped(part) == found, "{part:?}");
                    let next_door = whole.cropped(Region { x: x + 1, ..part });
                    unlike_next_door += u32::from(next_door.bytes() != found.bytes());
                    compared += 1;
                }
            }
            for (name, index) in [("height", 0), ("slope", 1), ("temperature", 4), ("humidity", 5)]
            {
                let layer = case.world.layer(name).unwrap();
                let mut values = whole[index].values().map(|it| f64::from(it) * layer.scale());
                assert_eq!(values.find(|value| !layer.range().contains(value)), None, "{name}");
            }
        }
        let chunk = case.world.chunk(case.focus.chunk(case.world.chunk_size())).unwrap();
        assert!(chunk.biomes().iter().all(|id| case.world.biome(*id).is_some()));
        assert!(number % 5 > 0 || case.world.start().unwrap_or_default().is_in_world());
    }
    assert!(unlike_next_door > compared / 4, "{unlike_next_door} of {compared}");
}

/// A chunk's heights, normals and water along one line of its mesh.
fn mesh_line(chunk: &Chunk, axis: usize, line: usize) -> Vec<(f64, [f32; 3], f64)> {
    let (surface, side) = (chunk.surface().unwrap(), chunk.size() as usize + 1);
    let indices = (0..side).map(|n| if axis == 0 { n * side + line } else { line * side + n });
    indices.map(|n| (surface.heights()[n], surface.normals()[n], surface.water()[n])).collect()
}

#[test]
fn chunks_are_the_same_in_any_order_and_their_meshes_meet() {
    let far = WORLD_LIMIT - 200;
    for (size, centre) in [(32, None), (50, Some(Block::new(far, -far))), (16, None)] {
        let settings = format!("chunks.size = {size}");
        let world = terrain(&settings);
        let chunks = chunks_around(&world, centre.unwrap_or_else(|| world.start().unwrap()), 2);
        let (mut shuffled, fresh) = (chunks.clone(), terrain(&settings));
        Rng::with_seed(1).shuffle(&mut shuffled);
        assert!(shuffled.iter().all(|chunk| fresh.chunk(chunk.coord()).unwrap() == *chunk));

        for (index, chunk) in chunks.iter().enumerate().filter(|it| it.0 % 5 < 4 && it.0 < 20) {
            for (axis, next) in [(0, &chunks[index + 1]), (1, &chunks[index + 5])] {
                assert_eq!(mesh_line(chunk, axis, size), mesh_line(next, axis, 0));
                assert_ne!(mesh_line(chunk, axis, size - 1), mesh_line(next, axis, 0));
            }
            let side = size as u32 + 1;
            let heights =
                Field::of(&world, "height", Region::from_block(0, chunk.origin(), side, side));
            assert_eq!(chunk.surface().unwrap().heights(), heights.values);
        }
    }
}

/// Continents so small that one window holds hundreds.
const MINIATURE: &str = "continents.period = 600\nranges.period = 500
    relief = { period = 250, height = 90, hills = 5, warp = 20, warp_period = 250 }
    continents.height = 10\ncontinents.depth = 20\ngullies.wavelength = 200
    humidity.period = 400\ntemperature = { period = 500, latitude = 0 }\nclimate.warp = 10";

#[test]
fn the_world_far_out_is_unlike_the_origin_but_has_its_statistics() {
    let far = [1 << 32, 1 << 48, 1 << 61, WORLD_LIMIT];
    let places = far.into_iter().flat_map(|at| [(at, 0), (0, -at), (-at, at), (at, at)]);
    for noise in ["simplex", "value"] {
        let world = terrain(&format!("{MINIATURE}\nrelief.noise = '{noise}'"));
        // Only the relief has a choice of noise.
        for layer in ["height", "humidity"].into_iter().take(if noise == "value" { 1 } else { 2 }) {
            let field = |(x, z)| {
                Field::of(&world, layer, Region::from_block(6, Block::new(x, z), 160, 160))
            };
            let home = field((0, 0));
            assert!(home.correlation(&field((64, 0))) > 0.5);
            for (place, there) in places.clone().map(|place| (place, field(place))) {
                println!("{noise} {layer} at {place:?}");
                assert_near(there.correlation(&home), 0.0, 0.2);
                // The means of two such windows differ by about a tenth of a deviation anywhere.
                assert_near(there.mean(), home.mean(), 0.3 * home.deviation());
                assert_near(there.deviation() / home.deviation(), 1.0, 0.15);
            }
        }
    }
}

#[test]
fn single_blocks_are_as_finely_shaped_far_out_as_at_the_origin() {
    let world =
        terrain("continents.land = 1\ncontinents.height = 0\nrelief = { height = 0, hills = 0 }");
    let roughness = |field: &Field| {
        let rises = field.inside().map(|(column, row)| field.gradient(column, row));
        mean(rises.map(|[x, z]| x.hypot(z)))
    };
    let field = |at: i64| Field::around(&world, "height", 0, Block::new(at, -at), 256);
    let home = field(0);
    for there in [1 << 32, 1 << 48, WORLD_LIMIT].map(field) {
        assert_near(roughness(&there) / roughness(&home), 1.0, 0.06);
    }
    // What coordinates in 32-bit floats would make of it, as near as 2^28.
    let rounded = |at: usize| (((1 << 28) + at) as f32 as usize - (1 << 28)).min(255);
    let values = (0..256 * 256).map(|n| home.at(rounded(n % 256), rounded(n / 256))).collect();
    assert!(roughness(&Field { width: 256, values }) < 0.7 * roughness(&home));
}
