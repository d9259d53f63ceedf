//! What the 65,536 steps of a 16-bit file stand for.

use super::error::ExportError;
use crate::layer::Layer;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Range {
    /// The layer's own, so that exports of any two areas agree.
    #[default]
    World,
    /// The lowest and highest value of the whole area, found by a pass over it.
    Fit,
    Given(Span),
}

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() <= 1e9);
        match text {
            "world" => Ok(Self::World),
            "fit" => Ok(Self::Fit),
            _ => text
                .split_once(',')
                .and_then(|(low, high)| Some(Span { low: number(low)?, high: number(high)? }))
                .filter(|span| span.high - span.low >= 1e-6)
                .map(Self::Given)
                .ok_or("give world, fit, or a low and a higher value within ±1e9, such as -50,400"),
        }
    }
}

/// The values of codes 0 and 65,535.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    /// Holds the stored samples from `min` to `max`, and has ends that are easy to type.
    pub fn around(layer: &Layer, [min, max]: [i32; 2]) -> Self {
        let parts = if layer.unit == "m" { 1.0 } else { 1000.0 };
        let low = (f64::from(min) * layer.scale() * parts).floor();
        let high = (f64::from(max) * layer.scale() * parts).ceil().max(low + 1.0);
        Self { low: low / parts, high: high / parts }
    }

    pub fn step(self) -> f64 {
        (self.high - self.low) / 65535.0
    }
}

/// Turns stored samples into codes, and notes what it has seen.
pub struct Quantiser {
    pub span: Span,
    scale: f64,
    may_clip: bool,
    pub clipped: u64,
    /// The least and the most of the stored samples.
    pub seen: [i32; 2],
}

pub const NOTHING_SEEN: [i32; 2] = [i32::MAX, i32::MIN];

pub fn widen(seen: [i32; 2], samples: &[i32]) -> [i32; 2] {
    samples.iter().fold(seen, |[min, max], stored| [min.min(*stored), max.max(*stored)])
}

impl Quantiser {
    pub fn new(layer: &Layer, span: Span, may_clip: bool) -> Self {
        Self { span, scale: layer.scale(), may_clip, clipped: 0, seen: NOTHING_SEEN }
    }

    /// Appends the code of each sample to `out`.
    pub fn encode(
        &mut self,
        samples: &[i32],
        to_bytes: impl Fn(u16) -> [u8; 2],
        out: &mut Vec<u8>,
    ) -> Result<(), ExportError> {
        let (Span { low, high }, step) = (self.span, self.span.step());
        self.seen = widen(self.seen, samples);
        for stored in samples {
            let value = f64::from(*stored) * self.scale;
            let half_up = (value - low) / step + 0.5;
            if !(0.0..65536.0).contains(&half_up) {
                if !self.may_clip {
                    return Err(ExportError::OutOfRange { value, low, high });
                }
                self.clipped += 1;
            }
            out.extend(to_bytes(half_up as u16));
        }
        Ok(())
    }
}
