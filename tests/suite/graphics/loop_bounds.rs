//! No terrain or side world, and no search for seeds, can make an invocation loop more than 30,000 times.
//!
//! Each loop runs over a fixed window, or a table that the checks keep from growing, so a kernel's
//! worst case follows from its code. Random worlds with full tables are compared elsewhere.

use super::loops::busiest_world;
use super::shaders::{Shader, programs};
use naga::{Block, Statement};
use vastmap::internals::formula::run::gpu::PASS_STEPS;
use vastmap::internals::graph::stage::Program;
use vastmap::internals::kind::seed_filter::{Demand, MAX_QUOTAS, Quota};
use vastmap::internals::side::stage::{STRIP_ROWS, WORDS_PER_WORKER};
use vastmap::internals::terrain::erosion::settings::{BASIN, DROPLET_STEPS, RIVER_LENGTH};
use vastmap::internals::terrain::erosion::{inherit_rivers::BANK_REACH, plan};
use vastmap::internals::terrain::{biome_keys::MAX_ENTRIES, keys::MAX_SEGMENTS};
use vastmap::internals::terrain::{biomes, ground, relief, streams::REACH};
use vastmap::internals::{flat, world::find::disc};

const MAX_TURNS: usize = 30_000;

/// The most turns of any one loop in a function.
fn turns_in(function: &str, entries: usize) -> usize {
    let [parents, cells] = [BANK_REACH as usize, REACH as usize].map(|reach| 2 * reach + 1);
    match function {
        "classify" => entries,
        "blend_shapes" => MAX_SEGMENTS,
        // The longest table of octaves, and the taps upwind.
        "fractal" | "gullies" | "fours" => 40,
        "site" => 16,
        "basins" => BASIN as usize,
        "nodes" => 8,
        "dug" => RIVER_LENGTH as usize,
        "reaches" => parents,
        // Each parent nearby may give a claim and a bank, with two pieces each.
        "inherit" => 4 * parents * parents,
        "run_droplets" => DROPLET_STEPS as usize,
        "spans" => cells,
        "nearest_stream" => cells * cells,
        "rectangles" | "densities" | "drafts" | "draft_column" => STRIP_ROWS as usize,
        "settle_listed" => WORDS_PER_WORKER as usize,
        "load_inputs" | "store_outputs" | "quick_steps" | "divisions" | "roots" | "curves" => {
            PASS_STEPS as usize
        }
        "offsets" | "bearings" | "random_values" => PASS_STEPS as usize,
        "divide" | "long_root" | "log_two" => 31,
        "nearest_site" | "cell_edge" | "spot_height" => 9,
        "choose" => vastmap::internals::rules::MAX_RULES,
        "block_at" => 5,
        "choose_four" | "heights" | "lattice" | "fine_heights" => 2,
        "direct" | "settle" | "store_four" => 4,
        _ => panic!("the loop in `{function}` has no known bound"),
    }
}

/// Every branch counts, as on a software adapter, and a loop takes one more turn to end.
/// `bound` is asked once for each loop that is met, with the name of its function.
fn worst_case(
    shader: &Shader,
    function: &str,
    block: &Block,
    bound: &mut dyn FnMut(&str) -> usize,
) -> usize {
    let turns = |statement: &Statement| {
        let mut inside = |block: &Block| worst_case(shader, function, block, bound);
        match statement {
            Statement::Block(block) => inside(block),
            Statement::If { accept, reject, .. } => inside(accept) + inside(reject),
            Statement::Switch { cases, .. } => cases.iter().map(|case| inside(&case.body)).sum(),
            Statement::Loop { body, continuing, .. } => {
                let each = 1 + inside(body) + inside(continuing);
                (bound(function) + 1) * each
            }
            Statement::Call { function, .. } => {
                let called = &shader.module.functions[*function];
                worst_case(shader, called.name.as_deref().unwrap(), &called.body, bound)
            }
            _ => 0,
        }
    };
    block.iter().map(turns).sum()
}

fn busiest_kernel(program: &Program, entries: usize) -> usize {
    let (shader, mut bound) = (Shader::of(program), |function: &str| turns_in(function, entries));
    let kernels = shader.module.entry_points.iter();
    kernels.map(|it| worst_case(&shader, &it.name, &it.function.body, &mut bound)).max().unwrap()
}

/// One turn of the loop over probes, for a probe with `side` samples on each axis.
fn turns_of_probe(shader: &Shader, side: u32, rules: u32) -> usize {
    // A step takes four samples of a row, and one of the two loops of `count` takes every step.
    let mut steps = [side * side.div_ceil(4), 0].into_iter();
    let mut bound = |function: &str| match function {
        "filter_seeds" => 0,
        "count" => steps.next().unwrap() as usize,
        "classify" => rules as usize,
        _ => panic!("the loop in `{function}` has no known bound"),
    };
    let kernel = shader.module.entry_points.iter().find(|it| it.name == "filter_seeds").unwrap();
    worst_case(shader, "filter_seeds", &kernel.function.body, &mut bound)
}

#[test]
fn a_sieve_takes_as_many_probes_as_fit_thirty_thousand_turns() {
    let shader = Shader::of(&flat::seed_probes::PROGRAM);
    for (world, radius) in [(crate::worlds::preset(), 16), (busiest_world(16), 3)] {
        let disc = disc(&world, vastmap::Block::default(), radius, 0);
        let quotas = [Quota { biome: 0, disc, demand: Demand::Between(0, 1) }; MAX_QUOTAS];
        let seed_filter =
            vastmap::internals::generator(&world).seed_filter.as_ref().unwrap()(&quotas);
        let params: flat::seed_probes::Params = bytemuck::pod_read_unaligned(seed_filter.params());
        let [each, last] =
            [disc.bounds().width, 0].map(|side| turns_of_probe(&shader, side, params.rule_count));
        let fitting = (MAX_TURNS - last) / each;
        assert!((1..MAX_QUOTAS).contains(&fitting), "{fitting}");
        assert_eq!(params.probe_count as usize, fitting);
    }
}

#[test]
fn no_terrain_or_side_kernel_loops_more_than_thirty_thousand_times() {
    // The flat world's loops share a budget, so they are counted as they run instead.
    let mut programs = programs();
    let counted = [&flat::stage::PROGRAM, &flat::seed_probes::PROGRAM].map(|program| program.name);
    programs.retain(|program| !counted.contains(&program.name));
    for wanted in [&plan::PROGRAM, &ground::RIVERS_PROGRAM] {
        assert!(programs.iter().any(|program| program.name == wanted.name));
    }
    for program in programs.into_iter().chain(&relief::PROGRAMS) {
        let turns = busiest_kernel(program, MAX_ENTRIES);
        println!("{}: {turns}", program.name);
        assert!(turns <= MAX_TURNS, "{}: {turns}", program.name);
    }
    assert!(busiest_kernel(&biomes::PROGRAM, 10_000) > MAX_TURNS);
}
