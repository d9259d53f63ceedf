// The parent level's cells, as a finer level reads them. The twin of src/terrain/erosion/parents.rs.

const PARENT_HEIGHT = 1u;
const PARENT_LINK = 2u;
const PARENT_RIVER = 3u;
const PARENT_SURFACE = 4u;
const PARENT_VALLEY = 5u;
const PARENT_WORDS = 6i;

fn parent_word(job: u32, input: u32, parent: vec2<i32>) -> i32 {
    return input_at(job, input, parent.x, parent.y);
}

fn parent_code(job: u32, parent: vec2<i32>) -> i32 {
    return parent_word(job, PARENT_RIVER, parent) & 0xFFFF;
}

fn parent_lake(job: u32, parent: vec2<i32>) -> i32 {
    return lake_of(parent_word(job, PARENT_LINK, parent), parent_word(job, PARENT_SURFACE, parent));
}

// The parent of an invocation. Its `z` is how far that lies from the edge of the parents.
fn parent_of(id: vec3<u32>) -> vec3<i32> {
    let size = vec2<i32>(jobs[id.y].windows[PARENT_HEIGHT].zw);
    let spot = spot_of(id, u32(size.x), 1u);
    return vec3(spot.column, spot.row, min_of(Lanes(spot.column, spot.row, size.x - 1 - spot.column, size.y - 1 - spot.row)));
}

// After its arrays, the scratch has `PARENT_WORDS` for each parent.
fn note_index(job: u32, parent: vec2<i32>, word: i32) -> i32 {
    return PARENT_WORDS * (parent.y * i32(jobs[job].windows[PARENT_HEIGHT].z) + parent.x) + word;
}

fn noted(job: u32, parent: vec2<i32>, word: i32) -> i32 {
    return get_at(job, ARRAYS, note_index(job, parent, word));
}

fn note(job: u32, parent: vec2<i32>, word: i32, value: i32) {
    set_at(job, ARRAYS, note_index(job, parent, word), value);
}
