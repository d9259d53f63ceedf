//! The map styles of a terrain world: Atlas, Storybook, Natural, and the relief under its heights and its fields.

use super::biome_keys::Pattern;
use super::keys::WorldFile;
use super::planes::{BLEND_BIOMES, BLEND_WEIGHTS, HEIGHT, HUMIDITY, TEMPERATURE, WET, WINNER};
use super::streets::Streets;
use super::tints::{self, byte, ink, soil, wash};
use crate::kind::catalog::Catalog;
use crate::kind::style::{
    Buildings, Effect, Effects, GroundColors, Looks, NATURAL, SHINGLE, Style,
};
use crate::layer::color::{mix, opaque, rgb, smoothstep};
use crate::layer::{Meaning, biome::Biome, id::PlaneId};
use crate::math::hash::Key;

const LIGHT: &str = include_str!("../../shaders/terrain/style/relief.wgsl");
/// What the three styles of biomes share.
const GROUND: &str = concat!(
    include_str!("../../shaders/math/hash.wgsl"),
    include_str!("../../shaders/math/int64.wgsl"),
    include_str!("../../shaders/paint/crags.wgsl"),
    include_str!("../../shaders/terrain/style/blend.wgsl"),
    include_str!("../../shaders/terrain/style/greens.wgsl"),
    include_str!("../../shaders/terrain/style/latitudes.wgsl"),
    include_str!("../../shaders/terrain/style/rock.wgsl"),
    include_str!("../../shaders/terrain/style/streets.wgsl"),
);
const ATLAS: &[&str] = &[LIGHT, GROUND, include_str!("../../shaders/terrain/style/atlas.wgsl")];
const STORYBOOK: &[&str] = &[
    LIGHT,
    GROUND,
    include_str!("../../shaders/terrain/style/patterns.wgsl"),
    include_str!("../../shaders/terrain/style/storybook.wgsl"),
];
const MATERIALS: &[&str] =
    &[LIGHT, GROUND, include_str!("../../shaders/terrain/style/natural.wgsl")];
const HEIGHTS: &[&str] = &[LIGHT, include_str!("../../shaders/terrain/style/heights.wgsl")];
const FIELD: &[&str] = &[LIGHT, include_str!("../../shaders/terrain/style/field.wgsl")];

/// Each style reads the first few.
const PLANES: [PlaneId; 7] =
    [HEIGHT, WET, WINNER, BLEND_BIOMES, BLEND_WEIGHTS, TEMPERATURE, HUMIDITY];
/// The table of the colours that a style gives to biomes.
const TINTS: usize = 1;

pub fn looks(world: &WorldFile, seed: u64, catalog: &Catalog) -> Looks {
    let mut patterns = [Pattern::Plain; 256];
    world.biomes.iter().for_each(|(_, it)| patterns[usize::from(it.common.id)] = it.pattern);
    let table = |row: &dyn Fn(&Biome, Pattern) -> [u8; 4]| {
        let mut rows = [[0; 4]; 256];
        for biome in &catalog.biomes {
            rows[usize::from(biome.id)] = row(biome, patterns[usize::from(biome.id)]);
        }
        rows
    };
    let colors = table(&|biome, _| opaque(rgb(biome.color)));
    let traits = table(&tints::traits);
    let canopies = table(&|biome, _| {
        let [on_black, on_white] =
            [0.0, 255.0].map(|it| catalog.life.tinted(biome.id, [it; 3], 1.0));
        let [red, green, blue, _] = opaque(on_black);
        [red, green, blue, byte(1.0 - (on_white[0] - on_black[0]) / 255.0)]
    });

    let relief = Style {
        numbers: numbers(world, seed, catalog),
        effects: Effects::of(&[Effect::Hillshade, Effect::Contours]),
        has_sheets: true,
        ..Style::new("relief", "height", HEIGHTS, &PLANES[..2])
    };
    let atlas = Style {
        name: "atlas",
        layer: "biome",
        sources: ATLAS,
        planes: PLANES.to_vec(),
        tables: vec![colors, table(&ink), traits, canopies],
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

/// The shaders' `ground.numbers`: the scale of the land and the cities' biome, the low and the high
/// halves of the streets' key, and log2 of the blocks from one pole to the next.
fn numbers(world: &WorldFile, seed: u64, catalog: &Catalog) -> [[f32; 4]; 4] {
    let heights = catalog.layers.iter().find(|layer| layer.meaning == Meaning::Height);
    // The ground seldom comes near its bounds.
    let [lowest, highest] = heights.map_or([0.0; 2], |layer| layer.range.map(|it| 0.8 * it));
    let city = world.biome_id(&world.cities.biome).map_or(-1.0, f64::from);
    let land = [highest.max(1.0), (-lowest).max(1.0), catalog.feature_blocks.log2(), city];

    let Key { column, row } = Streets::new(seed).key();
    let halves = |shift: u32| {
        [column[0], column[1], row[0], row[1]].map(|word| f32::from((word >> shift) as u16))
    };
    let climate = &world.temperature;
    let to_pole =
        if climate.latitude > 0.0 { climate.equator.abs_diff(climate.pole) } else { u64::MAX };
    let poles = (2.0 * to_pole.max(1) as f32).log2();
    [land.map(|it| it as f32), halves(0), halves(16), [poles, 0.0, 0.0, 0.0]]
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
