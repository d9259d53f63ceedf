// The block at which a level's sample is taken. The twin of src/math/coords.rs.

const GOLDEN_LOW = 0x7F4A7C15u;

fn sample_block(index: vec2<u32>, level: u32, cell_size: u32) -> vec2<u32> {
    let crossed = index.x * GOLDEN_32 + index.y * GOLDEN_LOW;
    let golden = vec2(index.x * GOLDEN_LOW, multiply_high(index.x, GOLDEN_LOW) + crossed);
    let is_scattered = level >= 32u || (1u << (level & 31u)) > cell_size;
    let inside = select(vec2(0u, 0x80000000u), golden, is_scattered);
    // Shift the 128 bits of `index` and `inside` left by the level, and keep the top 64.
    let words = select(vec3(inside.y, index.x, index.y), vec3(inside.x, inside.y, index.x), level >= 32u);
    return (words.yz << vec2(level & 31u)) | ((words.xy >> vec2(1u)) >> vec2(~level & 31u));
}

fn sample_centre(index: vec2<u32>, level: u32) -> vec2<u32> {
    return shifted_left(index, level) | select(shifted_left(vec2(1u, 0u), level - 1u), vec2(0u), level == 0u);
}
