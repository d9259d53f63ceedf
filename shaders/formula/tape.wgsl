// Interprets a tape, four samples to an invocation. The twin of src/formula/run/gpu.rs.

const MAX_STEPS = 1000u;
const MAX_CONSTANTS = 400u;
const MAX_SOURCES = 32u;
const MAX_OCTAVES = 64u;
const REGISTERS = 64u;
const NONE = 0xFFFFFFFFu;

struct Params {
    cell_size: u32,
    sites: u32,
    is_exact: u32,
    padding: u32,
    sources: array<SourceRecord, MAX_SOURCES>,
    octaves: array<Octave, MAX_OCTAVES>,
    constants: array<vec4<i32>, MAX_CONSTANTS / 4u>,
    steps: array<vec4<u32>, MAX_STEPS / 2u>,
}

struct Job {
    first_x: vec2<u32>,
    first_z: vec2<u32>,
    needed: u32,
    padding: u32,
    more_padding: vec2<u32>,
    unused: array<vec4<u32>, 6>,
}

struct Step {
    // An operation, or the index of an input, a source or an output.
    code: u32,
    result: u32,
    a: u32,
    b: u32,
    c: u32,
}

fn step_at(index: u32) -> Step {
    let both = params.steps[index >> 1u];
    let words = select(both.xy, both.zw, (index & 1u) == 1u);
    return Step(words.x & 255u, (words.x >> 8u) & 255u, words.x >> 16u, words.y & 0xFFFFu, words.y >> 16u);
}

fn first_step() -> u32 {
    return this_pass.argument & 0xFFFFu;
}

fn end_step() -> u32 {
    return this_pass.argument >> 16u;
}

fn is_inside(id: vec3<u32>) -> bool {
    return id.x * 4u < batch.width * batch.height;
}

// The column and the row of an invocation's first sample.
fn place_of(id: vec3<u32>) -> vec2<u32> {
    let row = id.x * 4u / batch.width;
    return vec2(id.x * 4u - row * batch.width, row);
}

fn register_at(id: vec3<u32>, slot: u32) -> u32 {
    return scratch_at(id.y, slot * batch.width * batch.height + id.x * 4u);
}

fn operand(id: vec3<u32>, slot: u32) -> Lanes {
    if slot >= REGISTERS {
        return Lanes(params.constants[(slot - REGISTERS) >> 2u][slot & 3u]);
    }
    let at = register_at(id, slot);
    return bitcast<Lanes>(Words(work[at], work[at + 1u], work[at + 2u], work[at + 3u]));
}

fn finish(id: vec3<u32>, done: Step, values: Lanes) {
    let at = register_at(id, done.result);
    work[at] = bitcast<u32>(values.x);
    work[at + 1u] = bitcast<u32>(values.y);
    work[at + 2u] = bitcast<u32>(values.z);
    work[at + 3u] = bitcast<u32>(values.w);
}

fn block_of(first: vec2<u32>, index: u32) -> vec2<u32> {
    let sample = offset_by(first, i32(index));
    return select(sample_block(sample, batch.level, params.cell_size), sample_centre(sample, batch.level), params.cell_size == NONE);
}

// The nearest coordinates that end in the low 16 bits of `site`.
fn at_site(blocks: Longs, site: Words) -> Longs {
    let gap = ((site - blocks.low + 0x8000u) & Words(0xFFFFu)) - 0x8000u;
    return long_sum(blocks, Longs(gap, 0u - (gap >> Words(31u))));
}

fn blocks_of(id: vec3<u32>) -> Row {
    let place = place_of(id);
    let first_x = jobs[id.y].first_x;
    let a = block_of(first_x, place.x);
    let b = block_of(first_x, place.x + 1u);
    let c = block_of(first_x, place.x + 2u);
    let d = block_of(first_x, place.x + 3u);
    let z = block_of(jobs[id.y].first_z, place.y);
    let row = Row(Longs(Words(a.x, b.x, c.x, d.x), Words(a.y, b.y, c.y, d.y)), Longs(Words(z.x), Words(z.y)));
    if params.sites == NONE {
        return row;
    }
    let sites = bitcast<Words>(load_four(id.y, batch.inputs[params.sites], place.x, place.y));
    return Row(at_site(row.x, sites), at_site(row.z, sites >> Words(16u)));
}

fn is_needed(id: vec3<u32>, sampling: Step) -> bool {
    return ((jobs[id.y].needed >> (sampling.code & 31u)) & 1u) == 1u;
}

// A noise or a pattern has a pass to itself.
fn sample_noise(id: vec3<u32>, basis_index: u32) {
    let now = step_at(first_step());
    var values = Lanes(0);
    if is_needed(id, now) {
        chosen_basis = basis_index;
        let level = select(batch.level, 0u, params.is_exact == 1u);
        values = noise_at(params.sources[now.code].span, blocks_of(id), level, operand(id, now.a), operand(id, now.b));
    }
    finish(id, now, values);
}

fn sample_sites(id: vec3<u32>, measures_edges: bool) {
    let now = step_at(first_step());
    var values = Lanes(0);
    if is_needed(id, now) {
        let source = params.sources[now.code];
        let lattice = params.octaves[source.span.first];
        let at = warped_places(lattice, blocks_of(id), operand(id, now.a), operand(id, now.b));
        if measures_edges {
            values = cell_edge(at, lattice.salt);
        } else if source.words.x == 0u {
            values = cell_value(at, lattice.salt);
        } else {
            values = spot_height(at, lattice.salt, bitcast<Lanes>(source.words));
        }
    }
    finish(id, now, values);
}

// Each group of operations repeats the loop in its own kernel. WGSL cannot pass a function, and one kernel
// with every operation would be slow to compile and to run.
@compute @workgroup_size(WORKGROUP)
fn load_inputs(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    let place = place_of(id);
    var index = first_step();
    loop {
        let now = step_at(index);
        let plane = batch.inputs[now.code];
        finish(id, now, load_four(id.y, plane, place.x, place.y) * select(1, ONE, plane.holds_ids != 0u));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn store_outputs(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    let place = place_of(id);
    var index = first_step();
    loop {
        let now = step_at(index);
        let plane = batch.planes[now.code];
        store_four(id.y, plane, place.x, place.y, down4(operand(id, now.a), plane.holds_ids * 16u));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn quick_steps(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    var index = first_step();
    loop {
        let now = step_at(index);
        finish(id, now, quick_op(now.code, operand(id, now.a), operand(id, now.b), operand(id, now.c)));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn divisions(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    var index = first_step();
    loop {
        let now = step_at(index);
        finish(id, now, division_op(now.code, operand(id, now.a), operand(id, now.b)));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn roots(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    var index = first_step();
    loop {
        let now = step_at(index);
        finish(id, now, root_op(now.code, operand(id, now.a), operand(id, now.b)));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn curves(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    var index = first_step();
    loop {
        let now = step_at(index);
        finish(id, now, curve_op(now.code, operand(id, now.a)));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn offsets(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    let row = blocks_of(id);
    var index = first_step();
    loop {
        let now = step_at(index);
        finish(id, now, offset_at(params.sources[now.code].words, row));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn bearings(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    let row = blocks_of(id);
    var index = first_step();
    loop {
        let now = step_at(index);
        finish(id, now, bearing(params.sources[now.code].words, row.x, row.z));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn random_values(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    let row = blocks_of(id);
    var index = first_step();
    loop {
        let now = step_at(index);
        finish(id, now, random_at(params.sources[now.code].words, row));
        continuing {
            index += 1u;
            break if index == end_step();
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn simplex_noise(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        sample_noise(id, 0u);
    }
}

@compute @workgroup_size(WORKGROUP)
fn perlin_noise(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        sample_noise(id, 1u);
    }
}

@compute @workgroup_size(WORKGROUP)
fn value_noise(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        sample_noise(id, 2u);
    }
}

@compute @workgroup_size(WORKGROUP)
fn cells_and_spots(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        sample_sites(id, false);
    }
}

@compute @workgroup_size(WORKGROUP)
fn cell_edges(@builtin(global_invocation_id) id: vec3<u32>) {
    if is_inside(id) {
        sample_sites(id, true);
    }
}
