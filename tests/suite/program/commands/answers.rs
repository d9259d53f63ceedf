//! What the commands print.

use super::{PROGRAM, Shell};
use crate::worlds::{flat, preset};
use serde_json::{Value, json};
use std::io::Read;
use std::process::Stdio;
use vastmap::{Block, ChunkCoord, WORLD_LIMIT};

#[test]
fn sample_gives_every_layer_as_the_library_does() {
    let (shell, world) = (Shell::without_adapter(), preset());
    for (x, z) in [(-5, -7), ((1 << 53) + 1, 900), (WORLD_LIMIT, -WORLD_LIMIT)] {
        let (at, biome) = (Block::new(x, z), world.biome_at(Block::new(x, z)).unwrap());
        let mut expected = json!({ "x": x, "z": z, "biome": biome.name, "biome_id": biome.id });
        for layer in &world.layers()[1..] {
            expected[layer.name()] = json!(world.sample(layer.name(), at).unwrap());
        }
        for line in [format!("sample flat --at {x},{z}"), format!("sample --at={x},{z}")] {
            assert_eq!(shell.run(&line).out, format!("{expected}\n"));
        }
    }
}

#[test]
fn sample_reads_the_chunk_only_when_asked_to() {
    let world = flat("[cells]\nsize = 4\nborder_jitter = 4\nclimate_period = 1");
    let chunks: Vec<_> = (0..50).map(|x| world.chunk(ChunkCoord::new(x, 0)).unwrap()).collect();
    let answers = |at: Block| {
        [world.biome_at(at).unwrap().id, chunks[at.x as usize / 32].biome_at(at).unwrap()]
    };
    let mut blocks = (0..50 * 1024).map(|index| Block::new(index / 32, index % 32));
    let at = blocks.find(|at| answers(*at)[0] != answers(*at)[1]).unwrap();
    let keys = "--set cells.size=4 --set cells.border_jitter=4 --set cells.climate_period=1";
    for (flag, id) in ["", "--authoritative"].into_iter().zip(answers(at)) {
        let line = format!("sample {keys} --at {},{} {flag}", at.x, at.z);
        assert_eq!(Shell::new().json(&line)["biome_id"], id);
    }
}

#[test]
fn seeds_agree_between_their_spellings_and_with_the_file() {
    let shell = Shell::new();
    shell.write("text.toml", "format = 1\nkind = \"flat\"\nseed = \"misty isles\"");
    let worlds: [&[&str]; 5] = [
        &["--seed -1", "--seed=-1", "--seed 18446744073709551615"],
        &["--seed -9223372036854775808", "--seed 9223372036854775808"],
        &["--seed 0", "text.toml --seed ' 0 '", "--set seed=0"],
        &["text.toml", "--seed ' misty isles'"],
        &["", "flat --seed 42"],
    ];
    let mut seen = Vec::new();
    for spellings in worlds {
        let answer = |spelling: &str| {
            let seed = shell.json(&format!("check {spelling} --json"))["seed"].clone();
            assert!(seed.is_string());
            (seed, shell.run(&format!("sample {spelling} --at 3,4")).out)
        };
        let first = answer(spellings[0]);
        spellings[1..].iter().for_each(|spelling| assert_eq!(answer(spelling), first));
        assert!(!seen.contains(&first.1));
        seen.push(first.1);
    }
}

#[test]
fn check_describes_a_world_to_people_and_to_scripts() {
    let shell = Shell::without_adapter();
    let described = shell.json("check flat --json --set biomes.forest.color=#ABC");
    assert_eq!((&described["kind"], &described["seed"]), (&json!("flat"), &json!("42")));
    let layers = ["biome", "temperature", "humidity", "plant_density", "habitat"];
    assert_eq!(described["layers"], json!(layers));
    let forest = ["id", "name", "color"].map(|key| &described["biomes"][1][key]);
    assert_eq!(json!(forest), json!([1, "forest", "#aabbcc"]));
    let printed = shell.run("check");
    assert!(printed.out.contains("valid flat world") && printed.out.contains("swamp"));
    assert_eq!(printed.err, "");
}

#[test]
fn chunk_prints_the_librarys_chunks_row_by_row() {
    let (out, world) =
        (Shell::without_adapter().run("chunk --chunk -2,-1 --count 3x2").out, preset());
    assert_eq!(out.lines().count(), 6);
    for (line, index) in out.lines().zip(0..) {
        let printed: Value = serde_json::from_str(line).unwrap();
        let (x, z) = (index % 3 - 2, index / 3 - 1);
        let chunk = world.chunk(ChunkCoord::new(x, z)).unwrap();
        let plants = chunk.plants().iter().map(|it| {
            let species = &world.species()[usize::from(it.species)].name;
            json!({ "id": it.id, "species": species, "x": it.x, "z": it.z, "size": it.size,
                    "yaw": it.yaw, "spacing": it.spacing })
        });
        let plots = chunk.spawn_plots().iter().map(|it| {
            let name = &world.biome(it.biome).unwrap().name;
            json!({ "plot": it.plot, "biome": name, "biome_id": it.biome, "weight": it.weight })
        });
        let expected = json!({
            "chunk": [x, z], "size": 32, "biomes": chunk.biomes(),
            "plants": plants.collect::<Value>(), "spawn_plots": plots.collect::<Value>(),
        });
        // Both pass through text, whose reading may round the last digit.
        assert_eq!(printed, serde_json::from_str::<Value>(&expected.to_string()).unwrap());
    }
    assert!(out.contains("\"yaw\"") && out.contains("\"weight\""));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let shell = Shell::new();
    let mut command = shell.prepare(PROGRAM, "chunk --chunk 0,0 --count 65536x65536");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn the_help_the_manual_and_the_completions_name_every_command() {
    let shell = Shell::new();
    let (help, completions) = (shell.run("--help").out, shell.run("completions bash").out);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.take_while(|name| *name != "help").collect();
    assert!(names.contains(&"export"));
    for name in names {
        let manual = include_str!("../../../../docs/reference/commands.md");
        assert!(manual.contains(&format!("`{name}")) && completions.contains(name), "{name}");
    }
}
