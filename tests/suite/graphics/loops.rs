//! Mesa's software adapters silently end an invocation's loops after 65,535 turns in all. Here the
//! kernels get a much lower limit of the same sort, and must give the right answer within it.

use super::devices::{assert_parity, compare, with_each_adapter};
use super::shaders::{Shader, statements};
use crate::worlds::flat;
use std::fmt::Write;
use std::sync::LazyLock;
use vastmap::internals::evaluator;
use vastmap::internals::flat::stage::PROGRAM;
use vastmap::internals::graph::builder::GraphBuilder;
use vastmap::internals::graph::evaluate::Evaluator;
use vastmap::internals::graph::stage::{JOB_BYTES, Kernel, Plan, Program, Stage};
use vastmap::internals::layer::id::StageId;
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::request;
use vastmap::internals::rules::MAX_RULES;
use vastmap::{Encoding, Region, World};

const MAX_TURNS: u32 = 30_000;
const COUNT_A_TURN: &str = "turns += 1u; if turns > params.most_turns { break; }";
/// The engine's own loop is out of reach, so each call is charged its longest run.
const COUNTER: &str = "var<private> turns: u32;
fn store_counted(job: u32, plane: Placement, column: u32, row: u32, samples: vec4<i32>) {
    turns += 4u;
    store_four(job, plane, column, row, samples);
}";

/// The flat world's program with a count in every loop, and the limit at the end of `Params`.
static LIMITED: LazyLock<Program> = LazyLock::new(|| {
    let (mut source, mut is_in_params) = (String::new(), false);
    for line in PROGRAM.sources.iter().flat_map(|file| file.lines()) {
        is_in_params |= line.starts_with("struct Params ");
        if is_in_params && line == "}" {
            source += "most_turns: u32,\n";
            is_in_params = false;
        }
        writeln!(source, "{}", line.replace("store_four(", "store_counted(")).unwrap();
        if matches!(line.split_whitespace().next(), Some("loop" | "for" | "while")) {
            writeln!(source, "{COUNT_A_TURN}").unwrap();
        }
    }
    Program { name: "limited", sources: vec![&*source.leak(), COUNTER].leak(), ..PROGRAM }
});

/// One stage of a flat world with limited loops.
struct Limited {
    world: World,
    stage: StageId,
    params: Vec<u8>,
}

impl Limited {
    fn evaluator(world: &World, stage: StageId, max_turns: u32) -> Evaluator {
        let params = [evaluator(world).graph.stage(stage).params(), &max_turns.to_le_bytes()];
        let (mut graph, name) = (GraphBuilder::default(), evaluator(world).graph.name(stage));
        graph.add(
            name,
            std::sync::Arc::new(Self { world: world.clone(), stage, params: params.concat() }),
        );
        Evaluator::new(graph.build().unwrap(), 0)
    }

    fn inner(&self) -> &dyn Stage {
        evaluator(&self.world).graph.stage(self.stage)
    }
}

impl Stage for Limited {
    fn digest(&self) -> u64 {
        self.inner().digest()
    }

    fn planes(&self) -> &[Encoding] {
        self.inner().planes()
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        self.inner().fill(region, kernel, inputs, planes);
    }

    fn program(&self) -> &'static Program {
        &LIMITED
    }

    fn params(&self) -> &[u8] {
        &self.params
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        self.inner().job(region, record);
    }

    fn plan(&self, region: Region, kernel: Kernel) -> Plan {
        self.inner().plan(region, kernel)
    }
}

/// The most rules, and cells so small and unlike that next to nothing is culled.
pub fn busiest_world(cell_size: u32) -> World {
    let mut text = format!("[cells]\nsize = {cell_size}\nclimate_period = 1\nsite_jitter = 0.5\n");
    writeln!(text, "border_jitter = {cell_size}").unwrap();
    for id in 0..255 {
        writeln!(text, "[biomes.b{id}]\nid = {id}\ncolor = \"#abc\"\ndensity = {}", id % 6)
            .unwrap();
        text += "plants = { oak = 1 }\n";
    }
    for rule in 0..MAX_RULES - 1 {
        let [heat, wet] = [rule / 16, rule % 16].map(|step| (step + 1) as f64 / 16.0);
        writeln!(text, "[[rules]]\nbiome = \"b{rule}\"").unwrap();
        writeln!(text, "temperature = {{ below = {heat} }}\nhumidity = {{ below = {wet} }}")
            .unwrap();
    }
    flat(&(text + "[[rules]]\nbiome = \"b0\""))
}

#[test]
fn every_loop_is_counted() {
    let shader = Shader::of(&LIMITED);
    let own = shader.functions().filter(|(it, _)| it.name.as_deref() != Some("store_four"));
    let all = own.flat_map(|(function, _)| statements(&function.body));
    let loops = all.filter(|it| matches!(it, naga::Statement::Loop { .. })).count();
    assert_eq!(LIMITED.sources[0].matches(COUNT_A_TURN).count(), loops);
}

#[test]
fn no_invocation_loops_more_than_thirty_thousand_times() {
    let cases = [(8, 0, "biome"), (32, 0, "biome"), (16, 1, "plant_density"), (16, 3, "biome")]
        .map(|(cell_size, level, layer)| {
            let world = busiest_world(cell_size);
            let wanted = request(world.layer(layer).unwrap(), Region::tile(level, -1, 1 << 30));
            (world, wanted)
        });
    with_each_adapter(|engine| {
        for (world, wanted) in &cases {
            assert_parity(engine, evaluator(world), *wanted);
            assert_parity(
                engine,
                &Limited::evaluator(world, wanted.plane.stage, MAX_TURNS),
                *wanted,
            );
        }
        // The limit does bite: one sample alone needs a turn for each rule.
        let (world, wanted) = &cases[0];
        let starved = Limited::evaluator(world, wanted.plane.stage, MAX_RULES as u32 / 2);
        assert!(compare(engine, &starved, *wanted).unwrap().is_some());
    });
}
