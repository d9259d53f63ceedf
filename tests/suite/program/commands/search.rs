//! `find` and `seeds`.

use super::Shell;
use serde_json::json;
use vastmap::{Block, Seed, World};

const ODD_NAMES: &str = "format = 1\nkind = \"flat\"
[biomes.\"mod:沼\"]\nid = 0\ncolor = \"#abc\"
[biomes.plain]\nid = 1\ncolor = \"#abc\"
[biomes.never]\nid = 2\ncolor = \"#abc\"
[[rules]]\nbiome = \"mod:沼\"\nhumidity = { above = 0.7 }
[[rules]]\nbiome = \"plain\"";

#[test]
fn a_user_finds_a_seed_with_a_swamp_and_a_volcano_and_then_its_nearest_desert() {
    let shell = Shell::without_adapter();
    let printed = shell.run("seeds flat --near swamp:300 --near volcano:300 --count 3");
    assert!(printed.err.contains("searching on the CPU") && printed.err.contains("found 3 among"));
    let seeds: Vec<&str> = printed.out.lines().collect();
    let listed = shell.json("seeds --near swamp:300 --near volcano:300 --count 3 --json");
    assert_eq!(listed, json!(seeds.iter().map(|it| json!({ "seed": it })).collect::<Vec<_>>()));
    for name in ["swamp", "volcano"] {
        shell.run(&format!("find --seed {} --biome {name} --within 300", seeds[2]));
    }
    let world = World::preset("flat").unwrap().with_seed(seeds[2].parse::<Seed>().unwrap());
    let it = world.find("desert", Block::new(-5, -7), u64::MAX).unwrap().unwrap();
    assert_eq!(
        shell.json(&format!("find flat --seed {} --biome desert --at -5,-7 --json", seeds[2])),
        json!({ "x": it.at.x, "z": it.at.z, "distance": it.distance, "resolution": 1 })
    );
    let later = shell
        .run(&format!("seeds --near swamp:300 --near volcano:300 --count 2 --first {}", seeds[1]));
    assert_eq!(later.out.lines().collect::<Vec<_>>(), seeds[1..]);
}

#[test]
fn cities_and_structures_are_found() {
    let shell = Shell::without_adapter();
    for (preset, flag, name) in
        [("terrain", "--city", "city"), ("side", "--structure four_fort", "four_fort")]
    {
        let it =
            World::preset(preset).unwrap().find(name, Block::default(), u64::MAX).unwrap().unwrap();
        let line = format!(
            "{},{}  {:.0} blocks away, exact to the block\n",
            it.at.x, it.at.z, it.distance
        );
        assert_eq!(shell.run(&format!("find {preset} {flag}")).out, line);
    }
}

#[test]
fn names_may_hold_colons_and_a_search_for_the_impossible_says_how_far_it_looked() {
    let shell = Shell::without_adapter();
    shell.write("odd.toml", ODD_NAMES);
    let line =
        "seeds odd.toml --near mod:沼:50 --share mod:沼:20-60%:400 --without never:99 --count 2";
    assert_eq!(shell.run(line).out.lines().count(), 2);
    shell.fails(
        1,
        "find odd.toml --biome never --within 900",
        "no `never` within 900 blocks of 0,0\n",
    );
    shell.fails(
        1,
        "find odd.toml --biome never",
        "within 140737488355328 blocks of 0,0, which is as far",
    );
    shell.fails(1, "find terrain --city --set cities.chance=0", "found no `city`");
    shell.fails(
        1,
        "seeds odd.toml --share mod:沼:100%:90000 --tries 700 --seed -3",
        "go on with --first 697",
    );
    assert_eq!(
        shell.exits(1, "seeds odd.toml --share mod:沼:100%:90000 --tries 9 --json").out,
        "[]\n"
    );
}

#[test]
fn bad_searches_are_refused_with_the_cause() {
    let shell = Shell::without_adapter();
    for (line, reason) in [
        ("find", "--biome"),
        ("find --biome desert --city", "cannot be used with"),
        ("find --biome dessert", "did you mean `desert`?"),
        ("find --city", "no cities, structures or places"),
        ("find side --structure fort", "did you mean `four_fort`?"),
        ("find --biome desert --within -1", "`-1` is no distance"),
        ("seeds", "--near"),
        ("seeds --near swamp", "such as swamp:500"),
        ("seeds --near swamp:5km", "`5km` is no distance"),
        ("seeds --near swamp:999999999999999", "limit of 140737488355328"),
        ("seeds terrain --near city:600000", "limit of 524288"),
        ("seeds --share swamp:0.3:500", "forest:30%:500"),
        ("seeds --share swamp:60-20%:500", "the lesser first"),
        ("seeds --share swamp:nan%:500", "from 0 to 100"),
        ("seeds side --share four_fort:1%:500", "no biome `four_fort`"),
        ("seeds --near swamp:5 --count 0", "--count"),
        (&format!("seeds {}", "--near swamp:5 ".repeat(33)), "limit of 32"),
    ] {
        shell.fails(2, line, reason);
    }
    shell.fails(1, "seeds --near swamp:5 --backend gpu", "no graphics adapter");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_or_a_closed_pipe_ends_a_search_for_seeds() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let shell = Shell::without_adapter();
    for closes_pipe in [false, true] {
        let line = "seeds --near volcano:9 --near desert:9 --count 1000000 --tries 999999999999";
        let mut command = shell.prepare("env", "--default-signal");
        command.arg(super::PROGRAM).args(line.split(' '));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.next().unwrap().unwrap();
        if closes_pipe {
            drop(lines);
            assert!(child.wait_with_output().unwrap().status.success());
            continue;
        }
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let (found, output) = (1 + lines.count(), child.wait_with_output().unwrap());
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1)
                && said.contains(&format!("stopped; found {found} among")),
            "{said}"
        );
    }
}

#[test]
fn distances_are_written_like_coordinates() {
    let shell = Shell::new();
    let find = |within: &str| format!("find --biome desert --backend cpu --json --within {within}");
    for within in ["2^10", "1e3", "1_000"] {
        assert_eq!(shell.json(&find(within)), shell.json(&find("1000")));
    }
    shell.fails(2, &find("1.5"), "no distance");
}

#[test]
fn conditions_that_no_seed_can_meet_are_refused_with_the_reason() {
    let shell = Shell::new();
    for (conditions, reason) in [
        ("terrain --near city:1267", "the nearest that there can be is 1268 blocks away"),
        ("terrain --set cities.chance=0 --near city:9000", "no seed has `city`"),
        ("flat --set rules.1.biome=desert --near volcano:500", "nothing in this world gives"),
        ("flat --near swamp:300 --without swamp:500", "another condition forbids it"),
        ("flat --share forest:60%:500 --share desert:50%:500", "more than 100%"),
    ] {
        shell.fails(2, &format!("seeds --backend cpu {conditions}"), reason);
    }
    shell.run("seeds --backend cpu terrain --without city:1000 --count 1");
    shell.run("seeds --backend cpu flat --near swamp:500 --without swamp:100 --count 1");
}
