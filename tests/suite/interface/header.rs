use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap().replace("\r\n", "\n")
}

fn generated_header() -> String {
    let config = cbindgen::Config::from_file(in_project("src/ffi/cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut header = Vec::new();
    builder.with_src(in_project("src/ffi/mod.rs")).generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_committed_header_is_current() {
    let (path, generated) = ("examples/c/vastmap.h", generated_header());
    if env::var_os("VASTMAP_WRITE_HEADER").is_some() {
        fs::write(in_project(path), &generated).unwrap();
    }
    assert!(read(path) == generated, "{path} is stale; run this test with VASTMAP_WRITE_HEADER=1");
}

/// The names that begin with `vastmap_` and are followed by a parenthesis, outside comments.
fn functions_in(source: &str) -> BTreeSet<&str> {
    let code = source.lines().filter_map(|line| line.split("//").next());
    code.filter_map(|line| Some(line[line.find("vastmap_")?..].split_once('(')?.0)).collect()
}

#[test]
fn the_csharp_wrapper_keeps_up_with_the_header() {
    let (header, wrapper) = (generated_header(), read("examples/csharp/Vastmap/Native.cs"));
    let mut expected = functions_in(&header);
    // The wrapper keeps its own copy of each loaded chunk.
    assert!(expected.remove("vastmap_loader_chunk"));
    // .NET never unloads the library.
    assert!(expected.remove("vastmap_wait_for_stopped_workers"));
    assert_eq!(functions_in(&wrapper), expected);
}
