//! The scheduler against a modelled GPU that is fast but far away, under a display's refresh.

use super::devices::with_each_adapter;
use crate::worlds::preset;
use glam::{DVec2, UVec2};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use vastmap::internals::gpu::device::Gpu;
use vastmap::internals::sampler::{Sampler, hardware::Backend};
use vastmap::internals::tiles::timeline::{Fence, Timeline};
use vastmap::internals::tiles::{Tile, backlog::Backlog, pace::Pace, schedule::Wanted, view::View};
use vastmap::internals::{evaluator, request};
use vastmap::{Block, Region, World};

const TILE: Duration = Duration::from_micros(20);
const LATENCY: Duration = Duration::from_millis(2);
/// What the processor does in a frame before the tiles, and after them.
const PANELS: Duration = Duration::from_micros(400);
const RECORDING: Duration = Duration::from_micros(900);
const SUBMISSION: Duration = Duration::from_micros(20);
const DRAWING: Duration = Duration::from_micros(500);

#[derive(Default)]
struct State {
    now: Duration,
    free_at: Duration,
    busy: Duration,
    /// The most by which an answer is later than usual.
    jitter: Duration,
}

impl State {
    fn enqueue(&mut self, work: Duration) {
        self.now += SUBMISSION;
        (self.free_at, self.busy) = (self.free_at.max(self.now) + work, self.busy + work);
    }
}

/// It runs no commands, and only keeps their time.
struct Model(Arc<Mutex<State>>, Gpu);

impl Timeline for Model {
    fn now(&self) -> Duration {
        self.0.lock().unwrap().now
    }

    fn submit(&self, _: wgpu::CommandBuffer, jobs: f64) {
        self.0.lock().unwrap().enqueue(TILE.mul_f64(jobs));
        self.1.queue.submit([]);
    }

    fn fence(&self) -> Fence {
        let (state, free_at) = (self.0.clone(), self.0.lock().unwrap().free_at);
        let luck = fastrand::Rng::with_seed(free_at.as_nanos() as u64).f64();
        let jitter = self.0.lock().unwrap().jitter.mul_f64(luck);
        let heard = free_at.max(self.now()) + LATENCY + jitter;
        Box::new(move || {
            let state = &mut *state.lock().unwrap();
            state.now = state.now.max(heard);
            Ok(())
        })
    }

    fn is_hardware(&self) -> bool {
        true
    }
}

struct Display<'a> {
    sampler: &'a mut Sampler,
    state: Arc<Mutex<State>>,
    pace: Pace,
    period: Duration,
    drawing: Duration,
    missed: u32,
}

impl Display<'_> {
    /// Draws one frame from a refresh on, and gives how many tiles are missing and the queue's busy share.
    fn frame(&mut self, world: &World, tiles: &[Tile]) -> (usize, f64) {
        let stage = request(&world.layers()[0], tiles[0].region()).plane.stage;
        let (began, busy) = {
            let state = &mut *self.state.lock().unwrap();
            state.now += PANELS;
            (state.now - PANELS, state.busy)
        };
        self.sampler.engine().unwrap().cache.next_round();
        let missing = self
            .sampler
            .make_tiles(evaluator(world), &[stage], tiles, self.pace.allowance())
            .unwrap();
        let state = &mut *self.state.lock().unwrap();
        state.now += RECORDING;
        state.enqueue(self.drawing);
        let refreshes = (state.free_at - began).div_duration_f64(self.period).ceil() as u32;
        (state.now, self.missed) = (began + refreshes * self.period, self.missed + refreshes - 1);
        self.pace.record_interval(state.now - began);
        (missing, (state.busy - busy).div_duration_f64(state.now - began))
    }
}

/// Runs a test at both refresh rates, each time with a scheduler that knows nothing yet.
fn at_each_rate(mut test: impl FnMut(&mut Display)) {
    let mut is_done = false;
    with_each_adapter(|rig| {
        for hertz in [60, 144].into_iter().filter(|_| !is_done) {
            let (mut sampler, state) = (Sampler::new(Some(&rig.gpu), Backend::Gpu), Arc::default());
            let engine = sampler.engine().unwrap();
            // The rig's kernels are borrowed, to compile them once.
            std::mem::swap(&mut engine.runner, &mut rig.runner);
            engine.backlog = Backlog::new(Box::new(Model(Arc::clone(&state), rig.gpu.clone())));
            let (period, mut pace) = (Duration::from_secs(1) / hertz, Pace::default());
            pace.refresh = Some(period);
            test(&mut Display {
                sampler: &mut sampler,
                state,
                pace,
                period,
                drawing: DRAWING,
                missed: 0,
            });
            std::mem::swap(&mut sampler.engine().unwrap().runner, &mut rig.runner);
        }
        is_done = true;
    });
}

fn square(level: u8, side: u32, at: i64) -> Vec<Tile> {
    Tile::over(Region::new(level, at << 16, 0, 256 * side, 256 * side)).collect()
}

#[test]
fn a_cold_4k_view_is_sharp_within_three_frames() {
    for zoom in [0.0, 2.0, 4.25, 9.0] {
        at_each_rate(|display| {
            let view = View::centred_on(Block::new(77, 1 << 50), zoom, UVec2::new(3840, 2160));
            let tiles = Wanted::in_order(&[Wanted::new(&view, DVec2::ZERO)]);
            let missing = [(); 3].map(|()| display.frame(&preset(), &tiles).0);
            println!(
                "{:?}, zoom {zoom}: of {}, {missing:?} are missing",
                display.period,
                tiles.len()
            );
            assert_eq!((missing[2], display.missed), (0, 0));
        });
    }
}

#[test]
fn the_queue_stays_busy_and_no_frame_is_missed() {
    let terrain = World::preset("terrain").unwrap();
    for (world, side, name) in [(preset(), 30, "flat"), (terrain, 20, "terrain")] {
        at_each_rate(|display| {
            // Every frame wants more than fits. The first ones learn the speeds.
            let mut shares = Vec::new();
            for frame in 0..32 {
                let (missing, share) = display.frame(&world, &square(2, side, frame));
                assert!(missing > 0);
                shares.push(share);
            }
            let mean = shares[12..].iter().sum::<f64>() / 20.0;
            println!("{:?}, {name}: busy {mean:.2}, by frame {shares:.2?}", display.period);
            assert!(mean >= 0.8 && display.missed == 0, "{} missed", display.missed);
        });
    }
}

#[test]
fn tiles_give_way_where_drawing_takes_half_of_each_refresh() {
    at_each_rate(|display| {
        display.drawing = display.period / 2;
        for frame in 0..30 {
            display.frame(&preset(), &square(2, 30, frame));
        }
        assert!((1..=4).contains(&display.missed), "{}", display.missed);
    });
}

#[test]
fn uneven_answers_cost_little() {
    at_each_rate(|display| {
        display.state.lock().unwrap().jitter = LATENCY / 8;
        let shares =
            Vec::from_iter((0..32).map(|frame| display.frame(&preset(), &square(2, 30, frame)).1));
        let mean = shares[4..].iter().sum::<f64>() / 28.0;
        println!(
            "{:?}, uneven: busy {mean:.2}, {} missed, {shares:.2?}",
            display.period, display.missed
        );
        assert!(mean >= 0.8 && display.missed == 0);
    });
}
