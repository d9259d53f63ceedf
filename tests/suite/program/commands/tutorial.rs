//! Follows the tutorial from its first step: its blocks of TOML add up to one file, and its commands run.

use super::Shell;
use crate::generator::page;
use vastmap::internals::launch::{Launch, WorldArgs, built_in};
use vastmap::{Block, World};

/// The viewer needs a display, so its world and view are only loaded.
fn open_in_the_viewer(shell: &Shell, launch: Launch) {
    let world = launch.world_args.world.as_ref().map(|it| shell.folder.path().join(it));
    Launch { world_args: WorldArgs { world, ..launch.world_args.clone() }, ..launch }
        .load()
        .unwrap();
}

#[test]
fn the_tutorial_makes_an_island_with_villages_and_roads() {
    let (shell, page, mut file) = (Shell::new(), page::read("docs/tutorial.md"), String::new());
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml", text) => {
                file += text;
                shell.write("island.toml", &file);
                assert_eq!(shell.run("check island.toml").err, "");
            }
            ("sh", lines) => {
                for line in lines.lines() {
                    match Launch::from_line(line) {
                        Ok(launch) => open_in_the_viewer(&shell, launch),
                        Err(_) => drop(shell.run(line.strip_prefix("vastmap ").unwrap())),
                    }
                }
            }
            (language, _) => assert_eq!(language, "console", "only the build is not run"),
        }
    }
    assert_eq!(shell.files(), ["island.toml", "map.png"]);
    for mode in ["simulated", "fast"] {
        let table = shell.run(&format!("check island.toml --set erosion.mode={mode}")).out;
        let share_of = |biome: &str| -> f64 {
            let row = table.lines().find(|it| it.ends_with(&format!("%  {biome}"))).unwrap();
            row.split_whitespace().nth(2).unwrap().trim_end_matches('%').parse().unwrap()
        };
        assert!(share_of("green_plains") + share_of("mixed_forest") > 15.0, "{table}");
        assert!(table.contains("the area around the land"), "{table}");
    }

    for seed in [7, 1001, 1002] {
        let world = World::from_toml(&file).unwrap().with_seed(seed);
        let number = |layer, x| crate::formulas::at(&world, layer, x, 0);
        assert!(number("height", 0) > 200.0 && number("danger", 0) == 1.0, "seed {seed}");
        assert!([-5000, 5000].iter().all(|x| number("height", *x) < 0.0), "seed {seed}");
        let [low, high] = [-3000, 3000].map(|it| Block::new(it, it));
        let features = world.features(low, high).unwrap();
        let count = |kind| features.iter().filter(|it| it.kind == kind).count();
        assert!(count("hamlet") == 1 && count("village") > 5, "seed {seed}");
        assert!(world.roads(low, high).unwrap().len() > 5, "seed {seed}");
    }
}

#[test]
fn every_recipe_is_in_the_program_and_new_writes_it() {
    let shell = Shell::new();
    for entry in std::fs::read_dir("examples/recipes").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(built_in::names().any(|it| it == name), "{name}");
        shell.run(&format!("new {name} {name}.toml"));
        assert_eq!(shell.read(&format!("{name}.toml")), std::fs::read(&path).unwrap());
    }
    assert_eq!(shell.json("sample crater --at 9,9"), shell.json("sample crater.toml --at 9,9"));
    shell.fails(2, "new crator a.toml", "did you mean `crater`?");
}
