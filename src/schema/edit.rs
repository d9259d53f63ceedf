//! Edits to a world file, addressed by key path. Renames and removals follow references.

use super::node::{Node, Origin, Value};
use super::parse::hex;
use super::{Field, Type};

/// Keys from the top of the file down. A list is entered by a number from 0.
pub type KeyPath = Vec<String>;

#[derive(Clone, Debug)]
pub enum Edit {
    Set(KeyPath, Value),
    Remove(KeyPath),
    /// Adds to a list, at the index with which the path ends.
    Insert(KeyPath, Value),
    /// Moves an entry of a list to another index.
    Move(KeyPath, usize),
    Rename(KeyPath, String),
}

pub fn key_path(dotted: &str) -> KeyPath {
    dotted.split('.').map(str::to_owned).collect()
}

pub fn under(path: &[String], key: impl ToString) -> KeyPath {
    path.iter().cloned().chain([key.to_string()]).collect()
}

impl Value {
    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        let entry = |(key, value): (K, Self)| (key.into(), Node::new(value, Origin::Preset));
        Self::Table(entries.into_iter().map(entry).collect())
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(items.into_iter().map(|value| Node::new(value, Origin::Preset)).collect())
    }

    /// A number as a person would write it, without the noise of binary fractions.
    pub fn number(number: f64) -> Self {
        let tidy = format!("{number:.11e}").parse().unwrap_or(number);
        if tidy.fract() == 0.0 { Self::Integer(tidy as i64) } else { Self::Decimal(tidy) }
    }

    pub fn color(color: [u8; 3]) -> Self {
        Self::Text(hex(color))
    }

    /// The same table with one key set.
    #[must_use]
    pub fn with(mut self, key: &str, value: Self) -> Self {
        if let Self::Table(entries) = &mut self {
            let node = Node::new(value, Origin::Preset);
            match entries.iter_mut().find(|entry| entry.0 == key) {
                Some(entry) => entry.1 = node,
                None => entries.push((key.to_owned(), node)),
            }
        }
        self
    }
}

/// A place where a file uses the name of a biome, a species or the like.
struct Mention {
    path: KeyPath,
    /// The name is the path's last key, and not the value there.
    is_key: bool,
    /// The key or entry to remove when the named thing is removed.
    dependent: Option<KeyPath>,
}

/// Every reference to the entry `name` of a top-level table.
fn mentions(tree: &Node, keys: &'static [Field], table: &str, name: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut open: Vec<_> = keys.iter().map(|it| (key_path(it.key), *it)).collect();
    while let Some((path, field)) = open.pop() {
        let (node, may_name) = (tree.at(&path), field.names == table);
        match field.ty {
            Type::Table(fields) if !node.is_missing() => {
                open.extend(fields.iter().map(|it| (under(&path, it.key), *it)));
            }
            Type::Named { .. } if may_name && !node.named(name).is_missing() => {
                let path = under(&path, name);
                found.push(Mention { dependent: Some(path.clone()), path, is_key: true });
            }
            Type::Named { entry, .. } | Type::List { entry, .. } => {
                let names = node.names().into_iter().map(str::to_owned);
                let keys = names.chain((0..node.items().len()).map(|index| index.to_string()));
                let inner = Field { key: "", ty: *entry, ..field };
                open.extend(keys.map(|key| (under(&path, key), inner)));
            }
            Type::Text if may_name && node.text() == Some(name) => {
                let depth = path.len() - usize::from(field.required);
                let dependent = (!field.key.is_empty()).then(|| path[..depth].to_vec());
                found.push(Mention { path, is_key: false, dependent });
            }
            _ => {}
        }
    }
    // Last first, so that removing one leaves the indices of the others as they are.
    found
}

/// Renames an entry of a table at the top of a file, wherever the file mentions it too.
pub fn renaming(tree: &Node, keys: &'static [Field], path: &[String], new: &str) -> Vec<Edit> {
    let mentions = mentions(tree, keys, &path[0], &path[1]).into_iter().map(|it| match it.is_key {
        true => Edit::Rename(it.path, new.to_owned()),
        false => Edit::Set(it.path, Value::Text(new.to_owned())),
    });
    mentions.chain([Edit::Rename(path.to_vec(), new.to_owned())]).collect()
}

/// Removes such an entry, and what depends on it.
pub fn removal(tree: &Node, keys: &'static [Field], path: &[String]) -> Vec<Edit> {
    let mentions = mentions(tree, keys, &path[0], &path[1]).into_iter();
    mentions.filter_map(|it| it.dependent).chain([path.to_vec()]).map(Edit::Remove).collect()
}
