// Each sample's biome and blend weights. The twin of src/terrain/biomes.rs.

const MAX_OCTAVES = 3u;

struct Params {
    metric: Metric,
    rules: CityRules,
    outline: FractalSpan,
    entries: array<Entry, MAX_ENTRIES>,
    octaves: array<Octave, MAX_OCTAVES>,
}

// Writes the samples' blends, and gives their winners.
fn choose_lanes(spot: Spot, has_cities: bool) -> Lanes {
    let height = input_four(spot.job, 0u, spot.column, spot.row);
    let slope = input_four(spot.job, 1u, spot.column, spot.row);
    let wet = input_four(spot.job, 2u, spot.column, spot.row);
    let temperature = input_four(spot.job, 3u, spot.column, spot.row);
    let humidity = input_four(spot.job, 4u, spot.column, spot.row);
    let elevation = select(max(height, Lanes(0)), wet, wet < Lanes(0));
    // Loaded as one vector, the factors make Mesa 22's lavapipe compile this anew, and leak it, at every dispatch.
    let metric = &params.metric;
    let axes = Axes(down4(elevation, 10u) * metric.factors.x, temperature * metric.factors.y, humidity * metric.factors.z, down4(slope, 8u) * metric.factors.w);
    var ranking = classify(spot, select(SURVEY, SURVEY + 3u, has_cities), axes, temperature, humidity);
    if has_cities {
        let outline = plain_fractal(params.outline, row_at(spot), batch.level);
        ranking = offer_city(ranking, params.rules.biome, city_distance(spot, outline, slope, wet));
    }
    let mixed = blend_of(ranking);
    put_lanes(spot, 1u, mixed.biomes);
    put_lanes(spot, 2u, mixed.weights);
    return ranking.winner;
}

fn choose_four(spot: Spot, has_cities: bool) {
    var winners = Lanes(0);
    var along = 0;
    loop {
        let found = choose_lanes(moved_along(spot, along), has_cities);
        winners = select(Lanes(winners.zw, found.xy), found, LANES == 4);
        along += LANES;
        if LANES == 4 || along == 4 {
            break;
        }
    }
    put(spot, 0u, four_bytes(winners.xxxx, winners.yyyy, winners.zzzz, winners.wwww).x);
}

@compute @workgroup_size(WORKGROUP)
fn survey(@builtin(global_invocation_id) id: vec3<u32>) {
    let square = spot_of(id, squares_across(id.y), 1u);
    if u32(square.row) < jobs[id.y].windows[SURVEY].w >> SURVEY_STEPS {
        set_scratch(id.y, i32(id.x), site(square));
    }
}

@compute @workgroup_size(WORKGROUP)
fn settled(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row < i32(batch.height) {
        choose_four(spot, true);
    }
}

@compute @workgroup_size(WORKGROUP)
fn wild(@builtin(global_invocation_id) id: vec3<u32>) {
    let spot = spot_of(id, batch.width, 4u);
    if spot.row < i32(batch.height) {
        choose_four(spot, false);
    }
}
