// Fixed-point blending, and division of 64-bit coordinates. The twin of src/math/fixed.rs.

const WEIGHT_ONE = 32768u;

struct Split {
    square: vec2<u32>,
    remainder: u32,
}

struct Divisor {
    value: u32,
    reciprocal: u32,
    padding: vec2<u32>,
}

fn fade(remainder: u32, period: u32) -> i32 {
    return smoothstep_weight((remainder << 15u) / period);
}

fn smoothstep_weight(t: u32) -> i32 {
    return i32((((t * t) >> 15u) * (3u * WEIGHT_ONE - 2u * t)) >> 15u);
}

fn lerp2(start: vec2<i32>, end: vec2<i32>, weight: i32) -> vec2<i32> {
    return start + (((end - start) * weight) >> vec2(15u));
}

fn spread(value: vec2<i32>, reach: i32) -> vec2<i32> {
    return ((value * reach) >> vec2(15u)) - reach;
}

// Long division in 16-bit digits. A negative number is complemented before and after, which rounds down.
fn split(coordinate: vec2<u32>, period: u32) -> Split {
    let flip = sign_mask(coordinate);
    let number = coordinate ^ vec2(flip);
    let top = number.y / period;
    let upper = ((number.y - top * period) << 16u) | (number.x >> 16u);
    let middle = upper / period;
    let lower = ((upper - middle * period) << 16u) | (number.x & 0xFFFFu);
    let bottom = lower / period;
    let remainder = lower - bottom * period;
    return Split(vec2((middle << 16u) | bottom, top) ^ vec2(flip), (remainder ^ flip) + (period & flip));
}

// `split` without a division instruction.
fn split_fast(coordinate: vec2<u32>, period: Divisor) -> Split {
    let flip = sign_mask(coordinate);
    let number = coordinate ^ vec2(flip);
    let top = divide(number.y, period);
    let middle = divide((top.y << 16u) | (number.x >> 16u), period);
    let bottom = divide((middle.y << 16u) | (number.x & 0xFFFFu), period);
    return Split(vec2((middle.x << 16u) | bottom.x, top.x) ^ vec2(flip), (bottom.y ^ flip) + (period.value & flip));
}

// The quotient and the remainder. The estimate from the reciprocal is right or one short.
fn divide(number: u32, divisor: Divisor) -> vec2<u32> {
    let estimate = multiply_high(number, divisor.reciprocal);
    let rest = number - estimate * divisor.value;
    return select(vec2(estimate, rest), vec2(estimate + 1u, rest - divisor.value), rest >= divisor.value);
}

fn fade_fast(remainder: u32, period: Divisor) -> i32 {
    return smoothstep_weight(divide(remainder << 15u, period).x);
}
