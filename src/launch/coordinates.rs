//! Parses coordinates in the forms that people type and paste.

use crate::math::coords::{Block, WORLD_LIMIT};
use crate::math::parse_number::parse_number;
use crate::schema::problems::shorten;

/// Reads `10,-20`, `10 -20`, `x=10 z=-20`, `(10, -20)`, `1e9 2^40` and the like. One number alone
/// stands for both axes. Decimals round down to their block, and no digit is lost to floats.
pub fn parse_place(text: &str) -> Result<Block, String> {
    match numbers(text)?[..] {
        [(None, both)] => Ok(Block::new(both, both)),
        _ => parse_pair(text),
    }
}

/// Like [`parse_place`], but both coordinates must be there.
pub fn parse_pair(text: &str) -> Result<Block, String> {
    match numbers(text)?[..] {
        [(None | Some('x'), x), (None | Some('y' | 'z'), z)]
        | [(Some('y' | 'z'), z), (Some('x'), x)] => Ok(Block::new(x, z)),
        [(Some('x'), x), (Some('y'), _), (Some('z'), z)] => Ok(Block::new(x, z)),
        _ => {
            Err("give two coordinates, x and z, such as 10,-20 (with no commas inside a number)"
                .into())
        }
    }
}

/// Each number with the axis that it was labelled with.
fn numbers(text: &str) -> Result<Vec<(Option<char>, i64)>, String> {
    let text = text.to_lowercase().replace(['−', '–'], "-").replace('_', "");
    let is_separator = |c: char| c.is_whitespace() || ",;=:/()[]{}\"".contains(c);
    let (mut found, mut label) = (Vec::new(), None);
    for word in text.split(is_separator).filter(|word| !word.is_empty()).take(16) {
        let axis = word.chars().next().filter(|first| "xyz".contains(*first));
        label = axis.or(label);
        let digits = &word[usize::from(axis.is_some())..];
        if !digits.is_empty() {
            let number = parse_number(digits)
                .ok_or_else(|| format!("`{}` is not a number", shorten(word)))?;
            let inside =
                i64::try_from(number).ok().filter(|it| (-WORLD_LIMIT..=WORLD_LIMIT).contains(it));
            let outside = || {
                format!(
                    "{} lies outside the world, which ends at ±2^62 (±{WORLD_LIMIT})",
                    shorten(digits)
                )
            };
            found.push((label.take(), inside.ok_or_else(outside)?));
        }
    }
    Ok(found)
}
