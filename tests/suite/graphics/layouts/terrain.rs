//! The terrain world's structs and constants.

use super::{Shader, assert_constants, layout};
use vastmap::World;
use vastmap::internals::evaluator;
use vastmap::internals::math::curves::UNIT;
use vastmap::internals::noise::{fractal, gullies, octave};
use vastmap::internals::terrain::resample::Curve;
use vastmap::internals::terrain::{
    biome_keys, biomes, cities, classifier, climate, ground, keys, planes, program, rain, relief,
    shapes, streams, terraces,
};
use vastmap::internals::terrain::{planes::BIOME, planes::CLIMATE, planes::GROUND, planes::RELIEF};

#[test]
fn the_relief_shares_its_structs_and_constants() {
    for shader in relief::PROGRAMS.each_ref().map(Shader::of) {
        assert_layout!(shader, program::Job: first_x, first_z, windows);
        assert_layout!(shader, fractal::FractalSpan: first, end, ridged, padding);
        assert_layout!(shader, terraces::Terraces: halves, strength, padding);
        assert_layout!(
            shader,
            octave::Octave: u_rates, v_rates, warp_rates, offset, turn, salt, amplitude, last_level,
            warp_shift
        );
        assert_layout!(
            shader,
            relief::Forms: warps, continents, ranges, detail, terraces, land_bias, range_bias, lowland,
            depth, mountains, hills, sea_level, power, segment_count, padding, more_padding
        );
        assert_layout!(
            shader,
            shapes::Segment: x, z, direction, length, reach, shift, factor, height, roughness, wobble,
            form, last_level, padding
        );
        let constants = [
            ("UNIT", UNIT.into()),
            ("HIGHEST", planes::HIGHEST.into()),
            ("MAX_SEGMENTS", keys::MAX_SEGMENTS as i64),
            ("SPLINE", Curve::Spline as i64),
            ("SPLINE_SLOPE", Curve::SplineSlope as i64),
        ];
        assert_constants(&shader, &constants);
    }
}

#[test]
fn the_terrains_ground_and_climate_share_their_structs_and_constants() {
    let shader = Shader::of(&ground::PROGRAM);
    assert_layout!(shader, streams::RiverSettings: source, width_factor, finest, levels_end);
    // The shader spells the padding at the end in two members.
    let (size, members) = layout(&shader, "Detail");
    let offsets = offsets!(
        ground::Detail: grain, terraces, waters, gullies_end, tilt, roughness, base_level,
        steering_level, gully_levels, grain_levels, lowest, highest, padding
    );
    assert_eq!((size, &members[..offsets.len()]), (size_of::<ground::Detail>(), &offsets[..]));
    let constants = [("GRADE", gullies::GRADE.into()), ("STEEPEST", gullies::STEEPEST.into())];
    assert_constants(&shader, &constants);

    assert_layout!(Shader::of(&rain::PROGRAM), rain::Wind: upwind, reach, shadow, lift, padding);
    assert_layout!(
        Shader::of(&climate::PROGRAM),
        climate::ClimateSettings: warps, heat, damp, equator, per_block, latitude, heat_variation, heat_bias,
        lapse, damp_variation, damp_bias, coarsest_lattice, rain_level, moisture, valley_level,
        valley_levels_end, padding
    );
}

#[test]
fn biomes_and_cities_share_their_structs_and_constants() {
    let shader = Shader::of(&biomes::PROGRAM);
    assert_layout!(shader, classifier::Entry: first, second, biome, lowest, highest, condition);
    assert_layout!(shader, classifier::Metric: factors, factor, boxes_end, edges_end, points_end);
    assert_layout!(
        shader,
        cities::CityRules: key, biome, survey_level, chance_by_water, chance_inland, radius, steepest,
        coldest, hottest
    );
    let constants = [
        ("MAX_ENTRIES", biome_keys::MAX_ENTRIES as i64),
        ("SURVEY_STEPS", cities::SURVEY_STEPS.into()),
        ("SURVEY_SIDE", 1 << cities::SURVEY_STEPS),
        ("OUT_OF_TOWN", cities::OUT_OF_TOWN.into()),
    ];
    assert_constants(&shader, &constants);
}

#[test]
fn the_most_octaves_that_are_allowed_fit_the_shaders_tables() {
    let keys = "continents.octaves = 12\nrelief = { octaves = 16, period = 1e6 }
        gullies = { octaves = 8, wavelength = 4096 }";
    let world = World::from_toml(&format!("format = 1\nkind = 'terrain'\n{keys}")).unwrap();
    for stage in [RELIEF, GROUND, CLIMATE, BIOME].map(|it| evaluator(&world).graph.stage(it)) {
        let room = layout(&Shader::of(stage.program()), "Params").0;
        assert!((room * 9 / 10..=room).contains(&stage.params().len()), "{}", stage.program().name);
    }
}
