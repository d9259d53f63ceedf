//! Makes a formula follow when something that it uses is renamed.

use super::tokens::{Token, TokenKind, tokens};

/// How a formula refers to the thing.
#[derive(Clone, Copy, PartialEq)]
pub enum Reference {
    /// A field, a parameter or a function.
    Name,
    /// A biome, by text in quotes beside `==` or `!=`.
    Label,
}

/// `None` if the formula does not use the old name.
pub fn renamed(formula: &str, reference: Reference, old: &str, new: &str) -> Option<String> {
    let tokens = tokens(formula);
    let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let is_meant = |(index, token): &(usize, &Token)| match (reference, token.kind) {
        (Reference::Name, TokenKind::Name) => token.text == old && text_at(index + 1) != "=",
        (Reference::Label, TokenKind::Text) => {
            let mut beside = [index.wrapping_sub(1), index + 1].into_iter().map(text_at);
            token.text[1..].strip_suffix(&token.text[..1]) == Some(old)
                && beside.any(|it| it == "==" || it == "!=")
        }
        _ => false,
    };
    let mut result = formula.to_owned();
    for (_, token) in tokens.iter().enumerate().filter(is_meant).rev() {
        let quote = match reference {
            Reference::Name => "",
            Reference::Label if new.contains('\'') => "\"",
            Reference::Label if new.contains('"') => "'",
            Reference::Label => &token.text[..1],
        };
        result.replace_range(token.span.clone(), &format!("{quote}{new}{quote}"));
    }
    (result != formula).then_some(result)
}
