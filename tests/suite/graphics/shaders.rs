//! The shaders as the app compiles them, parsed without a device.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use vastmap::internals::evaluator;
use vastmap::internals::gpu::pipelines::assemble;
use vastmap::internals::graph::stage::{Program, Stage};
use vastmap::internals::paint::{landscape::pipelines, program, sprites};
use vastmap::{Block, World};

pub struct Shader {
    pub module: naga::Module,
    pub info: ModuleInfo,
}

impl Shader {
    /// Valid on an adapter with no optional feature.
    pub fn new(source: &str) -> Self {
        Self::with(source, Capabilities::empty())
    }

    pub fn of(program: &Program) -> Self {
        Self::new(&assemble(program, 2))
    }

    pub fn with(source: &str, capabilities: Capabilities) -> Self {
        let module = naga::front::wgsl::parse_str(source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        let info = Validator::new(ValidationFlags::all(), capabilities)
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        Self { module, info }
    }

    /// Helpers and entry points alike.
    pub fn functions(&self) -> impl Iterator<Item = (&naga::Function, &naga::valid::FunctionInfo)> {
        let helpers = self.module.functions.iter().map(|(handle, it)| (it, &self.info[handle]));
        let entries = self.module.entry_points.iter().enumerate();
        helpers.chain(entries.map(|(index, it)| (&it.function, self.info.get_entry_point(index))))
    }
}

/// Every statement of a block, however deeply nested.
pub fn statements(block: &naga::Block) -> Vec<&naga::Statement> {
    use naga::Statement::{Block, If, Loop, Switch};
    let mut all = Vec::new();
    for statement in block.iter() {
        let inner = match statement {
            Block(block) => vec![block],
            If { accept, reject, .. } => vec![accept, reject],
            Loop { body, continuing, .. } => vec![body, continuing],
            Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            _ => Vec::new(),
        };
        all.push(statement);
        all.extend(inner.into_iter().flat_map(statements));
    }
    all
}

/// Visits each stage of each preset, and of a world of each kind with formulas, images and edits.
pub fn for_each_stage(mut visit: impl FnMut(&dyn Stage)) {
    let presets = World::presets().map(|name| World::preset(name).unwrap());
    for world in presets
        .chain(crate::formulas::steered_worlds())
        .chain(crate::images::hand_made(Block::default()))
    {
        let graph = &evaluator(&world).graph;
        graph.ids().for_each(|id| visit(graph.stage(id)));
    }
}

/// Every program that generates a preset or filters its seeds.
pub fn programs() -> Vec<&'static Program> {
    let mut found: Vec<&'static Program> = Vec::new();
    for_each_stage(|stage| {
        if !found.iter().any(|it| std::ptr::eq(*it, stage.program())) {
            found.push(stage.program());
        }
    });
    assert!(!found.is_empty());
    found.push(&vastmap::internals::flat::seed_probes::PROGRAM);
    found
}

/// The painter's own shaders, and those of every preset's styles.
pub fn paint_shaders() -> Vec<(&'static str, Shader)> {
    let mut sources = vec![
        ("plain", program::assemble(None)),
        ("sprites", sprites::SHADER.into()),
        ("landscape", pipelines::SHADER.into()),
        ("overlay", pipelines::OVERLAY_SHADER.into()),
    ];
    for world in World::presets().map(|name| World::preset(name).unwrap()) {
        for style in &vastmap::internals::generator(&world).looks.styles {
            let source = (style.name, program::assemble(Some(style)));
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
    }
    sources.into_iter().map(|(name, source)| (name, Shader::new(&source))).collect()
}
