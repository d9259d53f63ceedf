// Value noise. The twin of src/noise/value.rs.

struct Span {
    halves: vec2<u32>,
    weight: i32,
}

fn value_noise(key: Key, x: vec2<u32>, z: vec2<u32>, period: u32) -> vec2<i32> {
    return blend(span_at(key.column, x, period), span_at(key.row, z, period));
}

fn span_at(key: vec2<u32>, coordinate: vec2<u32>, period: u32) -> Span {
    let lattice = split(coordinate, period);
    return span_of(key, lattice.square, fade(lattice.remainder, period));
}

fn span_of(key: vec2<u32>, first_line: vec2<u32>, weight: i32) -> Span {
    return Span(vec2(half(key, first_line), half(key, offset_by(first_line, 1))), weight);
}

fn blend(column: Span, row: Span) -> vec2<i32> {
    return lerp2(along(column, row.halves.x), along(column, row.halves.y), row.weight);
}

fn along(column: Span, row_half: u32) -> vec2<i32> {
    return lerp2(pair(join(column.halves.x, row_half)), pair(join(column.halves.y, row_half)), column.weight);
}
