//! A tape as data for the GPU's interpreter, so that no formula or parameter needs a new shader.
//!
//! Registers are arrays in a job's scratch. A pass takes a few steps in a row with one kernel. Each
//! slow operation has a kernel of its own, because a software adapter runs every branch of a kernel.

use crate::formula::arithmetic::Op;
use crate::formula::source::{Pattern, Seeded, Source};
use crate::formula::tape::{
    Action, MAX_CONSTANTS, MAX_OCTAVES, MAX_SOURCES, MAX_STEPS, Step, Tape,
};
use crate::graph::stage::{Pass, Plan, Program, shaders};
use crate::math::{coords::Region, hash::words};
use crate::noise::{basis::Basis, fractal::FractalSpan, octave::Octave};
use bytemuck::{Pod, Zeroable};

/// The most steps in one pass, which keeps it short.
pub const PASS_STEPS: u32 = 32;
/// Stands for a world without cells, and for a stage without sites.
pub const NONE: u32 = u32::MAX;

pub static PROGRAM: Program = Program {
    name: "formula",
    sources: shaders![
        "math/hash",
        "math/int64",
        "math/coords",
        "math/curves",
        "noise/basis",
        "noise/octave",
        "noise/fractal",
        "noise/sites",
        "formula/arithmetic",
        "formula/position",
        "formula/source",
        "formula/tape"
    ],
    entries: &[
        "load_inputs",
        "store_outputs",
        "quick_steps",
        "divisions",
        "roots",
        "curves",
        "simplex_noise",
        "perlin_noise",
        "value_noise",
        "cells_and_spots",
        "cell_edges",
        "offsets",
        "bearings",
        "random_values",
    ],
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SourceRecord {
    /// Its octaves. Sites have one, which is their lattice.
    pub span: FractalSpan,
    /// A key; a block; a coordinate and its axis; or the radius, reciprocal and chance of spots.
    pub words: [u32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub cell_size: u32,
    /// The input that holds each sample's site.
    pub sites: u32,
    pub is_exact: u32,
    pub padding: u32,
    pub sources: [SourceRecord; MAX_SOURCES],
    pub octaves: [Octave; MAX_OCTAVES],
    pub constants: [i32; MAX_CONSTANTS],
    /// Four halves each: an operation or an index with the target above it, and three operands.
    pub steps: [[u16; 4]; MAX_STEPS],
}

impl Params {
    pub fn used_bytes(&self, steps: usize) -> &[u8] {
        &bytemuck::bytes_of(self)[..std::mem::offset_of!(Self, steps) + 8 * steps]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    pub first_x: [u32; 2],
    pub first_z: [u32; 2],
    /// A bit for each source that can matter in this job. A noise or a pattern without one gives 0.
    pub needed: u32,
    pub padding: u32,
    pub more_padding: [u32; 2],
    pub unused: [[u32; 4]; 6],
}

pub fn params(
    tape: &Tape,
    sources: &[Seeded],
    cell_size: Option<u32>,
    sites: Option<usize>,
    is_exact: bool,
) -> Box<Params> {
    let mut params = Box::new(Params::zeroed());
    params.cell_size = cell_size.unwrap_or(NONE);
    params.sites = sites.map_or(NONE, |index| index as u32);
    params.is_exact = is_exact.into();
    let mut octaves = Vec::new();
    for (record, source) in params.sources.iter_mut().zip(sources) {
        *record = source_record(source, &mut octaves);
    }
    params.octaves[..octaves.len()].copy_from_slice(&octaves);
    params.constants[..tape.constants.len()].copy_from_slice(&tape.constants);
    for (record, &Step { action, target, operands: [a, b, c] }) in
        params.steps.iter_mut().zip(&tape.steps)
    {
        let code = match action {
            Action::Load(index) | Action::Sample(index) | Action::Store(index) => index,
            Action::Apply(op) => op as usize,
        };
        *record = [(code | target << 8) as u16, a, b, c];
    }
    params
}

fn source_record(source: &Seeded, octaves: &mut Vec<Octave>) -> SourceRecord {
    let mut record = SourceRecord::zeroed();
    match *source {
        Seeded::Noise(ref fractal) => record.span = fractal.append_to(octaves),
        Seeded::Sites(lattice, pattern) => {
            record.span.first = octaves.len() as u32;
            octaves.push(lattice);
            if let Pattern::Spots(it) = pattern {
                record.words = [it.radius, it.reciprocal, it.chance, 0].map(|it| it as u32);
            }
        }
        Seeded::Random(key) => record.words = bytemuck::cast(key),
        Seeded::Offset { axis, from } => {
            record.words = bytemuck::cast([words(from as u64), [axis as u32, 0]]);
        }
        Seeded::Bearing { from } => record.words = bytemuck::cast(from.map(|it| words(it as u64))),
    }
    record
}

pub fn kernel_of(tape: &Tape, action: Action) -> &'static str {
    match action {
        Action::Load(_) => "load_inputs",
        Action::Store(_) => "store_outputs",
        Action::Apply(Op::Divide | Op::Modulo | Op::Terrace) => "divisions",
        Action::Apply(Op::Root | Op::Hypot) => "roots",
        Action::Apply(Op::Log2 | Op::Exp2 | Op::Sine) => "curves",
        Action::Apply(_) => "quick_steps",
        Action::Sample(index) => match &tape.sources[index] {
            Source::Noise { spectrum, .. } => match spectrum.basis {
                Basis::Simplex => "simplex_noise",
                Basis::Perlin => "perlin_noise",
                Basis::Value => "value_noise",
            },
            Source::Sites { pattern: Pattern::Edges, .. } => "cell_edges",
            Source::Sites { .. } => "cells_and_spots",
            Source::Random { .. } => "random_values",
            Source::Offset { .. } => "offsets",
            Source::Bearing { .. } => "bearings",
        },
    }
}

/// A pass's argument holds its first step, and in the high half the step after its last.
pub fn plan(tape: &Tape, region: Region) -> Plan {
    let (samples, mut passes) = (region.samples() as u32, Vec::<Pass>::new());
    for (index, step) in (0..).zip(&tape.steps) {
        let entry = kernel_of(tape, step.action);
        let is_noise = matches!(step.action, Action::Sample(it) if tape.sources[it].octaves() > 0);
        match passes.last_mut() {
            Some(last)
                if last.entry == entry
                    && !is_noise
                    && index - (last.argument & 0xFFFF) < PASS_STEPS =>
            {
                last.argument += 1 << 16;
            }
            _ => passes.push(Pass {
                entry,
                invocations: samples / 4,
                argument: index | (index + 1) << 16,
            }),
        }
    }
    Plan { scratch_words: tape.registers as u32 * samples, passes }
}
