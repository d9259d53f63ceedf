// Decodes the words that an eroded level stores for each cell.
// The twin of src/terrain/erosion/cell.rs.

const SINK = 8i;
const CHANNEL = 16i;
const NO_BANK = 32767i;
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

fn link_of(way: i32, is_channel: bool, place: vec2<i32>, lake: i32) -> i32 {
    return way | select(0, CHANNEL, is_channel) | (place.x << 5u) | (place.y << 12u) | (lake << 19u);
}

fn place_of(link: i32) -> vec2<i32> {
    return vec2(link >> 5u, link >> 12u) & vec2(127);
}

fn lake_of(link: i32) -> i32 {
    return (link >> 19u) & 0x1FFF;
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

fn half_width_of(code: i32, width_factor: i32) -> i32 {
    let low = ((1024 + ((code >> 1u) & 1023)) << (u32(min(code >> 11u, 19)) & 31u)) >> 10u;
    return scale(low << (u32(max((code >> 11u) - 19, 0)) & 31u), width_factor);
}

fn river_depth(half_width: i32) -> i32 {
    return 19661 + 8 * min(half_width, 25600);
}

fn nearest_on(start: vec2<i32>, end: vec2<i32>) -> vec2<i32> {
    let run = end - start;
    let square = run.x * run.x + run.y * run.y;
    let along = min(clamp(-start.x * run.x - start.y * run.y, 0, square) / max(square >> 12u, 1), 4096);
    let nearest = start + ((run * along) >> vec2(12u));
    return vec2(nearest.x * nearest.x + nearest.y * nearest.y, along);
}
