// The biomes of a sample. `plane2` is the biome, and `plane3` and `plane4` are its blend.

// The tables. A biome's traits are its pattern, whether it is pale enough to be ice, whether a designer
// chose its colour, and whether that is a colour for water.
const COLORS = 0;
const TINTS = 1;
const TRAITS = 2;
const CANOPIES = 3;

const TUFTS = 1.0;
const BLOTCHES = 2.0;
const GRAIN = 3.0;
const RIPPLES = 4.0;
const STRATA = 5.0;
const WAVES = 6.0;
const STREETS = 7.0;

struct Blend {
    ids: vec4<i32>,
    weights: vec4<f32>,
    patterns: vec4<f32>,
    paleness: vec4<f32>,
    chosen: vec4<f32>,
    chosen_waters: vec4<f32>,
    // The weights among the biomes of dry land, so that the sea's blue stays off the beach.
    dry: vec4<f32>,
}

fn blend_at(at: vec2<i32>) -> Blend {
    let bytes = vec4(0u, 8u, 16u, 24u);
    let is_blended = ground.ecotones > 0.0;
    let ids = select(vec4(word(plane2, at)), (vec4(word(plane3, at)) >> bytes) & vec4(255), is_blended);
    let weights = select(vec4(1.0, 0.0, 0.0, 0.0), vec4<f32>((vec4(word(plane4, at)) >> bytes) & vec4(255)) / 255.0, is_blended);
    let traits = transpose(rows(TRAITS, ids));
    let patterns = round(traits[0] * 255.0);
    let dry = (weights + 1e-4) * select(vec4(1.0), vec4(1e-6), patterns == vec4(WAVES));
    return Blend(ids, weights, patterns, traits[1], traits[2], traits[3], dry / dot(dry, vec4(1.0)));
}

fn rows(index: i32, ids: vec4<i32>) -> mat4x4<f32> {
    return mat4x4(table(index, ids.x), table(index, ids.y), table(index, ids.z), table(index, ids.w));
}

fn share_of(blend: Blend, weights: vec4<f32>, pattern: f32) -> f32 {
    return dot(weights, select(vec4(0.0), vec4(1.0), blend.patterns == vec4(pattern)));
}

// A style's own colour for the sea, tinted with those that a designer chose for it. Shallows stay paler.
fn with_chosen_water(water: vec3<f32>, blend: Blend) -> vec3<f32> {
    let weights = 0.6 * blend.weights * blend.chosen_waters;
    return water * (1.0 - dot(weights, vec4(1.0))) + (rows(TINTS, blend.ids) * weights).rgb * (0.7 + 0.7 * water.g);
}

// From too far to see single trees, woods lean toward the colour that a designer chose for their biome.
fn with_chosen_leaves(leaves: vec3<f32>, tint: vec3<f32>, blend: Blend, blocks_per_sample: f32) -> vec3<f32> {
    return mix(leaves, 0.9 * tint, dot(blend.dry, blend.chosen) * min(0.25 * log2(blocks_per_sample), 0.7));
}

// How much of a sea is frozen over.
fn ice_on(blend: Blend, relief: Relief) -> f32 {
    return dot(blend.weights, blend.paleness) * select(0.0, 1.0, relief.height < relief.above_water + 0.01);
}

fn with_highlight(color: vec3<f32>, blend: Blend) -> vec3<f32> {
    let share = dot(blend.weights, select(vec4(0.0), vec4(1.0), blend.ids == vec4(ground.highlight)));
    return highlighted(color, smoothstep(0.25, 0.55, share));
}

// Without ecotones, blocks are squares of one biome each.
fn biome_place(spot: Spot) -> vec2<f32> {
    return mix(squared(spot), spot.at, ground.ecotones);
}

// A city from too far for its real buildings: a speck for each roof, and then only their mean colour.
fn with_roofs(color: vec3<f32>, spot: Spot, city: f32) -> vec3<f32> {
    let cell_px = exp2(4.0 - ground.zoom);
    let at = in_blocks(spot) / 16.0;
    let luck = random(vec2<i32>(at) & vec2(255), 2u);
    let off = abs(fract(at) - 0.5 - 0.52 * (luck.xy - 0.5));
    let speck = saturate(0.5 + (0.17 + 0.07 * luck.w - max(off.x, off.y)) * cell_px) * select(0.0, 1.0, luck.z < 0.9 * city - 0.15);
    let cover = mix(speck, 0.22 * city, smoothstep(2.2, 3.4, ground.zoom)) * max(smoothstep(1.4, 2.0, ground.zoom), spot.missing * smoothstep(-1.0, 0.0, ground.zoom));
    return mix(color, vec3(0.72, 0.36, 0.28) * select(1.0, 0.4, ground.highlight >= 0), cover * ground.textures);
}
