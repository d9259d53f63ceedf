//! Rust and WGSL agree on the structs and constants that they share.

use super::shaders::{Shader, for_each_stage, programs};
use naga::{Expression, Literal, TypeInner};
use vastmap::internals::flat::{field::Output, seed_probes, stage as flat};
use vastmap::internals::gpu::device::WORKGROUP;
use vastmap::internals::gpu::pipelines::entries_for;
use vastmap::internals::gpu::runner::{self, MAX_JOBS};
use vastmap::internals::graph::stage::{JOB_BYTES, Kernel, MAX_INPUTS, MAX_PLANES, PARAMS_BYTES};
use vastmap::internals::kind::seed_filter::{MAX_QUOTAS, SEED_ROWS};
use vastmap::internals::math::{fixed, hash};
use vastmap::internals::noise::voronoi;
use vastmap::internals::paint::{atlas, program, sprites, uniforms};
use vastmap::internals::rules::MAX_RULES;
use vastmap::{MAX_LEVEL, Region};

macro_rules! offsets {
    ($module:ident::$name:ident: $($field:ident),+) => {
        vec![$((stringify!($field), std::mem::offset_of!($module::$name, $field))),+]
    };
}

/// Compares a Rust struct with the WGSL struct of its name: size, members and their offsets.
macro_rules! assert_layout {
    ($shader:expr, $module:ident::$name:ident: $($field:ident),+) => {
        let offsets = offsets!($module::$name: $($field),+);
        let name = stringify!($name);
        assert_eq!(layout(&$shader, name), (size_of::<$module::$name>(), offsets), "{name}");
    };
}

mod erosion;
mod formula;
mod side;
mod terrain;

fn members<'a>(shader: &'a Shader, name: &str) -> (usize, &'a [naga::StructMember]) {
    let found = shader.module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    match found.map(|(_, ty)| &ty.inner) {
        Some(TypeInner::Struct { members, span }) => (*span as usize, members),
        _ => panic!("there is no struct {name}"),
    }
}

fn layout<'a>(shader: &'a Shader, name: &str) -> (usize, Vec<(&'a str, usize)>) {
    let (size, members) = members(shader, name);
    (size, members.iter().map(|it| (it.name.as_deref().unwrap(), it.offset as usize)).collect())
}

fn size_of_type(shader: &Shader, ty: naga::Handle<naga::Type>) -> usize {
    shader.module.types[ty].inner.size(shader.module.to_ctx()) as usize
}

#[track_caller]
fn assert_constants(shader: &Shader, expected: &[(&str, i64)]) {
    let module = &shader.module;
    for &(name, value) in expected {
        let constant = module.constants.iter().find(|(_, it)| it.name.as_deref() == Some(name));
        let found = match constant.map(|(_, it)| &module.global_expressions[it.init]) {
            Some(Expression::Literal(Literal::U32(value))) => i64::from(*value),
            Some(Expression::Literal(Literal::I32(value))) => i64::from(*value),
            other => panic!("{name} is {other:?}"),
        };
        assert_eq!(found, value, "{name}");
    }
}

#[test]
fn every_program_fits_the_engine() {
    let programs = programs();
    for program in &programs {
        let shader = Shader::of(program);
        assert_layout!(shader, runner::Placement: offset, stride, holds_ids, padding);
        assert_layout!(shader, runner::Batch: level, width, height, job_words, scratch, planes, inputs, data);
        assert_constants(
            &shader,
            &[("MAX_JOBS", MAX_JOBS as i64), ("WORKGROUP", WORKGROUP.into())],
        );
        assert_eq!(layout(&shader, "PassInfo").1, [("argument", 0)]);
        assert_eq!(layout(&shader, "Job").0, JOB_BYTES);
        assert!(layout(&shader, "Params").0 <= PARAMS_BYTES);

        let kernels = &shader.module.entry_points;
        assert_eq!(kernels.len(), program.entries.len());
        for kernel in kernels {
            assert!(program.entries.contains(&kernel.name.as_str()), "{}", kernel.name);
            assert_eq!(kernel.workgroup_size, [WORKGROUP, 1, 1], "{}", kernel.name);
        }
        // The runner keeps pipelines by name.
        assert_eq!(programs.iter().filter(|other| other.name == program.name).count(), 1);
    }
}

#[test]
fn every_stage_fits_its_program() {
    for_each_stage(|stage| {
        // A table at the end may be only partly filled.
        assert!(stage.params().len() <= layout(&Shader::of(stage.program()), "Params").0);
        assert!((1..=MAX_PLANES).contains(&stage.planes().len()));
        // Nothing reads the erosion at a level that it does not simulate, and both presets have these.
        let levels = if stage.is_costly() { 3..=9 } else { 0..=MAX_LEVEL };
        for region in levels.map(|level| Region::tile(level, 0, 0)) {
            assert!(stage.inputs(region).len() <= MAX_INPUTS);
            for kernel in [Kernel::Reference, Kernel::Tuned] {
                let passes = stage.plan(region, kernel).passes;
                let compiled: Vec<_> = entries_for(stage.program(), kernel).collect();
                assert!(passes.iter().all(|pass| compiled.contains(&pass.entry)));
            }
        }
    });
}

#[test]
fn tuned_work_does_not_wait_for_the_reference_to_compile() {
    let compiled = |kernel| entries_for(&flat::PROGRAM, kernel).collect::<Vec<_>>();
    assert_eq!(compiled(Kernel::Tuned), ["patches", "cull", "refine"]);
    assert_eq!(compiled(Kernel::Reference), flat::PROGRAM.entries);
}

#[test]
fn the_flat_world_shares_its_structs_and_constants() {
    let shader = Shader::of(&flat::PROGRAM);
    assert_layout!(shader, hash::Key: column, row);
    assert_layout!(shader, flat::Divisor: value, reciprocal, padding);
    assert_layout!(shader, flat::Start: cell, warp_line, cell_remainder, warp_remainder, padding);
    assert_layout!(shader, flat::Job: warp_key, site_key, climate_key, first_x, first_z, start_x, start_z);
    assert_layout!(
        shader,
        flat::Params: cell_size, warp_period, climate_period, warp_reach, site_reach, output,
        rule_count, rules
    );
    let constants = [
        ("MIX_A", hash::MIX_A.into()),
        ("MIX_B", hash::MIX_B.into()),
        ("GOLDEN_32", hash::GOLDEN_32.into()),
        // The shader takes the 64-bit constant's high word from the 32-bit one.
        ("GOLDEN_32", (hash::GOLDEN_64 >> 32) as i64),
        ("GOLDEN_LOW", (hash::GOLDEN_64 as u32).into()),
        ("WEIGHT_ONE", fixed::WEIGHT_ONE.into()),
        ("CELL_BITS", voronoi::CELL_BITS.into()),
        ("CELL", voronoi::CELL.into()),
        ("MAX_RULES", MAX_RULES as i64),
        ("OUTPUT_TEMPERATURE", Output::Temperature as i64),
        ("OUTPUT_RULE", Output::Rule as i64),
        ("PATCH", flat::PATCH.into()),
    ];
    assert_constants(&shader, &constants);
}

#[test]
fn the_probes_of_seeds_share_their_structs_and_constants() {
    let shader = Shader::of(&seed_probes::PROGRAM);
    assert_layout!(shader, seed_probes::Probe: counts_cells, level, first, side, squared_radius, biome, min, max);
    assert_layout!(shader, seed_probes::Job: first_seed, padding, more_padding);
    assert_layout!(
        shader,
        seed_probes::Params: warp_salt, site_salt, climate_salt, cell_size, warp_period, climate_period,
        warp_reach, site_reach, rule_count, probe_count, padding, more_padding, probes, rules
    );
    assert_constants(
        &shader,
        &[("MAX_QUOTAS", MAX_QUOTAS as i64), ("SEED_ROWS", SEED_ROWS.into())],
    );
}

#[test]
fn the_ground_shares_its_structs() {
    let shader = Shader::new(&program::assemble(None));
    assert_layout!(shader, uniforms::Mottle: start, per_px, strength);
    assert_layout!(
        shader,
        uniforms::Ground: target_px, origin_px, world_px, mean, fine, coarse, blocks, pattern,
        numbers, bends, entry_scale, entry_offset, border_strength, zoom, hillshade, contours, ecotones,
        textures, plants, seconds, highlight, plant_tint
    );
}

#[test]
fn sprites_share_their_structs() {
    let shader = Shader::new(sprites::SHADER);
    assert_layout!(shader, atlas::Picture: area, dot_and_side);
    assert_layout!(
        shader,
        sprites::Scene: centre_block, centre_fraction, clip_per_block, px_per_block, plant_opacity,
        seconds, fade_seconds, shadow_opacity, highlight, min_plant_px, hillshade,
        building_opacity, is_upright
    );
    // Vertex attributes lie end to end, whatever WGSL's alignment would be.
    let attributes = members(&shader, "Sprite").1.iter().map(|it| size_of_type(&shader, it.ty));
    assert_eq!(attributes.sum::<usize>(), size_of::<sprites::Sprite>());

    let mut globals = shader.module.global_variables.iter();
    let (_, pictures) = globals.find(|(_, it)| it.name.as_deref() == Some("pictures")).unwrap();
    assert_eq!(size_of_type(&shader, pictures.ty), atlas::PICTURES * size_of::<atlas::Picture>());
}

#[test]
fn the_landscape_shares_its_uniform() {
    use vastmap::internals::paint::landscape::{pipelines, uniform};
    let shader = Shader::new(pipelines::SHADER);
    assert_layout!(
        shader,
        uniform::Scene: clip_from_local, eye, forward, right, up, sun, sunlight, skylight, zenith, horizon,
        glow, shadow_centre, shadow_right, shadow_up, reach, clearance, far, natural, model_reach,
        impostor_reach, plant_limit, grass_limit, shadow_limit, blades, least_cover, textures, stems
    );
}
