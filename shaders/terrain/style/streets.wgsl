// The streets of cities. `street_distance` is the twin of src/terrain/streets.rs, by which houses are placed.

const STREET_SPACING = 62u;
// No wall stands closer to the middle of a street than this many metres.
const STREET_HALF_WIDTH = 2.3;
// A sheet knows of streets up to this many metres away.
const STREET_REACH = 12.0;

// The key's words come in halves, which floats hold exactly.
fn street_key() -> Key {
    let whole = vec4<u32>(ground.numbers[1]) | (vec4<u32>(ground.numbers[2]) << vec4(16u));
    return Key(whole.xy, whole.zw);
}

// The square that holds a block, as a 64-bit number, and the block's place in it.
fn street_square(block: vec2<u32>) -> vec3<u32> {
    // Dividing the complement of a negative number rounds it down.
    let flip = sign_mask(block);
    let size = block ^ vec2(flip);
    let upper = ((size.y % STREET_SPACING) << 16u) | (size.x >> 16u);
    let lower = ((upper % STREET_SPACING) << 16u) | (size.x & 0xFFFFu);
    let square = vec2(((upper / STREET_SPACING) << 16u) | (lower / STREET_SPACING), size.y / STREET_SPACING) ^ vec2(flip);
    return vec3(square, block.x - square.x * STREET_SPACING);
}

// From a square's corner to the centre of the cell in another. `step` runs from 0 to 2 on each axis.
fn cell_centre(columns: vec3<u32>, rows: vec3<u32>, step: vec2<i32>) -> vec2<f32> {
    let shares = vec2<f32>(pair(join(columns[step.x], rows[step.y]))) / 65536.0;
    return (vec2<f32>(step) - 0.875 + 0.75 * shares) * f32(STREET_SPACING);
}

fn halves_around(key: vec2<u32>, square: vec2<u32>) -> vec3<u32> {
    return vec3(half(key, offset_by(square, -1)), half(key, square), half(key, offset_by(square, 1)));
}

// The metres from the middle of a sample to that of the nearest street.
fn street_distance(sample: Sample) -> f32 {
    let at = vec2<i32>(sample.position.xy);
    let level = u32(round(log2(sample.blocks_per_sample)));
    let x = street_square(shifted_left(offset_by(sample.first.xy, at.x), level));
    let z = street_square(shifted_left(offset_by(sample.first.zw, at.y), level));
    let columns = halves_around(street_key().column, x.xy);
    let rows = halves_around(street_key().row, z.xy);
    let place = vec2<f32>(vec2(x.z, z.z)) + sample.blocks_per_sample / 2.0;
    var own = vec2(1e4);
    for (var index = 0u; index < 9u; index += 1u) {
        let centre = cell_centre(columns, rows, vec2<i32>(vec2(index % 3u, index / 3u))) - place;
        own = select(own, centre, dot(centre, centre) < dot(own, own));
    }
    var nearest = 1e4;
    for (var index = 0u; index < 9u; index += 1u) {
        let other = cell_centre(columns, rows, vec2<i32>(vec2(index % 3u, index / 3u))) - place;
        let gap = distance(own, other);
        nearest = min(nearest, select(1e4, (dot(other, other) - dot(own, own)) / (2.0 * max(gap, 1.0)), gap > 1.0));
    }
    return nearest;
}

// Puts how near a street is into the relief's fourth number, below zero, where no thin river has it.
fn with_streets(numbers: vec4<f32>, blend: Blend, sample: Sample) -> vec4<f32> {
    let city = dot(blend.dry, select(vec4(0.0), vec4(1.0), blend.ids == vec4(i32(ground.numbers[0].w))));
    if city < 0.002 || numbers.w > 0.0 || sample.blocks_per_sample > 4.0 {
        return numbers;
    }
    // Streets narrow to nothing where the town ends.
    let metres = street_distance(sample) + STREET_REACH * 0.4 * (1.0 - smoothstep(0.0, 0.08, city));
    return vec4(numbers.xyz, min(metres - STREET_REACH, 0.0) / STREET_REACH);
}

fn river_cover(numbers: vec4<f32>) -> f32 {
    return max(numbers.w, 0.0);
}

struct Street {
    // How much of the pixel it covers, and how much of that is within its kerbs.
    cover: f32,
    paving: f32,
}

fn street_at(numbers: vec4<f32>, spot: Spot) -> Street {
    let metres_per_px = exp2(ground.zoom);
    let inside_px = (STREET_HALF_WIDTH - STREET_REACH * (1.0 + numbers.w)) / metres_per_px;
    let shown = ground.textures * (1.0 - smoothstep(2.0, 3.0, ground.zoom)) * select(1.0, 0.3, ground.highlight >= 0);
    // From afar the kerbs move outward, so that the paving between them still shows.
    let kerb_px = max(0.3 / metres_per_px, 0.8);
    let outward_px = saturate(ground.zoom + 0.5) * kerb_px;
    return Street(saturate(inside_px + outward_px + 0.5) * shown, saturate(inside_px + outward_px - kerb_px + 0.5));
}

fn paved(under: vec3<f32>, street: Street, kerb: vec3<f32>, paving: vec3<f32>) -> vec3<f32> {
    return mix(under, mix(kerb, paving, street.paving), street.cover);
}
