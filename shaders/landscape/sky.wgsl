// The sky, with its sun and its clouds. Under the horizon it has the colour of thick haze.

struct Sky {
    @builtin(position) position: vec4<f32>,
    @location(0) ray: vec3<f32>,
}

@vertex
fn place_sky(@builtin(vertex_index) index: u32) -> Sky {
    let clip = vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 4.0 - 1.0;
    return Sky(vec4(clip, 0.0, 1.0), scene.forward.xyz + clip.x * scene.right.xyz + clip.y * scene.up.xyz);
}

@fragment
fn sky(in: Sky) -> @location(0) vec4<f32> {
    let direction = normalize(in.ray);
    let up = max(direction.y, 0.0);
    let horizon = horizon_toward(direction);
    let off = 1.0 - dot(direction, scene.sun.xyz);
    let sun = smoothstep(0.0, 0.03, up) * (0.26 / (1.0 + 50.0 * off) + 0.3 / (1.0 + 900.0 * off) + 0.7 / (1.0 + 4e7 * off * off));
    let clear = mix(horizon, scene.zenith.rgb, 1.2 * up / (up + 0.22));
        let on_clouds = direction.xz / (up + 0.22) * 0.062 + vec2(0.13, 0.62);
    let broad = textureSampleLevel(noise, smoothly, on_clouds, 0.0);
    let fine = textureSampleLevel(noise, smoothly, on_clouds.yx * 5.0, 0.0) - 0.5;
    let thickness = broad.b + 0.11 * fine.b;
    let cover = smoothstep(0.615, 0.7, thickness) * smoothstep(0.015, 0.12, up) * scene.textures;
    // A cloud is bright where it is thin, and on the side where it thins toward the sun and upward.
    let facing = dot(0.5 - broad.rg - 0.12 * fine.gr, scene.sun.xz - direction.xz);
let top = mix(vec3(1.0, 0.99, 0.96), scene.glow.rgb, 0.9 * scene.glow.a);
        let cloud = mix(mix(scene.horizon.rgb, scene.zenith.rgb, 0.2), top, saturate(0.92 + 1.3 * facing - 2.2 * (thickness - 0.64) + 0.3 * fine.b));
return vec4(mix(mix(clear, cloud, 0.92 * cover), vec3(1.15) * scene.glow.rgb, saturate(sun)) + 0.3 * sun * sun, 1.0);
}
