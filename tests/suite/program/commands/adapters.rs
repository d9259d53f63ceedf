//! Commands that choose between GPU and CPU.

use super::{PROGRAM, Shell};

const EXPORT: &str = "export -o a.npy --from 0,0 --size 8x8";

#[test]
fn without_an_adapter_auto_falls_back_and_says_so() {
    let shell = Shell::without_adapter();
    let printed = shell.run(EXPORT);
    assert!(printed.err.contains("using the CPU") && printed.err.contains("no graphics adapter"));
    assert_eq!(printed.out, "");
    assert_eq!(shell.files(), ["a.npy", "a.npy.json"]);
    assert_eq!(shell.run(&format!("{EXPORT} --backend cpu")).err, "");
}

#[test]
fn without_an_adapter_gpu_fails_and_says_what_to_install() {
    let shell = Shell::without_adapter();
    for line in [EXPORT, "render -o a.png", "bench", "verify flat"] {
        shell.fails(1, &format!("{line} --backend gpu"), "mesa-vulkan-drivers");
    }
    shell.fails(1, "verify flat", "no graphics adapter");
    shell.fails(0, "adapters", "no graphics adapter");
    assert_eq!(shell.files(), [""; 0]);
}

#[test]
fn each_listed_adapter_can_be_chosen_by_name() {
    let shell = Shell::new();
    let listed = shell.run("adapters").out;
    assert!(!listed.is_empty());
    for line in listed.lines() {
        let name = shlex::try_quote(line.split("  [").next().unwrap()).unwrap();
        let said = shell.run(&format!("{EXPORT} --backend gpu --adapter {name}")).err;
        assert!(!said.contains("using the CPU"), "{said}");
    }
}

/// A driver that compiles a kernel for each dispatch keeps about a megabyte each time.
#[test]
#[ignore = "needs GNU time"]
fn memory_does_not_grow_with_the_number_of_dispatches() {
    for world in ["flat", "side", "terrain --layer habitat"] {
        let [few, many] = [2, 400].map(|files| {
            let export = format!("{world} --backend gpu -o a.npy --from 0,0 --tile 16");
            let line = format!("-f %M '{PROGRAM}' export {export} --size 16x{}", 16 * files);
            let shell = Shell::new();
            let ran = shell.prepare("time", &line).output().unwrap();
            let said = String::from_utf8(ran.stderr).unwrap();
            assert!(ran.status.success(), "{said}");
            said.lines().last().unwrap().parse::<u64>().unwrap() / 1024
        });
        assert!(many < few + 150, "{world}: the peak rose from {few} to {many} MiB");
    }
}

#[test]
fn verify_finds_every_layer_identical() {
    let out = Shell::new().run("verify flat --seed 3").out;
    for layer in crate::worlds::preset().layers() {
        assert!(out.contains(&format!("flat, {}: identical", layer.name())), "{out}");
    }
}

#[test]
fn the_help_of_verify_gives_its_own_default_world() {
    let help = Shell::new().run("verify --help").out;
    assert!(help.contains("every preset") && !help.contains("default: flat"), "{help}");
}
