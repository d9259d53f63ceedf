//! Pieces of Tiled's JSON, which is written in parts so that no layer is held in memory.

use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

/// Closes the open layer, and writes another whose content has waited in a temporary file.
pub fn append(out: &mut impl Write, head: &str, waiting: BufWriter<File>) -> io::Result<()> {
    write!(out, "\n]}},\n{head}")?;
    let mut waiting = waiting.into_inner()?;
    waiting.rewind()?;
    io::copy(&mut waiting, out).map(drop)
}

pub fn layer_head(id: usize, name: &str, kind: &str) -> Value {
    json!({ "id": id, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true })
}

/// A JSON object's text with one more key, whose list is left open for the caller to fill.
pub fn opened(object: &Value, key: &str) -> String {
    let text = object.to_string();
    format!("{},\"{key}\":[\n", &text[..text.len() - 1])
}
