//! How long a frame may spend on tiles. No device is needed.

use std::time::Duration;

/// However fast the adapter, a display shows a frame for about this long.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// The most that a software adapter's frame spends on tiles while the camera rests.
const LONGEST_AT_REST: Duration = Duration::from_millis(200);
/// The least and the most of each refresh that a real GPU gives to tiles.
const SHARES: [f64; 2] = [0.2, 0.82];

/// Learns from frames. A software adapter goes by what drawing takes, and a real GPU by its display.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// The display's period, where a real GPU draws.
    pub refresh: Option<Duration>,
    /// How far the tiles' share of a refresh lies under the most.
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
        let share = SHARES[1] - self.restraint;
        let is_missed = self.refresh.is_some_and(|it| interval > it.mul_f64(1.5));
        let share = if is_missed { 0.75 * share } else { share + 0.005 };
        self.restraint = SHARES[1] - share.clamp(SHARES[0], SHARES[1]);
    }

    pub fn allowance(&self) -> Duration {
        if let Some(refresh) = self.refresh {
            return refresh.mul_f64(SHARES[1] - self.restraint);
        }
        // Tiles may stretch a frame to 1.4 usual ones. A frame that is slow already gets little more.
        let usual = self.usual.max(SHORTEST_FRAME);
        usual.mul_f64(1.4).saturating_sub(self.last.max(usual)).max(usual / 6)
    }

    /// While nothing moves, slow frames are better spent on tiles than on redrawing.
    pub fn allowance_at_rest(&self) -> Duration {
        self.refresh.map_or((3 * self.last).min(LONGEST_AT_REST), |it| it.mul_f64(SHARES[1]))
    }
}
