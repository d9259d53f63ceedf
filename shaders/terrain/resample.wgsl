// Reads a job's inputs, and interpolates those of a coarser level.
// The twin of src/terrain/resample.rs and src/terrain/program.rs.

const SPLINE = 1u;
const SPLINE_SLOPE = 2u;

struct Job {
    first_x: vec2<u32>,
    first_z: vec2<u32>,
    // For each of the first inputs, the low words of its first sample, its width and its height.
    windows: array<vec4<u32>, 7>,
}

// Four samples side by side, as columns and a row of the job's region. They may lie outside it.
struct Spot {
    job: u32,
    column: i32,
    row: i32,
}

struct Between {
    node: Lanes,
    share: Lanes,
}

struct Weights {
    a: Lanes,
    c: Lanes,
    d: Lanes,
}

// The `index`th group of `lanes` samples in rows of `width`.
fn spot_of(id: vec3<u32>, width: u32, lanes: u32) -> Spot {
    let row = id.x * lanes / width;
    return Spot(id.y, i32(id.x * lanes - row * width), i32(row));
}

fn row_at(spot: Spot) -> Row {
    return row_of_samples(batch.level, offset_by(jobs[spot.job].first_x, spot.column), offset_by(jobs[spot.job].first_z, spot.row));
}

// The low words of the samples' indices.
fn columns_of(spot: Spot) -> vec4<u32> {
    return jobs[spot.job].first_x.x + bitcast<u32>(spot.column) + vec4(0u, 1u, 2u, 3u);
}

fn rows_of(spot: Spot) -> vec4<u32> {
    return vec4(jobs[spot.job].first_z.x + bitcast<u32>(spot.row));
}

// Nodes count from `origin`, the low word of a window's first.
fn between(index: vec4<u32>, origin: u32, steps: u32) -> Between {
    let from_centre = index - ((1u << (steps & 31u)) >> 1u) - (origin << (steps & 31u));
    let share = ((from_centre * 2u + 1u) << vec4((31u - steps) & 31u)) >> vec4(17u);
    return Between(Lanes(from_centre >> vec4(steps & 31u)), select(Lanes(share), Lanes(0), steps == 0u));
}

fn weights_of(curve: u32, t: Lanes) -> Weights {
    let rest = UNIT - t;
    let square = times4(t, t);
    let cube = times4(square, t);
    if curve == SPLINE {
        return Weights(times4(times4(times4(rest, rest), rest), Lanes(5461)), 5461 + down4(t + square - cube, 1u), times4(cube, Lanes(5461)));
    }
    return Weights(-down4(times4(rest, rest), 1u), down4(UNIT + 2 * t - 3 * square, 1u), down4(square, 1u));
}

fn blend_taps(curve: u32, a: Lanes, b: Lanes, c: Lanes, d: Lanes, t: Lanes) -> Lanes {
    let weights = weights_of(curve, t);
    return select(b, Lanes(0), curve == SPLINE_SLOPE) + scale4(a - b, weights.a) + scale4(c - b, weights.c) + scale4(d - b, weights.d);
}

fn input_at(job: u32, input: u32, column: i32, row: i32) -> i32 {
    return bitcast<i32>(work[job * batch.job_words + batch.inputs[input].offset + u32(row) * batch.inputs[input].stride + u32(column)]);
}

fn input_four(job: u32, input: u32, column: i32, row: i32) -> Lanes {
    return Lanes(input_at(job, input, column, row), input_at(job, input, column + 1, row), input_at(job, input, column + 2, row), input_at(job, input, column + 3, row));
}

fn input_lanes(job: u32, input: u32, columns: Lanes, row: i32) -> Lanes {
    return Lanes(input_at(job, input, columns.x, row), input_at(job, input, columns.y, row), input_at(job, input, columns.z, row), input_at(job, input, columns.w, row));
}

// A straight blend of an input that is `steps` levels coarser.
fn input_between(job: u32, input: u32, columns: vec4<u32>, rows: vec4<u32>, steps: u32) -> Lanes {
    let x = between(columns, jobs[job].windows[input].x, steps);
    let z = between(rows, jobs[job].windows[input].y, steps);
    let top = mix4(input_lanes(job, input, x.node, z.node.x), input_lanes(job, input, x.node + 1, z.node.x), x.share);
    let bottom = mix4(input_lanes(job, input, x.node, z.node.x + 1), input_lanes(job, input, x.node + 1, z.node.x + 1), x.share);
    return mix4(top, bottom, z.share);
}

// Two samples of a row, and the two under them.
fn square_of(job: u32, input: u32, first: vec2<i32>) -> Lanes {
    return Lanes(input_at(job, input, first.x, first.y), input_at(job, input, first.x + 1, first.y), input_at(job, input, first.x, first.y + 1), input_at(job, input, first.x + 1, first.y + 1));
}

fn blend_square(four: Lanes, share: vec2<i32>) -> i32 {
    let top = four.x + scale(four.y - four.x, share.x);
    return top + scale(four.z + scale(four.w - four.z, share.x) - top, share.y);
}

fn mix4(start: Lanes, end: Lanes, share: Lanes) -> Lanes {
    return start + scale4(end - start, share);
}

fn scratch_word(job: u32, index: i32) -> i32 {
    return bitcast<i32>(work[scratch_at(job, u32(index))]);
}

fn scratch_four(job: u32, index: i32) -> Lanes {
    return Lanes(scratch_word(job, index), scratch_word(job, index + 1), scratch_word(job, index + 2), scratch_word(job, index + 3));
}

fn set_scratch(job: u32, index: i32, word: i32) {
    work[scratch_at(job, u32(index))] = bitcast<u32>(word);
}

fn set_scratch_four(job: u32, index: i32, words: Lanes) {
    write_four(scratch_at(job, u32(index)), words);
}

fn put(spot: Spot, plane: u32, word: i32) {
    work[word_at(spot.job, batch.planes[plane], u32(spot.column), u32(spot.row))] = bitcast<u32>(word);
}

fn put_four(spot: Spot, plane: u32, words: Lanes) {
    write_four(word_at(spot.job, batch.planes[plane], u32(spot.column), u32(spot.row)), words);
}

// The heaviest kernels make their four samples `LANES` at a time. Compilers drop the lanes that are not
// written, so two need half the registers, and twice as many waves run.
fn write_lanes(at: u32, words: Lanes) {
    work[at] = bitcast<u32>(words.x);
    work[at + 1u] = bitcast<u32>(words.y);
    if LANES == 4 {
        work[at + 2u] = bitcast<u32>(words.z);
        work[at + 3u] = bitcast<u32>(words.w);
    }
}

fn put_lanes(spot: Spot, plane: u32, words: Lanes) {
    write_lanes(word_at(spot.job, batch.planes[plane], u32(spot.column), u32(spot.row)), words);
}

fn moved_along(spot: Spot, columns: i32) -> Spot {
    return Spot(spot.job, spot.column + columns, spot.row);
}

fn write_four(at: u32, words: Lanes) {
    work[at] = bitcast<u32>(words.x);
    work[at + 1u] = bitcast<u32>(words.y);
    work[at + 2u] = bitcast<u32>(words.z);
    work[at + 3u] = bitcast<u32>(words.w);
}
