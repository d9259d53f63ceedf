// Products and curves in fixed point.
// The twin of src/math/curves.rs. A name that ends in 4 works on four lanes at once.

alias Lanes = vec4<i32>;

const UNIT = 32768i;

fn times(a: i32, b: i32) -> i32 {
    return (a * b) >> 15u;
}

fn times4(a: Lanes, b: Lanes) -> Lanes {
    return (a * b) >> vec4(15u);
}

fn scale(value: i32, share: i32) -> i32 {
    return (value >> 15u) * share + (((value & (UNIT - 1)) * share) >> 15u);
}

fn scale4(value: Lanes, share: Lanes) -> Lanes {
    return (value >> vec4(15u)) * share + (((value & Lanes(UNIT - 1)) * share) >> vec4(15u));
}

fn bound4(value: Lanes, lower: i32, upper: i32) -> Lanes {
    return min(max(value, Lanes(lower)), Lanes(upper));
}

fn down4(value: Lanes, bits: u32) -> Lanes {
    return value >> vec4(bits & 31u);
}

fn ease(share: i32) -> i32 {
    return ease4(Lanes(share)).x;
}

fn ease4(share: Lanes) -> Lanes {
    let t = bound4(share, 0, UNIT);
    return times4(times4(t, t), 3 * UNIT - 2 * t);
}

fn decay4(halvings: Lanes) -> Lanes {
    let bounded = bound4(halvings, 0, 16 * UNIT);
    let part = bounded & Lanes(UNIT - 1);
    let fraction = UNIT - times4(part, 22661 - times4(part, 7571 - times4(part, Lanes(1294))));
    return fraction >> (vec4<u32>(down4(bounded, 15u)) & vec4(31u));
}

fn wave4(turns: Lanes) -> Lanes {
    let half_turns = ((turns + UNIT) & Lanes(0xFFFF)) - UNIT;
    return down4(half_turns * (UNIT - abs(half_turns)), 13u);
}

fn root(square: u32) -> i32 {
    return root4(vec4(square)).x;
}

fn root4(square: vec4<u32>) -> Lanes {
    let high = root_digits(square, root_digits(square, vec4(0u), 0x8000u), 0x800u);
    return Lanes(root_digits(square, root_digits(square, high, 0x80u), 0x8u));
}

fn root_digits(square: vec4<u32>, so_far: vec4<u32>, bit: u32) -> vec4<u32> {
    let two = root_digit(square, root_digit(square, so_far, bit), bit >> 1u);
    return root_digit(square, root_digit(square, two, bit >> 2u), bit >> 3u);
}

fn root_digit(square: vec4<u32>, so_far: vec4<u32>, bit: u32) -> vec4<u32> {
    let trial = so_far | vec4(bit);
    return select(so_far, trial, trial * trial <= square);
}

fn degrees4(tangent: Lanes) -> Lanes {
    let t = vec4<u32>(tangent);
    let square = (t * t) >> vec4(12u);
    let cube = ((square >> vec4(4u)) * t) >> vec4(8u);
    let above = (((t * 2623u) >> vec4(12u)) + square + cube) >> vec4(1u);
    let below = (4096u + (((t + square) * 105u) >> vec4(6u)) + cube) >> vec4(1u);
    let high = above * 512u / below;
    let low = (above * 512u - high * below) * 128u / below;
    return Lanes((high * 128u + low) * 90u);
}
