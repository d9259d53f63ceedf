// Light, shores and contour lines, for every style. `plane0` is the height and `plane1` is `wet`.

const METRES_PER_STEP = 1.0 / 65536.0;
const SHADOW = vec3(0.27, 0.32, 0.46);
const SUNLIGHT = vec3(1.0, 0.98, 0.886);

fn highest() -> f32 { return ground.numbers[0].x; }
fn deepest() -> f32 { return ground.numbers[0].y; }

// Log2 of the pixels that a continent spans.
fn continent_log_px() -> f32 { return ground.numbers[0].z - ground.zoom; }

struct Relief {
    height: f32,
    // Metres above the nearest water's surface.
    above_water: f32,
    // How far it lies below the ground around it, as a slope.
    hollow: f32,
    // From 0 to 1, where contour lines would break up into specks.
    ruggedness: f32,
    // The slope along x and z, the samples to the shore (negative in water), and the cover of thin rivers.
    numbers: vec4<f32>,
}

// The heights a step ahead and a step behind, relative to `centre`. Subtracting first keeps millimetres.
fn rises(at: vec2<i32>, step: vec2<i32>, centre: i32) -> vec2<f32> {
    return vec2<f32>(vec2(word(plane0, at + step), word(plane0, at - step)) - centre) * METRES_PER_STEP;
}

// `breadth` is how much of the slope comes from the larger forms.
fn relief_at(at: vec2<i32>, blocks_per_sample: f32, breadth: f32) -> Relief {
    let centre = word(plane0, at);
    let near = vec4(rises(at, vec2(1, 0), centre), rises(at, vec2(0, 1), centre));
    let far = vec4(rises(at, vec2(3, 0), centre), rises(at, vec2(0, 3), centre));
    let oblique = vec4(rises(at, vec2(2, 2), centre), rises(at, vec2(2, -2), centre));
    let diagonals = oblique.xz - oblique.yw;
    let broad = (far.xz - far.yw) / 12.0 + vec2(diagonals.x + diagonals.y, diagonals.x - diagonals.y) / 16.0;
    let slope = mix((near.xz - near.yw) / 2.0, broad, breadth) / blocks_per_sample;
    let hollow = dot(far + oblique, vec4(1.0 / 24.0)) / blocks_per_sample;
    let bends = abs(vec4(far.xz + far.yw, oblique.xz + oblique.yw));
    let ruggedness = smoothstep(0.04, 0.14, dot(bends, vec4(0.25)) / contour_interval(log2(blocks_per_sample)));

    let wet = word(plane1, at);
    let beside = vec4(word(plane1, at + vec2(1, 0)), word(plane1, at - vec2(1, 0)), word(plane1, at + vec2(0, 1)), word(plane1, at - vec2(0, 1))) >> vec4(8u);
    // At the sea the height says the same, more finely.
    let is_by_sea = all(abs(vec4<f32>(beside) / 256.0 - near - f32(centre) * METRES_PER_STEP) < vec4(0.01));
    let above_water = select((f32(wet >> 8u) + 0.5) / 256.0, f32(centre) * METRES_PER_STEP, is_by_sea);
    let steps = select(vec4<f32>(beside - (wet >> 8u)) / 256.0, near, is_by_sea);
    let steepness = length(max(abs(steps.xz), abs(steps.yw)));
    // Only a change of sign is a shore. A step from one water level to another is not.
    let is_shore = any((steps + above_water < vec4(0.0)) != vec4(above_water < 0.0));
    // Nor is a shoal that never breaks the surface.
    let tallest = max(near, max(far, oblique)) + f32(centre) * METRES_PER_STEP;
    let min_distance = select(select(1.0, 4.0, is_by_sea && all(tallest < vec4(0.0))), 0.0, is_shore);
    // Level 0 is enlarged, where such steps in the distance would put kinks into the shore.
    let distance = clamp(abs(above_water) / max(steepness, 1e-5), select(min_distance, min(min_distance, 0.3), blocks_per_sample < 1.5), 64.0);
    let numbers = vec4(clamp(slope, vec2(-100.0), vec2(100.0)), select(distance, -distance, above_water < 0.0), f32(wet & 255) / 255.0);
    return Relief(f32(centre) * METRES_PER_STEP, above_water, hollow, ruggedness, numbers);
}

// Far views need their slopes made steeper to show at all.
fn exaggeration(zoom: f32) -> f32 {
    return exp2(0.62 * max(zoom - 6.5, 0.0));
}

// One strong light from the north-west and three weak ones. Flat ground gets 1.
fn light_on(slope: vec2<f32>) -> f32 {
    let steep = slope * exaggeration(ground.zoom);
    // Gentle slopes are raised and cliffs lowered, so that both plains and ranges show their forms.
    let shown = steep * inverseSqrt(0.25 + 1.1 * length(steep));
    let facing = 1.0 + vec4(0.707 * (shown.x + shown.y), shown.x, shown.y, 0.707 * (shown.x - shown.y));
    return dot(max(facing, vec4(0.0)), vec4(0.55, 0.2, 0.2, 0.05)) * inverseSqrt(1.0 + dot(shown, shown));
}

// Shadows are cool and lit slopes warm. Relief fades once it is finer than pixels, and softens once
// one slope can fill the view.
fn shaded(color: vec3<f32>, light: f32, contrast: f32) -> vec3<f32> {
    let strength = smoothstep(2.5, 6.5, continent_log_px()) * mix(0.55, 1.0, smoothstep(-3.0, 2.0, ground.zoom));
    let change = (light - 1.0) * contrast * ground.hillshade * strength;
    // Dark colours brighten and keep their hue, where white would turn them to pastels.
    let sunlit = min(SUNLIGHT, 1.9 * color + 0.14);
    return mix(color * mix(vec3(1.0), SHADOW, saturate(-change)), sunlit, saturate(1.25 * change));
}

// Valley floors are a little darker than the crests beside them.
fn occlusion(relief: Relief, blocks_per_sample: f32) -> f32 {
    let hollow = relief.hollow * exaggeration(log2(blocks_per_sample));
    return 1.0 - ground.hillshade * clamp(0.45 * hollow, -0.04, 0.1);
}

// How much of a pixel a line covers, by its distance from the line's middle and the line's width.
fn stroke(distance_px: f32, width_px: f32) -> f32 {
    return saturate(0.5 * max(width_px, 1.0) + 0.5 - abs(distance_px)) * min(width_px, 1.0);
}

// The height under a pixel, and the metres that it changes by in a pixel.
fn height_at(spot: Spot) -> vec2<f32> {
    let words = corners(plane0, spot).words;
    let share = spot.at - floor(spot.at - 0.498) - 0.5;
    let rise = vec4<f32>(words - words.x) * METRES_PER_STEP;
    let rows = mix(rise.xz, rise.yw, share.x);
    let slope = vec2(mix(rise.y, rise.w - rise.z, share.y), rows.y - rows.x);
    return vec2(f32(words.x) * METRES_PER_STEP + mix(rows.x, rows.y, share.y), max(length(slope) * spot.samples_per_px, 1e-7));
}

// Metres between contour lines: 1, 2 or 5 times a power of ten.
fn contour_interval(zoom: f32) -> f32 {
    let wanted = min(exp2(0.8 * max(zoom, -4.0) + 2.7), highest() / 8.0);
    let step = round(log2(wanted) * 0.90309);
    let decade = floor((step + 0.5) / 3.0);
    let third = step - 3.0 * decade;
    return (1.0 + third * third) * exp2(decade * 3.321928);
}

// Every fifth line is heavier. Lines give way where they would crowd, and leave the coast alone.
fn contour(height: vec2<f32>) -> f32 {
    let interval = contour_interval(ground.zoom);
    let line = round(height.x / interval);
    let is_fifth = abs(fract(line / 5.0 + 0.1) - 0.1) < 0.05;
    let apart_px = interval / height.y;
    let room = smoothstep(3.0, 9.0, apart_px * select(1.0, 2.5, is_fifth)) * (1.0 - smoothstep(1500.0, 4000.0, apart_px));
    let cover = stroke((height.x - line * interval) / height.y, select(0.6, 1.15, is_fifth));
    return select(cover * room, 0.0, line == 0.0) * ground.contours * smoothstep(7.5, 9.0, continent_log_px());
}
