// The climate of the cell that holds each sample. The twin of src/side/cell_climate.rs.

@compute @workgroup_size(WORKGROUP)
fn cell_climate(@builtin(global_invocation_id) id: vec3<u32>) {
    let row = id.x / batch.width;
    let column = id.x - row * batch.width;
    if row < batch.height {
        let fields = cell_fields(centre(block_of(jobs[id.y].first_x, column), 0), centre(block_of(jobs[id.y].first_z, row), 0));
        work[word_at(id.y, batch.planes[0], column, row)] = u32(fields.x);
        work[word_at(id.y, batch.planes[1], column, row)] = u32(fields.y);
        work[word_at(id.y, batch.planes[2], column, row)] = u32(fields.z);
    }
}
