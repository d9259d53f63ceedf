//! What follows from the bounds on a formula's values: its legend, and warnings. None changes a value.

use super::arithmetic::{Op, value_of};
use super::compiled::{Single, Sources};
use super::interval::Interval;
use super::source::Source;
use super::tape::{Action, Tape};
use crate::layer::id::PlaneId;
use crate::math::coords::WORLD_LIMIT;
use crate::math::fixed::{ONE, from_fixed};

const EVERYWHERE: [[i64; 2]; 2] = [[-WORLD_LIMIT; 2], [WORLD_LIMIT; 2]];
/// Every distance saturates in the end. A warning is for a formula that does so within this many km.
const NEAR_KM: i32 = 1000;

/// Bounds on what an input plane holds, as the values that a tape loads.
pub type InputRanges<'a> = &'a dyn Fn(PlaneId) -> [f64; 2];

fn intervals(tape: &Tape, inputs: InputRanges, reach: Interval) -> Vec<([Interval; 3], Interval)> {
    let input = |plane: PlaneId| {
        let [min, max] = inputs(plane).map(value_of);
        Interval::new(min, max)
    };
    let source = |source: &Source| match source {
        Source::Offset { .. } => reach,
        _ => source.interval(EVERYWHERE, 0),
    };
    tape.intervals(input, source)
}

/// Bounds on the last result of a tape.
pub fn range_of(tape: &Tape, inputs: InputRanges) -> [f64; 2] {
    let last = intervals(tape, inputs, Interval::ANY).pop().map_or(Interval::ANY, |it| it.1);
    [last.min, last.max].map(from_fixed)
}

/// A range that holds this one, has some width, and ends on round numbers where it can.
pub fn legend_range([low, high]: [f64; 2]) -> [f64; 2] {
    let high = if high > low { high } else { low + 1.0 };
    let mut step = 1e-4;
    while step * 1000.0 <= high - low {
        step *= 10.0;
    }
    // A decimal such as 0.4 is stored a little off, which must not add a whole step.
    let outward = |end: f64, round: fn(f64) -> f64| {
        let nearest = (end / step).round() * step;
        let is_same = (nearest - end).abs() <= from_fixed(1) / 2.0;
        let tidy = if is_same { nearest } else { round(end / step) * step };
        (tidy * 1e4).round() / 1e4
    };
    [outward(low, f64::floor), outward(high, f64::ceil)]
}

impl Sources {
    /// Each with the key that it is about.
    pub fn warnings(&self, inputs: InputRanges) -> Vec<(Vec<String>, String)> {
        let mut found = Vec::new();
        for single in &self.each {
            let mut notes = single.warnings.clone();
            notes.dedup();
            notes.extend(constant(single, inputs).or_else(|| saturation(&single.tape, inputs)));
            let path = &single.path[..single.path.len().min(2)];
            found.extend(
                notes.iter().map(|note| (path.to_vec(), format!("{} {note}", single.title))),
            );
        }
        let unused = |name: &String| {
            (
                vec!["parameters".into(), name.clone()],
                format!("no formula reads `parameters.{name}`"),
            )
        };
        found.extend(self.unused_parameters.iter().map(unused));
        found
    }
}

fn constant(single: &Single, inputs: InputRanges) -> Option<String> {
    let [low, high] = range_of(&single.tape, inputs);
    let is_number = single.tape.inputs.is_empty() && single.tape.sources.is_empty();
    match single.is_condition {
        true if high <= 0.0 => Some("is never above 0, so it holds nowhere".into()),
        _ => (low == high && !is_number)
            .then(|| format!("is {} everywhere", (low * 1e4).round() / 1e4)),
    }
}

/// It is harmless for a step to saturate if only comparisons, `min` and `max` read it.
fn saturation(tape: &Tape, inputs: InputRanges) -> Option<String> {
    let intervals = intervals(tape, inputs, Interval::new(-NEAR_KM * ONE, NEAR_KM * ONE));
    let is_spoilt =
        tape.steps.iter().zip(intervals).any(|(step, (operands, _))| match step.action {
            Action::Apply(Op::Min | Op::Max | Op::Less | Op::AtMost | Op::Select | Op::Exp2) => {
                false
            }
            _ => operands.iter().any(|operand| operand.saturates()),
        });
    is_spoilt
        .then(|| "can pass ±32768, where values stop; divide before multiplying, or `clamp`".into())
}
