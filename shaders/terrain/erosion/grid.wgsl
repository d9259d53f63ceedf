// The working arrays and parameters of erosion.
// The twin of src/terrain/erosion/grid.rs and settings.rs.

const HIGHEST = 786432000i;
const FROZEN = 32768i;
const SUBMERGED = 8388608i;
const RIVER_LENGTH = 8i;
const RIVER_RAIN = 512i;
const BUMPS = 0u;
const COAST = 1u;
const COUNTRY = 2u;
const RAIN = 0u;

// The scratch's arrays. The first three come in pairs, which take turns to be read and written.
const HEIGHTS = 0u;
const FLOWS = 2u;
const DEBTS = 4u;
const LOSSES = 6u;
const FLOORS = 7u;
const TRAITS = 8u;
const HASHES = 9u;
const LINKS = 10u;
const RIVERS = 11u;
const SURFACES = 12u;
const VALLEYS = 13u;
const ARRAYS = 14u;

struct Scale {
    paces: vec2<i32>,
    noise: i32,
    grain: i32,
    creep: i32,
    min_drop: i32,
    level_drop: i32,
    steepest: i32,
    spared: i32,
    talus: i32,
    margin: u32,
    gains_detail: u32,
}

struct Params {
    key: Key,
    cut_rates: vec4<i32>,
    cut_starts: vec4<i32>,
    uplift: i32,
    sea_floor: i32,
    highest: i32,
    rain_level: u32,
    width_factor: i32,
    meanders: i32,
    source: i32,
    lakes: i32,
    min_detail: i32,
    padding: u32,
    more_padding: vec2<u32>,
    scales: array<Scale, 15>,
    noises: array<Octave, 3>,
}

struct Cell {
    job: u32,
    place: vec2<i32>,
    at: i32,
    is_inside: bool,
}

struct Start {
    height: i32,
    debt: i32,
    roughness: i32,
    freedom: i32,
    lake: i32,
    is_sink: bool,
    is_claimed: bool,
    link: i32,
    code: i32,
    banks: i32,
    bank: i32,
    surface: i32,
    valley: i32,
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

fn debts_now() -> u32 {
    return DEBTS + ((this_pass.argument >> 16u) & 1u);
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

fn dry(height: i32, roughness: i32) -> Start {
    return Start(height, 0, roughness, UNIT, DRY, false, false, 0, 0, DRY, NO_BANK, height, 0);
}

fn begin(cell: Cell, cell_hash: i32, start: Start) {
    let columns = vec4(world_x(cell.job, cell.place.x).x);
    let rows = vec4(world_z(cell.job, cell.place.y).x);
    let wetness = input_between(cell.job, RAIN, columns, rows, max(params.rain_level, batch.level) - batch.level).x;
    let rain = clamp((wetness * USUAL_RAIN + 16384) >> 15u, 3, 63);
    let is_lake = start.lake != DRY;
    let is_frozen = start.is_sink || start.is_claimed;
    let is_river = start.bank < 0 && start.height > 0;
    let is_wet = is_lake || is_river || start.height < 0;
    let freedom = select(start.freedom, 0, is_wet || is_frozen);
    let paces = params.scales[batch.level].paces;
    let pace = times(paces.x + (((paces.y - paces.x) * start.roughness) >> 8u), freedom);
    let luck = (cell_hash >> 8u) & 15;
    let min_drop = select(8 + ((luck * luck) >> 2u), 0, is_wet);
    let place = 32 + ((vec2(cell_hash >> 16u, cell_hash >> 24u) & vec2(255)) >> vec2(2u));
    let is_drain = start.is_sink && is_lake && start.height >= params.sea_floor;
    let link = select(link_of(SINK, select(0, CHANNEL, is_drain), place), start.link, start.is_claimed);
    let beside = select(start.banks + (32i << (batch.level & 31u)), start.height + METRE / 4, is_river);
    keep_own(cell, HEIGHTS, start.height);
    keep_own(cell, HEIGHTS + 1u, select(beside, start.lake + min(512i << (batch.level & 31u), 4 * METRE), is_lake));
    keep_own(cell, FLOWS, SINK);
    keep_own(cell, DEBTS, select(start.debt, 0, is_wet));
    let flags = select(select(0, SUBMERGED, is_lake || is_river), FROZEN | SUBMERGED, is_frozen);
    keep_own(cell, TRAITS, pace | (rain << 9u) | flags | (min_drop << 16u) | ((freedom >> 9u) << 24u));
    keep_own(cell, HASHES, bitcast<i32>(join(bitcast<u32>(cell_hash), GOLDEN_32)));
    keep_own(cell, LINKS, link | (start.roughness << 21u) | select(0, LAKE, is_lake));
    keep_own(cell, RIVERS, start.bank * 65536 + start.code);
    keep_own(cell, SURFACES, select(select(start.height, start.surface, start.bank < NO_BANK), start.lake, is_lake));
    keep_own(cell, VALLEYS, start.valley);
}
