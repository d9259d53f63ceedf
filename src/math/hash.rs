//! The coordinate hash. It defines every world, so it can never change.
//!
//! A hash joins a column half, which depends on `x` alone, with a row half, which depends on `z`
//! alone. Loops compute each half once and pay two multiplications per point.

use bytemuck::{Pod, Zeroable};

pub const MIX_A: u32 = 0x21F0_AAAD;
pub const MIX_B: u32 = 0x735A_2D97;
pub const GOLDEN_32: u32 = 0x9E37_79B9;
pub const GOLDEN_64: u64 = 0x9E37_79B9_7F4A_7C15;

/// A hash key, made from a world's seed and a field's name, so that all fields are independent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Key {
    pub column: [u32; 2],
    pub row: [u32; 2],
}

impl Key {
    pub fn new(seed: u64, salt: &str) -> Self {
        let column = mix64(mix64(seed).wrapping_add(hash_bytes(salt.as_bytes())));
        let row = mix64(column.wrapping_add(GOLDEN_64));
        Self { column: words(column), row: words(row) }
    }
}

#[inline]
pub fn hash(key: Key, x: i64, z: i64) -> u32 {
    join(half(key.column, x), half(key.row, z))
}

#[inline]
pub fn half(key: [u32; 2], coordinate: i64) -> u32 {
    let [low, high] = words(coordinate as u64);
    mix(mix(low ^ key[0]).wrapping_add((high ^ key[1]).wrapping_mul(GOLDEN_32)))
}

#[inline]
pub fn join(column: u32, row: u32) -> u32 {
    scramble(column ^ row)
}

/// The two independent 16-bit values in a hash, for fields that have two components.
#[inline]
pub fn pair(hash: u32) -> [i32; 2] {
    [(hash & 0xFFFF) as i32, (hash >> 16) as i32]
}

/// Maps a hash evenly onto `0..count`.
#[inline]
pub fn below(hash: u32, count: u32) -> u32 {
    ((u64::from(hash) * u64::from(count)) >> 32) as u32
}

#[inline]
fn mix(value: u32) -> u32 {
    scramble(value ^ (value >> 16))
}

#[inline]
fn scramble(value: u32) -> u32 {
    let value = value.wrapping_mul(MIX_A);
    let value = (value ^ (value >> 15)).wrapping_mul(MIX_B);
    value ^ (value >> 15)
}

fn mix64(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// FNV-1a with a final mix: for salts, seeds given as text, and digests.
pub fn hash_bytes(bytes: &[u8]) -> u64 {
    let step = |state: u64, byte: &u8| (state ^ u64::from(*byte)).wrapping_mul(0x100_0000_01B3);
    mix64(bytes.iter().fold(0xCBF2_9CE4_8422_2325, step))
}

/// Low word first, as shaders hold 64-bit numbers.
#[inline]
pub fn words(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

/// The inverse of [`words`].
#[inline(always)]
pub fn long([low, high]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
