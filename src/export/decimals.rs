//! Numbers as text files have them.

/// Six decimals, without the noise of arithmetic or a negative zero.
pub fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
