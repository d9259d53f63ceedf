// Initialises the coarsest level from the relief.
// The twin of src/terrain/erosion/coarsest_level.rs. Places count from the first basin's corner.

const BASIN = 64i;
const BOWL = 4i;
const ROOT_RELIEF = 1u;

fn relief_at(job: u32, place: vec2<i32>) -> i32 {
    return input_at(job, ROOT_RELIEF, place.x + 1, place.y + 1);
}

fn basin_count(job: u32) -> vec2<i32> {
    return vec2<i32>(jobs[job].windows[ROOT_RELIEF].zw >> vec2(6u));
}

// Each basin's lowest place goes into `LOSSES`, which is free until the shores are raised.
@compute @workgroup_size(WORKGROUP)
fn basins(@builtin(global_invocation_id) id: vec3<u32>) {
    let count = basin_count(id.y);
    let basin = spot_of(id, u32(count.x), 1u);
    if basin.row >= count.y {
        return;
    }
    var lowest = vec2(0x7FFFFFFF, 0);
    for (var row = BOWL; row < BASIN - BOWL; row += 1) {
        for (var column = BOWL; column < BASIN - BOWL; column += 1) {
            let height = relief_at(id.y, vec2(basin.column, basin.row) * BASIN + vec2(column, row));
            lowest = select(lowest, vec2(height, row * BASIN + column), height < lowest.x);
        }
    }
    set_at(id.y, LOSSES, i32(id.x), lowest.y);
}

@compute @workgroup_size(WORKGROUP)
fn start_from_relief(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let job = cell.job;
    let x = world_x(job, cell.place.x);
    let z = world_z(job, cell.place.y);
    let place = vec2<i32>(vec2(x.x, z.x) - jobs[job].windows[ROOT_RELIEF].xy) - 1;
    let ground = relief_at(job, place);
    let rise = (abs(relief_at(job, place + vec2(1, 0)) - relief_at(job, place - vec2(1, 0))) >> 2u)
        + (abs(relief_at(job, place + vec2(0, 1)) - relief_at(job, place - vec2(0, 1))) >> 2u);
    let hills = clamp(20 + (noise_at(COUNTRY, x, z) >> 8u), 6, 64);
    let roughness = min(hills + max(ground, 0) / 1310720 + min(rise >> ((batch.level + 4u) & 31u), 255), 255);
    let cell_hash = hash_of_cell(x, z);
    let noise = noise_at(BUMPS, x, z);
    let bumped = ground + scale(scale(params.scales[batch.level].noise, roughness << 7u), bump_of(cell_hash, noise));
    var start = dry(min(bumped, params.highest), roughness);

    let basin = place >> vec2(6u);
    let packed = get_at(job, LOSSES, basin.y * basin_count(job).x + basin.x);
    let middle = basin * BASIN + vec2(packed & 63, packed >> 6u);
    let low = relief_at(job, middle);
    let square = dot(place - middle, place - middle);
    let depth = 8192i << (min(batch.level, 10u) & 31u);
    let bowl = times(clamp(UNIT - square * (UNIT / 16), 0, UNIT), UNIT + min(noise, 0));
    if low >= params.sea_floor && bowl > 0 {
        start.height -= scale(start.height - (min(low, params.highest) - depth), bowl);
    }
    if square == 0 {
        start.is_sink = true;
        start.height = min(start.height, low);
    }
    let lake = min(low, params.highest) - depth * 3 / 8;
    start.lake = select(DRY, lake, lake > 0 && square < 16 && start.height < lake);
    start.is_sink = start.is_sink || start.height < params.sea_floor;
    begin(cell, cell_hash, start);
}
