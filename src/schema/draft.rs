//! A world file that is being edited in the viewer. Untouched text keeps its formatting.

use super::edit::Edit;
use super::node::{Node, Origin, Value};
use super::parse::editable;
use super::toml_writer::{self, Shape};
use super::{Field, Type};
use toml_edit::{DocumentMut, Item};

#[derive(Clone)]
pub struct Draft {
    pub keys: &'static [Field],
    /// What the file says, with what it inherits. It has not been checked.
    pub tree: Node,
    pub defaults: Node,
    document: DocumentMut,
    preset: DocumentMut,
}

impl Draft {
    /// `None` if either is not TOML.
    pub fn new(text: &str, preset: &str, keys: &'static [Field]) -> Option<Self> {
        let (document, preset) = (editable(text)?, editable(preset)?);
        let defaults = Node::from_toml(preset.as_item(), 0..0, &|_| Origin::Preset);
        let mut draft = Self { keys, tree: defaults.clone(), defaults, document, preset };
        draft.read();
        Some(draft)
    }

    pub fn text(&self) -> String {
        self.document.to_string()
    }

    /// Replaces its text with an earlier or later version, for undo and redo.
    pub fn restore(&mut self, text: &str) {
        if let Some(document) = editable(text) {
            self.document = document;
            self.read();
        }
    }

    /// An edit whose path leads nowhere does nothing.
    pub fn apply(&mut self, edits: &[Edit]) {
        for edit in edits {
            self.change(edit);
        }
        self.read();
    }

    /// Whether the preset would give this key back if the file lost it.
    pub fn inherits(&self, path: &[String]) -> bool {
        let mut types = path.iter().scan(Some(Type::Table(self.keys)), |ty, key| {
            let outer = (*ty)?;
            *ty = outer.inner(key);
            Some(outer)
        });
        types.all(|ty| ty.merges()) && !self.defaults.at(path).is_missing()
    }

    fn read(&mut self) {
        self.tree = Node::from_toml(self.document.as_item(), 0..0, &Origin::File);
        self.tree.expand_short_forms(Type::Table(self.keys));
        self.tree.inherit(&self.defaults, &Type::Table(self.keys));
        self.tree.attach_schema(Type::Table(self.keys));
    }

    fn change(&mut self, edit: &Edit) -> Option<()> {
        let (Edit::Set(path, _)
        | Edit::Remove(path)
        | Edit::Insert(path, _)
        | Edit::Move(path, _)
        | Edit::Rename(path, _)) = edit;
        let (key, outer) = path.split_last()?;
        let (parent, ty) = self.reach(outer)?;
        if let Some(main_key) = ty.main_key().filter(|_| !parent.is_table_like()) {
            match edit {
                // A short form stays short.
                Edit::Set(_, value) if key == main_key => {
                    return self.change(&Edit::Set(outer.to_vec(), value.clone()));
                }
                _ => toml_writer::wrap(parent, main_key)?,
            }
        }
        match edit {
            Edit::Set(_, value) => toml_writer::set(parent, key, value, shape(outer, &ty)),
            Edit::Insert(_, value) => toml_writer::insert(parent, key.parse().ok()?, value),
            Edit::Move(_, to) => toml_writer::shift(parent, key.parse().ok()?, *to),
            Edit::Rename(_, name) => toml_writer::rename(parent, key, name),
            Edit::Remove(_) => {
                toml_writer::remove(parent, key)?;
                // An empty inline table, such as bounds with neither side, is removed too.
                let is_empty = parent.as_inline_table().is_some_and(|table| table.is_empty());
                if is_empty && matches!(ty, Type::Table(_)) {
                    self.change(&Edit::Remove(outer.to_vec()));
                }
                Some(())
            }
        }
    }

    /// The item at a path. What the file inherits as a whole is written out on the way.
    fn reach(&mut self, path: &[String]) -> Option<(&mut Item, Type)> {
        let (mut item, mut ty) = (self.document.as_item_mut(), Type::Table(self.keys));
        let mut inherited = Some(self.preset.as_item());
        for (depth, key) in path.iter().enumerate() {
            let inner = ty.inner(key)?;
            if let Some(main_key) = ty.main_key().filter(|_| !item.is_table_like()) {
                toml_writer::wrap(item, main_key)?;
            }
            inherited = inherited.filter(|_| ty.merges()).and_then(|it| it.get(key.as_str()));
            if item.as_table_like().is_some_and(|table| !table.contains_key(key)) {
                let empty = match inner {
                    Type::List { .. } => Value::List(Vec::new()),
                    _ => Value::Table(Vec::new()),
                };
                match inherited.filter(|_| !inner.merges()) {
                    Some(whole) => toml_writer::copy(item, key, whole),
                    None => toml_writer::set(item, key, &empty, shape(&path[..depth], &ty)),
                }?;
            }
            (item, ty) = (toml_writer::child(item, key)?, inner);
        }
        Some((item, ty))
    }
}

/// Tables at the top of a file, and their named entries, get headers of their own.
fn shape(parent: &[String], ty: &Type) -> Shape {
    match (parent.len(), ty) {
        (0, _) => Shape::Header,
        (1, Type::Named { .. }) => Shape::LikeSiblings,
        _ => Shape::Inline,
    }
}
