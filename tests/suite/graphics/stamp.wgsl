// The twin of `Stamp` in stamp.rs.

struct Params {
    cell_level: u32,
}

struct Job {
    unused: array<vec4<u32>, 8>,
}

@compute @workgroup_size(WORKGROUP)
fn stamp(@builtin(global_invocation_id) id: vec3<u32>) {
    let job = id.y;
    let column = id.x % batch.width;
    let row = id.x / batch.width;
    if row >= batch.height {
        return;
    }
    let x = (data_word(job, 0u) + (column << (batch.level & 31u))) >> (params.cell_level & 31u);
    let z = (data_word(job, 1u) + (row << (batch.level & 31u))) >> (params.cell_level & 31u);
    var height = load(job, batch.inputs[0], column, row);
    if x < data_word(job, 2u) && z < data_word(job, 3u) {
        height += bitcast<i32>(data_word(job, 4u + z * data_word(job, 2u) + x));
    }
    work[word_at(job, batch.planes[0], column, row)] = bitcast<u32>(height);
}
