//! The GPU's interpreter against a shader that is generated for one tape.

use std::{fmt::Write, sync::Arc, time::Instant};
use vastmap::internals::formula::run::gpu::{PROGRAM, plan};
use vastmap::internals::formula::run::stage::{FormulaStage, Sampling};
use vastmap::internals::formula::tape::{Action, REGISTERS, Tape};
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::graph::builder::{GraphBuilder, GraphError};
use vastmap::internals::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage};
use vastmap::internals::layer::id::{Input, StageId};
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::sampler::throughput::{TileBench, Worker};
use vastmap::internals::tiles::engine::{CACHE_BYTES, Engine};
use vastmap::internals::world::definition::{Extension, NewLayer};
use vastmap::internals::{evaluator, extended, request};
use vastmap::{Encoding, Region, World};

const LAPS: usize = 5;

pub fn compare(world: &World, field: &str, tape: &Arc<Tape>) {
    let gpu = match Gpu::open(&headless_instance(), None, None) {
        Ok(gpu) => gpu,
        Err(error) => return eprintln!("note: timing only the CPU, because {error}"),
    };
    let sources = Vec::leak([PROGRAM.sources, &[&*shader(tape).leak()]].concat());
    let program = Box::leak(Box::new(Program { name: "generated", sources, entries: &["whole"] }));
    let interpreted = FormulaStage::new(tape, world.seed().bits(), Sampling::default());
    let world = extended(world, Generated { program, interpreted }).expect("it reads no stage");
    let worker = &mut Worker::Gpu(&mut Engine::new(&gpu, CACHE_BYTES));
    println!("\nThe same formula on {}", describe(&gpu.adapter));
    println!("{:<28}{:>12}{:>16}", "", "tiles/s", "first tiles, s");
    for (title, name) in [("interpreted", field), ("generated", "generated")] {
        let layer = world.layer(name).expect("the world has it");
        let (stage, start) = (request(layer, Region::tile(0, 0, 0)).plane.stage, Instant::now());
        let bench = TileBench::new(worker, evaluator(&world), stage, Kernel::Tuned, 0);
        let (bench, first) = (bench.expect("the device works"), start.elapsed().as_secs_f64());
        let lap = (0..LAPS).map(|_| bench.lap(worker).expect("the device works")).min();
        let rate = bench.tiles.len() as f64 / lap.unwrap_or_default().as_secs_f64();
        println!("{title:<28}{rate:>12.0}{first:>16.2}");
    }
}

/// One kernel with every step written out. It takes the sources that the benchmark's formula has.
fn shader(tape: &Tape) -> String {
    let mut text = String::from(
        "@compute @workgroup_size(WORKGROUP) fn whole(@builtin(global_invocation_id) id: vec3<u32>) {
        if !is_inside(id) { return; } let row = blocks_of(id); let place = place_of(id);",
    );
    (0..tape.registers).for_each(|slot| _ = write!(text, "var r{slot}: Lanes;"));
    // Each step has a pass, whose kernel says what sort of step it is.
    let passes = plan(tape, Region::tile(0, 0, 0)).passes;
    for (index, step) in (0..).zip(&tape.steps) {
        let kernel = passes.iter().find(|it| index < it.argument >> 16).map(|it| it.entry);
        let [a, b, c] = step.operands.map(|slot| match usize::from(slot) < REGISTERS {
            true => format!("r{slot}"),
            false => format!("operand(id, {slot}u)"),
        });
        let target = step.target;
        text += &match (kernel.unwrap_or_default(), step.action) {
            (_, Action::Store(_)) => {
                format!("store_four(id.y, batch.planes[0], place.x, place.y, {a});")
            }
            ("simplex_noise", Action::Sample(it)) => format!(
                "r{target} = noise_at(params.sources[{it}].span, row, batch.level, Lanes(0), Lanes(0));"
            ),
            ("offsets", Action::Sample(it)) => {
                format!("r{target} = offset_at(params.sources[{it}].words, row);")
            }
            (kernel, Action::Apply(op)) => match (kernel, op as u32) {
                ("quick_steps", op) => format!("r{target} = quick_op({op}u, {a}, {b}, {c});"),
                ("divisions", op) => format!("r{target} = division_op({op}u, {a}, {b});"),
                ("roots", op) => format!("r{target} = root_op({op}u, {a}, {b});"),
                (_, op) => format!("r{target} = curve_op({op}u, {a});"),
            },
            (kernel, _) => panic!("the benchmark's formula has no step for {kernel}"),
        };
    }
    text + "}"
}

/// The formula's stage with another program.
#[derive(Clone)]
struct Generated {
    program: &'static Program,
    interpreted: Arc<FormulaStage>,
}

impl Extension for Generated {
    fn extend(&self, _: u64, graph: &mut GraphBuilder) -> Result<Vec<NewLayer>, GraphError> {
        let plane = graph.add("generated", Arc::new(self.clone())).plane(0);
        Ok(vec![NewLayer { name: "generated".into(), plane, range: [-1e3, 1e3] }])
    }
}

impl Stage for Generated {
    fn planes(&self) -> &[Encoding] {
        self.interpreted.planes()
    }

    fn reads(&self) -> Vec<StageId> {
        Vec::new()
    }

    fn inputs(&self, _: Region) -> Vec<Input> {
        Vec::new()
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        self.interpreted.fill(region, kernel, inputs, planes);
    }

    fn program(&self) -> &'static Program {
        self.program
    }

    fn params(&self) -> &[u8] {
        self.interpreted.params()
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        self.interpreted.job(region, record);
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass = Pass { entry: "whole", invocations: region.samples() as u32 / 4, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
