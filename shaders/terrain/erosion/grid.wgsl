// The working arrays and parameters of erosion.
// The twin of src/terrain/erosion/grid.rs and settings.rs.

const HIGHEST = 786432000i;
const FROZEN = 32768i;
const RIVER_LENGTH = 12i;
const RIVER_RAIN = 1024i;
const WARPS = 0u;
const BUMPS = 2u;
const COAST = 3u;
const MEANDERS = 4u;
const COUNTRY = 6u;
const RAIN = 0u;

// The scratch's arrays. The first three come in pairs, which take turns to be read and written.
const HEIGHTS = 0u;
const FLOWS = 2u;
const MARKS = 4u;
const UPLIFTS = 6u;
const TRAITS = 7u;
const HASHES = 8u;
const LINKS = 9u;
const RIVERS = 10u;
const SURFACES = 11u;

struct Scale {
    noise: i32,
    uplift: i32,
    kept: i32,
    talus: i32,
    margin: u32,
    gains_detail: u32,
    padding: vec2<u32>,
}

struct Params {
    key: Key,
    cut_rates: vec4<i32>,
    cut_starts: vec4<i32>,
    passes: i32,
    sea_floor: i32,
    highest: i32,
    rain_level: u32,
    width_factor: i32,
    meanders: i32,
    creep: i32,
    min_detail: i32,
    scales: array<Scale, 15>,
    noises: array<Octave, 7>,
}

struct Cell {
    job: u32,
    place: vec2<i32>,
    at: i32,
    is_inside: bool,
}

struct Start {
    height: i32,
    uplift: i32,
    roughness: i32,
    lake: i32,
    is_sink: bool,
    is_claimed: bool,
    link: i32,
    code: i32,
    bank: i32,
    surface: i32,
}

fn margin() -> i32 {
    return i32(params.scales[batch.level].margin);
}

fn grid_size() -> vec2<i32> {
    return vec2<i32>(vec2(batch.width, batch.height)) + 2 * margin();
}

// The cell of an invocation, among those that the pass's inset leaves.
fn cell_of(id: vec3<u32>) -> Cell {
    let inset = i32(this_pass.argument & 0xFFFu);
    let size = grid_size();
    let spot = spot_of(id, u32(size.x - 2 * inset), 1u);
    let place = vec2(spot.column, spot.row) + inset;
    return Cell(id.y, place, place.y * size.x + place.x, place.y < size.y - inset);
}

fn word_in(job: u32, of_array: u32, at: i32) -> u32 {
    let size = grid_size();
    return scratch_at(job, of_array * u32(size.x * size.y) + u32(at));
}

fn get_at(job: u32, of_array: u32, at: i32) -> i32 {
    return bitcast<i32>(work[word_in(job, of_array, at)]);
}

fn set_at(job: u32, of_array: u32, at: i32, word: i32) {
    work[word_in(job, of_array, at)] = bitcast<u32>(word);
}

fn own(cell: Cell, of_array: u32) -> i32 {
    return get_at(cell.job, of_array, cell.at);
}

fn keep_own(cell: Cell, of_array: u32, word: i32) {
    set_at(cell.job, of_array, cell.at, word);
}

// Which of a pair this pass reads; it writes the other.
fn heights_now() -> u32 {
    return HEIGHTS + ((this_pass.argument >> 12u) & 1u);
}

fn flows_now() -> u32 {
    return FLOWS + ((this_pass.argument >> 13u) & 1u);
}

fn marks_now() -> u32 {
    return flows_now() + MARKS - FLOWS;
}

// A cell's indices in the world.
fn world_x(job: u32, column: i32) -> vec2<u32> {
    return offset_by(jobs[job].first_x, column - margin());
}

fn world_z(job: u32, row: i32) -> vec2<u32> {
    return offset_by(jobs[job].first_z, row - margin());
}

fn hash_of_cell(x: vec2<u32>, z: vec2<u32>) -> i32 {
    return bitcast<i32>(join(half(params.key.column, x), half(params.key.row, z) ^ (batch.level * GOLDEN_32)));
}

fn noise_at(index: u32, x: vec2<u32>, z: vec2<u32>) -> i32 {
    let octave = params.noises[index];
    let at = places(octave, Row(x, z, vec2(0u)));
    return simplex(at.u, at.v, octave.salt ^ (batch.level * GOLDEN_32)).x;
}

fn bump_of(cell_hash: i32, noise: i32) -> i32 {
    return ((noise * 3) >> 2u) + ((cell_hash & 255) - 128) * 32;
}

fn dry(height: i32, uplift: i32, roughness: i32) -> Start {
    return Start(height, uplift, roughness, 0, false, false, 0, 0, NO_BANK, height);
}

fn begin(cell: Cell, cell_hash: i32, start: Start) {
    let columns = vec4(world_x(cell.job, cell.place.x).x);
    let rows = vec4(world_z(cell.job, cell.place.y).x);
    let wetness = input_between(cell.job, RAIN, columns, rows, max(params.rain_level, batch.level) - batch.level).x;
    let rain = clamp((wetness * USUAL_RAIN + 16384) >> 15u, 3, 63);
    let pace = clamp(max(start.height - (start.lake << 17u), 0) / max(start.uplift >> 8u, 1), 32, 256);
    let min_drop = 2 + ((((cell_hash >> 8u) & 15) * ((cell_hash >> 8u) & 15)) >> 3u);
    let place = 24 + (((vec2(cell_hash >> 16u, cell_hash >> 24u) & vec2(255)) * 5) >> vec2(4u));
    let frozen = select(0, FROZEN, start.is_sink || start.is_claimed);
    keep_own(cell, HEIGHTS, start.height);
    keep_own(cell, FLOWS, SINK);
    keep_own(cell, UPLIFTS, scale(start.uplift, pace << 7u) / params.passes);
    keep_own(cell, TRAITS, pace | (rain << 9u) | frozen | (min_drop << 16u));
    keep_own(cell, HASHES, bitcast<i32>(join(bitcast<u32>(cell_hash), GOLDEN_32)));
    keep_own(cell, LINKS, select(link_of(SINK, start.is_sink && start.lake > 0, place, start.lake), start.link, start.is_claimed));
    keep_own(cell, RIVERS, start.bank * 65536 + start.code);
    keep_own(cell, SURFACES, (start.surface & ~255) | start.roughness);
}

@compute @workgroup_size(WORKGROUP)
fn keep(@builtin(global_invocation_id) id: vec3<u32>) {
    let cell = cell_of(id);
    if !cell.is_inside {
        return;
    }
    let spot = Spot(cell.job, cell.place.x - margin(), cell.place.y - margin());
    let flow = own(cell, flows_now());
    let mark = own(cell, marks_now());
    let is_river = (flow >> 8u) >= RIVER_RAIN || ((flow >> 4u) & 15) >= RIVER_LENGTH;
    put(spot, 0u, own(cell, heights_now()));
    put(spot, 1u, link_of(flow & 15, is_river, place_of(own(cell, LINKS)), mark >> 16u));
    put(spot, 2u, (own(cell, RIVERS) & ~0xFFFF) | max(mark & 0xFFFF, area_code(flow >> 8u, batch.level)));
    put(spot, 3u, own(cell, SURFACES));
}
