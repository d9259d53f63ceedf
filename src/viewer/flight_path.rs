//! The path of a camera flight, which zooms out, crosses and zooms in (van Wijk and Nuij's path).

use crate::math::position::Position;
use crate::tiles::view::View;
use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub struct FlightPath {
    from: View,
    to: View,
    /// The path's parameter at its two ends. The view is widest at zero.
    ends: [f64; 2],
    /// Within this of zero the map would show nothing but its mean colour, so the flight skips it.
    skipped: f64,
    seconds: f64,
    elapsed: f64,
}

impl FlightPath {
    pub fn new(from: View, to: View, farthest_zoom: f64) -> Self {
        let width = |zoom: f64| f64::from(from.size_px.max_element().max(1)) * zoom.exp2();
        let (start, end) = (width(from.zoom), width(to.zoom));
        let distance = from.centre.distance(to.centre).max(start.min(end) * 1e-4);
        let parameter = |width: f64, sign: f64| {
            -((end * end - start * start + sign * 4.0 * distance * distance)
                / (4.0 * width * distance))
                .asinh()
        };
        let ends = [parameter(start, 1.0), parameter(end, -1.0)];
        let overshoot = start * ends[0].cosh() / width(farthest_zoom);
        let skipped = overshoot.max(1.0).acosh().min(-ends[0]).min(ends[1]).max(0.0);
        let seconds = (0.45 + 0.13 * (ends[1] - ends[0] - 2.0 * skipped)).min(3.0);
        Self { from, to, ends, skipped, seconds, elapsed: 0.0 }
    }

    pub fn has_landed(&self) -> bool {
        self.elapsed >= self.seconds
    }

    /// The centre and zoom after more seconds.
    pub fn advance(&mut self, seconds: f64) -> (Position, f64) {
        self.elapsed += seconds;
        let [first, last] = self.ends;
        if self.has_landed() || last <= first {
            return (self.to.centre, self.to.zoom);
        }
        let t = self.elapsed / self.seconds;
        let mut at = first + t * t * (3.0 - 2.0 * t) * (last - first - 2.0 * self.skipped);
        if at > -self.skipped {
            at += 2.0 * self.skipped;
        }
        // Measured from the nearer end, so that landing is exact however long the way.
        let whole = at.cosh() * (last - first).sinh();
        let (done, left) =
            ((at - first).sinh() * last.cosh() / whole, (last - at).sinh() * first.cosh() / whole);
        let way = DVec2::from(self.to.centre.offset_from(self.from.centre));
        let (anchor, offset) = if done < left {
            (self.from.centre, way * done)
        } else {
            (self.to.centre, -way * left)
        };
        (anchor.moved(offset.x, offset.y), self.from.zoom + (first.cosh() / at.cosh()).log2())
    }
}
