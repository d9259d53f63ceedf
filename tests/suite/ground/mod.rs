//! What a 3D game asks of the ground: patches, queries, far plants, streaming and several players.

mod far_plants;
mod patches;
mod players;
mod queries;
mod refusals;
mod streamer;

use std::sync::LazyLock;
use std::time::{Duration, Instant};
use vastmap::{Block, Patch, Position, WORLD_LIMIT, World};

/// `frontier`, with a village that has a river, a bridge and woods around it.
static FRONTIER: LazyLock<World> = LazyLock::new(|| World::preset("frontier").unwrap());
const VILLAGE: Block = Block::new(3772, 1476);

/// Worlds with a place each: the village, a shore and a steep slope near the origin, and wooded land and a shore far out.
static SITES: LazyLock<Vec<(World, Block)>> = LazyLock::new(|| {
    let terrain = World::preset("terrain").unwrap().with_seed(11);
    let far = Block::new(WORLD_LIMIT - (1 << 22), (1 << 22) - WORLD_LIMIT);
    let find = |formula: &str, from: Block| {
        (terrain.clone(), terrain.find_where(formula, from, 1 << 21).unwrap().unwrap().at)
    };
    let (shore, woods) =
        ("height > 0 and height < 1", "height > 20 and slope < 20 and plant_density > 4");
    vec![
        (FRONTIER.clone(), VILLAGE),
        find(shore, Block::new(0, 0)),
        find("slope > 40", Block::new(0, 0)),
        find(woods, far),
        find(shore, far),
    ]
});

type Triangle = [[f64; 3]; 3];

/// Those of a patch's ground without its skirt, and of its water, counted from a block.
fn triangles(patch: &Patch, from: Block, is_morphed: bool) -> [Vec<Triangle>; 2] {
    let [left, top] = Position::corner(patch.origin()).offset_from(Position::corner(from));
    let list = |positions: &[[f32; 3]], morphed: &[f32], indices: &[[u16; 3]]| {
        let vertex = |index: u16| {
            let [x, y, z] = positions[usize::from(index)].map(f64::from);
            [left + x, if is_morphed { morphed[usize::from(index)].into() } else { y }, top + z]
        };
        indices.iter().map(|it| it.map(vertex)).collect()
    };
    let water = patch.water().map(|it| list(it.positions(), it.morph_heights(), it.triangles()));
    [
        list(patch.positions(), patch.morph_heights(), &Patch::triangles()[..2048]),
        water.unwrap_or_default(),
    ]
}

fn minus(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2]
        .map(|axis| a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3])
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// The distance to the first triangle that a ray meets, with its normal. It tests them all, as an engine's would.
fn first_hit(mesh: &[Triangle], from: [f64; 3], along: [f64; 3]) -> Option<(f64, [f64; 3])> {
    let hit = |[a, b, c]: &Triangle| {
        let (ab, ac, away) = (minus(*b, *a), minus(*c, *a), minus(from, *a));
        let (normal, turned) = (cross(ab, ac), cross(away, along));
        let facing = -dot(along, normal);
        let (u, v) = (dot(ac, turned) / facing, -dot(ab, turned) / facing);
        let distance = dot(away, normal) / facing;
        let is_inside = u >= -1e-9 && v >= -1e-9 && u + v <= 1.0 + 1e-9;
        (is_inside && distance >= 0.0)
            .then(|| (distance, normal.map(|it| it / dot(normal, normal).sqrt())))
    };
    mesh.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
}

fn height_on(mesh: &[Triangle], [x, z]: [f64; 2]) -> Option<f64> {
    first_hit(mesh, [x, 2e4, z], [0.0, -1.0, 0.0]).map(|it| 2e4 - it.0)
}

/// Runs frames until one says that it is done.
fn until(mut frame: impl FnMut() -> bool) {
    let start = Instant::now();
    while !frame() {
        // Only so that a lost wake-up fails instead of hanging.
        assert!(start.elapsed() < Duration::from_secs(600), "it never finished");
        std::thread::sleep(Duration::from_micros(500));
    }
}
