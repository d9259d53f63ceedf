// The bindings and helpers that every stage gets. The stage defines `Params` and `Job`, and the device `LANES`.

const MAX_JOBS = 128u;
const WORKGROUP = 64u;

// Where a plane lies among one job's words. Ids are four to a word, the first in the low byte.
struct Placement {
    offset: u32,
    stride: u32,
    holds_ids: u32,
    padding: u32,
}

// All jobs of a batch have one level and one size, which is a multiple of 8.
struct Batch {
    level: u32,
    width: u32,
    height: u32,
    job_words: u32,
    scratch: Placement,
    planes: array<Placement, 16>,
    inputs: array<Placement, 72>,
    data: Placement,
}

struct PassInfo {
    argument: u32,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var<uniform> this_pass: PassInfo;
@group(0) @binding(2) var<uniform> params: Params;
@group(0) @binding(3) var<uniform> jobs: array<Job, MAX_JOBS>;
@group(0) @binding(4) var<storage, read_write> work: array<u32>;
// One for each job, zero when the batch begins.
@group(0) @binding(5) var<storage, read_write> counters: array<atomic<u32>, MAX_JOBS>;

fn scratch_at(job: u32, index: u32) -> u32 {
    return job * batch.job_words + batch.scratch.offset + index;
}

// One of the words that the stage's `BulkData` gave for this job's region.
fn data_word(job: u32, index: u32) -> u32 {
    return work[job * batch.job_words + batch.data.offset + index];
}

fn word_at(job: u32, plane: Placement, column: u32, row: u32) -> u32 {
    let along = select(column, column >> 2u, plane.holds_ids != 0u);
    return job * batch.job_words + plane.offset + row * plane.stride + along;
}

fn load(job: u32, plane: Placement, column: u32, row: u32) -> i32 {
    let word = work[word_at(job, plane, column, row)];
    let id = (word >> ((column * 8u) & 31u)) & 255u;
    return bitcast<i32>(select(word, id, plane.holds_ids != 0u));
}

fn load_four(job: u32, plane: Placement, column: u32, row: u32) -> vec4<i32> {
    return vec4(load(job, plane, column, row), load(job, plane, column + 1u, row), load(job, plane, column + 2u, row), load(job, plane, column + 3u, row));
}

// Writes four samples from a column that is a multiple of four. It loops where it could branch,
// because a software adapter pays for the stores of a branch not taken.
fn store_four(job: u32, plane: Placement, column: u32, row: u32, samples: vec4<i32>) {
    let at = word_at(job, plane, column, row);
    var words = bitcast<vec4<u32>>(samples);
    words.x = select(words.x, words.x | (words.y << 8u) | (words.z << 16u) | (words.w << 24u), plane.holds_ids != 0u);
    let count = select(4u, 1u, plane.holds_ids != 0u);
    var index = 0u;
    loop {
        work[at + index] = words.x;
        continuing {
            words = words.yzwx;
            index += 1u;
            break if index == count;
        }
    }
}
