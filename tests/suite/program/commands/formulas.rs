//! Fields, parameters and the start on the command line.

use super::Shell;
use vastmap::{Block, World};

pub const WORLD: &str = "format = 1\nkind = 'flat'\nstart = [50000, -7]
parameters.safe_km = { value = 1, min = 0, max = 9 }
fields.danger = 'ramp(distance_km(0, 0), safe_km, 11)'
fields.iron = { formula = '4 * spots(300, 40)', unit = 't/m²' }";

fn shell_with_world(shell: Shell) -> Shell {
    shell.write("w.toml", WORLD);
    shell
}

#[test]
fn every_command_takes_a_field_as_a_layer_and_a_parameter_as_a_key() {
    let shell = shell_with_world(Shell::new());
    let danger = |more: &str| {
        let sample = shell.json(&format!("sample w.toml --at 6000,0 {more}"));
        sample["danger"].as_f64().unwrap_or_else(|| panic!("{sample}"))
    };
    assert!((danger("") - 0.5).abs() < 1e-4 && danger("--set parameters.safe_km=7") == 0.0);
    shell.fails(2, "check w.toml --set parameters.safe_km=10", "parameters.safe_km");

    for backend in ["cpu", "gpu"] {
        let area = "--from 0,0 --level 6 --size 200x100";
        shell.run(&format!(
            "export w.toml --layer danger {area} --backend {backend} -o {backend}.r16"
        ));
    }
    let steps: Vec<u16> = bytemuck::pod_collect_to_vec(&shell.read("gpu.r16"));
    assert!(shell.read("cpu.r16") == shell.read("gpu.r16"));
    assert_eq!((steps.iter().min(), steps.iter().max()), (Some(&0), Some(&65535)));

    shell.run("render w.toml --layer iron --size 64x64 -o iron.png");
    assert!(shell.run("stats w.toml --from 0,0 --size 64x64").out.contains("iron"));
    assert!(shell.run("verify w.toml").out.contains("danger"));
}

#[test]
fn find_gives_the_nearest_block_where_a_formula_holds() {
    let shell = shell_with_world(Shell::without_adapter());
    let world = World::from_toml(WORLD).unwrap();
    let it = world.find_where("iron > 3.5", Block::new(-5, 9), u64::MAX).unwrap().unwrap();
    let found = shell.json("find w.toml --where 'iron > 3.5' --at -5,9 --json");
    assert_eq!([&found["x"], &found["z"], &found["resolution"]], [it.at.x, it.at.z, 1]);
    shell.fails(2, "find w.toml --where 'irn > 3'", "`iron`");
    shell.fails(1, "find w.toml --where 'danger > 0.9' --at 0,0 --within 500", "500");
}

#[test]
fn seeds_are_tested_around_the_files_start_unless_told_otherwise() {
    let shell = shell_with_world(Shell::without_adapter());
    for (flag, at) in [("", "50000,-7"), ("--around origin", "0,0")] {
        let found = shell.run(&format!("seeds w.toml --near volcano:100 --count 2 {flag}")).out;
        assert_eq!(found.lines().count(), 2);
        for seed in found.lines() {
            shell.run(&format!("find w.toml --seed {seed} --biome volcano --at {at} --within 150"));
        }
    }
}
