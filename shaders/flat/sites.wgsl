// The low 16 bits of both coordinates of each sample's site. The twin of src/flat/sites.rs.

struct Params {
    voronoi: Voronoi,
}

struct Job {
    first_x: vec2<u32>,
    first_z: vec2<u32>,
    unused: array<vec4<u32>, 7>,
}

@compute @workgroup_size(WORKGROUP)
fn sites(@builtin(global_invocation_id) id: vec3<u32>) {
    let row = id.x / batch.width;
    let column = id.x - row * batch.width;
    if row >= batch.height {
        return;
    }
    let size = params.voronoi.cell_size;
    let x = sample_block(offset_by(jobs[id.y].first_x, i32(column)), batch.level, size);
    let z = sample_block(offset_by(jobs[id.y].first_z, i32(row)), batch.level, size);
    let cell = cell_at(params.voronoi, x, z);
    let inside = vec2<u32>(site(params.voronoi, hash(params.voronoi.site_key, cell.x, cell.z)));
    let block = vec2(cell.x.x, cell.z.x) * size + ((inside * size) >> vec2(CELL_BITS));
    work[word_at(id.y, batch.planes[0], column, row)] = (block.x & 0xFFFFu) | (block.y << 16u);
}
