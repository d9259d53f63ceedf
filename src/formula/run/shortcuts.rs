//! Finds the steps that cannot matter in an area, such as a noise that is multiplied by a ramp's zero.
//!
//! It takes an input for any value at all, so it never changes a result.

use crate::formula::interval::{Interval, chosen};
use crate::formula::tape::{Action, MAX_CONSTANTS, REGISTERS, Slot, Tape};

/// What is left to do of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Nothing,
    Fill(i32),
    Copy(Slot),
    Run,
}

/// Whether a tape's last result can be above 0 at some block between two corners.
pub fn may_hold(tape: &Tape, corners: [[i64; 2]; 2]) -> bool {
    let intervals = tape.intervals(|_| Interval::ANY, |source| source.interval(corners, 0));
    intervals.last().is_none_or(|last| last.1.max > 0)
}

/// One for each step, over the blocks between two corners and with the detail of a level.
pub fn work_in(tape: &Tape, corners: [[i64; 2]; 2], level: u8) -> Vec<Work> {
    let intervals = tape.intervals(|_| Interval::ANY, |source| source.interval(corners, level));
    let mut is_read = [false; REGISTERS + MAX_CONSTANTS];
    let mut work = vec![Work::Nothing; tape.steps.len()];
    for ((step, (operands, result)), work) in tape.steps.iter().zip(intervals).zip(&mut work).rev()
    {
        *work = match (step.action, result.constant()) {
            (Action::Store(_), _) => Work::Run,
            _ if !std::mem::take(&mut is_read[step.target]) => Work::Nothing,
            (_, Some(value)) => Work::Fill(value),
            (Action::Apply(op), _) => {
                chosen(op, operands).map_or(Work::Run, |index| Work::Copy(step.operands[index]))
            }
            _ => Work::Run,
        };
        match *work {
            Work::Copy(slot) => is_read[usize::from(slot)] = true,
            Work::Run => step.operands.iter().for_each(|slot| is_read[usize::from(*slot)] = true),
            Work::Nothing | Work::Fill(_) => {}
        }
    }
    work
}
