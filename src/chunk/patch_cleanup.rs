//! Removes patches of one biome that are too small to be worth having.

use crate::schema::integer;
use crate::schema::node::Node;
use crate::schema::problems::Problems;
use crate::schema::typed::{Table, choices, tables};
use std::collections::BTreeMap;

const MAX_MARGIN: u32 = 128;

choices! {
    Scope {
        /// A small patch takes the biome with which it shares the longest border.
        World = "world",
        /// A small patch joins the largest patch that touches it.
        Chunk = "chunk",
    }
}

tables! {
    #[derive(Clone, Copy, Debug)]
    Patches "Clean-up of small patches in chunks" {
        min_area: u32 = integer(1, 128, "blocks") => "A smaller patch joins a neighbour";
        passes: u32 = integer(0, 8, "")
            => "Times the clean-up runs; `passes` × `min_area` is at most 128";
        scope: Scope => "Whether the clean-up sees the uncut plane or one chunk";
    }
}

impl Patches {
    pub fn check(world: &Node, problems: &mut Problems) {
        let margin = Self::read(world.get("patches")).margin();
        if margin > MAX_MARGIN {
            problems.add_for_several(
                &[&world.get("patches.min_area").origin, &world.get("patches.passes").origin],
                format!("`patches.passes` × `patches.min_area` is {margin}, over the limit of {MAX_MARGIN}"),
                "lower either, or use scope = \"chunk\"",
            );
        }
    }

    /// Blocks to read around a chunk. A small patch and its border lie within `min_area` of any of
    /// its blocks, and each pass carries an edge's influence that much further in.
    pub fn margin(&self) -> u32 {
        if self.scope == Scope::World { self.passes * self.min_area } else { 0 }
    }

    pub fn clean(&self, ids: &mut [u8], width: usize) {
        for _ in 0..self.passes {
            if !self.pass(ids, width) {
                break;
            }
        }
    }

    /// Decides every small patch from the ids as they were. Says whether anything changed.
    fn pass(&self, ids: &mut [u8], width: usize) -> bool {
        let runs = Runs::new(ids, width);
        let is_small = |run: &&Run| runs.areas[run.patch] < self.min_area;
        let mut scores = BTreeMap::<(usize, u8), u32>::new();
        for run in runs.all.iter().filter(is_small) {
            runs.for_each_neighbour(run, |other, border| {
                let score = scores.entry((run.patch, other.id)).or_default();
                *score = match self.scope {
                    Scope::World => *score + border,
                    Scope::Chunk => runs.areas[other.patch].max(*score),
                };
            });
        }
        for run in runs.all.iter().filter(is_small) {
            // Of equal scores the last is taken, so go downward for ties to favour the lowest id.
            let options = scores.range((run.patch, 0)..=(run.patch, u8::MAX)).rev();
            if let Some((&(_, id), _)) = options.max_by_key(|(_, score)| **score) {
                ids[run.row * width..][run.start..run.end].fill(id);
            }
        }
        !scores.is_empty()
    }
}

/// A stretch of one id within a row.
#[derive(Clone, Copy)]
struct Run {
    row: usize,
    start: usize,
    end: usize,
    id: u8,
    /// The index of its patch's first run.
    patch: usize,
}

impl Run {
    fn overlap(&self, other: &Self) -> usize {
        self.end.min(other.end).saturating_sub(self.start.max(other.start))
    }
}

struct Runs {
    all: Vec<Run>,
    row_starts: Vec<usize>,
    /// By the index of a patch's first run.
    areas: Vec<u32>,
}

impl Runs {
    fn new(ids: &[u8], width: usize) -> Self {
        let mut all = Vec::<Run>::with_capacity(4 * ids.len() / width);
        let mut row_starts = vec![0];
        let mut above = 0;
        for (row, line) in ids.chunks(width).enumerate() {
            let (first, mut start) = (all.len(), 0);
            while start < width {
                let end = start + run_length(&line[start..]);
                let run = Run { row, start, end, id: line[start], patch: all.len() };
                all.push(run);
                while above < first && all[above].start < end {
                    if all[above].id == run.id {
                        let (a, b) = (root(&mut all, above), root(&mut all, run.patch));
                        all[a.max(b)].patch = a.min(b);
                    }
                    if all[above].end > end {
                        break;
                    }
                    above += 1;
                }
                start = end;
            }
            row_starts.push(all.len());
        }
        let mut areas = vec![0; all.len()];
        for index in 0..all.len() {
            // A link always points to an earlier run, which already holds its root.
            all[index].patch = all[all[index].patch].patch;
            areas[all[index].patch] += (all[index].end - all[index].start) as u32;
        }
        Self { all, row_starts, areas }
    }

    /// Visits each run of another id that touches `run`, with the length of their border.
    fn for_each_neighbour(&self, run: &Run, mut visit: impl FnMut(&Run, u32)) {
        for row in run.row.saturating_sub(1)..(run.row + 2).min(self.row_starts.len() - 1) {
            let line = &self.all[self.row_starts[row]..self.row_starts[row + 1]];
            let near = &line[line.partition_point(|other| other.end < run.start)..];
            for other in near.iter().take_while(|other| other.start <= run.end) {
                let border = if row == run.row { 1 } else { run.overlap(other) as u32 };
                if other.id != run.id && border > 0 {
                    visit(other, border);
                }
            }
        }
    }
}

fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].patch != index {
        runs[index].patch = runs[runs[index].patch].patch;
        index = runs[index].patch;
    }
    index
}

fn run_length(line: &[u8]) -> usize {
    let same =
        line.as_chunks::<8>().0.iter().take_while(|eight| **eight == [line[0]; 8]).count() * 8;
    same + line[same..].iter().take_while(|id| **id == line[0]).count()
}
