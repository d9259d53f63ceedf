//! An undo and redo stack of bounded size, for the world file and for painted edits.

use std::collections::VecDeque;

#[derive(Default)]
pub struct UndoStack<Step> {
    /// The oldest first.
    pub undo: VecDeque<Step>,
    pub redo: Vec<Step>,
}

impl<Step> UndoStack<Step> {
    /// Adds a new step, and drops the oldest while those after it cost more than the budget.
    pub fn record(&mut self, step: Step, budget: usize, cost: impl Fn(&Step) -> usize) {
        self.redo.clear();
        self.undo.push_back(step);
        while self.undo.iter().skip(1).map(&cost).sum::<usize>() > budget {
            self.undo.pop_front();
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Step> {
        self.undo.iter_mut().chain(&mut self.redo)
    }
}
