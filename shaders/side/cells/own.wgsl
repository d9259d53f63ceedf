// Gives a cell its climate and its biome from the settings.

fn begin_job(job: u32) {}

fn cell_value(output: u32, x: vec2<u32>, z: vec2<u32>) -> i32 {
    let fields = cell_fields(x, z);
    return select(select(fields.x, fields.y, output == 1u), i32(choose(fields)), output == OUTPUT_BIOME);
}

fn cell_biome(x: vec2<u32>, z: vec2<u32>) -> u32 {
    return choose(cell_fields(x, z));
}
