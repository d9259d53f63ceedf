// For a style that works out something for each sample once, and not for each pixel of each frame.
// It defines `fn prepare(at: vec2<i32>, sample: Sample) -> Sheets`, which may read three
// samples around `at`, the tables and the switches, but nothing that follows the zoom or the clock.

struct Sheets {
    // These three hold 0 to 1 in 256 steps.
    @location(0) first: vec4<f32>,
    @location(1) second: vec4<f32>,
    @location(2) third: vec4<f32>,
    // Half floats.
    @location(3) numbers: vec4<f32>,
}

@group(2) @binding(0) var sheet0: texture_2d<f32>;
@group(2) @binding(1) var sheet1: texture_2d<f32>;
@group(2) @binding(2) var sheet2: texture_2d<f32>;
@group(2) @binding(3) var sheet3: texture_2d<f32>;

// What `prepare` gave, interpolated at a place in the tile.
fn sheet_at(sheet: texture_2d<f32>, at: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(sheet, repeating, at / 264.0, 0.0);
}

// The place at which `sheet_at` shows blocks as squares with smooth edges.
fn squared(spot: Spot) -> vec2<f32> {
    let edge = round(spot.at);
    return edge + clamp((spot.at - edge) * spot.crispness, vec2(-0.5), vec2(0.5));
}

struct Sample {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) blocks_per_sample: f32,
    // As in `Quad`.
    @location(1) @interpolate(flat) first: vec4<u32>,
}

@vertex
fn cover(@builtin(vertex_index) index: u32, quad: Quad) -> Sample {
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    return Sample(vec4(corner * 2.0 - 1.0, 0.0, 1.0), quad.blends.w, quad.first);
}

@fragment
fn preparing(in: Sample) -> Sheets {
    return prepare(clamp(vec2<i32>(in.position.xy), vec2(3), vec2(260)), in);
}
