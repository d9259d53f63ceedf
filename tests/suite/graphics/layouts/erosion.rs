//! The erosion's structs and constants.

use super::{Shader, assert_constants, layout};
use vastmap::internals::terrain::erosion::cell::{self, Link};
use vastmap::internals::terrain::erosion::{
    grid, inherit_rivers, parents, plan, river_course, settings, wear,
};
use vastmap::internals::terrain::{ground, planes, streams, waters};

#[test]
fn the_erosion_shares_its_structs_and_constants() {
    let shader = Shader::of(&plan::PROGRAM);
    assert_layout!(
        shader,
        settings::Scale: paces, noise, grain, creep, min_drop, level_drop, steepest, spared, talus, margin,
        gains_detail
    );
    let (size, mut members) = layout(&shader, "Params");
    // The shader spells the padding in two members.
    members.remove(13);
    let offsets = offsets!(
        settings::Settings: key, cut_rates, cut_starts, uplift, sea_floor, highest, rain_level, width_factor,
        meanders, source, lakes, min_detail, padding, scales, noises
    );
    assert_eq!((size, &members[..]), (size_of::<settings::Settings>(), &offsets[..]));
    let constants = [
        ("SINK", cell::SINK),
        ("NO_BANK", cell::NO_BANK),
        ("USUAL_RAIN", cell::USUAL_RAIN),
        ("CHANNEL", Link::CHANNEL),
        ("LAKE", Link::LAKE),
        ("LEFT", Link::LEFT),
        ("DRY", parents::DRY),
        ("FROZEN", grid::FROZEN),
        ("SUBMERGED", grid::SUBMERGED),
        ("RIVER_LENGTH", settings::RIVER_LENGTH),
        ("RIVER_RAIN", settings::RIVER_RAIN),
        ("BASIN", settings::BASIN as i32),
        ("DROPLET_STEPS", settings::DROPLET_STEPS as i32),
        ("CLAIM_REACH", inherit_rivers::CLAIM_REACH),
        ("BANK_REACH", inherit_rivers::BANK_REACH),
        ("WIDE", inherit_rivers::WIDE),
        ("MEANDERING", river_course::MEANDERING),
        ("MAX_DEBT", wear::MAX_DEBT),
        ("FINEST_LEVEL", cell::FINEST_LEVEL.into()),
        ("HIGHEST", planes::HIGHEST),
        ("BUMPS", settings::BUMPS as i32),
        ("COAST", settings::COAST as i32),
        ("COUNTRY", settings::COUNTRY as i32),
    ];
    assert_constants(&shader, &constants.map(|(name, value)| (name, value.into())));
}

#[test]
fn the_water_shares_its_constants() {
    let constants = [
        ("CELL", streams::CELL.into()),
        ("WIDEST", streams::WIDEST.into()),
        ("REACH", streams::REACH),
        ("CELL_HEIGHT", cell::HEIGHT.index as i64),
        ("CELL_LINK", cell::LINK.index as i64),
        ("CELL_RIVER", cell::RIVER.index as i64),
        ("CELL_SURFACE", cell::SURFACE.index as i64),
    ];
    assert_constants(&Shader::of(&ground::RIVERS_PROGRAM), &constants);
    let kinds = [
        ("SEA", waters::WaterKind::Sea as i64),
        ("STILL", waters::WaterKind::Lake as i64),
        ("RUNNING", waters::WaterKind::River as i64),
    ];
    assert_constants(&Shader::of(&waters::PROGRAM), &kinds);
}
