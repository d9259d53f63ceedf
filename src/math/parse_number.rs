//! Parses whole numbers as people type them: `-20`, `1e9` or `2^40`.

/// The number rounded down. One that is too large saturates.
pub fn parse_number(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    if let Some((base, power)) = unsigned.split_once('^') {
        return Some(
            sign * i128::from(base.parse::<u32>().ok()?).saturating_pow(power.parse().ok()?),
        );
    }
    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: Vec<u32> =
        whole.chars().chain(decimals.chars()).map(|c| c.to_digit(10)).collect::<Option<_>>()?;
    let point = (whole.len() as i64 + i64::from(exponent.parse::<i16>().ok()?)).max(0) as usize;
    let padded = digits.iter().chain(std::iter::repeat(&0)).take(point);
    let magnitude =
        padded.fold(0_i128, |sum, digit| sum.saturating_mul(10).saturating_add((*digit).into()));
    let has_fraction = digits.iter().skip(point).any(|digit| *digit != 0);
    (!digits.is_empty()).then_some(sign * magnitude - i128::from(sign < 0 && has_fraction))
}
