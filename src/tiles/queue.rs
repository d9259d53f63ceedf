//! Makes tiles on the GPU in order, each after the costly tiles that it reads.

use super::Tile;
use super::backlog::Allowance;
use super::cache::Key;
use super::engine::Engine;
use super::run::Run;
use super::run_plan::{Goal, RunPlan, StageTile, Step};
use super::time_slice::LONGEST_SLICE;
use crate::gpu::{GpuError, runner::Batch};
use crate::graph::{Graph, stage::Kernel};
use crate::layer::id::StageId;
use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

/// The most runs that may wait for the next frame. Each holds its own buffers.
const MAX_PAUSED: usize = 8;

/// A run that makes tiles of one stage and level.
struct TileRun {
    run: Run,
    stage: StageId,
    tiles: Vec<Tile>,
}

pub struct Paused {
    work: TileRun,
    /// The graph of the world that began it. Another world with the same digest may go on with it.
    graph: Arc<Graph>,
    /// The last round of the cache in which it was wanted.
    round: u64,
}

impl Paused {
    /// Whether a call of this round or the last has wanted it. Otherwise the view has moved on.
    pub fn is_wanted(&self, round: u64) -> bool {
        self.round + 1 >= round
    }
}

impl Engine {
    /// Makes tiles and their ancestors now.
    pub(super) fn complete(
        &mut self,
        graph: &Graph,
        kernel: Kernel,
        tasks: &[StageTile],
    ) -> Result<(), GpuError> {
        let mut queue = self.with_ancestors(graph, tasks, &mut HashSet::new()).into();
        let mut allowance = Allowance::ENDLESS;
        self.run_queue(graph, kernel, &mut queue, &mut allowance).map(drop)
    }

    /// Goes on with the runs that earlier calls paused, and returns how many tasks are left.
    pub fn make_on_gpu(
        &mut self,
        graph: &Arc<Graph>,
        wanted: &[StageTile],
        allowance: Duration,
        paused_runs: &mut Vec<Paused>,
    ) -> Result<usize, GpuError> {
        let mut queue = self.in_order(graph, wanted, allowance);
        let (mut allowance, round) = (self.backlog.begin(allowance)?, self.cache.round());
        let mut is_blocked = false;
        for mut paused in std::mem::take(paused_runs) {
            let makes = |StageTile { stage, tile }: &StageTile| {
                let key = |graph: &Graph, stage: &StageId| Key::new(graph, stage.plane(0), *tile);
                paused.work.tiles.contains(tile)
                    && key(graph, stage) == key(&paused.graph, &paused.work.stage)
            };
            if queue.iter().any(makes) {
                let Some(work) = self.advance(&paused.graph, paused.work, &mut allowance)? else {
                    continue;
                };
                (paused.work, paused.round, is_blocked) = (work, round, true);
            }
            paused_runs.push(paused);
        }
        self.drop_made(graph, &mut queue);
        if !is_blocked
            && let Some(work) = self.run_queue(graph, Kernel::Tuned, &mut queue, &mut allowance)?
        {
            if paused_runs.len() == MAX_PAUSED {
                paused_runs.remove(0);
            }
            paused_runs.push(Paused { work, graph: graph.clone(), round });
        }
        while self.backlog.listen(&allowance)? {}
        Ok(queue.len())
    }

    /// Makes the queue's tiles in order, and gives the run that the allowance ended, if any.
    fn run_queue(
        &mut self,
        graph: &Graph,
        kernel: Kernel,
        queue: &mut VecDeque<StageTile>,
        allowance: &mut Allowance,
    ) -> Result<Option<TileRun>, GpuError> {
        let stage_of = |it: &StageTile| graph.resolve(it.stage, it.tile.stored_region());
        while let Some(first @ &StageTile { tile, .. }) = queue.front() {
            let stage = stage_of(first);
            let (region, cost) = (tile.stored_region(), self.costs.get(&(stage, tile.level)));
            let mut count = affordable(self.backlog.left(allowance), cost.copied());
            if !graph.stage(stage).inputs(region).is_empty() {
                // This bounds the memory that their cheap inputs take.
                count = count.min(Batch::new(graph, stage, kernel, &[region]).capacity(&self.gpu));
            }
            let alike =
                queue.iter().take_while(|it| (stage_of(it), it.tile.level) == (stage, tile.level));
            let tiles: Vec<Tile> = alike.take(count).map(|task| task.tile).collect();
            let goal = Goal::Step(Step::of_tiles(stage, kernel, tiles.clone()));
            let run_plan = RunPlan::new(graph, &mut self.cache, goal, false);
            // Tiles that were cached since the queue was drawn up can change what is read.
            if !run_plan.missing_tiles.is_empty() {
                self.put_first(graph, queue, &run_plan.missing_tiles);
                continue;
            }
            if !allowance.is_endless() && !self.order_kernels(graph, &run_plan) {
                self.order_all_kernels(graph, queue);
                break;
            }
            let work = TileRun { run: Run::new(self, graph, run_plan), stage, tiles };
            let unfinished = self.advance(graph, work, allowance)?;
            self.drop_made(graph, queue);
            match unfinished {
                Some(work) if work.run.spent.is_zero() => {
                    work.run.end(self);
                    break;
                }
                Some(work) => return Ok(Some(work)),
                None => {}
            }
        }
        Ok(None)
    }

    /// Whether a frame may run a plan. If not, its kernels are ordered.
    fn order_kernels(&mut self, graph: &Graph, run_plan: &RunPlan) -> bool {
        let order = |step: &&Step| {
            !self.runner.pipelines.order(graph.stage(step.stage).program(), step.kernel)
        };
        run_plan.steps.iter().rev().filter(order).count() == 0
    }

    /// Orders those of later tiles too, so that all are compiled side by side.
    fn order_all_kernels(&mut self, graph: &Graph, queue: &VecDeque<StageTile>) {
        let mut seen = HashSet::new();
        for task in queue.iter().filter(|it| seen.insert((it.stage, it.tile.level))) {
            let stage = graph.resolve(task.stage, task.tile.stored_region());
            let goal = Goal::Step(Step::of_tiles(stage, Kernel::Tuned, vec![task.tile]));
            let run_plan = RunPlan::new(graph, &mut self.cache, goal, false);
            self.order_kernels(graph, &run_plan);
        }
    }

    fn put_first(&mut self, graph: &Graph, queue: &mut VecDeque<StageTile>, tasks: &[StageTile]) {
        let mut seen = HashSet::new();
        let first = self.with_ancestors(graph, tasks, &mut seen);
        *queue = first.into_iter().chain(queue.drain(..).filter(|it| !seen.contains(it))).collect();
    }

    /// Runs some of the work, and returns the rest if the allowance ends first.
    fn advance(
        &mut self,
        graph: &Graph,
        mut work: TileRun,
        allowance: &mut Allowance,
    ) -> Result<Option<TileRun>, GpuError> {
        while !work.run.is_done() {
            if let Some(submitted) = work.run.submit(self, graph, allowance) {
                work.run.account(self, submitted, allowance)?;
            } else if !self.backlog.listen(allowance)? {
                return Ok(Some(work));
            }
        }
        let cost = work.run.spent.as_secs_f64() / work.tiles.len() as f64;
        self.costs.insert((work.stage, work.tiles[0].level), cost.max(1e-7));
        work.run.end(self);
        Ok(None)
    }

    fn drop_made(&mut self, graph: &Graph, queue: &mut VecDeque<StageTile>) {
        queue.retain(|task| !self.cache.has(graph, task.stage, task.tile));
    }

    /// Orders the tiles in waves that each fit the allowance. Within a wave, tiles of one stage and
    /// level share a batch.
    fn in_order(
        &mut self,
        graph: &Graph,
        wanted: &[StageTile],
        allowance: Duration,
    ) -> VecDeque<StageTile> {
        let (mut queue, mut seen, mut rest) = (VecDeque::new(), HashSet::new(), wanted);
        while let Some(first) = rest.first() {
            let by_tile = || {
                rest.chunk_by(|a, b| a.tile == b.tile)
                    .take_while(|it| it[0].tile.level == first.tile.level)
            };
            let cost = |task: &StageTile| self.costs.get(&(task.stage, task.tile.level));
            let tiles = affordable(allowance, by_tile().take(1).flatten().map(cost).sum());
            let length = match allowance == Duration::MAX {
                true => rest.len(),
                false => by_tile().take(tiles).map(<[StageTile]>::len).sum(),
            };
            queue.extend(self.with_ancestors(graph, &rest[..length], &mut seen));
            rest = &rest[length..];
        }
        queue
    }

    /// The tasks that are new to `seen` and the costly tiles that they lack, each after those it reads.
    fn with_ancestors(
        &mut self,
        graph: &Graph,
        tasks: &[StageTile],
        seen: &mut HashSet<StageTile>,
    ) -> Vec<StageTile> {
        let mut tasks: Vec<StageTile> =
            tasks.iter().copied().filter(|task| seen.insert(*task)).collect();
        let mut next = 0;
        while let Some(&StageTile { stage, tile }) = tasks.get(next) {
            let goal = Goal::Step(Step::of_tiles(stage, Kernel::Tuned, vec![tile]));
            let missing_tiles = RunPlan::new(graph, &mut self.cache, goal, false).missing_tiles;
            tasks.extend(missing_tiles.into_iter().filter(|task| seen.insert(*task)));
            next += 1;
        }
        tasks.sort_by_key(|task| (graph.rank(task.stage), Reverse(task.tile.level)));
        tasks
    }
}

/// How many tiles to begin together.
fn affordable(time: Duration, seconds_each: Option<f64>) -> usize {
    let seconds = time.min(LONGEST_SLICE).as_secs_f64();
    // Rounding up lets batches grow where the wait for a submission is most of the cost.
    seconds_each.map_or(1, |each| (seconds / each).ceil() as usize).max(1)
}
