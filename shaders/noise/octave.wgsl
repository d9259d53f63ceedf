// Maps blocks to one octave's lattice. The twin of src/noise/octave.rs. A row is four blocks.

struct Row {
    x: vec2<u32>,
    z: vec2<u32>,
    stride: vec2<u32>,
}

struct Octave {
    u_rates: vec4<u32>,
    v_rates: vec4<u32>,
    warp_rates: vec4<i32>,
    offset: vec2<u32>,
    turn: vec2<i32>,
    salt: u32,
    amplitude: i32,
    last_level: u32,
    warp_shift: u32,
}

struct Places {
    u: vec4<u32>,
    v: vec4<u32>,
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

fn moved_by(octave: Octave, x: Lanes, z: Lanes) -> Places {
    let rates = octave.warp_rates;
    return Places(bitcast<vec4<u32>>(down4(x * rates.x + z * rates.y, octave.warp_shift)), bitcast<vec4<u32>>(down4(x * rates.z + z * rates.w, octave.warp_shift)));
}
