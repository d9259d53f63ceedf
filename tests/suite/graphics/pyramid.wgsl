// The twin of pyramid.rs.

struct Params {
    seed: u32,
    top_level: u32,
    // How many inputs a mixture has, and two bits for each: how many levels further up it lies.
    mixed: u32,
    ups: u32,
}

struct Job {
    // The low words of the first sample of the margin.
    first: vec2<u32>,
    // One sample for each round of blurring.
    margin: u32,
    padding: array<vec4<u32>, 7>,
}

fn noise(at: vec2<u32>) -> i32 {
    let mixed = ((at.x * 0x9E3779B9u) ^ (at.y * 0x85EBCA6Bu) ^ (params.seed + batch.level)) * 0xC2B2AE35u;
    return bitcast<i32>(mixed) >> 20u;
}

fn place_of(index: u32, width: u32) -> vec2<u32> {
    return vec2(index % width, index / width);
}

fn grid_of(job: u32) -> vec2<u32> {
    return vec2(batch.width, batch.height) + 2u * jobs[job].margin;
}

// Scratch holds two grids, which take turns.
fn slot(job: u32, turn: u32, at: vec2<u32>) -> u32 {
    let grid = grid_of(job);
    return scratch_at(job, ((turn & 1u) * grid.y + at.y) * grid.x + at.x);
}

fn held(job: u32, turn: u32, at: vec2<u32>) -> i32 {
    return bitcast<i32>(work[slot(job, turn, at)]);
}

@compute @workgroup_size(WORKGROUP)
fn inherit(@builtin(global_invocation_id) id: vec3<u32>) {
    let at = place_of(id.x, grid_of(id.y).x);
    if at.y >= grid_of(id.y).y {
        return;
    }
    var height = load(id.y, batch.inputs[0], at.x, at.y);
    if batch.level < params.top_level {
        let parent = (at + (jobs[id.y].first & vec2(1u))) >> vec2(1u);
        height += load(id.y, batch.inputs[1], parent.x, parent.y) + load(id.y, batch.inputs[2], parent.x, parent.y);
    }
    work[slot(id.y, 0u, at)] = bitcast<u32>(height);
}

// The argument counts rounds from one. Each leaves one more ring of the margin behind.
@compute @workgroup_size(WORKGROUP)
fn blur(@builtin(global_invocation_id) id: vec3<u32>) {
    let turn = this_pass.argument;
    let at = place_of(id.x, grid_of(id.y).x);
    if any(at < vec2(turn)) || any(at + turn >= grid_of(id.y)) {
        return;
    }
    let across = held(id.y, turn - 1u, at - vec2(1u, 0u)) + held(id.y, turn - 1u, at + vec2(1u, 0u));
    let down = held(id.y, turn - 1u, at - vec2(0u, 1u)) + held(id.y, turn - 1u, at + vec2(0u, 1u));
    work[slot(id.y, turn, at)] = bitcast<u32>(((across + down) >> 2u) + i32(turn));
}

@compute @workgroup_size(WORKGROUP)
fn publish(@builtin(global_invocation_id) id: vec3<u32>) {
    let at = place_of(id.x * 4u, batch.width);
    if at.y >= batch.height {
        return;
    }
    let margin = jobs[id.y].margin;
    let first = slot(id.y, margin, at + margin);
    let heights = bitcast<vec4<i32>>(vec4(work[first], work[first + 1u], work[first + 2u], work[first + 3u]));
    store_four(id.y, batch.planes[0], at.x, at.y, heights);
    store_four(id.y, batch.planes[1], at.x, at.y, (heights >> vec4(2u)) & vec4(255));
}

fn slope_at(job: u32, column: u32, row: u32) -> i32 {
    let rise = load(job, batch.inputs[0], column + 2u, row + 2u) - load(job, batch.inputs[0], column, row);
    return rise + load(job, batch.inputs[1], column, row);
}

@compute @workgroup_size(WORKGROUP)
fn slopes(@builtin(global_invocation_id) id: vec3<u32>) {
    let at = place_of(id.x * 4u, batch.width);
    if at.y >= batch.height {
        return;
    }
    let four = vec4(slope_at(id.y, at.x, at.y), slope_at(id.y, at.x + 1u, at.y), slope_at(id.y, at.x + 2u, at.y), slope_at(id.y, at.x + 3u, at.y));
    store_four(id.y, batch.planes[0], at.x, at.y, four & vec4(255));
    store_four(id.y, batch.planes[1], at.x, at.y, four);
}

fn mixture_at(job: u32, at: vec2<u32>) -> i32 {
    var sum = noise(jobs[job].first + at);
    for (var index = 0u; index < params.mixed; index += 1u) {
        let up = (params.ups >> ((2u * index) & 31u)) & 3u;
        let shifted = at + (jobs[job].first & vec2((1u << (up & 31u)) - 1u));
        sum += i32(index + 1u) * load(job, batch.inputs[index], shifted.x >> (up & 31u), shifted.y >> (up & 31u));
    }
    return sum;
}

@compute @workgroup_size(WORKGROUP)
fn mixture(@builtin(global_invocation_id) id: vec3<u32>) {
    let at = place_of(id.x * 4u, batch.width);
    if at.y >= batch.height {
        return;
    }
    let four = vec4(mixture_at(id.y, at), mixture_at(id.y, at + vec2(1u, 0u)), mixture_at(id.y, at + vec2(2u, 0u)), mixture_at(id.y, at + vec2(3u, 0u)));
    store_four(id.y, batch.planes[0], at.x, at.y, four);
    store_four(id.y, batch.planes[1], at.x, at.y, (four >> vec4(2u)) & vec4(255));
}
