// Reads what formulas give a cell from the stage's input. The twin of `Land::steered` in src/side/land.rs.

var<private> current_job: u32;

fn begin_job(job: u32) {
    current_job = job;
}

// The low word of the input's sample that holds a coordinate.
fn sample_holding(coordinate: vec2<u32>) -> u32 {
    let level = max(batch.level, params.fields.cell_bits);
    return select(shifted_right(coordinate, level).x, bitcast<u32>(bitcast<i32>(coordinate.y) >> (level & 31u)), level >= 32u);
}

fn cell_value(output: u32, x: vec2<u32>, z: vec2<u32>) -> i32 {
    let first = jobs[current_job].first_cell;
    return load(current_job, batch.inputs[0], sample_holding(x) - first.x, sample_holding(z) - first.y);
}

fn cell_biome(x: vec2<u32>, z: vec2<u32>) -> u32 {
    return u32(cell_value(OUTPUT_BIOME, x, z)) & (MAX_BIOMES - 1u);
}
