// The `flow` and `drainage` layers. The twin of src/terrain/drainage.rs.

struct Params {
    finest: u32,
    coarsest: u32,
}

// A cell's height, and that of its water.
fn heights_at(job: u32, cell: vec2<i32>) -> vec2<i32> {
    let height = input_at(job, 0u, cell.x, cell.y);
    let lake = lake_of(input_at(job, 1u, cell.x, cell.y), input_at(job, 3u, cell.x, cell.y));
    return vec2(height, max(max(height, lake), 0));
}

fn falling_way(job: u32, column: i32, row: i32) -> i32 {
    let way = input_at(job, 1u, column, row) & 15;
    let here = heights_at(job, vec2(column, row));
    let next = heights_at(job, vec2(column, row) + way_to(way));
    return select(SINK, way, next.x < here.x && next.y <= here.y);
}

@compute @workgroup_size(WORKGROUP)
fn fours(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row >= i32(batch.height) {
        return;
    }
    var ways = Lanes(SINK);
    var areas = Lanes(0);
    if batch.level <= params.coarsest {
        let steps = max(batch.level, params.finest) - batch.level;
        let window = jobs[spot.job].windows[0].xy << vec2(steps & 31u);
        let columns = Lanes((columns_of(spot) - window.x) >> vec4(steps & 31u));
        let row = i32((rows_of(spot).x - window.y) >> (steps & 31u));
        let codes = input_lanes(spot.job, 2u, columns, row) & Lanes(0xFFFF);
        ways = Lanes(falling_way(spot.job, columns.x, row), falling_way(spot.job, columns.y, row), falling_way(spot.job, columns.z, row), falling_way(spot.job, columns.w, row));
        areas = Lanes(drained_area(codes.x), drained_area(codes.y), drained_area(codes.z), drained_area(codes.w));
    }
    store_four(spot.job, batch.planes[0], u32(spot.column), u32(spot.row), ways);
    put_four(spot, 1u, areas);
}
