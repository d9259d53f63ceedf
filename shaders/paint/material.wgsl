// For a style that a tilted view lights itself. It defines `fn material(spot: Spot) -> vec4<f32>`: the
// colour without light, and 0 in the last part on open water.

@fragment
fn unlit(in: Fragment) -> @location(0) vec4<f32> {
    let found = saturate(material(spot_of(in)));
    return vec4(mix(found.rgb, ground.mean.rgb, in.blends.x), found.a);
}
