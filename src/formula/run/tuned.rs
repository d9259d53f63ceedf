//! The tuned evaluator. It takes each step for a run of samples, in loops that vectorise.

use super::shortcuts::Work;
use crate::formula::arithmetic::{MAX, Op, saturate, square};
use crate::formula::position::kilometres;
use crate::formula::source::{Pattern, Seeded};
use crate::formula::tape::{Action, REGISTERS, Slot, Step, Tape};
use crate::math::fixed::ONE;
use crate::math::vectors::Vectors;
use crate::noise::octave::{Octave, Points};

/// Samples in a run. Its registers then stay in the processor's first cache.
pub const RUN: usize = 512;

pub struct Machine<'a> {
    tape: &'a Tape,
    sources: &'a [Seeded],
    work: Vec<Work>,
    level: u8,
    /// Those that no step needs stay empty.
    slots: Vec<Vec<i32>>,
    warps: [Vec<i32>; 2],
    places: [Vec<u32>; 2],
}

impl<'a> Machine<'a> {
    /// For runs of up to `longest` samples.
    pub fn new(
        tape: &'a Tape,
        sources: &'a [Seeded],
        work: Vec<Work>,
        level: u8,
        longest: usize,
    ) -> Self {
        let row = |(slot, value): (usize, i32)| {
            vec![value; if (tape.registers..REGISTERS).contains(&slot) { 0 } else { longest }]
        };
        let slots = tape.slots().enumerate().map(row).collect();
        Self { tape, sources, work, level, slots, warps: <_>::default(), places: <_>::default() }
    }

    /// Takes `lines` of `width` points each. `load` fills in an input, and `store` is given a result.
    pub fn run(
        &mut self,
        lines: &[Points],
        width: usize,
        load: impl Fn(usize, &mut [i32]),
        mut store: impl FnMut(usize, &[i32]),
    ) {
        let (tape, count) = (self.tape, lines.len() * width);
        for (index, step) in tape.steps.iter().enumerate() {
            if let Action::Store(output) = step.action {
                store(output, &self.slots[usize::from(step.operands[0])][..count]);
                continue;
            }
            let mut out = std::mem::take(&mut self.slots[step.target]);
            let read = |slot: Slot| &self.slots[usize::from(slot)][..count];
            match (self.work[index], step.action) {
                (Work::Fill(value), _) => out[..count].fill(value),
                (Work::Copy(slot), _) => out[..count].copy_from_slice(read(slot)),
                (Work::Nothing, _) | (_, Action::Store(_)) => {}
                (_, Action::Load(input)) => load(input, &mut out[..count]),
                (_, Action::Apply(op)) => apply(op, step.operands.map(read), &mut out[..count]),
                (_, Action::Sample(source)) => self.sample(source, step, lines, width, &mut out),
            }
            self.slots[step.target] = out;
        }
    }

    fn sample(
        &mut self,
        source: usize,
        step: &Step,
        lines: &[Points],
        width: usize,
        out: &mut [i32],
    ) {
        let is_warped = step.operands[..2] != [REGISTERS as Slot; 2];
        for (line, &points) in lines.iter().enumerate() {
            let start = line * width;
            if is_warped {
                for (warp, slot) in self.warps.iter_mut().zip(step.operands) {
                    warp.clear();
                    warp.extend(
                        self.slots[usize::from(slot)][start..][..width].iter().map(|it| it >> 1),
                    );
                }
            }
            let warp = is_warped.then(|| [&self.warps[0][..], &self.warps[1]]);
            match (&self.sources[source], points) {
                (Seeded::Noise(fractal), _) => {
                    fractal.fill_at(
                        points,
                        self.level,
                        warp,
                        Vectors::Widest,
                        &mut out[start..][..width],
                    );
                }
                (Seeded::Sites(lattice, pattern), _) => {
                    sites(
                        lattice,
                        *pattern,
                        points,
                        warp,
                        &mut self.places,
                        &mut out[start..][..width],
                    );
                }
                (Seeded::Offset { axis: 0, .. }, Points::Row(_)) if line > 0 => {
                    out.copy_within(..width, start);
                }
                (Seeded::Offset { axis: 0, from }, Points::Row(row)) => Vectors::Widest.run(
                    #[inline(always)]
                    || {
                        for (n, value) in out[..width].iter_mut().enumerate() {
                            *value = kilometres(*from, row.skip(n).x);
                        }
                    },
                ),
                (Seeded::Offset { from, .. }, Points::Row(row)) => {
                    out[start..][..width].fill(kilometres(*from, row.z));
                }
                (source, _) => {
                    for (n, value) in out[start..][..width].iter_mut().enumerate() {
                        *value = source.at(points.block(n), self.level, [0; 2]);
                    }
                }
            }
        }
        if matches!(self.sources[source], Seeded::Noise(_)) {
            Vectors::Widest.run(
                #[inline(always)]
                || out[..lines.len() * width].iter_mut().for_each(|value| *value <<= 1),
            );
        }
    }
}

fn sites(
    lattice: &Octave,
    pattern: Pattern,
    points: Points,
    warp: Option<[&[i32]; 2]>,
    places: &mut [Vec<u32>; 2],
    out: &mut [i32],
) {
    places.iter_mut().for_each(|it| it.resize(out.len(), 0));
    let ([us, vs], salt) = (places, lattice.salt);
    Vectors::Widest.run(
        #[inline(always)]
        || {
            lattice.warped_places(points, warp, us, vs);
            // Each pattern gets a loop of its own, with no branch in it.
            macro_rules! each {
                ($pattern:expr) => {
                    for ((value, u), v) in out.iter_mut().zip(us.iter()).zip(vs.iter()) {
                        *value = $pattern.at(*u, *v, salt);
                    }
                };
            }
            match pattern {
                Pattern::Cells => each!(Pattern::Cells),
                Pattern::Edges => each!(Pattern::Edges),
                Pattern::Spots(spots) => each!(spots),
            }
        },
    );
}

pub fn apply(op: Op, [a, b, c]: [&[i32]; 3], out: &mut [i32]) {
    macro_rules! each {
        ($function:expr) => {
            for (((value, a), b), c) in out.iter_mut().zip(a).zip(b).zip(c) {
                *value = $function([*a, *b, *c]);
            }
        };
    }
    macro_rules! by_op {
        ($($op:ident),*; $($rest:tt)*) => {
            match op {
                $(Op::$op => each!(|it| Op::$op.apply(it)),)*
                $($rest)*
            }
        };
    }
    Vectors::Widest.run(
        #[inline(always)]
        || {
            by_op! {
                Add, Subtract, Multiply, Min, Max, Less, AtMost, Equal, Select, Abs, Floor, Exp2, Sine;
                Op::Divide => each!(divide),
                Op::Root => each!(|[a, ..]: [i32; 3]| root(f64::from(a.max(0)) * 65536.0, (a.max(0) as u64) << 16)),
                Op::Hypot => each!(hypot),
                Op::Modulo | Op::Terrace | Op::Log2 => each!(|it| op.apply(it)),
            }
        },
    );
}

// Processors divide and take roots several at a time only in floats. These three give the integer
// operations' exact results.

/// The nearest whole number to a float under 2^51, in a way that vectorises.
#[inline(always)]
fn rounded(number: f64) -> i64 {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}

/// The dividend has 47 bits, so a quotient that is not whole never rounds to a whole float.
#[inline(always)]
fn divide([a, b, _]: [i32; 3]) -> i32 {
    let divisor = if b == 0 { 1e-9 } else { f64::from(b) };
    let (quotient, max) = (f64::from(a) * f64::from(ONE) / divisor, f64::from(MAX));
    let raised = if quotient < -max { -max } else { quotient };
    rounded(if raised > max { max } else { raised }.trunc()) as i32
}

#[inline(always)]
fn hypot([a, b, _]: [i32; 3]) -> i32 {
    let [x, y] = [f64::from(a), f64::from(b)];
    root(x * x + y * y, square(a).wrapping_add(square(b)))
}

/// The root of the estimate, rounded to the nearest, is right or one too large.
#[inline(always)]
fn root(estimate: f64, exact: u64) -> i32 {
    let nearest = u64::from(rounded(estimate.sqrt()) as u32);
    saturate(nearest.wrapping_sub((nearest.wrapping_mul(nearest) > exact).into()) as i64)
}
