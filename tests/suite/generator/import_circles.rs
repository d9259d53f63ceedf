//! No file of the source imports, by any route, a file that imports it.
//!
//! A name that a file only passes on with `pub use` counts for the file that defines it, and
//! `mod name;` is no import.

use super::layout::{sources_under, tokens};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The path of a module or of an item, such as `["world", "find"]`.
type Name<'a> = Vec<&'a str>;

#[derive(Default)]
struct Imports<'a> {
    used: Vec<Name<'a>>,
    passed_on: Vec<Name<'a>>,
}

/// Reads one path, or a tree of them such as `a::{b, c::d}`, off the front of `rest`.
fn read_paths<'a>(rest: &mut &[&'a str]) -> Vec<Name<'a>> {
    match **rest {
        ["{", ..] => {
            let mut paths = Vec::new();
            *rest = &rest[1..];
            while rest[0] != "}" {
                match rest[0] {
                    "," => *rest = &rest[1..],
                    "as" => *rest = &rest[2..],
                    _ => paths.extend(read_paths(rest)),
                }
            }
            *rest = &rest[1..];
            paths
        }
        [first, ":", ":", ..] => {
            *rest = &rest[3..];
            read_paths(rest).into_iter().map(|path| [vec![first], path].concat()).collect()
        }
        _ => vec![vec![*rest.split_off_first().unwrap()]],
    }
}

fn imports(code: &str) -> Imports<'_> {
    let (tokens, mut found) = (tokens(code), Imports::default());
    let mut rest = &tokens[..];
    loop {
        match *rest {
            [] => return found,
            ["pub", "use", ..] => {
                rest = &rest[2..];
                found.passed_on.extend(read_paths(&mut rest));
            }
            [_, ":", ":", ..] => found.used.extend(read_paths(&mut rest)),
            _ => rest = &rest[1..],
        }
    }
}

/// The file that defines what `path` names, as seen from `module`. It is `None` in another crate.
fn definer<'a>(
    files: &BTreeMap<Name<'a>, Imports<'a>>,
    module: &[&'a str],
    path: &[&'a str],
) -> Option<Name<'a>> {
    let mut at = module.to_vec();
    for (index, &step) in path.iter().enumerate() {
        let child = [&at[..], &[step]].concat();
        match step {
            "crate" => at.clear(),
            "super" => at.truncate(at.len() - 1),
            "self" => {}
            _ if files.contains_key(&child) => at = child,
            _ if index == 0 => return None,
            _ => {
                let source = files[&at].passed_on.iter().find(|it| it.last() == Some(&step));
                return source.map_or(Some(at.clone()), |source| definer(files, &at, source));
            }
        }
    }
    Some(at)
}

/// The modules that lie on a circle. `sources` holds each file's path under `src`, and its code.
fn on_circles(sources: &[(&str, &str)]) -> Vec<String> {
    let files: BTreeMap<Name, Imports> = (sources.iter())
        .map(|(path, code)| {
            let parts = path.trim_end_matches(".rs").split(['/', '\\']);
            (parts.filter(|it| !["mod", "lib"].contains(it)).collect(), imports(code))
        })
        .collect();
    let edges: BTreeMap<&Name, BTreeSet<Name>> = (files.iter())
        .map(|(module, imports)| {
            let targets = imports.used.iter().filter_map(|path| definer(&files, module, path));
            (module, targets.filter(|it| it != module).collect())
        })
        .collect();
    let reaches_itself = |start: &&Name| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = open.pop() {
            open.extend(edges[module].iter().filter(|it| seen.insert(*it)));
        }
        seen.contains(start)
    };
    files.keys().filter(reaches_itself).map(|module| module.join("::")).collect()
}

#[test]
fn the_source_has_no_import_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: &Path| {
        let path = file.strip_prefix(&root).unwrap().to_string_lossy().into_owned();
        (path, std::fs::read_to_string(file).unwrap())
    };
    let files: Vec<_> = sources_under(&root).iter().map(|it| read(it)).collect();
    let mut sources: Vec<(&str, &str)> = files.iter().map(|it| (&*it.0, &*it.1)).collect();
    assert_eq!(on_circles(&sources), [""; 0]);

    // One wrong import in the real source is seen.
    sources.iter_mut().find(|it| it.0.ends_with("hash.rs")).unwrap().1 = "use crate::World;";
    assert!(on_circles(&sources).contains(&"world".to_owned()));
}

#[test]
fn each_way_of_closing_a_circle_is_seen() {
    for (parent, second, expected) in [
        ("mod a; mod b;", "use std::fmt;", ""),
        ("mod a; mod b;", "use super::a::A;", "m::a m::b"),
        ("mod a; mod b;", "use crate::m::{a::{A as X, Y}, b};", "m::a m::b"),
        ("mod a; mod b;", "fn f() { super::a::f::<u8>() }", "m::a m::b"),
        ("mod a; mod b; pub use a::A;", "use super::A;", "m::a m::b"),
        ("mod a; mod b; pub use a::A; pub struct P;", "use super::P;", ""),
        ("mod a; mod b; use a::A; pub struct P;", "use super::P;", "m m::a m::b"),
    ] {
        let first = "use super::b::B;";
        let files =
            [("lib.rs", "mod m;"), ("m/mod.rs", parent), ("m/a.rs", first), ("m/b.rs", second)];
        assert_eq!(on_circles(&files).join(" "), expected, "{parent} {second}");
    }
}
