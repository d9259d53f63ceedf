// Colours cached tiles. Ids are never interpolated: their colours are.

// A tiling noise laid over the ground: where the canvas starts in it, its scale and its strength.
struct Mottle {
    start: vec2<f32>,
    per_px: f32,
    strength: f32,
}

struct Ground {
    target_px: vec2<f32>,
    origin_px: vec2<f32>,
    // The world's top-left and bottom-right corners.
    world_px: vec4<f32>,
    mean: vec4<f32>,
    fine: Mottle,
    coarse: Mottle,
    // The same for a tone per block, counted in blocks.
    blocks: Mottle,
    entry_scale: f32,
    entry_offset: f32,
    border_strength: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> ground: Ground;
@group(0) @binding(1) var palette: texture_2d<f32>;
@group(0) @binding(2) var mottling: texture_2d<f32>;
@group(0) @binding(3) var repeating: sampler;
@group(1) @binding(0) var tile: texture_2d<u32>;
@group(2) @binding(0) var under: texture_2d<u32>;

const BEYOND = vec3(0.07, 0.08, 0.1);

struct Quad {
    @location(0) corners_px: vec4<f32>,
    // The first corner's place in the tile and in the one under it, in samples.
    @location(1) starts: vec4<f32>,
    // For each: samples per pixel, and how crisp a sample's edge is.
    @location(2) scales: vec4<f32>,
    // The calm of each, and the tile's opacity.
    @location(3) blends: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) places: vec4<f32>,
    @location(1) @interpolate(flat) crispness: vec2<f32>,
    @location(2) @interpolate(flat) blends: vec4<f32>,
}

@vertex
fn place(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let px = select(quad.corners_px.xy, quad.corners_px.zw, vec2((index & 1u) != 0u, (index & 2u) != 0u));
    let clip = (px + ground.origin_px) / ground.target_px * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let places = quad.starts + (px - quad.corners_px.xy).xyxy * quad.scales.xxzz;
    return Fragment(vec4(clip, 0.0, 1.0), places, quad.scales.yw, quad.blends);
}

fn color_of(stored: u32) -> vec3<f32> {
    let entry = clamp(f32(bitcast<i32>(stored)) * ground.entry_scale + ground.entry_offset, 0.0, 255.0);
    return textureLoad(palette, vec2(i32(entry), 0), 0).rgb;
}

fn shade(samples: texture_2d<u32>, at: vec2<f32>, crispness: f32, calm: f32) -> vec3<f32> {
    // The nudge keeps rounding from choosing sides when pixels sit exactly on samples.
    let first = floor(at - 0.498);
    let corner = vec2<i32>(first);
    let a = textureLoad(samples, corner, 0).r;
    let b = textureLoad(samples, corner + vec2(1, 0), 0).r;
    let c = textureLoad(samples, corner + vec2(0, 1), 0).r;
    let d = textureLoad(samples, corner + vec2(1, 1), 0).r;
    let past_edge = (at - first - 1.0) * crispness;
    let weight = saturate(past_edge + 0.5);
    let color = mix(mix(color_of(a), color_of(b), weight.x), mix(color_of(c), color_of(d), weight.x), weight.y);

    let differs = select(vec4(0.0), vec4(1.0), vec4(a, a, c, b) != vec4(b, c, d, d));
    // Where samples are about a pixel wide, no pixel need be near their edge, so the line is widened.
    let least_nearness = 0.6 * saturate(2.2 - crispness);
    let nearness = max(1.0 - abs(past_edge) / min(1.6, 0.5 * crispness), vec2(least_nearness));
    let border = mix(differs.xy, differs.zw, weight.yx) * nearness;
    return mix(color * (1.0 - ground.border_strength * max(border.x, border.y)), ground.mean.rgb, calm);
}

fn mottle(noise: Mottle, px: vec2<f32>) -> f32 {
    return (textureSampleLevel(mottling, repeating, noise.start + px * noise.per_px, 0.0).r - 0.5) * noise.strength;
}

fn finish(color: vec3<f32>, position: vec2<f32>) -> vec4<f32> {
    let px = position - ground.origin_px;
    let block = vec2<u32>(ground.blocks.start + px * ground.blocks.per_px) & vec2(0xFFFu);
    var bits = (block.x * 0x9E3779B9u) ^ (block.y * 0x735A2D97u);
    bits = (bits ^ (bits >> 15u)) * 0x21F0AAADu;
    let tone = mottle(ground.fine, px) + mottle(ground.coarse, px) + (f32(bits >> 24u) / 255.0 - 0.5) * ground.blocks.strength;
    // Light patches lean warm and dark ones cool.
    let lit = color + tone * (0.35 + 0.5 * color) * vec3(1.1, 1.0, 0.7);
    let is_inside = all(px >= ground.world_px.xy) && all(px < ground.world_px.zw);
    return vec4(select(BEYOND, lit, is_inside), 1.0);
}

@fragment
fn settled(in: Fragment) -> @location(0) vec4<f32> {
    return finish(shade(tile, in.places.xy, in.crispness.x, in.blends.x), in.position.xy);
}

// What lies underneath is on its way out, so its nearest sample will do.
@fragment
fn fading(in: Fragment) -> @location(0) vec4<f32> {
    let old = mix(color_of(textureLoad(under, vec2<i32>(in.places.zw), 0).r), ground.mean.rgb, in.blends.y);
    return finish(mix(old, shade(tile, in.places.xy, in.crispness.x, in.blends.x), in.blends.z), in.position.xy);
}
