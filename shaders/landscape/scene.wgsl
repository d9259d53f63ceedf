// What every part of a tilted view shares: the eye, the light, the air and the shadows of things.
// "Local" points count from the eye, with x east, y up and z south. Colours are in sRGB, and light is linear.

// Things are placed in a square of this side, which repeats.
const PERIOD = 16384.0;
const SKIN_QUADS = 64.0;
const SHADOW_DEPTH = 8000.0;

struct Scene {
    clip_from_local: mat4x4<f32>,
    // The eye in the repeating square, and the seconds that water and new plants go by.
    eye: vec4<f32>,
    // A ray is `forward + x * right + y * up`, for x and y in clip space. The last part of `forward` is how
    // far behind the eye the rays meet, and that of `up` how briskly a model gives way to its impostor.
    forward: vec4<f32>,
    right: vec4<f32>,
    up: vec4<f32>,
    // Toward the sun, and how far its light replaces the map's own.
    sun: vec4<f32>,
    sunlight: vec4<f32>,
    skylight: vec4<f32>,
    zenith: vec4<f32>,
    horizon: vec4<f32>,
    // The horizon under the sun.
    glow: vec4<f32>,
    // The middle of the shadow map, and the metres from there at which half of its width is used up.
    shadow_centre: vec4<f32>,
    shadow_right: vec4<f32>,
    shadow_up: vec4<f32>,
    // The quads that each level reaches, and the metres to the nearest ground.
    reach: f32,
    clearance: f32,
    far: f32,
    // 1 for the natural style.
    natural: f32,
    // For each metre of a plant's girth, how far its model and its impostor reach.
    model_reach: f32,
    impostor_reach: f32,
    // No plant, blade of grass or shadow of a thing lies further off.
    plant_limit: f32,
    grass_limit: f32,
    shadow_limit: f32,
    // Blades in a cell at the feet.
    blades: f32,
    // An impostor's texel with less cover is left out.
    least_cover: f32,
    // 1 with textures on.
    textures: f32,
    // For each shape of plant, the colour of its trunk or its stems.
    stems: array<vec4<f32>, 16>,
}

// A square of 64 by 64 quads of one level.
struct Skin {
    // Its corner in its tile's light, the step there for each quad, and the metres of a quad.
    placing: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var smoothly: sampler;
// It tiles. Red and green are the slopes of ripples, blue is soft noise, and alpha is grit.
@group(0) @binding(2) var noise: texture_2d<f32>;
@group(0) @binding(3) var impostors: texture_2d<f32>;
@group(0) @binding(4) var shadows: texture_depth_2d;
@group(0) @binding(5) var comparing: sampler_comparison;

@group(1) @binding(0) var<uniform> skin: Skin;
@group(1) @binding(1) var heights: texture_2d<f32>;
// Alpha is 0 on open water.
@group(1) @binding(2) var colors: texture_2d<f32>;
// Sunlight on the ground, skylight, and the share of the sun that reaches the treetops and the ground.
@group(1) @binding(3) var light: texture_2d<f32>;

fn in_colors(quads: vec2<f32>) -> vec2<f32> {
    return (4.0 + 4.0 * quads) / 264.0;
}

fn in_light(placing: vec4<f32>, quads: vec2<f32>) -> vec2<f32> {
    return placing.xy + quads * placing.z;
}

// Where a point of the repeating square lies in the skin that holds it.
fn quads_at(point: vec2<f32>) -> vec2<f32> {
    return fract(point / (SKIN_QUADS * skin.placing.w)) * SKIN_QUADS;
}

fn local_of(point: vec3<f32>) -> vec3<f32> {
    let offset = point - scene.eye.xyz;
    return offset - vec3(PERIOD, 0.0, PERIOD) * round(offset / PERIOD);
}

fn clip_of(local: vec3<f32>) -> vec4<f32> {
    return scene.clip_from_local * vec4(local, 1.0);
}

fn horizon_toward(direction: vec3<f32>) -> vec3<f32> {
    let sunward = 0.5 + 0.5 * dot(direction, scene.sun.xyz);
    return mix(scene.horizon.rgb, scene.glow.rgb, sunward * sunward * sunward);
}

// The colour of the air before a point, times its share, and what it leaves of the point's own colour.
fn haze_before(local: vec3<f32>) -> vec4<f32> {
    let distance = length(local);
    let through = max(distance - 1.2 * scene.clearance, 0.0);
    let clear = exp(-(0.7 + scene.natural) * through / scene.far) * (1.0 - 0.27 * through / (through + 240.0 + 24.0 * scene.clearance));
    let left = clear * (1.0 - smoothstep(0.55, 0.98, length(local.xz) / scene.far));
    // Thin haze is bluer than the horizon.
    let color = mix(horizon_toward(local / distance), scene.zenith.rgb, 0.5 * left);
    return vec4(color * (1.0 - left), left);
}

// Light is linear and colours are not, hence the root. Bright colours roll off instead of clipping.
fn lit(color: vec3<f32>, sun: f32, sky: f32) -> vec3<f32> {
    let value = color * sqrt(scene.sunlight.rgb * sun + scene.skylight.rgb * sky);
    let over = max(value - 0.8, vec3(0.0));
    return value - over + 0.2 * over / (over + 0.2);
}

// Sunlight on the ground, with more contrast about that of level ground, so that gentle land shows its forms.
fn contrasted(sun: f32) -> f32 {
    return sun * min(0.35 + 0.55 * sun / scene.sun.y, 1.15);
}

// A point in the shadow map, from -1 to 1, and its depth. The map is finest in its middle.
fn shadow_place(local: vec3<f32>) -> vec3<f32> {
    let offset = local - scene.shadow_centre.xyz;
    let across = vec2(dot(offset, scene.shadow_right.xyz), dot(offset, scene.shadow_up.xyz));
    return vec3(across / (length(across) + scene.shadow_centre.w) * 1.15, 0.5 + dot(offset, scene.sun.xyz) / SHADOW_DEPTH);
}

// Where to look a point up in the shadow map, and how much that counts.
fn shadow_lookup(local: vec3<f32>) -> vec4<f32> {
    let place = shadow_place(local);
    let distance = length((local - scene.shadow_centre.xyz).xz);
    // Shadows end before the things that cast them do.
    let share = min(4.0 - 4.0 * distance / scene.shadow_limit, 4.2 - 5.0 * length(local) / scene.plant_limit);
    return vec4(place.xy * vec2(0.5, -0.5) + 0.5, place.z, saturate(share));
}

// The share of the sun that things leave.
fn unshadowed(lookup: vec4<f32>) -> f32 {
    return 1.0 - 0.88 * lookup.w * (1.0 - textureSampleCompareLevel(shadows, comparing, lookup.xy, lookup.z));
}

// Four unrelated numbers from 0 to 1.
fn luck_of(seed: vec3<u32>) -> vec4<f32> {
    var bits = (seed.x * 0x9E3779B9u) ^ (seed.y * 0x735A2D97u) ^ (seed.z * 0x85EBCA6Bu);
    bits = (bits ^ (bits >> 15u)) * 0x21F0AAADu;
    bits = (bits ^ (bits >> 15u)) * 0x735A2D97u;
    return vec4<f32>((vec4(bits ^ (bits >> 16u)) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}
