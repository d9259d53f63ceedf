// Runs a kind's style. A tile that fades in is drawn over what stood in for it.

@fragment
fn styled(in: Fragment) -> @location(0) vec4<f32> {
    let spot = spot_of(in);
    let color = mix(saturate(paint(spot)), ground.mean.rgb, in.blends.x);
    return vec4(within_the_world(color, spot), 1.0) * in.blends.z;
}
