use super::{Shader, assert_constants, layout};
use vastmap::internals::terrain::erosion::{cell, grid, inherit_rivers, plan, settings};
use vastmap::internals::terrain::{ground, planes, rivers};

#[test]
fn the_pyramid_shares_its_structs_and_constants() {
    let shader = Shader::of(&plan::PROGRAM);
    assert_layout!(shader, settings::Scale: noise, uplift, kept, talus, margin, gains_detail, padding);
    let offsets = offsets!(
        settings::Settings: key, cut_rates, cut_starts, passes, sea_floor, highest, rain_level,
        width_factor, meanders, creep, min_detail, scales, noises
    );
    assert_eq!(layout(&shader, "Params"), (size_of::<settings::Settings>(), offsets));
    let constants = [
        ("SINK", cell::SINK),
        ("CHANNEL", cell::Link::CHANNEL),
        ("NO_BANK", cell::NO_BANK),
        ("USUAL_RAIN", cell::USUAL_RAIN),
        ("FINEST_LEVEL", cell::FINEST_LEVEL.into()),
        ("HIGHEST", planes::HIGHEST),
        ("FROZEN", grid::FROZEN),
        ("CLAIM_REACH", inherit_rivers::CLAIM_REACH),
        ("BANK_REACH", inherit_rivers::BANK_REACH),
        ("RIVER_LENGTH", settings::RIVER_LENGTH),
        ("RIVER_RAIN", settings::RIVER_RAIN),
        ("BASIN", settings::BASIN as i32),
        ("DROPLET_STEPS", settings::DROPLET_STEPS as i32),
        ("WARPS", settings::WARPS[0] as i32),
        ("BUMPS", settings::BUMPS as i32),
        ("COAST", settings::COAST as i32),
        ("MEANDERS", settings::MEANDERS[0] as i32),
        ("COUNTRY", settings::COUNTRY as i32),
    ];
    assert_constants(&shader, &constants.map(|(name, value)| (name, value.into())));
}

#[test]
fn rivers_share_their_reach_and_the_order_of_their_inputs() {
    let constants = [
        ("REACH", rivers::REACH),
        ("CELL_HEIGHT", cell::HEIGHT.index as i64),
        ("CELL_LINK", cell::LINK.index as i64),
        ("CELL_RIVER", cell::RIVER.index as i64),
        ("CELL_SURFACE", cell::SURFACE.index as i64),
    ];
    assert_constants(&Shader::of(&ground::RIVERS_PROGRAM), &constants);
}
