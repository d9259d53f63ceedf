// Selects Perlin noise as the basis of fractals.

fn basis(u: vec4<u32>, v: vec4<u32>, salt: u32) -> Lanes {
    return perlin(u, v, salt);
}
