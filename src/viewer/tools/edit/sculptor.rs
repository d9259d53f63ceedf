//! Runs a sculpting stroke in the background, since it reads heights that may be slow to make.

use crate::edit::{Change, Edits};
use crate::error::Error;
use crate::math::position::Position;
use crate::task::Task;
use crate::viewer::{library::edits::UndoableEdits, polling};
use crate::world::World;
use crate::world::edits::sculpt::{SculptTool, Touch};
use egui::Context;
use std::sync::Arc;

/// A brush that is held still touches the ground this often, in seconds.
const PULSE: f64 = 0.06;
/// Touches along a stroke lie this share of the radius apart.
const SPACING: f64 = 0.3;
/// More than this many wait only if the pointer has jumped.
const MAX_WAITING: usize = 512;

type Made = Result<(Vec<Change>, Option<f64>), Error>;

/// A touch, and whether it begins a stroke.
type Step = (Touch, bool);

#[derive(Default)]
pub struct Sculptor {
    waiting: Vec<Step>,
    running: Option<Running>,
    /// Where and when the stroke last touched.
    last: Option<(Position, f64)>,
    /// The height where a flattening stroke began.
    level: Option<f64>,
}

struct Running {
    world: World,
    /// Those that it began from.
    edits: Arc<Edits>,
    steps: Vec<Step>,
    task: Task<Made>,
}

impl Sculptor {
    /// The next touch begins a new stroke, after those that wait.
    pub fn lift(&mut self) {
        self.last = None;
    }

    /// Goes on to `touch.centre`. The height that it flattens to is replaced by that of its first touch.
    pub fn move_to(&mut self, touch: Touch, seconds: f64) {
        let (from, then) = self.last.unwrap_or((touch.centre, f64::MIN));
        let [x, z] = touch.centre.offset_from(from);
        let steps = (x.hypot(z) / (SPACING * touch.radius)) as usize;
        let is_due = self.last.is_none() || (seconds - then >= PULSE && self.waiting.is_empty());
        let steps = if steps > MAX_WAITING { 1 } else { steps.max(is_due.into()) };
        for left in (0..steps).rev() {
            let back = left as f64 / steps as f64;
            let centre = touch.centre.moved(-x * back, -z * back);
            self.waiting.push((Touch { centre, ..touch }, self.last.is_none()));
            self.last = Some((touch.centre, seconds));
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.running.is_none()
    }

    /// Takes in what is finished, and starts on what waits. `world` has no edits.
    pub fn follow(
        &mut self,
        ctx: &Context,
        world: &World,
        edits: &mut UndoableEdits,
    ) -> Result<(), Error> {
        if let Some(made) = self.running.as_mut().and_then(|it| polling::poll(ctx, &mut it.task)) {
            let (changes, level) = made.map_err(|error| Error::Edit(error.to_string()))??;
            match self.running.take().filter(|it| it.world == *world) {
                Some(ran) if Arc::ptr_eq(&ran.edits, &edits.current) => {
                    self.level = level;
                    edits.make(&changes)?;
                }
                // It would undo what has been edited meanwhile, so it runs again.
                Some(ran) => drop(self.waiting.splice(..0, ran.steps)),
                None => self.waiting.clear(),
            }
            ctx.request_repaint();
        }
        if self.running.is_none() && !self.waiting.is_empty() {
            let (steps, level) = (std::mem::take(&mut self.waiting), self.level);
            let (base, before, own) = (world.clone(), Edits::clone(&edits.current), steps.clone());
            let task = Task::start(move |_| run(&base, before, own, level));
            polling::look_again(ctx, &task);
            self.running =
                Some(Running { world: world.clone(), edits: edits.current.clone(), steps, task });
        }
        Ok(())
    }
}

fn run(world: &World, mut edits: Edits, steps: Vec<Step>, mut level: Option<f64>) -> Made {
    let mut all = Vec::new();
    for (mut touch, is_first) in steps {
        level.take_if(|_| is_first);
        if let SculptTool::Flatten(height) = &mut touch.tool {
            *height = level.map_or_else(
                || world.with_edits(&edits).sample("height", touch.centre.block),
                Ok,
            )?;
            level = Some(*height);
        }
        let changes = touch.changes(world, &edits)?;
        edits.make(&changes)?;
        all.extend(changes);
    }
    Ok((all, level))
}
