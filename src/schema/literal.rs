//! Finds where a byte of a TOML string was written, which its parser does not say.

/// The offset in `literal`, quotes and escapes included, of the byte `at` of its value.
pub fn offset_in_literal(literal: &str, at: usize) -> usize {
    let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| literal.starts_with(it));
    let quotes = quotes.unwrap_or_default();
    let (mut rest, mut decoded) = (&literal[quotes.len()..], 0);
    if quotes.len() == 3 {
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    while let Some(letter) = rest.chars().next() {
        let escape = rest.strip_prefix('\\').filter(|_| quotes.starts_with('"'));
        let (written, bytes) =
            escape.map_or((letter.len_utf8(), letter.len_utf8()), escape_lengths);
        if decoded + bytes > at {
            break;
        }
        (rest, decoded) = (rest.get(written..).unwrap_or_default(), decoded + bytes);
    }
    literal.len() - rest.len()
}

/// How long an escape is with its backslash, and how many bytes it stands for.
fn escape_lengths(escape: &str) -> (usize, usize) {
    let digits = match escape.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        // A backslash at the end of a line joins it to the next word.
        Some(' ' | '\t' | '\n') => return (1 + escape.len() - escape.trim_ascii_start().len(), 0),
        _ => return (2, 1),
    };
    let code = escape.get(1..=digits).and_then(|digits| u32::from_str_radix(digits, 16).ok());
    (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}
