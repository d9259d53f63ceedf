//! The map styles of a terrain world: Atlas, Storybook, Natural, and the relief under its heights and its fields.

use super::biome_keys::Pattern;
use super::planes::{BLEND_BIOMES, BLEND_WEIGHTS, HEIGHT, HUMIDITY, TEMPERATURE, WET, WINNER};
use crate::kind::catalog::Catalog;
use crate::kind::style::{
    Buildings, Effect, Effects, GroundColors, Looks, NATURAL, SHINGLE, Style,
};
use crate::layer::color::{Rgb, along, mix, opaque, rgb, smoothstep};
use crate::layer::{Meaning, biome::Biome, id::PlaneId};

const LIGHT: &str = include_str!("../../shaders/terrain/style/relief.wgsl");
const BLEND: &str = include_str!("../../shaders/terrain/style/blend.wgsl");
const ATLAS: &[&str] = &[LIGHT, BLEND, include_str!("../../shaders/terrain/style/atlas.wgsl")];
const STORYBOOK: &[&str] = &[
    LIGHT,
    BLEND,
    include_str!("../../shaders/terrain/style/patterns.wgsl"),
    include_str!("../../shaders/terrain/style/storybook.wgsl"),
];
const MATERIALS: &[&str] =
    &[LIGHT, BLEND, include_str!("../../shaders/terrain/style/natural.wgsl")];
const HEIGHTS: &[&str] = &[LIGHT, include_str!("../../shaders/terrain/style/heights.wgsl")];
const FIELD: &[&str] = &[LIGHT, include_str!("../../shaders/terrain/style/field.wgsl")];

/// Each style reads the first few.
const PLANES: [PlaneId; 7] =
    [HEIGHT, WET, WINNER, BLEND_BIOMES, BLEND_WEIGHTS, TEMPERATURE, HUMIDITY];
/// The table of the colours that a style gives to biomes.
const TINTS: usize = 1;

pub fn looks(catalog: &Catalog, patterns: &[Pattern; 256]) -> Looks {
    let table = |row: &dyn Fn(&Biome, Pattern) -> [u8; 4]| {
        let mut rows = [[0; 4]; 256];
        for biome in &catalog.biomes {
            rows[usize::from(biome.id)] = row(biome, patterns[usize::from(biome.id)]);
        }
        rows
    };
    let colors = table(&|biome, _| opaque(rgb(biome.color)));
    let traits = table(&|biome, pattern| [pattern as u8, byte(iciness(biome, pattern)), 0, 0]);
    let canopies = table(&|biome, _| {
        let [on_black, on_white] =
            [0.0, 255.0].map(|it| catalog.life.tinted(biome.id, [it; 3], 1.0));
        let [red, green, blue, _] = opaque(on_black);
        [red, green, blue, byte(1.0 - (on_white[0] - on_black[0]) / 255.0)]
    });

    let heights = catalog.layers.iter().find(|layer| layer.meaning == Meaning::Height);
    // The ground seldom comes near its bounds.
    let [lowest, highest] = heights.map_or([0.0; 2], |layer| layer.range.map(|it| 0.8 * it));
    let world = [highest.max(1.0), (-lowest).max(1.0), catalog.feature_blocks.log2(), 0.0];
    let relief = Style {
        numbers: [world.map(|it| it as f32), [0.0; 4], [0.0; 4], [0.0; 4]],
        effects: Effects::of(&[Effect::Hillshade, Effect::Contours]),
        has_sheets: true,
        ..Style::new("relief", "height", HEIGHTS, &PLANES[..2])
    };
    let atlas = Style {
        name: "atlas",
        layer: "biome",
        sources: ATLAS,
        planes: PLANES.to_vec(),
        tables: vec![colors, table(&atlas_tint), traits, canopies],
        tints: Some((Effect::Ecotones, TINTS)),
        effects: relief.effects.with(Effect::Ecotones, true).with(Effect::Textures, true),
        buildings: Some(Buildings::FromAbove),
        ..relief.clone()
    };
    let storybook = Style {
        name: "storybook",
        sources: STORYBOOK,
        planes: PLANES[..5].to_vec(),
        tables: vec![colors, table(&wash), traits],
        tints: Some((Effect::Textures, TINTS)),
        effects: atlas.effects.with(Effect::Animation, true),
        buildings: Some(Buildings::FromTheFront),
        ..atlas.clone()
    };
    let natural = Style {
        name: NATURAL,
        sources: MATERIALS,
        planes: PLANES[..5].to_vec(),
        tables: vec![colors, table(&soil), traits, canopies],
        tints: Some((Effect::Textures, TINTS)),
        effects: atlas.effects.with(Effect::Contours, false),
        ..atlas.clone()
    };
    let effects = Effects::of(&[Effect::Hillshade]);
    let field_style = Some(Style { sources: FIELD, effects, ..relief.clone() });
    let ground = |biome: &Biome| {
        let id = usize::from(biome.id);
        ground_colors(biome, patterns[id], canopies[id])
    };
    let ground_colors = catalog.biomes.iter().map(ground).collect();
    Looks {
        styles: vec![atlas, storybook, natural, relief],
        field_style,
        ground_colors,
        ..Looks::default()
    }
}

/// `canopy` is the colour of its plants times their cover, and that cover.
fn ground_colors(biome: &Biome, pattern: Pattern, canopy: [u8; 4]) -> GroundColors {
    let [red, green, blue, _] = soil(biome, pattern);
    let bare = if pattern == Pattern::Waves { SHINGLE } else { rgb([red, green, blue]) };
    let cover = f32::from(canopy[3]) / 255.0;
    let leaves = [0, 1, 2].map(|channel| 0.8 * f32::from(canopy[channel]) / cover.max(0.004));
    GroundColors {
        biome: biome.id,
        bare,
        wooded: mix(bare, leaves, smoothstep(0.08, 0.6, cover.into())),
    }
}

/// A biome's hue as a pale printing ink. The last byte is how far it overrides the climate's tint.
fn atlas_tint(biome: &Biome, pattern: Pattern) -> [u8; 4] {
    const SEA: &[[u8; 3]] = &[[84, 132, 182], [160, 206, 222], [226, 240, 246]];
    let (color, light) = (rgb(biome.color), lightness(biome));
    let tint = match pattern {
        Pattern::Waves => along(SEA, light / 0.9),
        Pattern::Streets => mix(restrained(color, 205.0, 30.0), [228.0, 214.0, 192.0], 0.7),
        _ => restrained(color, 128.0 + 124.0 * light, 46.0),
    };
    let [red, green, blue, _] = opaque(tint);
    [red, green, blue, byte(0.8 * smoothstep(0.88, 0.97, light.into()))]
}

/// A biome's colour as watercolour on warm paper.
fn wash(biome: &Biome, pattern: Pattern) -> [u8; 4] {
    const SEA: &[[u8; 3]] =
        &[[28, 70, 122], [76, 152, 196], [96, 176, 210], [130, 208, 220], [236, 246, 248]];
    let (color, light) = (rgb(biome.color), lightness(biome));
    let thinned = restrained(color, 82.0 + 168.0 * light, 68.0);
    opaque(match pattern {
        Pattern::Waves => mix(color, along(SEA, light.sqrt()), 0.85),
        Pattern::Streets => mix(color, [210.0, 196.0, 156.0], 0.75),
        Pattern::Tufts => mix(thinned, [116.0, 172.0, 96.0], 0.3),
        _ => mix(thinned, [244.0, 230.0, 180.0], 0.24 * (1.0 - light)),
    })
}

/// A biome's colour as ground in daylight. A map's greens become those of grass, and of a forest's floor.
fn soil(biome: &Biome, pattern: Pattern) -> [u8; 4] {
    const GRASS: Rgb = [104.0, 134.0, 64.0];
    let (color @ [red, green, blue], light) = (rgb(biome.color), lightness(biome));
    let snow = smoothstep(0.88, 0.96, (blue.min(red) / 255.0).into());
    let muted = mix(restrained(color, 52.0 + 156.0 * light, 44.0), [236.0, 240.0, 246.0], snow);
    let verdure = smoothstep(
        -0.1,
        0.25,
        ((green - red).min(green - 0.9 * blue + 8.0) / green.max(1.0)).into(),
    );
    opaque(match pattern {
        Pattern::Waves => color,
        Pattern::Tufts => mix(muted, [92.0, 114.0, 56.0], 0.8 * verdure),
        Pattern::Streets => mix(muted, GRASS, 0.35),
        _ => mix(muted, GRASS, 0.75 * verdure),
    })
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

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}
