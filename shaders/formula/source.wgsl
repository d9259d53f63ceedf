// Samples a formula's sources at four blocks. The twin of src/formula/source.rs.

// Unlike the rows of other stages, these four blocks may lie anywhere.
struct Row {
    x: Longs,
    z: Longs,
}

struct SourceRecord {
    span: FractalSpan,
    words: vec4<u32>,
}

// Each kernel sets it once, to a constant, so that a compiler drops the other two.
var<private> chosen_basis: u32;

fn basis(u: Words, v: Words, salt: u32) -> Lanes {
    if chosen_basis == 1u {
        return perlin(u, v, salt);
    }
    if chosen_basis == 2u {
        return value(u, v, salt);
    }
    return simplex(u, v, salt);
}

fn places(octave: Octave, row: Row) -> Places {
    return Places(lattice_place(octave.u_rates, row) + octave.offset.x, lattice_place(octave.v_rates, row) + octave.offset.y);
}

fn lattice_place(rates: vec4<u32>, row: Row) -> Words {
    return long_sum(times_rate(row.x, rates.xy), times_rate(row.z, rates.zw)).high;
}

fn times_rate(blocks: Longs, rate: vec2<u32>) -> Longs {
    let low = long_product(blocks.low, Words(rate.x));
    return Longs(low.low, low.high + blocks.low * rate.y + blocks.high * rate.x);
}

fn noise_at(span: FractalSpan, row: Row, level: u32, warp_x: Lanes, warp_z: Lanes) -> Lanes {
    return 2 * fractal(span, row, level, down4(warp_x, 1u), down4(warp_z, 1u));
}

fn warped_places(lattice: Octave, row: Row, warp_x: Lanes, warp_z: Lanes) -> Places {
    let at = places(lattice, row);
    let moved = moved_by(lattice, down4(warp_x, 1u), down4(warp_z, 1u));
    return Places(at.u + moved.u, at.v + moved.v);
}

fn half4(key: vec2<u32>, coordinate: Longs) -> Words {
    let low = coordinate.low ^ Words(key.x);
    let both = scramble4(low ^ (low >> Words(16u))) + (coordinate.high ^ Words(key.y)) * GOLDEN_32;
    return scramble4(both ^ (both >> Words(16u)));
}

fn random_at(key: vec4<u32>, row: Row) -> Lanes {
    return Lanes(scramble4(half4(key.xy, row.x) ^ half4(key.zw, row.z)) >> Words(16u));
}

fn offset_at(words: vec4<u32>, row: Row) -> Lanes {
    let is_z = words.z == 1u;
    return kilometres(words.xy, Longs(select(row.x.low, row.z.low, is_z), select(row.x.high, row.z.high, is_z)));
}
