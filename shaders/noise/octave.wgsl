// One octave's lattice. The twin of src/noise/octave.rs. The stage defines `Row` and `places`.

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

fn moved_by(octave: Octave, x: Lanes, z: Lanes) -> Places {
    let rates = octave.warp_rates;
    return Places(bitcast<vec4<u32>>(down4(x * rates.x + z * rates.y, octave.warp_shift)), bitcast<vec4<u32>>(down4(x * rates.z + z * rates.w, octave.warp_shift)));
}
