//! The slices that a GPU has been given and has not yet reported on.
//!
//! A software adapter is waited for after each. A real GPU would stand idle while the answer travels,
//! so it is given slices ahead, and their times are taken from the gaps between its answers.

use super::time_slice::{Slice, Speeds};
use super::timeline::{Fence, Timeline};
use crate::gpu::GpuError;
use std::collections::VecDeque;
use std::time::Duration;

/// A frame's work on a real GPU is cut into this many slices, so that the first is heard of in time.
const SLICES_PER_FRAME: u32 = 4;
/// How much of its allowance a frame may spend listening. It draws in the rest.
const LISTENING_SHARE: f64 = 0.7;
/// The latency varies, so a slice may have taken longer than it seems: by the latency divided by this.
const RESOLUTION: u32 = 16;
/// A shorter slice leaves most of a GPU idle and is timed roughly, so it makes no pass count as slower.
const BRIEF: Duration = Duration::from_micros(500);
/// A wait shorter than this found its work done already.
const NO_WAIT: Duration = Duration::from_micros(30);

/// The time that one call may give the GPU. The call does a little work even if that is zero.
pub struct Allowance {
    start: Duration,
    length: Duration,
    has_worked: bool,
}

impl Allowance {
    pub const ENDLESS: Self =
        Self { start: Duration::ZERO, length: Duration::MAX, has_worked: false };

    pub fn is_endless(&self) -> bool {
        self.length == Duration::MAX
    }
}

struct Sent {
    /// `None` for work that is not tiles, such as the last frame's drawing.
    slice: Option<Slice>,
    at: Duration,
    fence: Fence,
}

pub struct Backlog {
    pub timeline: Box<dyn Timeline>,
    pub speeds: Speeds,
    /// The time from the end of some work until the processor knows of it.
    latency: Duration,
    sent: VecDeque<Sent>,
    /// When the GPU ended the last work that was heard of.
    free_since: Duration,
}

impl Backlog {
    pub fn new(timeline: Box<dyn Timeline>) -> Self {
        let round_trip = |_| {
            let began = timeline.now();
            // A device that fails here fails again at its first real use.
            timeline.fence()().ok().map(|()| timeline.now() - began)
        };
        let trips = if timeline.is_hardware() { 4 } else { 0 };
        Self {
            latency: (0..trips).filter_map(round_trip).min().unwrap_or_default(),
            speeds: Speeds::new(timeline.is_hardware()),
            sent: VecDeque::new(),
            free_since: Duration::ZERO,
            timeline,
        }
    }

    /// Starts a frame's work. What was submitted before does not count against the tiles.
    pub fn begin(&mut self, length: Duration) -> Result<Allowance, GpuError> {
        // What the last frame had no time to hear of is timed as one, by the answer to its last slice.
        let unheard =
            std::mem::take(&mut self.sent).into_iter().rev().take_while(|it| it.slice.is_some());
        self.sent.extend(unheard.reduce(|last, earlier| Sent {
            slice: last.slice.zip(earlier.slice).map(|(one, other)| one.joined(other)),
            at: earlier.at,
            fence: last.fence,
        }));
        self.push(None, self.timeline.now());
        if !self.timeline.is_hardware() {
            self.drain()?;
        }
        Ok(Allowance { start: self.timeline.now(), length, has_worked: false })
    }

    /// What is left of an allowance once the GPU has done what it has.
    pub fn left(&self, allowance: &Allowance) -> Duration {
        let free = self.ends().last().unwrap_or_default().max(self.timeline.now());
        allowance.start.saturating_add(allowance.length).saturating_sub(free)
    }

    pub fn next_slice(&self, allowance: &Allowance) -> Slice {
        let (left, is_forced) =
            (self.left(allowance), !allowance.has_worked || allowance.is_endless());
        match self.timeline.is_hardware() {
            true => Slice::new(left.min(allowance.length / SLICES_PER_FRAME), is_forced),
            false => Slice::new(left, is_forced),
        }
        .with_first_budget(left.saturating_sub(self.latency.mul_f64(1.25)))
    }

    /// Takes a slice whose commands were submitted from `at` on, and says how long it takes the GPU.
    pub fn add(
        &mut self,
        slice: Slice,
        at: Duration,
        allowance: &mut Allowance,
    ) -> Result<Duration, GpuError> {
        allowance.has_worked = true;
        // A slice that seems too long to be heard of in time is waited for, or a wrong estimate would stay.
        let is_short = |it: &Duration| self.timeline.is_hardware() && *it <= allowance.length / 2;
        let expected = self.speeds.of_slice(&slice).filter(is_short);
        self.push(Some(slice), at);
        let Some(expected) = expected else { return self.drain() };
        // Now that the GPU has work, the answer to the last frame's is awaited before it comes unnoticed.
        let is_of_last_frame = |it: &Sent| it.at < allowance.start && it.slice.is_some();
        while self.sent.len() > 1 && (allowance.is_endless() || is_of_last_frame(&self.sent[0])) {
            self.hear()?;
        }
        Ok(expected)
    }

    /// Waits for the oldest slice if it should be heard of in good time, and says whether it did.
    pub fn listen(&mut self, allowance: &Allowance) -> Result<bool, GpuError> {
        let is_in_time = |end: Duration| {
            (end + self.latency).saturating_sub(allowance.start).as_secs_f64()
                <= LISTENING_SHARE * allowance.length.as_secs_f64()
        };
        let is_worth_it = self.ends().next().is_some_and(is_in_time)
            && self.sent.iter().any(|it| it.slice.is_some());
        if is_worth_it {
            self.hear()?;
        }
        Ok(is_worth_it)
    }

    /// Waits for everything, and gives the time of the last slice.
    pub fn drain(&mut self) -> Result<Duration, GpuError> {
        (0..self.sent.len()).try_fold(Duration::ZERO, |_, _| self.hear())
    }

    fn push(&mut self, slice: Option<Slice>, at: Duration) {
        self.sent.push_back(Sent { slice, at, fence: self.timeline.fence() });
    }

    /// When each should end.
    fn ends(&self) -> impl Iterator<Item = Duration> {
        self.sent.iter().scan(self.free_since, |free, sent| {
            let length = sent.slice.as_ref().and_then(|it| self.speeds.of_slice(it));
            *free = (*free).max(sent.at) + length.unwrap_or_default();
            Some(*free)
        })
    }

    /// Waits for the oldest, learns from it, and gives the time that it took.
    fn hear(&mut self) -> Result<Duration, GpuError> {
        let Some(Sent { slice, at, fence }) = self.sent.pop_front() else {
            return Ok(Duration::ZERO);
        };
        let (began, asked) = (self.free_since.max(at), self.timeline.now());
        fence()?;
        let heard = self.timeline.now();
        let mut took = heard.saturating_sub(self.latency).saturating_sub(began);
        let expected = slice.as_ref().map_or(Some(Duration::ZERO), |it| self.speeds.of_slice(it));
        let at_most_expected = |took: Duration| took.min(expected.unwrap_or(took));
        if self.timeline.is_hardware() && heard - asked < NO_WAIT {
            // It may have ended long ago, so this says only that it took no longer.
            took = at_most_expected(took);
        }
        self.free_since = began + took;
        if self.timeline.is_hardware() {
            let with_margin = at_most_expected(took + self.latency / RESOLUTION);
            took = if took < BRIEF { with_margin } else { with_margin.max(took) };
        }
        slice.iter().for_each(|slice| self.speeds.learn(slice, took));
        Ok(took)
    }
}
