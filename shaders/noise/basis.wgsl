// One octave of simplex, Perlin or value noise.
// The twin of src/noise/basis.rs, for four points at once.

const SQUARE = 16384i;
const UNSKEW = 3462i;

struct Corner {
    hash: Lanes,
    x: Lanes,
    y: Lanes,
}

struct Triangle {
    a: Corner,
    b: Corner,
    c: Corner,
}

struct Square {
    a: Corner,
    b: Corner,
    c: Corner,
    d: Corner,
}

fn corner(u: vec4<u32>, v: vec4<u32>, salt: u32, x: Lanes, y: Lanes) -> Corner {
    return Corner(bitcast<Lanes>(scramble4((u & vec4(0xFFFF0000u)) ^ (v >> vec4(16u)) ^ vec4(salt))), x, y);
}

fn weight_of(it: Corner) -> Lanes {
    let near = max(UNIT - down4(it.x * it.x + it.y * it.y, 12u), Lanes(0));
    return times4(near, near);
}

fn ramp(it: Corner) -> Lanes {
    let low = ((it.hash & Lanes(0xFFFF)) ^ Lanes(UNIT)) - UNIT;
    return down4(low * it.x + down4(it.hash, 16u) * it.y, 14u);
}

fn bump(it: Corner) -> Lanes {
    let weight = weight_of(it);
    return times4(weight, weight) * ramp(it);
}

fn triangle_at(u: vec4<u32>, v: vec4<u32>, salt: u32) -> Triangle {
    let along = fraction_of(u);
    let across = fraction_of(v);
    let skew = down4((along + across) * UNSKEW, 14u);
    let x = along - skew;
    let y = across - skew;
    let stride = select(Lanes(0), Lanes(SQUARE), along > across);
    return Triangle(
        corner(u, v, salt, x, y),
        corner(u + vec4<u32>(4 * stride), v + vec4<u32>(4 * (SQUARE - stride)), salt, x - stride + UNSKEW, y - SQUARE + stride + UNSKEW),
        corner(u + 0x10000u, v + 0x10000u, salt, x - SQUARE + 2 * UNSKEW, y - SQUARE + 2 * UNSKEW),
    );
}

fn simplex(u: vec4<u32>, v: vec4<u32>, salt: u32) -> Lanes {
    let around = triangle_at(u, v, salt);
    return bound4(down4(bump(around.a) + bump(around.b) + bump(around.c), 13u), -UNIT, UNIT);
}

fn perlin(u: vec4<u32>, v: vec4<u32>, salt: u32) -> Lanes {
    let around = square_at(u, v, salt);
    return bound4(down4(blend_corners(around.a, ramp(around.a), ramp(around.b), ramp(around.c), ramp(around.d)) * 3, 1u), -UNIT, UNIT);
}

fn value(u: vec4<u32>, v: vec4<u32>, salt: u32) -> Lanes {
    let around = square_at(u, v, salt);
    return down4(blend_corners(around.a, down4(around.a.hash, 16u), down4(around.b.hash, 16u), down4(around.c.hash, 16u), down4(around.d.hash, 16u)) * 5, 3u);
}

fn square_at(u: vec4<u32>, v: vec4<u32>, salt: u32) -> Square {
    let x = fraction_of(u);
    let y = fraction_of(v);
    return Square(
        corner(u, v, salt, x, y),
        corner(u + 0x10000u, v, salt, x - SQUARE, y),
        corner(u, v + 0x10000u, salt, x, y - SQUARE),
        corner(u + 0x10000u, v + 0x10000u, salt, x - SQUARE, y - SQUARE),
    );
}

fn blend_corners(first: Corner, a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> Lanes {
    let right = quintic(first.x);
    let top = a + down4((b - a) * right, 13u);
    let bottom = c + down4((d - c) * right, 13u);
    return top + down4((bottom - top) * quintic(first.y), 13u);
}

fn quintic(t: Lanes) -> Lanes {
    let square = down4(t * t, 14u);
    return down4(down4(square * t, 14u) * (6 * square - 15 * t + 10 * SQUARE), 15u);
}

fn fraction_of(coordinate: vec4<u32>) -> Lanes {
    return Lanes((coordinate & vec4(0xFFFFu)) >> vec4(2u));
}
