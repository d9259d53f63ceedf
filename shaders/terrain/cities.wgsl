// Places cities. The twin of src/terrain/cities.rs. The stage defines `params.rules`.

const SURVEY_STEPS = 4u;
const SURVEY_SIDE = 16i;
const INSET = 3i;
const OUT_OF_TOWN = 1048576i;
// The survey's slope, wetness and temperature are the inputs from this one on.
const SURVEY = 5u;

struct CityRules {
    key: Key,
    biome: i32,
    survey_level: u32,
    chance_by_water: i32,
    chance_inland: i32,
    radius: i32,
    steepest: i32,
    coldest: i32,
    hottest: i32,
}

// From the job's level to that of the grid's squares.
fn square_steps() -> u32 {
    return params.rules.survey_level + SURVEY_STEPS - batch.level;
}

fn squares_across(job: u32) -> u32 {
    return jobs[job].windows[SURVEY].z >> SURVEY_STEPS;
}

fn is_wet(wet: i32) -> bool {
    return wet < 0 || (wet & 0xFF) >= 96;
}

// A square's radius above its place in the survey, or zero.
fn site(square: Spot) -> i32 {
    let job = square.job;
    let x = offset_by(shifted_right(jobs[job].first_x, square_steps()), square.column);
    let z = offset_by(shifted_right(jobs[job].first_z, square_steps()), square.row);
    let random_bits = hash(params.rules.key, x, z);
    let roll = i32(random_bits >> 17u);
    var best = -1;
    for (var row = INSET; row < SURVEY_SIDE - INSET; row += 1) {
        for (var column = INSET; column < SURVEY_SIDE - INSET; column += 1) {
            let at = vec2(square.column, square.row) * SURVEY_SIDE + vec2(column, row);
            let wets = input_four(job, SURVEY + 1u, at.x - 1, at.y);
            let is_by_water = is_wet(wets.x) || is_wet(wets.y) || is_wet(wets.z)
                || is_wet(input_at(job, SURVEY + 1u, at.x, at.y - 1)) || is_wet(input_at(job, SURVEY + 1u, at.x, at.y + 1));
            let slope = input_at(job, SURVEY, at.x, at.y);
            let temperature = input_at(job, SURVEY + 2u, at.x, at.y);
            let place = row * SURVEY_SIDE + column;
            let suits = 2 * slope < params.rules.steepest && wets.y > 6 * UNIT
                && temperature >= params.rules.coldest && temperature <= params.rules.hottest
                && (is_by_water || roll < params.rules.chance_inland);
            let favour = select(0, (params.rules.chance_by_water - params.rules.chance_inland) >> 2u, is_by_water);
            let score = 8192 + favour + i32(join(random_bits, u32(place)) >> 23u) - (slope >> 10u);
            best = max(best, select(-1, score * 256 + place, suits));
        }
    }
    let size = i32(random_bits & 0x7FFFu);
    let radius = times(params.rules.radius, UNIT / 2 + times(size, size) / 2);
    return select(0, radius * 256 + (best & 0xFF), best >= 0 && roll < params.rules.chance_by_water);
}

fn site_share(index: vec4<u32>, place: Lanes, radius: Lanes) -> Lanes {
    let half_sample = (1u << (batch.level & 31u)) >> 1u;
    let inside = ((index & vec4((1u << (square_steps() & 31u)) - 1u)) << vec4(batch.level & 31u)) + half_sample;
    let centre = (2 * place + 1) << vec4((params.rules.survey_level - 1u) & 31u);
    return Lanes(vec4<u32>(min(abs(Lanes(inside) - centre), 2 * radius) * 4096) / vec4<u32>(max(radius, Lanes(1))));
}

fn city_distance(spot: Spot, outline: Lanes, slope: Lanes, wet: Lanes) -> Lanes {
    let job = spot.job;
    let steps = square_steps();
    let inside = (vec2(jobs[job].first_x.x, jobs[job].first_z.x) & vec2((1u << (steps & 31u)) - 1u)) + vec2(u32(spot.column), u32(spot.row));
    let at = Lanes((inside.y >> (steps & 31u)) * squares_across(job) + ((inside.x + vec4(0u, 1u, 2u, 3u)) >> vec4(steps & 31u)));
    let sites = Lanes(scratch_word(job, at.x), scratch_word(job, at.y), scratch_word(job, at.z), scratch_word(job, at.w));
    let x = site_share(columns_of(spot), sites & Lanes(15), down4(sites, 8u));
    let z = site_share(rows_of(spot), down4(sites, 4u) & Lanes(15), down4(sites, 8u));
    let beyond = (down4(x * x + z * z, 12u) - 4096 + outline / 5) * 512;
    let flooded = (192 - bound4(down4(wet, 8u), -4096, 4096)) * 2048;
    let gap = bound4(max(max(beyond, slope - params.rules.steepest), flooded), -OUT_OF_TOWN, OUT_OF_TOWN);
    return select(gap, Lanes(OUT_OF_TOWN), sites == Lanes(0));
}
