// 64-bit integer arithmetic, which WGSL lacks. A number is a vec2<u32>, low word first.

fn multiply_high(a: u32, b: u32) -> u32 {
    let first = (a >> 16u) * (b & 0xFFFFu) + (((a & 0xFFFFu) * (b & 0xFFFFu)) >> 16u);
    let second = (a & 0xFFFFu) * (b >> 16u) + (first & 0xFFFFu);
    return (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u);
}

fn sign_mask(number: vec2<u32>) -> u32 {
    return 0u - (number.y >> 31u);
}

fn offset_by(number: vec2<u32>, amount: i32) -> vec2<u32> {
    let low = number.x + bitcast<u32>(amount);
    return vec2(low, number.y + bitcast<u32>(amount >> 31u) + select(0u, 1u, low < number.x));
}

fn product(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    return vec2(a.x * b.x, multiply_high(a.x, b.x) + a.x * b.y + a.y * b.x);
}

fn sum(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let low = a.x + b.x;
    return vec2(low, a.y + b.y + select(0u, 1u, low < a.x));
}

fn difference(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    return vec2(a.x - b.x, a.y - b.y - select(0u, 1u, a.x < b.x));
}

fn shifted_left(number: vec2<u32>, bits: u32) -> vec2<u32> {
    let low = number.x << (bits & 31u);
    let high = (number.y << (bits & 31u)) | ((number.x >> 1u) >> (~bits & 31u));
    return select(vec2(low, high), vec2(0u, low), bits >= 32u);
}

// Rounds down, for `bits` under 32.
fn shifted_right(number: vec2<u32>, bits: u32) -> vec2<u32> {
    return vec2((number.x >> (bits & 31u)) | ((number.y << 1u) << (~bits & 31u)), bitcast<u32>(bitcast<i32>(number.y) >> (bits & 31u)));
}
