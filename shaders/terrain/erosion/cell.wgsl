// Decodes the words that an eroded level stores for each cell.
// The twin of src/terrain/erosion/cell.rs.

const SINK = 8i;
const CHANNEL = 16i;
const LAKE = 32i;
const LEFT = 64i;
const NO_BANK = 160i;
const DRY = -1073741824i;
const METRE = 65536i;
const USUAL_RAIN = 16i;
const FINEST_LEVEL = 3u;

// Two bits for each way, and for the sink.
fn way_to(way: i32) -> vec2<i32> {
    let bits = u32(2 * way);
    return vec2(i32((0x1901Au >> (bits & 31u)) & 3u), i32((0x101A9u >> (bits & 31u)) & 3u)) - 1;
}

fn way_of(offset: vec2<i32>) -> i32 {
    let index = u32(3 * offset.y + offset.x + 4);
    return select(i32((0x23084765u >> ((4u * index) & 31u)) & 15u), 1, index == 8u);
}

fn link_of(way: i32, flags: i32, place: vec2<i32>) -> i32 {
    return way | flags | (place.x << 7u) | (place.y << 14u);
}

fn place_of(link: i32) -> vec2<i32> {
    return vec2(link >> 7u, link >> 14u) & vec2(127);
}

// The level of the lake over a cell, or `DRY`.
fn lake_of(link: i32, surface: i32) -> i32 {
    return select(DRY, surface, (link & LAKE) != 0);
}

fn lake_among(links: Lanes, surfaces: Lanes) -> i32 {
    return max_of(select(Lanes(DRY), surfaces, (links & Lanes(LAKE)) != Lanes(0)));
}

fn valley_of(moisture: i32, current: vec2<i32>) -> i32 {
    return moisture | ((current.x & 255) << 8u) | ((current.y & 255) << 16u);
}

// One axis of the currents of four valleys.
fn currents_of(valleys: Lanes, axis: u32) -> Lanes {
    return ((down4(valleys, 8u + 8u * axis) & Lanes(255)) ^ Lanes(128)) - 128;
}

fn current_of(valley: i32) -> vec2<i32> {
    return vec2(currents_of(Lanes(valley), 0u).x, currents_of(Lanes(valley), 1u).x);
}

fn total(four: Lanes) -> i32 {
    return four.x + four.y + four.z + four.w;
}

fn min_of(four: Lanes) -> i32 {
    return min(min(four.x, four.y), min(four.z, four.w));
}

fn max_of(four: Lanes) -> i32 {
    return max(max(four.x, four.y), max(four.z, four.w));
}

fn min_pair(a: vec2<i32>, b: vec2<i32>) -> vec2<i32> {
    return select(a, b, b.x < a.x || (b.x == a.x && b.y < a.y));
}

fn area_code(rain: i32, level: u32) -> i32 {
    let power = firstLeadingBit(u32(max(rain, 1)));
    let mantissa = ((u32(rain) << ((31u - power) & 31u)) >> 21u) & 1023u;
    return i32(((power + 2u * (level - FINEST_LEVEL)) << 10u) | mantissa);
}

fn drained_area(code: i32) -> i32 {
    let up = u32(max((code >> 10u) - 30, 0));
    let digits = ((1024 + (code & 1023)) * 4295) >> (u32(max(30 - (code >> 10u), 0)) & 31u);
    return max(min(digits, 0x7FFFFFFFi >> (up & 31u)) << (up & 31u), 1);
}

fn inland_half_width(code: i32, width_factor: i32) -> i32 {
    let low = ((1024 + ((code >> 1u) & 1023)) << (u32(min(code >> 11u, 19)) & 31u)) >> 10u;
    return scale(low << (u32(max((code >> 11u) - 19, 0)) & 31u), width_factor);
}

fn half_width_of(code: i32, surface: i32, width_factor: i32) -> i32 {
    let tide = 2 * METRE + 12 * min(inland_half_width(code, width_factor), 262144);
    return inland_half_width(min(code + clamp(tide - surface, 0, tide) / (tide >> 12u), 45056), width_factor);
}

fn river_depth(from_bank: i32) -> i32 {
    return min(128 * min(from_bank, 256), METRE / 3) + 16 * min(from_bank, 3072) + 4 * min(from_bank, 179200);
}

fn river_speed(code: i32, gradient: i32) -> i32 {
    return min(8 + root(u32(clamp(gradient, 0, 6400))) + max((code >> 10u) - 18, 0), 127);
}

fn nearest_on(start: vec2<i32>, end: vec2<i32>) -> vec2<i32> {
    let run = end - start;
    let square = run.x * run.x + run.y * run.y;
    let along = min(clamp(-start.x * run.x - start.y * run.y, 0, square) / max(square >> 12u, 1), 4096);
    let nearest = start + ((run * along) >> vec2(12u));
    return vec2(nearest.x * nearest.x + nearest.y * nearest.y, along);
}
