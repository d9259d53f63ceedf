//! Cuts a formula into tokens. It takes any text, so an editor can colour one that is half typed.

use std::ops::Range;

/// Words that are neither names nor functions.
pub const KEYWORDS: [&str; 3] = ["and", "or", "not"];
const PAIRS: [&str; 7] = ["<=", ">=", "==", "!=", "&&", "||", "**"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Number,
    Name,
    Keyword,
    /// In quotes, of which the second may be missing.
    Text,
    Comment,
    /// An operator, a bracket, or any other character.
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Range<usize>,
}

fn is_name_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_name_start(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

/// Whether a formula can use this as a name.
pub fn is_name(text: &str) -> bool {
    text.starts_with(is_name_start) && text.chars().all(is_name_part) && !KEYWORDS.contains(&text)
}

pub fn tokens(formula: &str) -> Vec<Token<'_>> {
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(skipped) = formula[start..].find(|it: char| !it.is_whitespace()) {
        start += skipped;
        let (kind, length) = first_token(&formula[start..]);
        let span = start..start + length;
        found.push(Token { kind, text: &formula[span.clone()], span });
        start += length;
    }
    found
}

fn first_token(rest: &str) -> (TokenKind, usize) {
    let first = rest.chars().next().unwrap_or_default();
    let line = rest.find('\n').unwrap_or(rest.len());
    let is_digit = |letter: char| letter.is_ascii_digit();
    match first {
        '#' => (TokenKind::Comment, line),
        '"' | '\'' => (TokenKind::Text, rest[1..line].find(first).map_or(line, |end| end + 2)),
        _ if rest.strip_prefix('.').unwrap_or(rest).starts_with(is_digit) => {
            (TokenKind::Number, number_length(rest))
        }
        _ if is_name_start(first) => {
            let length = rest.find(|it| !is_name_part(it)).unwrap_or(rest.len());
            let is_keyword = KEYWORDS.contains(&&rest[..length]);
            (if is_keyword { TokenKind::Keyword } else { TokenKind::Name }, length)
        }
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (TokenKind::Mark, 2),
        _ => (TokenKind::Mark, first.len_utf8()),
    }
}

/// Letters are taken too, so that `3km` is one token with one error.
fn number_length(rest: &str) -> usize {
    let is_end = |&(at, letter): &(usize, char)| {
        let is_exponent_sign = matches!(letter, '+' | '-') && rest[..at].ends_with(['e', 'E']);
        !(is_name_part(letter) || letter == '.' || is_exponent_sign)
    };
    rest.char_indices().find(is_end).map_or(rest.len(), |end| end.0)
}
