// The frame around every style. A style defines `fn paint(spot: Spot) -> vec3<f32>`, and may use
// everything down to "The painter's own". Ids are never interpolated: their colours are.

// One pixel, and the tile that it shows. That may be an ancestor, standing in for a missing tile.
struct Spot {
    // Its place in the tile's planes, in samples: sample (i, j) spans i to i + 1. It lies in 4 to 260,
    // give or take half a pixel, so three samples around it can always be read.
    at: vec2<f32>,
    // The low 32 bits of the world's index of the planes' sample (0, 0).
    first: vec2<i32>,
    // The pixel in the view. Patterns made from this alone would slide over the ground.
    px: vec2<f32>,
    samples_per_px: f32,
    blocks_per_sample: f32,
    // Pixels per block at level 0, whose samples are real squares; 1 at coarser levels, whose samples
    // blend into each other.
    crispness: f32,
    // How much of the plants is to be shown as a tint, from 0 to 1. Close up they are drawn one by one,
    // in the tiles whose chunks have arrived.
    plant_tint: f32,
    // How much of the plants and buildings here is still being made, from 0 to 1.
    missing: f32,
}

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
    // The same for `lattice`, counted in 2^floor(zoom) blocks.
    pattern: Mottle,
    // The style's own.
    numbers: array<vec4<f32>, 4>,
    // With the next two, how numbers spread over the palette.
    bends: vec4<f32>,
    entry_scale: f32,
    entry_offset: f32,
    border_strength: f32,
    // Log2 of blocks per pixel.
    zoom: f32,
    // The switches, each 0 or 1.
    hillshade: f32,
    contours: f32,
    ecotones: f32,
    textures: f32,
    plants: f32,
    // Runs from 0 to 600 and starts again. It is 0 in pictures, and with animation off.
    seconds: f32,
    // The id that keeps its colour while the others fade, or -1.
    highlight: i32,
    plant_tint: f32,
}

@group(0) @binding(0) var<uniform> ground: Ground;
@group(0) @binding(1) var tables: texture_2d<f32>;
@group(0) @binding(2) var mottling: texture_2d<f32>;
@group(0) @binding(3) var repeating: sampler;
// The style's planes, in its order. Each is 264 samples a side.
@group(1) @binding(0) var plane0: texture_2d<u32>;
@group(1) @binding(1) var plane1: texture_2d<u32>;
@group(1) @binding(2) var plane2: texture_2d<u32>;
@group(1) @binding(3) var plane3: texture_2d<u32>;
@group(1) @binding(4) var plane4: texture_2d<u32>;
@group(1) @binding(5) var plane5: texture_2d<u32>;
@group(1) @binding(6) var plane6: texture_2d<u32>;
@group(1) @binding(7) var plane7: texture_2d<u32>;

// One stored sample: an id or a number. On software adapters, loads are most of a frame's cost.
fn word(plane: texture_2d<u32>, at: vec2<i32>) -> i32 {
    return bitcast<i32>(textureLoad(plane, at, 0).r);
}

// The plain colour of a sample of the painted layer, with the highlight and the plants' tint.
fn color_of(stored: i32) -> vec3<f32> {
    let value = f32(stored);
    let bend = select(ground.bends.zw, -ground.bends.xy, stored < 0);
    let doublings = f32(bitcast<i32>(1.0 + value * bend.x) - 0x3F800000) / 8388608.0;
    let bent = doublings * bend.y - select(0.0, 0.01, stored < 0);
    let entry = clamp(ground.entry_offset + value * ground.entry_scale + bent, 0.0, 255.0);
    return textureLoad(tables, vec2(i32(entry), 0), 0).rgb;
}

// An id's four bytes in one of the style's tables, each divided by 255.
fn table(index: i32, id: i32) -> vec4<f32> {
    return textureLoad(tables, vec2(id & 255, index + 1), 0);
}

// Applies the highlight to a colour that did not come from `color_of`. `share` is how much of it
// belongs to the id `ground.highlight`.
fn highlighted(color: vec3<f32>, share: f32) -> vec3<f32> {
    let faded = mix(color, vec3(0.07 + (color.r + color.g + color.b) / 12.0), 0.92);
    return select(mix(faded, color * 1.15 + 0.055, share), color, ground.highlight < 0);
}

// The four samples around a spot: top left, top right, bottom left and bottom right.
struct Corners {
    words: vec4<i32>,
    // How far the spot is past the edges between them, in pixels where samples are crisp.
    past_edge: vec2<f32>,
    // How much of the right and of the bottom ones it shows.
    weight: vec2<f32>,
}

fn corners(plane: texture_2d<u32>, spot: Spot) -> Corners {
    // The nudge keeps rounding from choosing sides when pixels sit exactly on samples.
    let first = floor(spot.at - 0.498);
    let at = vec2<i32>(first);
    let words = vec4(word(plane, at), word(plane, at + vec2(1, 0)), word(plane, at + vec2(0, 1)), word(plane, at + 1));
    let past_edge = (spot.at - first - 1.0) * spot.crispness;
    return Corners(words, past_edge, saturate(past_edge + 0.5));
}

// The plain colour at a spot, without jagged edges at any zoom.
fn plain_color(around: Corners) -> vec3<f32> {
    let top = mix(color_of(around.words.x), color_of(around.words.y), around.weight.x);
    return mix(top, mix(color_of(around.words.z), color_of(around.words.w), around.weight.x), around.weight.y);
}

// Four unrelated numbers from 0 to 1.
fn random(at: vec2<i32>, salt: u32) -> vec4<f32> {
    var bits = (bitcast<u32>(at.x) * 0x9E3779B9u) ^ (bitcast<u32>(at.y) * 0x735A2D97u) ^ (salt * 0x85EBCA6Bu);
    bits = (bits ^ (bits >> 15u)) * 0x21F0AAADu;
    bits = (bits ^ (bits >> 15u)) * 0x735A2D97u;
    return vec4<f32>((vec4(bits ^ (bits >> 16u)) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}

// A spot's place in blocks, less some multiple of 4,096: for patterns of a fixed size on the ground.
fn in_blocks(spot: Spot) -> vec2<f32> {
    return ground.blocks.start + spot.px * ground.blocks.per_px;
}

// A number from -0.5 to 0.5 for the block under a spot.
fn grain(spot: Spot) -> f32 {
    return random(vec2<i32>(in_blocks(spot)) & vec2(0xFFF), 0u).w - 0.5;
}

// A grid that is fixed to the ground and keeps about one size on screen. Draw a pattern on the fine
// and on the coarse one and mix them by `weight`: zooming out, the coarse one becomes the fine one.
struct Lattice {
    // The spot's place in the grid's squares. Patterns must repeat every 256 of them.
    at: vec2<f32>,
    square_px: f32,
    weight: f32,
    salt: u32,
}

// At a whole zoom only the fine one shows, with squares of 2^`log_px` pixels. `log_px` is at most 5.
fn lattice(spot: Spot, log_px: i32, is_coarse: bool) -> Lattice {
    let octave = log_px + i32(is_coarse);
    let size = exp2(f32(octave));
    let at = (ground.pattern.start + spot.px * ground.pattern.per_px) / size;
    let between = ground.pattern.strength;
    let salt = bitcast<u32>(i32(round(ground.zoom - between)) + octave);
    return Lattice(at, size / ground.pattern.per_px, select(1.0 - between, between, is_coarse), salt);
}

fn mottle(noise: Mottle, px: vec2<f32>) -> f32 {
    return (textureSampleLevel(mottling, repeating, noise.start + px * noise.per_px, 0.0).r - 0.5) * noise.strength;
}

// Soft clouds of about ±0.05, fixed to the ground at every zoom. Zero with textures off.
fn clouds(spot: Spot) -> f32 {
    return mottle(ground.fine, spot.px) + mottle(ground.coarse, spot.px);
}

// Lightens or darkens a colour. Light patches lean warm and dark ones cool.
fn toned(color: vec3<f32>, tone: f32) -> vec3<f32> {
    return color + tone * (0.35 + 0.5 * color) * vec3(1.1, 1.0, 0.7);
}

// The painter's own.

const BEYOND = vec3(0.07, 0.08, 0.1);

struct Quad {
    @location(0) corners_px: vec4<f32>,
    // The first corner's place in the tile and in the one under it, in samples.
    @location(1) starts: vec4<f32>,
    // For each: samples per pixel, and how crisp a sample's edge is.
    @location(2) scales: vec4<f32>,
    // The calm of each, the tile's opacity, and its blocks per sample.
    @location(3) blends: vec4<f32>,
    // The world's index of the planes' sample (0, 0): the low and high words of x, and then of z.
    @location(4) first: vec4<u32>,
    @location(5) missing: f32,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) places: vec4<f32>,
    @location(1) @interpolate(flat) scales: vec3<f32>,
    @location(2) @interpolate(flat) blends: vec4<f32>,
    @location(3) @interpolate(flat) first: vec2<i32>,
}

@vertex
fn place(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let px = select(quad.corners_px.xy, quad.corners_px.zw, vec2((index & 1u) != 0u, (index & 2u) != 0u));
    let clip = (px + ground.origin_px) / ground.target_px * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let places = quad.starts + (px - quad.corners_px.xy).xyxy * quad.scales.xxzz;
    return Fragment(vec4(clip, 0.0, 1.0), places, vec3(quad.scales.xy, quad.missing), quad.blends, bitcast<vec2<i32>>(quad.first.xz));
}

fn spot_of(in: Fragment) -> Spot {
    let tint = mix(ground.plant_tint, ground.plants, in.scales.z);
    return Spot(in.places.xy, in.first, in.position.xy - ground.origin_px, in.scales.x, in.blends.w, in.scales.y, tint, in.scales.z);
}

fn within_the_world(color: vec3<f32>, spot: Spot) -> vec3<f32> {
    return select(BEYOND, color, all(spot.px >= ground.world_px.xy) && all(spot.px < ground.world_px.zw));
}
