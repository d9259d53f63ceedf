//! A parsed world file, as a tree. Each value keeps its origin, for error messages.

use super::{Field, Type};
use std::{ops::Range, sync::Arc};
use toml_edit::{Item, TableLike};

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Preset,
    File(Range<usize>),
    /// The whole `KEY=VALUE` of an override.
    Override(Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
    pub key_origin: Origin,
    /// The keys that the schema allows here, once [`Node::attach_schema`] has found them.
    fields: Option<&'static [Field]>,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// Absent, or already reported as wrong.
    Missing,
    Integer(i64),
    Decimal(f64),
    Text(String),
    Boolean(bool),
    /// No key takes one.
    Date,
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

static MISSING: Node = Node {
    value: Value::Missing,
    origin: Origin::Preset,
    key_origin: Origin::Preset,
    fields: None,
};

type Locate<'a> = &'a dyn Fn(Range<usize>) -> Origin;

impl Node {
    pub fn new(value: Value, origin: Origin) -> Self {
        Self { value, key_origin: origin.clone(), origin, fields: None }
    }

    /// `locate` turns a span into an origin; `fallback` is the span of an item that has none.
    pub fn from_toml(item: &Item, fallback: Range<usize>, locate: Locate) -> Self {
        let span = item.span().unwrap_or(fallback);
        let value = match item {
            Item::None => Value::Missing,
            Item::Value(value) => return Self::from_value(value, span, locate),
            Item::Table(table) => table_value(table, &span, locate),
            Item::ArrayOfTables(tables) => {
                let entry = |table: &toml_edit::Table| {
                    let span = table.span().unwrap_or(span.clone());
                    Self::new(table_value(table, &span, locate), locate(span))
                };
                Value::List(tables.iter().map(entry).collect())
            }
        };
        Self::new(value, locate(span))
    }

    pub fn from_value(value: &toml_edit::Value, fallback: Range<usize>, locate: Locate) -> Self {
        use toml_edit::Value as Toml;
        let span = value.span().unwrap_or(fallback);
        let value = match value {
            Toml::String(text) => Value::Text(text.value().clone()),
            Toml::Integer(number) => Value::Integer(*number.value()),
            Toml::Float(number) => Value::Decimal(*number.value()),
            Toml::Boolean(is_on) => Value::Boolean(*is_on.value()),
            Toml::Datetime(_) => Value::Date,
            Toml::InlineTable(table) => table_value(table, &span, locate),
            Toml::Array(items) => Value::List(
                items.iter().map(|item| Self::from_value(item, span.clone(), locate)).collect(),
            ),
        };
        Self::new(value, locate(span))
    }

    /// Lets [`Node::get`] tell a misspelt key from one that the file leaves out.
    pub fn attach_schema(&mut self, ty: Type) {
        self.fields = if let Type::Table(fields) = ty { Some(fields) } else { None };
        let attach = |key: &str, node: &mut Self| ty.inner(key).map(|it| node.attach_schema(it));
        match &mut self.value {
            Value::Table(entries) => entries.iter_mut().for_each(|it| _ = attach(&it.0, &mut it.1)),
            Value::List(items) => items.iter_mut().for_each(|item| _ = attach("", item)),
            _ => {}
        }
    }

    /// Puts each value that stands for a whole table, as in `spread = 0.4`, into that table.
    pub fn expand_short_forms(&mut self, ty: Type) {
        let expand =
            |key: &str, node: &mut Self| ty.inner(key).map(|it| node.expand_short_forms(it));
        match (ty.main_key(), &mut self.value) {
            (_, Value::Table(entries)) => {
                entries.iter_mut().for_each(|it| _ = expand(&it.0, &mut it.1))
            }
            (_, Value::Missing) | (None, _) => {}
            (Some(key), _) => self.value = Value::Table(vec![(key.to_owned(), self.clone())]),
        }
    }

    /// The node at a dotted path, or a missing one. It is for code that needs a key's place in the
    /// file; values come from [typed tables](super::typed). Debug builds panic on an unknown key.
    #[track_caller]
    pub fn get(&self, path: &str) -> &Self {
        debug_assert!(self.schema_allows(path), "the schema has no key `{path}` here");
        path.split('.').fold(self, |node, key| node.named(key))
    }

    fn schema_allows(&self, path: &str) -> bool {
        let find = |fields| path.split('.').try_fold(Type::Table(fields), |ty, key| ty.inner(key));
        self.fields.is_none_or(|fields| find(fields).is_some())
    }

    /// The node at a path of keys and indices, or a missing one.
    pub fn at(&self, path: &[String]) -> &Self {
        path.iter().fold(self, |node, key| {
            let item = key.parse().ok().and_then(|index: usize| node.items().get(index));
            item.unwrap_or_else(|| node.named(key))
        })
    }

    pub fn item(&self, index: usize) -> &Self {
        self.items().get(index).unwrap_or(&MISSING)
    }

    /// The entry with exactly this key, which may hold dots.
    pub fn named(&self, key: &str) -> &Self {
        self.entries().iter().find(|entry| entry.0 == key).map_or(&MISSING, |entry| &entry.1)
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    pub fn names(&self) -> Vec<&str> {
        self.entries().iter().map(|entry| entry.0.as_str()).collect()
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.value, Value::Missing)
    }

    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Integer(number) => Some(number as f64),
            Value::Decimal(number) => Some(number),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_true(&self) -> bool {
        matches!(self.value, Value::Boolean(true))
    }

    /// Its keys and values, without the comments and spacing of its file.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Missing | Value::Date => serde_json::Value::Null,
            Value::Integer(number) => (*number).into(),
            Value::Decimal(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::Boolean(is_on) => (*is_on).into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(entries) => entries.iter().map(|it| (&it.0, it.1.to_json())).collect(),
        }
    }

    /// A checked whole number, colour or seed; zero when left out.
    pub fn integer(&self) -> i64 {
        if let Value::Integer(number) = self.value { number } else { 0 }
    }

    /// A checked number; zero when left out.
    pub fn decimal(&self) -> f64 {
        self.number().unwrap_or(0.0)
    }

    /// Takes from `preset` whatever this node leaves out.
    pub fn inherit(&mut self, preset: &Self, ty: &Type) {
        let Value::Table(entries) = &mut self.value else { return };
        for (key, default) in preset.entries() {
            let Some(inner) = ty.inner(key).filter(|_| ty.merges()) else { continue };
            match entries.iter_mut().find(|entry| entry.0 == *key) {
                Some((_, own)) => own.inherit(default, &inner),
                None => entries.push((key.clone(), default.clone())),
            }
        }
    }

    /// Puts `new` at `path`, making tables on the way. A list is entered by a number from 0.
    pub fn set(&mut self, path: &[String], new: Self) -> Result<(), String> {
        let Some((key, rest)) = path.split_first() else {
            *self = new;
            return Ok(());
        };
        match &mut self.value {
            Value::Table(entries) => {
                let at = entries.iter().position(|entry| entry.0 == *key).unwrap_or_else(|| {
                    let table = Self::new(Value::Table(Vec::new()), new.origin.clone());
                    entries.push((key.clone(), table));
                    entries.len() - 1
                });
                entries[at].1.set(rest, new)
            }
            Value::List(items) => {
                let count = items.len();
                match key.parse().ok().and_then(|index: usize| items.get_mut(index)) {
                    Some(item) => item.set(rest, new),
                    None => Err(format!("`{key}` must number one of {count} entries, from 0")),
                }
            }
            _ => Err(format!("the key before `{key}` holds a value, not a table")),
        }
    }
}

fn table_value(table: &dyn TableLike, span: &Range<usize>, locate: Locate) -> Value {
    let entry = |(key, item): (&str, &Item)| {
        let key_span = table.key(key).and_then(toml_edit::Key::span).unwrap_or(span.clone());
        let mut node = Node::from_toml(item, key_span.clone(), locate);
        node.key_origin = locate(key_span);
        (key.to_owned(), node)
    };
    Value::Table(table.iter().map(entry).collect())
}
