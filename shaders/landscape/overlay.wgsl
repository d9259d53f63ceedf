// Lays the finished landscape over the map. While it moves, it may have fewer pixels than that.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) in_picture: vec2<f32>,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    return Corner(vec4(corner * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), corner);
}

@fragment
fn copy(in: Corner) -> @location(0) vec4<f32> {
    return vec4(textureSampleLevel(picture, smoothly, in.in_picture, 0.0).rgb, 1.0);
}
