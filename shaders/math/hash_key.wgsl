// Derives a hash key from a seed.
// The twin of `Key::new` in src/math/hash.rs, for a kernel that takes many seeds.

// `salt` is the hash of the key's name.
fn key_of(seed: vec2<u32>, salt: vec2<u32>) -> Key {
    let column = mix64(sum(mix64(seed), salt));
    return Key(column, mix64(sum(column, vec2(GOLDEN_LOW, GOLDEN_32))));
}

fn mix64(value: vec2<u32>) -> vec2<u32> {
    let first = product(fold64(value, 30u), vec2(0x1CE4E5B9u, 0xBF58476Du));
    let second = product(fold64(first, 27u), vec2(0x133111EBu, 0x94D049BBu));
    return fold64(second, 31u);
}

// `value ^ (value >> bits)`, for 1 to 31 bits.
fn fold64(value: vec2<u32>, bits: u32) -> vec2<u32> {
    return value ^ vec2((value.x >> (bits & 31u)) | (value.y << ((32u - bits) & 31u)), value.y >> (bits & 31u));
}
