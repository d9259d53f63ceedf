//! The colour that each style gives to a biome.
//!
//! The preset's colours only tell its biomes apart, so the styles tame them. Any other colour is one that a
//! designer chose, and loses no more than its glare.

use super::biome_keys::Pattern;
use crate::layer::biome::Biome;
use crate::layer::color::{Rgb, along, mix, opaque, rgb, smoothstep};

pub const PRESET_COLORS: [(&str, u32); 26] = [
    ("abyss", 0x000033),
    ("ocean", 0x000080),
    ("shallow_water", 0x1E90FF),
    ("frozen_ocean", 0xA5F2F3),
    ("bright_sand", 0xFFF8DC),
    ("sandy_beach", 0xF4A460),
    ("rocky_beach", 0x8B7D6B),
    ("mangroves", 0x556B2F),
    ("snow_desert", 0xF0F8FF),
    ("tundra", 0xBDB76B),
    ("taiga", 0x2F4F4F),
    ("steppe", 0xC2B280),
    ("green_plains", 0x7CFC00),
    ("mixed_forest", 0x228B22),
    ("swamps", 0x2E8B57),
    ("sandy_desert", 0xEDC9AF),
    ("savanna", 0xE6DAA6),
    ("dry_shrubs", 0x8FBC8F),
    ("tropical_jungle", 0x004B49),
    ("canyons", 0x8B4513),
    ("gray_rocks", 0x696969),
    ("alpine_tundra", 0xA9A9A9),
    ("snowy_peak", 0xFFFFFF),
    ("city", 0xC9BCA8),
    ("badlands", 0xC85A17),
    ("sand_dunes", 0xE3C565),
];

fn is_chosen(biome: &Biome) -> bool {
    let [red, green, blue] = biome.color;
    !PRESET_COLORS.contains(&(biome.name.as_str(), u32::from_be_bytes([0, red, green, blue])))
}

/// The row of `TRAITS` in `blend.wgsl`.
pub fn traits(biome: &Biome, pattern: Pattern) -> [u8; 4] {
    let [red, green, blue] = rgb(biome.color);
    let looks_wet = blue > red + 20.0 && green > red && blue > 0.75 * green;
    let is_water = pattern == Pattern::Waves || (pattern == Pattern::Plain && looks_wet);
    let [chosen, water] = [is_chosen(biome), is_water].map(f32::from);
    [pattern as u8, byte(iciness(biome, pattern)), byte(chosen), byte(chosen * water)]
}

/// A biome's colour as a printing ink. The last byte is how far it overrides the climate's tint.
pub fn ink(biome: &Biome, pattern: Pattern) -> [u8; 4] {
    const SEA: &[[u8; 3]] = &[[84, 132, 182], [160, 206, 222], [226, 240, 246]];
    let (color, light) = (rgb(biome.color), lightness(biome));
    let tint = match pattern {
        Pattern::Streets => mix(restrained(color, 205.0, 30.0), [228.0, 214.0, 192.0], 0.7),
        _ if is_chosen(biome) => restrained(color, 26.0 + 224.0 * light, 130.0),
        Pattern::Waves => along(SEA, light / 0.9),
        _ => restrained(color, 128.0 + 124.0 * light, 46.0),
    };
    let [red, green, blue, _] = opaque(tint);
    let snow = 0.8 * smoothstep(0.88, 0.97, light.into());
    [red, green, blue, byte(if is_chosen(biome) { 0.92 } else { snow })]
}

/// A biome's colour as watercolour on warm paper.
pub fn wash(biome: &Biome, pattern: Pattern) -> [u8; 4] {
    const SEA: &[[u8; 3]] =
        &[[28, 70, 122], [76, 152, 196], [96, 176, 210], [130, 208, 220], [236, 246, 248]];
    let (color, light) = (rgb(biome.color), lightness(biome));
    let thinned = restrained(color, 82.0 + 168.0 * light, 68.0);
    opaque(match pattern {
        Pattern::Streets => mix(color, [210.0, 196.0, 156.0], 0.75),
        _ if is_chosen(biome) => restrained(color, 32.0 + 220.0 * light, 130.0),
        Pattern::Waves => mix(color, along(SEA, light.sqrt()), 0.85),
        Pattern::Tufts => mix(thinned, [116.0, 172.0, 96.0], 0.3),
        _ => mix(thinned, [244.0, 230.0, 180.0], 0.24 * (1.0 - light)),
    })
}

/// A biome's colour as ground in daylight. A map's greens become those of grass, and of a forest's floor.
pub fn soil(biome: &Biome, pattern: Pattern) -> [u8; 4] {
    const GRASS: Rgb = [104.0, 134.0, 64.0];
    const SNOW: Rgb = [236.0, 240.0, 246.0];
    let (color @ [red, green, blue], light) = (rgb(biome.color), lightness(biome));
    let snow = smoothstep(0.88, 0.96, (blue.min(red) / 255.0).into());
    let muted = mix(restrained(color, 52.0 + 156.0 * light, 44.0), SNOW, snow);
    let verdure = smoothstep(
        -0.1,
        0.25,
        ((green - red).min(green - 0.9 * blue + 8.0) / green.max(1.0)).into(),
    );
    opaque(match pattern {
        Pattern::Waves => color,
        Pattern::Streets => mix(muted, GRASS, 0.6),
        _ if is_chosen(biome) => mix(restrained(color, 20.0 + 196.0 * light, 80.0), SNOW, snow),
        Pattern::Tufts => mix(muted, [88.0, 106.0, 54.0], 0.7 * verdure),
        _ => weathered(mix(muted, GRASS, 0.62 * verdure)),
    })
}

/// Reds that suit a map glare in sunlight.
fn weathered(color @ [red, green, _]: Rgb) -> Rgb {
    mix(color, [0.3 * red + 0.7 * green; 3], 0.3 * ((red - green) / 64.0 - 0.2).clamp(0.0, 1.0))
}

/// The same hue at another lightness, with no channel much further than `spread` from that.
fn restrained(color: Rgb, lightness: f32, spread: f32) -> Rgb {
    let offsets = color.map(|channel| channel - luma(color));
    let widest = offsets.iter().fold(0.0_f32, |widest, it| widest.max(it.abs()));
    offsets.map(|offset| lightness + offset * spread / (spread * spread + widest * widest).sqrt())
}

/// A sea biome that is nearly white is ice.
fn iciness(biome: &Biome, pattern: Pattern) -> f32 {
    let may_be_sea = matches!(pattern, Pattern::Waves | Pattern::Plain);
    f32::from(may_be_sea) * smoothstep(0.74, 0.84, lightness(biome).into())
}

fn lightness(biome: &Biome) -> f32 {
    luma(rgb(biome.color)) / 255.0
}

fn luma([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

pub fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}
