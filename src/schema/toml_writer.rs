//! Edits a TOML document while keeping its comments and layout.

use super::node::Value;
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Key, Table};

/// How a new table is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Header,
    LikeSiblings,
    Inline,
}

pub fn child<'a>(parent: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    if parent.is_table_like() {
        return parent.as_table_like_mut()?.get_mut(key);
    }
    parent.get_mut(key.parse::<usize>().ok()?)
}

pub fn set(parent: &mut Item, key: &str, value: &Value, shape: Shape) -> Option<()> {
    if let Some(old) = child(parent, key).and_then(Item::as_value_mut) {
        replace(old, inline(value));
        return Some(());
    }
    let follows_inline = parent.as_table_like()?.iter().last().is_some_and(|it| it.1.is_value());
    let has_header = parent.is_table()
        && (shape == Shape::Header || (shape == Shape::LikeSiblings && !follows_inline));
    let item = match value {
        Value::Table(_) if has_header => Item::Table(headed(value)?),
        Value::List(items) if has_header && items.is_empty() => ArrayOfTables::new().into(),
        _ => Item::Value(inline(value)),
    };
    put(parent, key, item)
}

/// Replaces a value by a table that holds it under a key.
pub fn wrap(item: &mut Item, key: &str) -> Option<()> {
    let value = item.as_value_mut()?;
    let table: InlineTable = [(key, value.clone().decorated(" ", " "))].into_iter().collect();
    replace(value, table.into());
    Some(())
}

/// Takes an item from another document.
pub fn copy(parent: &mut Item, key: &str, item: &Item) -> Option<()> {
    let mut item = item.clone();
    unplace(&mut item);
    put(parent, key, item)
}

pub fn insert(list: &mut Item, index: usize, value: &Value) -> Option<()> {
    if let Some(array) = list.as_array_mut() {
        // In a list that has a line for each entry, the new one gets its own.
        let prefix = array.iter().find_map(|it| it.decor().prefix()?.as_str()?.rsplit_once('\n'));
        match prefix.map(|(_, indent)| format!("\n{indent}")) {
            Some(line) => {
                array.insert_formatted(index.min(array.len()), inline(value).decorated(line, ""))
            }
            None => array.insert(index.min(array.len()), inline(value)),
        }
        tidy(list);
        return Some(());
    }
    let table = headed(value)?;
    rearrange(list, |tables| tables.insert(index.min(tables.len()), table))
}

pub fn shift(list: &mut Item, from: usize, to: usize) -> Option<()> {
    list.get(from.max(to))?;
    if let Some(array) = list.as_array_mut() {
        let value = array.remove(from);
        array.insert_formatted(to, value);
        tidy(list);
        return Some(());
    }
    rearrange(list, |tables| {
        let table = tables.remove(from);
        tables.insert(to, table);
    })
}

pub fn remove(parent: &mut Item, key: &str) -> Option<()> {
    child(parent, key)?;
    if let Some(table) = parent.as_table_like_mut() {
        let heading = table.remove(key)?.as_table_mut().map(take_heading).unwrap_or_default();
        if let Some(first) = table.iter_mut().find_map(|entry| entry.1.as_table_mut()) {
            give_heading(first, &heading);
        }
    } else if let Some(array) = parent.as_array_mut() {
        array.remove(key.parse().ok()?);
    } else {
        let index = key.parse().ok()?;
        rearrange(parent, |tables| drop(tables.remove(index)))?;
    }
    // An empty list must stay written out, or the preset's would be inherited again.
    if parent.as_array_of_tables().is_some_and(ArrayOfTables::is_empty) {
        *parent = Item::Value(Array::new().into());
    } else if let Some(table) = parent.as_table_mut().filter(|table| table.is_empty()) {
        table.set_implicit(false);
    }
    tidy(parent);
    Some(())
}

pub fn rename(parent: &mut Item, old: &str, new: &str) -> Option<()> {
    let table = parent.as_table_like_mut().filter(|table| !table.contains_key(new))?;
    let keys: Vec<Key> = table.iter().filter_map(|entry| table.key(entry.0).cloned()).collect();
    // All are put in again, which keeps their order.
    for key in keys {
        let item = table.remove(key.get())?;
        let renamed = Key::new(new).with_leaf_decor(key.leaf_decor().clone());
        table.entry_format(if key.get() == old { &renamed } else { &key }).or_insert(item);
    }
    Some(())
}

fn put(parent: &mut Item, key: &str, item: Item) -> Option<()> {
    let item = if parent.is_table() { item } else { Item::Value(item.into_value().ok()?) };
    if let Some(table) = parent.as_table_mut().filter(|it| it.is_empty() && item.is_table()) {
        let has_comment = prefix(table).contains('#');
        table.set_implicit(!has_comment);
    }
    parent.as_table_like_mut()?.insert(key, item);
    tidy(parent);
    Some(())
}

/// A comment after the value stays in its column.
fn replace(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    let width = |value: &toml_edit::Value| value.clone().decorated("", "").to_string().len();
    let after = old.decor().suffix().and_then(|it| it.as_str()).unwrap_or_default().to_owned();
    let comment = after.trim_start_matches(' ');
    let gap = (after.len() - comment.len() + width(old)).saturating_sub(width(&new)).max(1);
    *new.decor_mut() = old.decor().clone();
    if comment.starts_with('#') && after.starts_with("   ") {
        new.decor_mut().set_suffix(" ".repeat(gap) + comment);
    }
    *old = new;
}

pub fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Integer(number) => (*number).into(),
        Value::Decimal(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(|it| inline(&it.value)).collect::<Array>().into(),
        Value::Table(entries) => {
            let entries = entries.iter().map(|(key, node)| (key.as_str(), inline(&node.value)));
            entries.collect::<InlineTable>().into()
        }
        Value::Boolean(is_on) => (*is_on).into(),
        Value::Missing | Value::Date => false.into(),
    }
}

fn headed(value: &Value) -> Option<Table> {
    Item::Value(inline(value)).into_table().ok()
}

/// Evens out the spaces of a list or table that is written on one line.
fn tidy(item: &mut Item) {
    match item.as_value_mut().filter(|value| !value.to_string().contains('\n')) {
        Some(toml_edit::Value::Array(array)) => array.fmt(),
        Some(toml_edit::Value::InlineTable(table)) if !table.is_dotted() => table.fmt(),
        _ => {}
    }
}

/// A table without a position is written after the one before it.
fn unplace(item: &mut Item) {
    let clear = |table: &mut Table| {
        table.set_position(None);
        table.iter_mut().for_each(|entry| unplace(entry.1));
    };
    match item {
        Item::Table(table) => clear(table),
        Item::ArrayOfTables(tables) => tables.iter_mut().for_each(clear),
        _ => {}
    }
}

/// Reorders an array of tables. They reuse the same positions in the file.
fn rearrange(list: &mut Item, change: impl FnOnce(&mut Vec<Table>)) -> Option<()> {
    let list = list.as_array_of_tables_mut()?;
    let mut tables: Vec<Table> = list.iter().cloned().collect();
    let mut places = Vec::from_iter(tables.iter().map(Table::position)).into_iter();
    let heading = tables.first_mut().map(take_heading).unwrap_or_default();
    change(&mut tables);
    for table in &mut tables {
        table.set_position(places.next().flatten());
        table.iter_mut().for_each(|entry| unplace(entry.1));
    }
    if let Some(first) = tables.first_mut() {
        give_heading(first, &heading);
    }
    *list = tables.into_iter().collect();
    Some(())
}

fn prefix(table: &Table) -> &str {
    table.decor().prefix().and_then(|it| it.as_str()).unwrap_or("\n")
}

/// Detaches the comments above the last blank line, which head all the tables that follow.
fn take_heading(table: &mut Table) -> String {
    let mut heading = prefix(table).to_owned();
    let own = heading.split_off(heading.rfind("\n\n").map_or(0, |end| end + 1));
    table.decor_mut().set_prefix(own);
    heading
}

fn give_heading(table: &mut Table, heading: &str) {
    let whole = format!("{heading}{}", prefix(table));
    table.decor_mut().set_prefix(whole);
}
