// Paints biomes, and blends them with those around. The twin of src/terrain/repaint.rs.

struct Params {
    unused: vec4<u32>,
}

fn bytes_of(word: i32) -> vec4<u32> {
    return (vec4(bitcast<u32>(word)) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

fn word_of(bytes: vec4<u32>) -> i32 {
    return bitcast<i32>(bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u));
}

fn blended(record: i32, generated_biomes: i32, generated_weights: i32) -> vec2<i32> {
    let dab = bitcast<u32>(record);
    var biomes = bytes_of(generated_biomes);
    var weights = bytes_of(generated_weights);
    let own = dab & 0xFFFu;
    let other = select(biomes.x, (dab >> 12u) & 0xFFFu, ((dab >> 12u) & 0xFFFu) < 256u);
    if own < 256u {
        let part = select(dab >> 24u, 0u, other == own);
        return vec2(word_of(vec4(own, select(other, own, part == 0u), own, own)), word_of(vec4(255u - part, part, 0u, 0u)));
    }
    let share = min(dab >> 24u, weights.x / 2u);
    if share == 0u || other == biomes.x {
        return vec2(generated_biomes, generated_weights);
    }
    let is_slot = vec4(false, biomes.y == other, biomes.y != other && biomes.z == other, biomes.y != other && biomes.z != other);
    weights = weights * (255u - share) / 255u;
    let had = select(vec4(0u), weights, is_slot & (biomes == vec4(other)));
    weights = select(weights, vec4(min(had.y + had.z + had.w + share, weights.x)), is_slot);
    biomes = select(biomes, vec4(other), is_slot);
    weights.x = 255u - weights.y - weights.z - weights.w;
    if weights.w > weights.z {
        weights = weights.xywz;
        biomes = biomes.xywz;
    }
    if weights.z > weights.y {
        weights = weights.xzyw;
        biomes = biomes.xzyw;
    }
    return vec2(word_of(select(biomes, vec4(biomes.x), weights == vec4(0u))), word_of(weights));
}

@compute @workgroup_size(WORKGROUP)
fn repaint(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_inside(id) {
        return;
    }
    let dabs = record_words(id, 1u, 0u);
    let biomes = input_of(id, 0u);
    let weights = input_of(id, 1u);
    let a = blended(dabs.x, biomes.x, weights.x);
    let b = blended(dabs.y, biomes.y, weights.y);
    let c = blended(dabs.z, biomes.z, weights.z);
    let d = blended(dabs.w, biomes.w, weights.w);
    write(id, 0u, vec4(a.x, b.x, c.x, d.x) & vec4(255));
    write(id, 1u, vec4(a.x, b.x, c.x, d.x));
    write(id, 2u, vec4(a.y, b.y, c.y, d.y));
}
