// The flat world's reference kernel: one whole point query for each sample.
// The twin of src/flat/field.rs.

const OUTPUT_TEMPERATURE = 0u;
const OUTPUT_RULE = 2u;

struct Params {
    cell_size: Divisor,
    warp_period: Divisor,
    climate_period: Divisor,
    warp_reach: i32,
    site_reach: i32,
    output: u32,
    rule_count: u32,
    rules: array<vec4<u32>, MAX_RULES>,
}

struct Start {
    cell: vec2<u32>,
    warp_line: vec2<u32>,
    cell_remainder: u32,
    warp_remainder: u32,
    padding: vec2<u32>,
}

struct Job {
    warp_key: Key,
    site_key: Key,
    climate_key: Key,
    first_x: vec2<u32>,
    first_z: vec2<u32>,
    start_x: Start,
    start_z: Start,
}

struct Field {
    voronoi: Voronoi,
    climate_key: Key,
}

fn field_of(job: u32) -> Field {
    let voronoi = Voronoi(params.cell_size.value, params.warp_period.value, params.warp_reach, params.site_reach, jobs[job].warp_key, jobs[job].site_key);
    return Field(voronoi, jobs[job].climate_key);
}

fn climate_at(field: Field, x: vec2<u32>, z: vec2<u32>) -> vec2<i32> {
    let cell = cell_at(field.voronoi, x, z);
    return value_noise(field.climate_key, cell.x, cell.z, params.climate_period.value);
}

// The layer's value for four climates.
fn cell_values(a: vec2<i32>, b: vec2<i32>, c: vec2<i32>, d: vec2<i32>) -> vec4<i32> {
    let temperature = vec4(a.x, b.x, c.x, d.x);
    let humidity = vec4(a.y, b.y, c.y, d.y);
    let climate = select(humidity, temperature, params.output == OUTPUT_TEMPERATURE);
    return classify(select(0u, params.rule_count, params.output == OUTPUT_RULE), temperature, humidity, climate);
}

fn block_of(first: vec2<u32>, index: u32) -> vec2<u32> {
    return sample_block(offset_by(first, i32(index)), batch.level, params.cell_size.value);
}

@compute @workgroup_size(WORKGROUP)
fn direct(@builtin(global_invocation_id) id: vec3<u32>) {
    let row = id.x * 4u / batch.width;
    let column = id.x * 4u - row * batch.width;
    if row >= batch.height {
        return;
    }
    let field = field_of(id.y);
    let first_x = jobs[id.y].first_x;
    let z = block_of(jobs[id.y].first_z, row);
    let values = cell_values(
        climate_at(field, block_of(first_x, column), z),
        climate_at(field, block_of(first_x, column + 1u), z),
        climate_at(field, block_of(first_x, column + 2u), z),
        climate_at(field, block_of(first_x, column + 3u), z),
    );
    store_four(id.y, batch.planes[0], column, row, values);
}
