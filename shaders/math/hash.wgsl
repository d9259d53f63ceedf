// The coordinate hash.
// The twin of src/math/hash.rs. A 64-bit number is a vec2<u32>, low word first.

const MIX_A = 0x21F0AAADu;
const MIX_B = 0x735A2D97u;
const GOLDEN_32 = 0x9E3779B9u;

struct Key {
    column: vec2<u32>,
    row: vec2<u32>,
}

fn hash(key: Key, x: vec2<u32>, z: vec2<u32>) -> u32 {
    return join(half(key.column, x), half(key.row, z));
}

fn half(key: vec2<u32>, coordinate: vec2<u32>) -> u32 {
    return mix32(mix32(coordinate.x ^ key.x) + (coordinate.y ^ key.y) * GOLDEN_32);
}

fn join(column: u32, row: u32) -> u32 {
    return scramble(column ^ row);
}

fn pair(hashed: u32) -> vec2<i32> {
    return vec2(i32(hashed & 0xFFFFu), i32(hashed >> 16u));
}

fn mix32(value: u32) -> u32 {
    return scramble(value ^ (value >> 16u));
}

fn scramble(value: u32) -> u32 {
    let first = value * MIX_A;
    let second = (first ^ (first >> 15u)) * MIX_B;
    return second ^ (second >> 15u);
}

fn scramble4(value: vec4<u32>) -> vec4<u32> {
    let first = value * MIX_A;
    let second = (first ^ (first >> vec4(15u))) * MIX_B;
    return second ^ (second >> vec4(15u));
}
