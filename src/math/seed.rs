//! Seeds, read the same way in a world file, on the command line and in the window.

use super::hash::hash_bytes;
use crate::error::Error;
use std::{fmt, str::FromStr};
use unicode_normalization::UnicodeNormalization;

/// The 64 bits that choose one world out of all that a world file describes.
///
/// ```
/// use vastmap::Seed;
///
/// assert_eq!("-1".parse::<Seed>()?, Seed::from(u64::MAX));
/// assert_eq!(" misty isles ".parse::<Seed>()?, "misty isles".parse()?);
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    /// The number that gives this seed back, whether it came from a number or from text.
    pub const fn bits(self) -> u64 {
        self.0
    }
}

impl From<u64> for Seed {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl FromStr for Seed {
    type Err = Error;

    /// A whole number from -2^63 to 2^64-1 is those 64 bits. Any other text is hashed.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Error::Seed(
                "a seed cannot be empty: give a whole number or a word".into(),
            ));
        }
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            // Text that looks the same must give one world. Unicode promises never to change NFC.
            let plain: String =
                text.nfc().map(|it| if it.is_whitespace() { ' ' } else { it }).collect();
            return Ok(Self(hash_bytes(plain.as_bytes())));
        }
        let (min, max) = (i128::from(i64::MIN), i128::from(u64::MAX));
        match text.parse::<i128>() {
            Ok(number) if (min..=max).contains(&number) => Ok(Self(number as u64)),
            _ => Err(Error::Seed(format!(
                "this seed is out of range: a number must be from {min} to {max}"
            ))),
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
