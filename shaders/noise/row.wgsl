// Four evenly spaced blocks, and their places on an octave's lattice. The twin of `Row` in src/noise/octave.rs.

struct Row {
    x: vec2<u32>,
    z: vec2<u32>,
    stride: vec2<u32>,
}

fn row_of_samples(level: u32, x: vec2<u32>, z: vec2<u32>) -> Row {
    return Row(sample_centre(x, level), sample_centre(z, level), shifted_left(vec2(1u, 0u), level));
}

fn places(octave: Octave, row: Row) -> Places {
    return Places(along_row(octave.u_rates, row) + octave.offset.x, along_row(octave.v_rates, row) + octave.offset.y);
}

fn along_row(rates: vec4<u32>, row: Row) -> vec4<u32> {
    let stride = product(rates.xy, row.stride);
    let first = sum(product(rates.xy, row.x), product(rates.zw, row.z));
    let second = sum(first, stride);
    let third = sum(second, stride);
    return vec4(first.y, second.y, third.y, sum(third, stride).y);
}
