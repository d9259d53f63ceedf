// The twin of src/terrain/slope.rs.

const STEEPEST_RISE = 32768i;

fn slope_of(along_x: Lanes, along_z: Lanes) -> Lanes {
    let bits = min(batch.level + 5u, 31u);
    let x = vec4<u32>(min(down4(abs(along_x), bits), Lanes(STEEPEST_RISE)));
    let z = vec4<u32>(min(down4(abs(along_z), bits), Lanes(STEEPEST_RISE)));
    return degrees4(root4(x * x + z * z));
}
