// Value noise whose periods are powers of two. The twin of src/noise/lattice.rs.

struct Lattice {
    key: Key,
    bits: vec2<u32>,
    padding: vec2<u32>,
}

fn lattice_noise(lattice: Lattice, x: vec2<u32>, z: vec2<u32>) -> vec2<i32> {
    return blend(lattice_column(lattice, x), lattice_row(lattice, z));
}

fn lattice_column(lattice: Lattice, x: vec2<u32>) -> Span {
    return lattice_span(lattice.key.column, x, lattice.bits.x);
}

fn lattice_row(lattice: Lattice, z: vec2<u32>) -> Span {
    return lattice_span(lattice.key.row, z, lattice.bits.y);
}

fn lattice_span(key: vec2<u32>, coordinate: vec2<u32>, bits: u32) -> Span {
    let share = (coordinate.x << ((32u - bits) & 31u)) >> 17u;
    return span_of(key, shifted_right(coordinate, bits), smoothstep_weight(share));
}
