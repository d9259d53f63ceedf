// The water's surface, kind and current. The twin of src/terrain/waters.rs.

const SEA = 1i;
const STILL = 2i;
const RUNNING = 3i;
// The inputs. All of the erosion's share the window of its first.
const CELLS = 2u;
const CELL_LINK = 3u;
const CELL_SURFACE = 5u;
const CELL_VALLEY = 6u;

struct Params {
    finest: u32,
    levels_end: u32,
}

// The kind of one sample's water, and its current.
fn described(spot: Spot, depth: i32, level: i32) -> vec3<i32> {
    if depth == 0 || level == 0 || batch.level >= params.levels_end {
        return vec3(select(SEA, 0, depth == 0), 0, 0);
    }
    let steps = max(batch.level, params.finest) - batch.level;
    let x = between(columns_of(spot), jobs[spot.job].windows[CELLS].x, steps);
    let z = between(rows_of(spot), jobs[spot.job].windows[CELLS].y, steps);
    let first = vec2(x.node.x, z.node.x);
    let links = square_of(spot.job, CELL_LINK, first);
    let surfaces = square_of(spot.job, CELL_SURFACE, first);
    if lake_of(links.x, surfaces.x) == level || lake_among(links, surfaces) == level {
        return vec3(STILL, 0, 0);
    }
    let valleys = square_of(spot.job, CELL_VALLEY, first);
    let share = vec2(x.share.x, z.share.x);
    return vec3(RUNNING, blend_square(currents_of(valleys, 0u) * 2048, share), blend_square(currents_of(valleys, 1u) * 2048, share));
}

@compute @workgroup_size(WORKGROUP)
fn fours(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row >= i32(batch.height) {
        return;
    }
    var kinds = Lanes(0);
    for (var lane = 0; lane < 4; lane += 1) {
        let one = Spot(spot.job, spot.column + lane, spot.row);
        let depth = input_at(spot.job, 1u, one.column, one.row);
        let level = input_at(spot.job, 0u, one.column, one.row) + depth;
        let water = described(one, depth, level);
        kinds = Lanes(kinds.yzw, water.x);
        put(one, 0u, level);
        put(one, 2u, water.y);
        put(one, 3u, water.z);
    }
    store_four(spot.job, batch.planes[1], u32(spot.column), u32(spot.row), kinds);
}
