//! The layers of the source: a row uses only its own and earlier rows.

use std::fs;
use std::path::{Path, PathBuf};

const ROWS: &[&[&str]] = &[
    &["cache", "error", "math"],
    &["noise", "schema"],
    &["layer", "rules"],
    &["chunk", "life"],
    &["graph"],
    &["overlay"],
    &["image", "edit"],
    &["formula"],
    &["place"],
    &["road"],
    &["settlement", "name"],
    &["kind"],
    KINDS,
    &["world"],
    &["stream", "ffi"],
    &["task", "models"],
    &["gpu", "gdextension"],
    &["tiles"],
    &["sampler", "perspective"],
    &["paint"],
    &["search", "export", "store", "landform", "import"],
    &["launch"],
    &["viewer", "serve"],
    &["cli"],
];
const KINDS: &[&str] = &["flat", "terrain", "side"];
/// They join the rows together.
const EXEMPT: [&str; 3] = ["lib", "main", "internals"];

fn row(module: &str) -> Option<usize> {
    ROWS.iter().position(|row| row.contains(&module))
}

/// Words and single marks, without comments that fill a line.
pub fn tokens(code: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    for mut rest in code.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens
}

/// What follows each `root::`: one name, or the first name of each path in a `{...}` group.
fn names_under<'a>(tokens: &[&'a str], root: &[&'a str]) -> Vec<&'a str> {
    let prefix: Vec<&str> = root.iter().flat_map(|name| [*name, ":", ":"]).collect();
    let mut names = Vec::new();
    for rest in (0..tokens.len()).filter_map(|at| tokens[at..].strip_prefix(&prefix[..])) {
        let mut depth = 0;
        for (at, token) in rest.iter().enumerate() {
            match *token {
                "{" => depth += 1,
                "}" => depth -= 1,
                name if at == 0 || (depth == 1 && ["{", ","].contains(&rest[at - 1])) => {
                    names.push(name);
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// The module from which `lib.rs` exports a name.
fn exporter<'a>(lib: &[&'a str], name: &str) -> Option<&'a str> {
    let mut exports = lib.split(|token| *token == ";").filter(|line| line.contains(&name));
    exports.find_map(|line| line.iter().skip_while(|token| **token != "use").nth(1).copied())
}

/// Every rule that the file at `path`, relative to `src`, breaks.
fn faults(path: &str, code: &str, lib: &str) -> Vec<String> {
    let parts: Vec<&str> =
        path.trim_end_matches(".rs").split('/').filter(|it| *it != "mod").collect();
    let (own, code, lib) = (parts[0], tokens(code), tokens(lib));
    if EXEMPT.contains(&own) {
        return Vec::new();
    }
    if row(own).is_none() {
        return vec![format!("{path} is in no row")];
    }
    let mut faults = Vec::new();
    let roots = [vec!["crate"], vec!["super"; parts.len()]];
    for name in roots.iter().flat_map(|root| names_under(&code, root)) {
        let used = if row(name).is_some() { name } else { exporter(&lib, name).unwrap_or(name) };
        let is_allowed = if KINDS.contains(&used) {
            used == own || own == "world"
        } else {
            row(used).is_some() && row(used) <= row(own)
        };
        faults.extend((!is_allowed).then(|| format!("{path} uses {used}")));
    }
    if row(own) <= row("world") {
        let system = names_under(&code, &["std"]).into_iter();
        let system = system.filter(|name| ["fs", "io", "net", "env", "process"].contains(name));
        let impure = ["Instant", "SystemTime", "wgpu", "println", "eprintln"];
        let words = impure.into_iter().filter(|word| code.contains(word));
        faults.extend(system.chain(words).map(|name| format!("{path} uses {name}")));
    }
    faults
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub fn sources_under(folder: &Path) -> Vec<PathBuf> {
    let files = files_under(folder).into_iter();
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

#[test]
fn rows_use_only_earlier_rows_the_generator_is_pure_and_only_the_facade_names_a_kind() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (files, lib) = (sources_under(&source), fs::read_to_string(source.join("lib.rs")).unwrap());
    assert!(files.contains(&source.join("math").join("hash.rs")));
    let check = |file: &PathBuf| {
        let path = file.strip_prefix(&source).unwrap().to_string_lossy().replace('\\', "/");
        faults(&path, &fs::read_to_string(file).unwrap(), &lib)
    };
    assert_eq!(files.iter().flat_map(check).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_layout_check_sees_each_way_of_breaking_it() {
    let lib = "mod world;\npub use math::seed::Seed;\npub use world::{World, map::PlantStyle};";
    for (path, code, expected) in [
        ("life/mod.rs", "use crate::{chunk::Chunk, math::{kind, world}, Seed};", ""),
        ("life/mod.rs", "/// See [`crate::World`].\nuse std::{sync::Arc, time::Duration};", ""),
        ("life/plants.rs", "use super::world;", ""),
        ("world/mod.rs", "const K: Kind = crate::flat::KIND;", ""),
        ("gpu/mod.rs", "use std::{io, time::Instant};\nuse wgpu::Device;", ""),
        ("noise/value.rs", "use crate::layer::Layer;", "uses layer"),
        ("noise/value.rs", "use crate::{\n    math::{a, b},\n    kind,\n};", "uses kind"),
        ("noise/value.rs", "fn f() { super::super::life::f() }", "uses life"),
        ("noise/mod.rs", "use super::life;", "uses life"),
        ("kind/mod.rs", "fn f(style: crate::PlantStyle) {}", "uses world"),
        ("side/mod.rs", "use crate::flat::tuned;", "uses flat"),
        ("paint/mod.rs", "use crate::flat::stage;", "uses flat"),
        ("world/load.rs", "use std::{fmt, fs::File};", "uses fs"),
        ("world/load.rs", "fn f() -> std::io::Result<()> {}", "uses io"),
        ("life/mod.rs", "use std::time::Instant;", "uses Instant"),
        ("flat/shader.rs", "fn f(device: &wgpu::Device) {}", "uses wgpu"),
        ("extra.rs", "", "is in no row"),
    ] {
        let found = faults(path, code, lib).join("; ");
        assert_eq!(found.trim_start_matches(path).trim(), expected, "{code}");
    }
}
