//! The plain evaluator, which takes one sample. It defines what a tape gives.

use crate::formula::source::Seeded;
use crate::formula::tape::{Action, Tape};

/// `input` reads a value, and `output` is given each result. `slots` come from [`Tape::slots`].
pub fn evaluate(
    tape: &Tape,
    sources: &[Seeded],
    (block, level): ([i64; 2], u8),
    slots: &mut [i32],
    input: impl Fn(usize) -> i32,
    mut output: impl FnMut(usize, i32),
) {
    for step in &tape.steps {
        let [a, b, c] = step.operands.map(|slot| slots[usize::from(slot)]);
        match step.action {
            Action::Load(index) => slots[step.target] = input(index),
            Action::Sample(index) => slots[step.target] = sources[index].at(block, level, [a, b]),
            Action::Apply(op) => slots[step.target] = op.apply([a, b, c]),
            Action::Store(index) => output(index, a),
        }
    }
}
