//! Products and curves in fixed point. None branches or leaves 32 bits, so loops of them vectorise.

/// One, in shares and in the values of gradient noise.
pub const UNIT: i32 = 1 << 15;

/// The product of two numbers whose plain product fits 32 bits.
#[inline(always)]
pub fn times(a: i32, b: i32) -> i32 {
    (a * b) >> 15
}

/// A share of any number, rounded down. `share` is within ±2 [`UNIT`].
#[inline(always)]
pub fn scale(value: i32, share: i32) -> i32 {
    (value >> 15) * share + (((value & (UNIT - 1)) * share) >> 15)
}

/// `clamp` without its check, which would keep a loop from vectorising.
#[inline(always)]
pub fn bound(value: i32, min: i32, max: i32) -> i32 {
    value.max(min).min(max)
}

/// Smoothstep, from 0 to [`UNIT`].
#[inline(always)]
pub fn ease(share: i32) -> i32 {
    let t = bound(share, 0, UNIT);
    times(times(t, t), 3 * UNIT - 2 * t)
}

/// Two to the power of minus `halvings`, within 0.0002.
#[inline(always)]
pub fn decay(halvings: i32) -> i32 {
    let halvings = bound(halvings, 0, 16 * UNIT);
    let part = halvings & (UNIT - 1);
    (UNIT - times(part, 22661 - times(part, 7571 - times(part, 1294)))) >> (halvings >> 15)
}

/// A sine made of two parabolas. The low 16 bits of `turns` are one turn.
#[inline(always)]
pub fn wave(turns: i32) -> i32 {
    let half_turns = (turns << 16) >> 16;
    (half_turns * (UNIT - half_turns.abs())) >> 13
}

/// The square root, rounded down.
#[inline(always)]
pub fn root(square: u32) -> i32 {
    let mut root = 0_u32;
    for bit in (0..16).rev() {
        let trial = root | (1 << bit);
        root = if trial * trial <= square { trial } else { root };
    }
    root as i32
}

/// The angle of a slope in 1/65536 degree, within 0.1 degrees. `tangent` is in 1/4096, up to 12.
#[inline(always)]
pub fn degrees(tangent: i32) -> i32 {
    let t = tangent as u32;
    let square = (t * t) >> 12;
    let cube = ((square >> 4) * t) >> 8;
    let above = (((t * 2623) >> 12) + square + cube) >> 1;
    let below = (4096 + (((t + square) * 105) >> 6) + cube) >> 1;
    let high = (above << 9) / below;
    let low = (((above << 9) - high * below) << 7) / below;
    (((high << 7) + low) * 90) as i32
}
