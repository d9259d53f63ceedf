//! What the formula editor knows about the names in a formula: help, and what may be typed next.

use crate::formula::keys::FunctionKeys;
use crate::formula::syntax::functions::{CONSTANTS, FUNCTIONS, signature};
use crate::formula::syntax::tokens::{KEYWORDS, Token, TokenKind, tokens};
use crate::noise::basis::Basis;
use crate::schema::{node::Node, typed::Table};
use crate::world::World;
use std::ops::Range;

const MAX_OFFERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Argument,
    Parameter,
    Field,
    Layer,
    Function,
    Keyword,
    Label,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub sort: Sort,
    pub name: String,
    /// How it is shown: a function with its arguments, and anything else by its name.
    pub title: String,
    pub help: String,
    pub arguments: Vec<String>,
}

impl Word {
    fn new(sort: Sort, name: &str, help: impl Into<String>) -> Self {
        Self {
            sort,
            name: name.into(),
            title: name.into(),
            help: help.into(),
            arguments: Vec::new(),
        }
    }

    fn function(name: &str, arguments: &[&str], required: usize, help: &str) -> Self {
        let title = signature(name, arguments, required);
        let arguments = arguments.iter().map(|it| (*it).to_owned()).collect();
        Self { title, arguments, ..Self::new(Sort::Function, name, help.replace('`', "")) }
    }

    /// What choosing it types.
    pub fn typed(&self) -> String {
        match self.sort {
            Sort::Function => format!("{}(", self.name),
            _ => self.title.clone(),
        }
    }
}

/// All that one formula can use.
pub struct Glossary<'a> {
    pub words: Vec<Word>,
    world: &'a World,
}

impl<'a> Glossary<'a> {
    /// `tree` is the file as it is being edited, and `path` the formula's key in it.
    pub fn new(world: &'a World, tree: &Node, path: &[String]) -> Self {
        let mut words = Vec::new();
        let about = |node: &Node, otherwise: &str| {
            node.named("about").text().unwrap_or(otherwise).to_owned()
        };
        if path[0] == "functions" {
            let own = FunctionKeys::read(tree.at(&path[..2])).arguments;
            words.extend(
                own.iter()
                    .map(|name| Word::new(Sort::Argument, name, "An argument of this function")),
            );
        }
        for (table, sort, noun) in
            [("parameters", Sort::Parameter, "A parameter"), ("fields", Sort::Field, "A field")]
        {
            words.extend(
                tree.get(table)
                    .entries()
                    .iter()
                    .map(|(name, it)| Word::new(sort, name, about(it, noun))),
            );
        }
        for layer in &world.layers()[..world.layers().len() - world.formulas().fields.len()] {
            let help = match (world.legend(layer).first(), layer.unit) {
                (Some(label), _) => {
                    format!("A layer of names, as in {} == '{}'", layer.name, label.name)
                }
                (None, "") => "A built-in layer".into(),
                (None, unit) => format!("A built-in layer ({unit})"),
            };
            words.push(Word::new(Sort::Layer, layer.name, help));
        }
        for (name, node) in tree.get("functions").entries() {
            let arguments = FunctionKeys::read(node).arguments;
            let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
            words.push(Word::function(
                name,
                &arguments,
                arguments.len(),
                &about(node, "A function of this file"),
            ));
        }
        words.extend(
            FUNCTIONS.iter().map(|it| Word::function(it.name, it.arguments, it.required, it.help)),
        );
        let keywords = KEYWORDS.into_iter().chain(CONSTANTS.map(|it| it.0));
        words.extend(keywords.map(|name| Word::new(Sort::Keyword, name, "")));
        Self { words, world }
    }

    /// What the token at an index stands for.
    pub fn meaning(&self, tokens: &[Token], index: usize) -> Option<&Word> {
        let is_call = tokens.get(index + 1).is_some_and(|it| it.text == "(");
        self.words
            .iter()
            .find(|it| it.name == tokens[index].text && (it.sort == Sort::Function) == is_call)
    }

    /// The innermost function whose brackets are open at a byte.
    pub fn call_around(&self, formula: &str, caret: usize) -> Option<&Word> {
        let (tokens, mut open) = (tokens(&formula[..caret]), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            match token.text {
                "(" => open.push(index.checked_sub(1).and_then(|name| self.meaning(&tokens, name))),
                ")" => drop(open.pop()),
                _ => {}
            }
        }
        open.into_iter().flatten().next_back()
    }

    /// The bytes of the word that ends at the caret, and the words that it may be the start of.
    pub fn offers(&self, formula: &str, caret: usize) -> Option<(Range<usize>, Vec<Word>)> {
        let tokens = tokens(formula);
        let index = tokens.iter().position(|token| token.span.end == caret)?;
        let (token, before) = (&tokens[index], |back: usize| {
            tokens.get(index.wrapping_sub(back)).map_or("", |it| it.text)
        });
        let (typed, mut all) = match token.kind {
            TokenKind::Name => {
                let call =
                    self.call_around(formula, caret).filter(|_| ["(", ","].contains(&before(1)));
                let argument = |name: &String| Word {
                    title: format!("{name} = "),
                    ..Word::new(Sort::Argument, name, "")
                };
                let arguments =
                    call.into_iter().flat_map(|call| call.arguments.iter().map(argument));
                (token.text, Vec::from_iter(self.words.iter().cloned().chain(arguments)))
            }
            TokenKind::Text => (&token.text[1..], self.labels(before(2), &token.text[..1])),
            _ => return None,
        };
        // Inside the call of a source, its settings are the likeliest.
        let is_setting = |word: &Word| word.title.ends_with("= ") && word.name.len() > 3;
        all.retain(|word| word.name.contains(typed) && word.typed() != token.text);
        all.sort_by_key(|word| (!word.name.starts_with(typed), !is_setting(word)));
        all.retain(|word| word.name.starts_with(typed) || typed.len() > 2);
        all.truncate(MAX_OFFERS);
        let is_whole = self.meaning(&tokens, index).is_some();
        (!all.is_empty() && !is_whole).then(|| (token.span.clone(), all))
    }

    /// The texts that can follow a layer's name and `==`, or `kind =`.
    fn labels(&self, subject: &str, quote: &str) -> Vec<Word> {
        let names: Vec<String> = match self.world.layer(subject) {
            Ok(layer) => self.world.legend(layer).into_iter().map(|label| label.name).collect(),
            Err(_) if subject == "kind" => Basis::WORDS.iter().map(|it| (*it).to_owned()).collect(),
            Err(_) => Vec::new(),
        };
        names
            .iter()
            .map(|name| Word {
                title: format!("{quote}{name}{quote}"),
                ..Word::new(Sort::Label, name, "")
            })
            .collect()
    }
}
