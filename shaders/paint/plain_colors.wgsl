// Paints a layer that has no style. `plane0` is its tile, and `plane1` the one under that.

fn bordered(in: Fragment, spot: Spot) -> vec3<f32> {
    let around = corners(plane0, spot);
    let differs = select(vec4(0.0), vec4(1.0), around.words.xxzy != around.words.yzww);
    // Where samples are about a pixel wide, no pixel need be near their edge, so the line is widened.
    let min_nearness = 0.6 * saturate(2.2 - spot.crispness);
    let nearness = max(1.0 - abs(around.past_edge) / min(1.6, 0.5 * spot.crispness), vec2(min_nearness));
    let border = mix(differs.xy, differs.zw, around.weight.yx) * nearness;
    let color = plain_color(around) * (1.0 - ground.border_strength * max(border.x, border.y));
    return mix(color, ground.mean.rgb, in.blends.x);
}

fn finish(color: vec3<f32>, spot: Spot) -> vec4<f32> {
    return vec4(within_the_world(toned(color, clouds(spot) + grain(spot) * ground.blocks.strength), spot), 1.0);
}

@fragment
fn settled(in: Fragment) -> @location(0) vec4<f32> {
    let spot = spot_of(in);
    return finish(bordered(in, spot), spot);
}

// What lies underneath is on its way out, so its nearest sample will do.
@fragment
fn fading(in: Fragment) -> @location(0) vec4<f32> {
    let spot = spot_of(in);
    let old = mix(color_of(word(plane1, vec2<i32>(in.places.zw))), ground.mean.rgb, in.blends.y);
    return finish(mix(old, bordered(in, spot), in.blends.z), spot);
}
