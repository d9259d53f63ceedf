//! The side world's structs and constants.

use super::{Shader, assert_constants, layout};
use crate::side::side;
use vastmap::internals::noise::lattice;
use vastmap::internals::side::{
    blocks, body::Purpose, fields::Output, ground, keys, params, profile, stage, strata,
    style::Pattern,
};

#[test]
fn the_side_world_shares_its_structs_and_constants() {
    let shader = Shader::of(&stage::PROGRAM);
    assert_layout!(shader, lattice::Lattice: key, bits, padding);
    assert_layout!(shader, stage::Job: first_x, first_z, first_cell, padding);
    assert_layout!(shader, params::Params: fields, ground, biomes, bodies);
    assert_layout!(
        shader,
        params::Fields: climate, density, continents, warp, site_key, means, climate_contrast,
        density_contrast, continent_share, cell_bits, warp_reach, site_reach, tiering, tier_bits, choices
    );
    assert_layout!(
        shader,
        params::Ground: broad, cave, patch_noise, fine, cell_key, shelves_from, rock_from, roughness,
        firmness, clearing, swell, sea_depth, padding, diamond_chance, more_padding
    );
    let constants = [
        ("MAX_BIOMES", keys::MAX_BIOMES as i64),
        ("MAX_BODIES", keys::MAX_BODIES as i64),
        ("STEPS", keys::STEPS as i64),
        ("BODY_MARGIN", params::BODY_MARGIN.into()),
        ("FLOATING", params::FLOATING.into()),
        ("HOLLOW", params::HOLLOW.into()),
        ("ROOTED", params::ROOTED.into()),
        ("OUTPUT_DENSITY", Output::Density as i64),
        ("OUTPUT_BIOME", Output::Biome as i64),
        ("WRITE_BLOCKS", stage::WRITE_BLOCKS.into()),
        ("WHOLE", profile::WHOLE.into()),
        ("HULL", profile::HULL.into()),
        ("FOR_BODY", Purpose::Body as i64),
        ("FOR_TUFT", Purpose::Tuft as i64),
        ("FOR_DIAMOND", Purpose::Diamond as i64),
        ("FOR_SPLIT", Purpose::Split as i64),
        ("BANDS", strata::BANDS.into()),
        ("PENDING", ground::PENDING.into()),
        ("FAR_HILLS", ground::FAR_HILLS.into()),
        ("FAR_ROCK", ground::FAR_ROCK.into()),
        ("DIAMOND_SQUARE", ground::DIAMOND_SQUARE.into()),
        ("STRIP_ROWS", stage::STRIP_ROWS.into()),
    ];
    assert_constants(&shader, &constants);
    assert_eq!(assert_block_ids(&shader), 6);
}

#[test]
fn the_side_style_shares_its_constants() {
    let world = side(7);
    let sources = vastmap::internals::generator(&world).looks.styles[0].sources.concat();
    let constants: Vec<&str> = sources.lines().filter(|line| line.starts_with("const ")).collect();
    let shader = Shader::new(&constants.join("\n"));
    assert_eq!(assert_block_ids(&shader), 21);
    let constants = [
        ("FAR_HILLS", ground::FAR_HILLS.into()),
        ("FAR_ROCK", ground::FAR_ROCK.into()),
        ("COBBLES", Pattern::Cobbles as i64),
        ("LAYERS", Pattern::Layers as i64),
        ("BRICKS", Pattern::Bricks as i64),
        ("FIBRES", Pattern::Fibres as i64),
        ("GLAZE", Pattern::Glaze as i64),
        ("NUGGETS", Pattern::Nuggets as i64),
        ("SPOTS", Pattern::Spots as i64),
    ];
    assert_constants(&shader, &constants);
}

/// Checks each constant that is named after a block, and counts them.
fn assert_block_ids(shader: &Shader) -> usize {
    let names = shader.module.constants.iter().filter_map(|(_, it)| it.name.as_deref());
    let ids: Vec<(&str, i64)> = names
        .filter_map(|name| Some((name, blocks::id_of(&name.to_lowercase())?.into())))
        .collect();
    assert_constants(shader, &ids);
    ids.len()
}
