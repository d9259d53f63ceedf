//! Parses a formula by recursive descent.

use super::tokens::{Token, TokenKind, tokens};
use super::tree::{Call, Expr, ExprKind, Fault, Number, Operator, Word};
use crate::schema::{MAX_TEXT_BYTES, problems::shorten};
use std::ops::Range;

/// The most brackets, calls and signs inside each other.
pub const MAX_DEPTH: usize = 32;

pub fn parse(formula: &str) -> Result<Expr, Fault> {
    if formula.len() > MAX_TEXT_BYTES {
        let message = format!("it has {} bytes, over the limit of {MAX_TEXT_BYTES}", formula.len());
        return Err(Fault::new(&(0..0), message, "move parts of it into fields or functions"));
    }
    let mut tokens = tokens(formula);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let mut parser = Parser { tokens, next: 0, depth: 0 };
    let expr = parser.chain(0)?;
    parser.peek().map_or(Ok(expr), |token| Err(unexpected(token, "an operator")))
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.next)
    }

    fn is_at(&self, ahead: usize, text: &str) -> bool {
        self.tokens.get(self.next + ahead).is_some_and(|token| token.text == text)
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.is_at(0, text);
        self.next += usize::from(is_next);
        is_next
    }

    fn last_span(&self) -> Range<usize> {
        self.next.checked_sub(1).map_or(0..0, |last| self.tokens[last].span.clone())
    }

    fn since(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { kind, span: start..self.last_span().end }
    }

    /// Parses what lies inside the token that has just been taken.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.depth == MAX_DEPTH {
            let message = format!("it is nested more than {MAX_DEPTH} deep");
            return Err(Fault::new(&self.last_span(), message, "move parts of it into fields"));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    fn chain(&mut self, precedence: u8) -> Result<Expr, Fault> {
        if precedence > Operator::TIGHTEST {
            return self.value();
        }
        if precedence == Operator::COMPARING && self.take("not") {
            let start = self.last_span().start;
            let inner = self.nested(|it| it.chain(precedence))?;
            return Ok(self.since(start, ExprKind::Not(inner.into())));
        }
        let (first, mut rest) = (self.chain(precedence + 1)?, Vec::new());
        while let Some((_, operator)) =
            Operator::ALL.into_iter().find(|it| it.1.precedence() == precedence && self.take(it.0))
        {
            rest.push((operator, self.chain(precedence + 1)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(first.span.start, ExprKind::Chain(first.into(), rest)))
    }

    fn value(&mut self) -> Result<Expr, Fault> {
        let Some(token) = self.peek().cloned() else {
            let message = if self.next == 0 { "it is empty" } else { "a value must follow this" };
            return Err(Fault::new(&self.last_span(), message, ""));
        };
        self.next += 1;
        let kind = match (token.kind, token.text) {
            (TokenKind::Number, _) => ExprKind::Number(number(&token)?),
            (TokenKind::Text, _) => ExprKind::Text(text(&token)?),
            (TokenKind::Name, _) if self.take("(") => {
                let name = Word { text: token.text.into(), span: token.span.clone() };
                ExprKind::Call(Call { name, arguments: self.items(")", Self::argument)? })
            }
            (TokenKind::Name, name) => ExprKind::Name(name.into()),
            (_, "-") => ExprKind::Negate(self.nested(Self::value)?.into()),
            (_, "+") => self.nested(Self::value)?.kind,
            (_, "[") => ExprKind::List(self.items("]", |it| it.chain(0))?),
            (_, "(") => {
                let inner = self.nested(|it| it.chain(0))?;
                self.close(&token.span, ")", "an operator or `)`")?;
                return Ok(inner);
            }
            _ => return Err(unexpected(&token, "a value")),
        };
        Ok(self.since(token.span.start, kind))
    }

    fn argument(&mut self) -> Result<(Option<Word>, Expr), Fault> {
        let name = self.peek().filter(|it| it.kind == TokenKind::Name && self.is_at(1, "="));
        let name = name.map(|token| Word { text: token.text.into(), span: token.span.clone() });
        self.next += if name.is_some() { 2 } else { 0 };
        Ok((name, self.chain(0)?))
    }

    /// Items with commas between them, after an opening bracket.
    fn items<T>(
        &mut self,
        end: &str,
        item: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let (opening, mut items) = (self.last_span(), Vec::new());
        while self.peek().is_some_and(|token| token.text != end) {
            items.push(self.nested(&item)?);
            if !self.take(",") {
                break;
            }
        }
        self.close(&opening, end, &format!("an operator, `,` or `{end}`"))?;
        Ok(items)
    }

    fn close(&mut self, opening: &Range<usize>, end: &str, wanted: &str) -> Result<(), Fault> {
        if self.take(end) {
            return Ok(());
        }
        let unclosed =
            || Fault::new(opening, "this bracket is never closed", format!("add `{end}`"));
        Err(self.peek().map_or_else(unclosed, |token| unexpected(token, wanted)))
    }
}

fn number(token: &Token) -> Result<Number, Fault> {
    let digits = token.text.replace('_', "");
    let decimal = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(Number::Decimal);
    digits.parse().ok().map(Number::Whole).or_else(decimal).ok_or_else(|| {
        let message = format!("`{}` is not a number", shorten(token.text));
        Fault::new(
            &token.span,
            message,
            "write numbers as in 12 or 0.35, with no unit; multiply with `*`",
        )
    })
}

fn text(token: &Token) -> Result<String, Fault> {
    let (quote, rest) = token.text.split_at(1);
    let unclosed =
        || Fault::new(&token.span, "this text is never closed", format!("end it with {quote}"));
    rest.strip_suffix(quote).map(str::to_owned).ok_or_else(unclosed)
}

fn unexpected(token: &Token, wanted: &str) -> Fault {
    let help = match token.text {
        "&&" | "&" => "write `and`",
        "||" | "|" => "write `or`",
        "!" => "write `not`",
        "=" => "compare with `==`",
        "^" | "**" => "write `pow(a, b)`",
        "%" => "write `mod(a, b)`",
        "?" => "write `if(condition, a, b)`",
        "," => "write numbers with a decimal point and no commas, such as 0.35",
        "not" => "put `not` and what it denies in brackets",
        ")" | "]" if wanted == "an operator" => "no bracket is open here",
        "“" | "”" | "‘" | "’" | "„" => "use straight quotes",
        "−" | "–" | "—" => "use a plain `-`",
        "×" | "·" => "multiply with `*`",
        "≤" | "≥" | "≠" => "write `<=`, `>=` or `!=`",
        _ => "",
    };
    Fault::new(&token.span, format!("expected {wanted}, not `{}`", shorten(token.text)), help)
}
