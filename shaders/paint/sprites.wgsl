// Draws plants and animals from an atlas: dots from afar, and their shapes close up.

struct Scene {
    // The low 32 bits of the block at the centre. Differences from it are exact.
    centre_block: vec2<i32>,
    centre_fraction: vec2<f32>,
    clip_per_block: vec2<f32>,
    px_per_block: f32,
    plant_opacity: f32,
    seconds: f32,
    fade_seconds: f32,
    shadow_opacity: f32,
    // A biome whose plants stay while the others fade, or 255.
    highlight: u32,
    min_plant_px: f32,
    hillshade: f32,
    building_opacity: f32,
    // Whether buildings are seen from the front.
    is_upright: u32,
}

struct Picture {
    // Where it starts in the atlas, and its extent.
    area: vec4<f32>,
    // Its colour as a dot, and its side in texels.
    dot_and_side: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<uniform> pictures: array<Picture, 288>;
@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(0) @binding(3) var smoothly: sampler;

const SUNLIGHT = vec2(0.6, 0.8);

struct Sprite {
    @location(0) block: vec2<i32>,
    @location(1) fraction: vec2<f32>,
    @location(2) size: vec3<f32>,
    @location(3) yaw: f32,
    // The picture in the low 16 bits, and a plant's biome above them.
    @location(4) picture: u32,
    @location(5) born_seconds: f32,
    // Things that move are drawn at least this long, whatever the zoom. Zero for plants.
    @location(6) min_px: f32,
    @location(7) opacity: f32,
    // The light on the ground under it, which is 1 where that is flat.
    @location(8) light: f32,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) in_atlas: vec2<f32>,
    // From -1 to 1 across the sprite, along the screen's axes.
    @location(1) across: vec2<f32>,
    // Its colour as a dot, and how much lighter and warmer it is than its species.
    @location(2) @interpolate(flat) dot_and_tone: vec4<f32>,
    // Opacity, how far from dot to shape, radius in pixels, and mip level.
    @location(3) @interpolate(flat) looks: vec4<f32>,
    @location(4) @interpolate(flat) light: f32,
}

fn corner_of(index: u32, sprite: Sprite, is_shadow: bool) -> Fragment {
    let picture = pictures[sprite.picture & 0xFFFFu];
    let true_px = max(sprite.size.x, sprite.size.z) * scene.px_per_block;
    let drawn_px = max(true_px, max(sprite.min_px, 2.0));
    let age = saturate((scene.seconds - sprite.born_seconds) / scene.fade_seconds);
    // A plant smaller than the smallest dot gets fainter instead, and then is left out.
    let is_dimmed = scene.highlight != 255u && scene.highlight != (sprite.picture >> 16u);
    let faintness = saturate(true_px - scene.min_plant_px) * select(1.0, 0.15, is_dimmed);
    let shape = smoothstep(4.0, 10.0, drawn_px);
    let opacity = sprite.opacity * age * select(scene.plant_opacity * faintness, 1.0, sprite.min_px > 0.0) * select(1.0, scene.shadow_opacity * shape, is_shadow);

    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    let turn = mat2x2(cos(sprite.yaw), sin(sprite.yaw), -sin(sprite.yaw), cos(sprite.yaw));
    let size = sprite.size * drawn_px / true_px;
    let cast_by = select(0.0, min(0.11 * size.y, 0.2 * max(size.x, size.z)), is_shadow);
    let centre = vec2<f32>(sprite.block - scene.centre_block) + sprite.fraction - scene.centre_fraction + SUNLIGHT * cast_by;
    let blocks = centre + turn * ((corner - 0.5) * size.xz) * select(0.0, 1.0, opacity > 0.03);
    let blur = select(-0.4, max(0.6, log2(drawn_px / 48.0)), is_shadow);
    let mip = clamp(log2(picture.dot_and_side.w / drawn_px) + blur, 0.0, log2(picture.dot_and_side.w) - 3.0);
    return Fragment(
        vec4(blocks * scene.clip_per_block, 0.0, 1.0),
        picture.area.xy + corner * picture.area.zw,
        turn * (corner * 2.0 - 1.0),
        vec4(picture.dot_and_side.rgb, select(fract(sprite.yaw * 7.3) - 0.5, 0.0, sprite.min_px > 0.0)),
        vec4(opacity, shape, drawn_px / 2.0, mip),
        1.0 + (sprite.light - 1.0) * select(0.6, 1.2, sprite.light > 1.0) * scene.hillshade,
    );
}

@vertex
fn place_body(@builtin(vertex_index) index: u32, sprite: Sprite) -> Fragment {
    return corner_of(index, sprite, false);
}

@vertex
fn place_shadow(@builtin(vertex_index) index: u32, sprite: Sprite) -> Fragment {
    return corner_of(index, sprite, true);
}

@fragment
fn body(in: Fragment) -> @location(0) vec4<f32> {
    let disc = saturate((1.0 - length(in.across)) * in.looks.z + 0.35);
    let drawn = mix(vec4(in.dot_and_tone.rgb, 1.0) * disc, textureSampleLevel(atlas, smoothly, in.in_atlas, in.looks.w), in.looks.y);
    let light = 1.0 - 0.18 * dot(in.across, SUNLIGHT) + in.dot_and_tone.w * vec3(0.3, 0.18, 0.1);
    return vec4(min(drawn.rgb * light * in.light, vec3(drawn.a)), drawn.a) * in.looks.x;
}

@fragment
fn shadow(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(0.02, 0.05, 0.1, 1.0) * textureSampleLevel(atlas, smoothly, in.in_atlas, in.looks.w).a * in.looks.x;
}
