// Draws roads as strokes with round ends. A sprite's size is its length, nothing, and its width.

struct Stroke {
    @builtin(position) position: vec4<f32>,
    // From its middle, along it and across it.
    @location(0) offset_px: vec2<f32>,
    // Half of its length and of its width.
    @location(1) @interpolate(flat) half_px: vec2<f32>,
    @location(2) @interpolate(flat) color: vec4<f32>,
}

@vertex
fn place_stroke(@builtin(vertex_index) index: u32, sprite: Sprite) -> Stroke {
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    let half_px = sprite.size.xz * scene.px_per_block / 2.0;
    let offset_px = corner * (vec2(half_px.x, 0.0) + half_px.y + 1.0);
    let turn = mat2x2(cos(sprite.yaw), sin(sprite.yaw), -sin(sprite.yaw), cos(sprite.yaw));
    let blocks = sprite.fraction - scene.centre_fraction + turn * offset_px / scene.px_per_block;
    let bytes = (vec3(sprite.picture) >> vec3(16u, 8u, 0u)) & vec3(255u);
    let color = vec4(vec3<f32>(bytes) / 255.0, 1.0) * sprite.opacity;
    return Stroke(vec4(blocks * scene.clip_per_block, 0.0, 1.0), offset_px, half_px, color);
}

@fragment
fn stroke(in: Stroke) -> @location(0) vec4<f32> {
    let beyond = vec2(max(abs(in.offset_px.x) - in.half_px.x, 0.0), in.offset_px.y);
    return in.color * saturate(in.half_px.y + 0.5 - length(beyond));
}
