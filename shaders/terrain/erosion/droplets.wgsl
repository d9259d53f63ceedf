// Droplet erosion. The twin of src/terrain/erosion/droplets.rs. The changes are summed in `LOSSES`.

const DROPLET_STEPS = 13i;
const SETTLING_SLOPE = 200i;
const MAX_MOVED = 262144i;

// The same buffer as `work`, for the one kernel that adds to it from many invocations.
@group(0) @binding(4) var<storage, read_write> sums: array<atomic<i32>>;

fn read_shared(job: u32, of_array: u32, at: i32) -> i32 {
    return atomicLoad(&sums[word_in(job, of_array, at)]);
}

fn add_change(job: u32, at: i32, change: i32) {
    atomicAdd(&sums[word_in(job, LOSSES, at)], change);
}

@compute @workgroup_size(WORKGROUP)
fn clear_changes(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if cell.is_inside {
        keep_own(cell, LOSSES, 0);
    }
}

@compute @workgroup_size(WORKGROUP)
fn run_droplets(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let job = cell.job;
    let size = grid_size();
    let random_bits = bitcast<i32>(join(bitcast<u32>(read_shared(job, HASHES, cell.at)), (this_pass.argument >> 17u) + 1u));
    var place = cell.place * 256 + (vec2(random_bits, random_bits >> 8u) & vec2(255));
    var velocity = vec2(0);
    var carried = 0;
    for (var taken = 0; taken < DROPLET_STEPS; taken += 1) {
        let corner_cell = place >> vec2(8u);
        if random_bits < 0 || any(corner_cell < vec2(0)) || any(corner_cell >= size - 1) {
            return;
        }
        let share = (place & vec2(255)) << vec2(7u);
        let at = corner_cell.y * size.x + corner_cell.x;
        let now = heights_now();
        let h = down4(Lanes(read_shared(job, now, at), read_shared(job, now, at + 1), read_shared(job, now, at + size.x), read_shared(job, now, at + size.x + 1)), batch.level + 4u);
        let twist = h.w - h.z - h.y + h.x;
        let slope = clamp(vec2(h.y - h.x + scale(twist, share.y), h.z - h.x + scale(twist, share.x)), vec2(-8191), vec2(8191));
        velocity = (velocity >> vec2(1u)) - slope;
        let heading = velocity * 255 / (root(u32(dot(velocity, velocity))) + 1);
        let fall = max(-dot(slope, heading) >> 8u, 0);
        let capacity = scale(32768i << (min(batch.level, 8u) & 31u), ease((fall - SETTLING_SLOPE) * 20));
        let dropped = clamp((carried - capacity) >> 2u, -MAX_MOVED, MAX_MOVED);
        carried -= dropped;
        let lower = scale(dropped, share.y);
        let upper = dropped - lower;
        add_change(job, at, upper - scale(upper, share.x));
        add_change(job, at + 1, scale(upper, share.x));
        add_change(job, at + size.x, lower - scale(lower, share.x));
        add_change(job, at + size.x + 1, scale(lower, share.x));
        place += heading;
    }
}

@compute @workgroup_size(WORKGROUP)
fn apply_changes(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if cell.is_inside {
        let heights = around(cell, heights_now());
        let lowest = min(min_of(min(heights.sides, heights.corners)) - heights.here, 0);
        let highest = max(max_of(max(heights.sides, heights.corners)) - heights.here, 0);
        let changes = around(cell, LOSSES);
        let spread_out = total(down4(max(changes.sides, Lanes(0)), 3u) + down4(max(changes.corners, Lanes(0)), 3u));
        let change = select(clamp(spread_out + min(changes.here, 0), lowest >> 1u, highest >> 1u), 0, (own(cell, TRAITS) >> 24u) == 0);
        keep_own(cell, heights_now() ^ 1u, max(heights.here + change, own(cell, FLOORS)));
    }
}
