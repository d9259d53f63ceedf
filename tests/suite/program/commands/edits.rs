//! From the store to a file, and from the file to chunks.

use super::Shell;
use crate::program::store::{stored, stroke};
use vastmap::internals::store::{FILE_NAME, Store};

#[test]
fn stored_edits_become_a_file_that_chunk_applies() {
    let shell = Shell::new();
    Store::open(&shell.path("home"))
        .unwrap()
        .save_edits(&stored("flat", 3), &stroke(1, 2))
        .unwrap();
    shell.run("edits flat --seed 3 -o e.json");
    assert_eq!(shell.run("edits --seed 3").out.as_bytes(), shell.read("e.json"));
    let mut expected = shell.json("chunk --seed 3 --chunk 0,0")["biomes"].clone();
    assert_ne!(expected[32], 2);
    (expected[32], expected[33]) = (2.into(), 2.into());
    assert_eq!(shell.json("chunk --seed 3 --chunk 0,0 --edits e.json")["biomes"], expected);

    shell.fails(1, "edits --seed 4 -o e.json", "no edits for flat with seed 4");
    shell.fails(2, "chunk --seed 4 --chunk 0,0 --edits e.json", "for the seed 3, not 4");
    shell.fails(2, "chunk --chunk 0,0 --edits missing.json", "missing.json");
    shell.write(
        "e.json",
        r#"{"format":1,"kind":"flat","seed":3,"biomes":[{"name":"x","runs":[[0,0,1]]}]}"#,
    );
    assert!(shell.run("chunk --seed 3 --chunk 0,0 --edits e.json").err.contains("has no `x`"));
    shell.write(&format!("home/{FILE_NAME}"), &"junk ".repeat(200));
    shell.fails(1, "edits", "is damaged");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs GNU time"]
fn an_oversized_edits_file_is_refused_unread_and_scattered_edits_take_little_memory() {
    let shell = Shell::new();
    let peak_megabytes = |file: &str| {
        let line = format!("-f %M {} chunk --chunk 0,0 --edits {file}", super::PROGRAM);
        let said =
            String::from_utf8(shell.prepare("time", &line).output().unwrap().stderr).unwrap();
        (said.lines().last().unwrap().parse::<u64>().unwrap() >> 10, said)
    };
    std::fs::File::create(shell.path("huge.json")).unwrap().set_len(300 << 20).unwrap();
    let (megabytes, said) = peak_megabytes("huge.json");
    assert!(megabytes < 100 && said.contains("larger than 256 MiB"), "{said}");

    let runs: Vec<_> = (0..400_000).map(|n| [n % 2000 * 32, n / 2000 * 32, 1]).collect();
    let file = serde_json::json!({ "format": 1, "kind": "flat", "seed": "42", "cleared": runs });
    shell.write("scattered.json", &file.to_string());
    let (megabytes, said) = peak_megabytes("scattered.json");
    assert!(megabytes < 100 && !said.contains("error"), "{said}");
}

#[test]
fn a_new_world_at_a_moved_one_s_path_has_none_of_its_edits() {
    for lines in [["w.toml", "old.toml"], ["old.toml", "w.toml"]] {
        let shell = Shell::new();
        let world =
            stored(shell.path("").canonicalize().unwrap().join("w.toml").to_str().unwrap(), 3);
        Store::open(&shell.path("home")).unwrap().save_edits(&world, &stroke(1, 2)).unwrap();
        shell.write("old.toml", &world.definition);
        shell.run("new terrain w.toml");
        for name in lines {
            let line = format!("edits {name} --seed 3");
            if name == "w.toml" {
                shell.fails(1, &line, "no edits");
            } else {
                assert!(shell.run(&line).out.contains("[0, 1, 2]"));
            }
        }
    }
}
