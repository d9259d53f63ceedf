// Seed search: each invocation counts biomes for one seed.
// The twin of src/flat/seed_probes.rs. Each invocation takes one seed.

const MAX_QUOTAS = 32u;
const SEED_ROWS = 8u;

struct Probe {
    counts_cells: u32,
    level: u32,
    first: i32,
    side: u32,
    squared_radius: i32,
    biome: i32,
    min: u32,
    max: u32,
}

struct Params {
    warp_salt: vec2<u32>,
    site_salt: vec2<u32>,
    climate_salt: vec2<u32>,
    cell_size: u32,
    warp_period: u32,
    climate_period: u32,
    warp_reach: i32,
    site_reach: i32,
    rule_count: u32,
    probe_count: u32,
    padding: u32,
    more_padding: vec2<u32>,
    probes: array<Probe, MAX_QUOTAS>,
    rules: array<vec4<u32>, MAX_RULES>,
}

struct Job {
    first_seed: vec2<u32>,
    padding: vec2<u32>,
    more_padding: array<vec4<u32>, 7>,
}

fn widened(number: i32) -> vec2<u32> {
    return offset_by(vec2(0u), number);
}

// The block of a sample, or the middle of a cell.
fn place(probe: Probe, index: i32) -> i32 {
    let middle = index * i32(params.cell_size) + i32(params.cell_size / 2u);
    return select(bitcast<i32>(sample_block(widened(index), probe.level, params.cell_size).x), middle, probe.counts_cells != 0u);
}

fn climate_of(climate_key: Key, cell: Cell) -> vec2<i32> {
    return value_noise(climate_key, cell.x, cell.z, params.climate_period);
}

// How many of four neighbours in a row lie in the disc and have the biome.
fn count_four(probe: Probe, x: i32, z: i32, a: vec2<i32>, b: vec2<i32>, c: vec2<i32>, d: vec2<i32>) -> u32 {
    let biomes = classify(params.rule_count, vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y), vec4(0));
    let across = vec4(place(probe, x), place(probe, x + 1), place(probe, x + 2), place(probe, x + 3));
    let down = place(probe, z);
    var hits = select(vec4(0u), vec4(1u), biomes == vec4(probe.biome));
    hits = select(vec4(0u), hits, across * across <= vec4(probe.squared_radius - down * down));
    hits = select(vec4(0u), hits, x + vec4(0, 1, 2, 3) < vec4(probe.first + i32(probe.side)));
    return hits.x + hits.y + hits.z + hits.w;
}

fn cell_climate(climate_key: Key, x: i32, row: Span) -> vec2<i32> {
    return blend(span_at(climate_key.column, widened(x), params.climate_period), row);
}

fn sample_climate(voronoi: Voronoi, climate_key: Key, probe: Probe, x: i32, z: i32) -> vec2<i32> {
    return climate_of(climate_key, cell_at(voronoi, widened(place(probe, x)), widened(place(probe, z))));
}

// The first of the four that a step takes.
fn corner_of(probe: Probe, step: u32) -> vec2<i32> {
    let fours = (probe.side + 3u) / 4u;
    let row = step / fours;
    return probe.first + vec2(i32(4u * (step - row * fours)), i32(row));
}

// It has a loop for each sort of probe, because a software adapter pays for a branch not taken.
fn count(voronoi: Voronoi, key: Key, probe: Probe) -> u32 {
    let steps = probe.side * ((probe.side + 3u) / 4u);
    let cell_steps = steps * probe.counts_cells;
    var found = 0u;
    for (var step = 0u; step < cell_steps; step += 1u) {
        let at = corner_of(probe, step);
        let row = span_at(key.row, widened(at.y), params.climate_period);
        found += count_four(probe, at.x, at.y, cell_climate(key, at.x, row), cell_climate(key, at.x + 1, row), cell_climate(key, at.x + 2, row), cell_climate(key, at.x + 3, row));
    }
    for (var step = cell_steps; step < steps; step += 1u) {
        let at = corner_of(probe, step);
        let a = sample_climate(voronoi, key, probe, at.x, at.y);
        let b = sample_climate(voronoi, key, probe, at.x + 1, at.y);
        let c = sample_climate(voronoi, key, probe, at.x + 2, at.y);
        let d = sample_climate(voronoi, key, probe, at.x + 3, at.y);
        found += count_four(probe, at.x, at.y, a, b, c, d);
    }
    return found;
}

@compute @workgroup_size(WORKGROUP)
fn filter_seeds(@builtin(global_invocation_id) id: vec3<u32>) {
    let row = id.x / batch.width;
    let column = id.x - row * batch.width;
    if row >= batch.height {
        return;
    }
    let seed = offset_by(jobs[id.y].first_seed, i32(column * SEED_ROWS + row));
    let voronoi = Voronoi(params.cell_size, params.warp_period, params.warp_reach, params.site_reach, key_of(seed, params.warp_salt), key_of(seed, params.site_salt));
    let climate_key = key_of(seed, params.climate_salt);
    var passes = true;
    for (var index = 0u; passes && index < params.probe_count; index += 1u) {
        let probe = params.probes[index];
        let found = count(voronoi, climate_key, probe);
        passes = probe.min <= found && found <= probe.max;
    }
    work[word_at(id.y, batch.planes[0], column, row)] = select(0u, 1u, passes);
}
