// What keeps grass and the floors of woods from being one green.

// Noise of about ±0.25 that repeats after a power of two of blocks, up to 4,096. It fades once it is finer than pixels.
fn patches(spot: Spot, period: f32) -> f32 {
    let strength = ground.textures * saturate(period / 96.0 / exp2(ground.zoom) - 0.2);
    return (textureSampleLevel(mottling, repeating, in_blocks(spot) / period, 0.0).r - 0.5) * strength;
}

fn greenness(color: vec3<f32>) -> f32 {
    return saturate(12.0 * (color.g - max(color.r, color.b)));
}

// Grass has drifts of straw where it is dry, and darker, bluer ones where it is damp.
fn sward(color: vec3<f32>, dryness: f32, strength: f32) -> vec3<f32> {
    let straw = smoothstep(0.04, 0.1, dryness) + 0.6 * smoothstep(0.15, 0.2, dryness);
    let rushes = smoothstep(0.05, 0.1, -dryness) + 0.6 * smoothstep(0.16, 0.21, -dryness);
    return color * (1.0 + strength * greenness(color) * (straw * vec3(0.2, 0.06, 0.1) + rushes * vec3(-0.17, -0.085, -0.04)));
}

// Fallen leaves, with bare earth and cushions of moss among them. `fine` and `middling` are patches.
fn forest_floor(soil: vec3<f32>, fine: f32, middling: f32) -> vec3<f32> {
    let leaves = soil.g * mix(vec3(0.82, 0.74, 0.47), vec3(1.08, 0.9, 0.52), smoothstep(-0.14, 0.14, middling - 0.8 * fine));
    let moss = soil * mix(vec3(1.08, 1.1, 0.85), vec3(0.78, 0.88, 0.8), smoothstep(-0.1, 0.1, middling));
    return mix(moss, leaves * (1.0 + 0.7 * fine), smoothstep(-0.03, 0.07, fine + 0.4 * middling));
}
