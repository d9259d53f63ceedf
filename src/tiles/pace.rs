//! How long a frame may spend on tiles. No device is needed.

use std::time::Duration;

/// However fast the adapter, a display shows a frame for about this long.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// The most that a software adapter's frame spends on tiles while the camera rests.
const LONGEST_AT_REST: Duration = Duration::from_millis(200);
/// The most of each refresh that a real GPU gives to tiles, and the least that it leaves for the rest.
const SHARE: f64 = 0.86;
const RESERVE: Duration = Duration::from_micros(1200);
const MAX_RESTRAINT: f64 = 0.75;

fn fullest(refresh: Duration) -> Duration {
    refresh.saturating_sub(RESERVE).clamp(refresh / 2, refresh.mul_f64(SHARE))
}

/// Learns from frames. A software adapter goes by what drawing takes, and a real GPU by its display.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// The display's period, where a real GPU draws.
    pub refresh: Option<Duration>,
    /// The part of their time that tiles give up, after missed refreshes.
    restraint: f64,
    /// Follows quick frames at once and slow ones gradually.
    usual: Duration,
    last: Duration,
}

impl Pace {
    /// Takes the time of a frame without its tiles.
    pub fn record(&mut self, drawing: Duration) {
        self.last = drawing.clamp(SHORTEST_FRAME, LONGEST_FRAME);
        let risen = self.usual + self.last.saturating_sub(self.usual) / 32;
        self.usual = if self.usual.is_zero() { self.last } else { risen.min(self.last) };
    }

    /// Takes the time from a frame that made tiles to the next. What drawing costs a real GPU shows
    /// only in missed refreshes.
    pub fn record_interval(&mut self, interval: Duration) {
        let is_missed = self.refresh.is_some_and(|it| interval > it.mul_f64(1.5));
        let kept = 1.0 - self.restraint;
        let kept = if is_missed { 0.75 * kept } else { kept + 0.006 };
        self.restraint = (1.0 - kept).clamp(0.0, MAX_RESTRAINT);
    }

    pub fn allowance(&self) -> Duration {
        if let Some(refresh) = self.refresh {
            return fullest(refresh).mul_f64(1.0 - self.restraint);
        }
        // Tiles may stretch a frame to 1.4 usual ones. A frame that is slow already gets little more.
        let usual = self.usual.max(SHORTEST_FRAME);
        usual.mul_f64(1.4).saturating_sub(self.last.max(usual)).max(usual / 6)
    }

    /// While nothing moves, slow frames are better spent on tiles than on redrawing.
    pub fn allowance_at_rest(&self) -> Duration {
        self.refresh.map_or((3 * self.last).min(LONGEST_AT_REST), fullest)
    }
}
