//! `stats`, and the warnings of `check`.

use super::Shell;
use crate::worlds::flat;
use vastmap::{Block, ChunkCoord, Region, World};

#[test]
fn stats_counts_every_sample_of_an_area_that_spans_tiles() {
    let stats = Shell::new().json("stats flat --from -4001,77 --size 300x270 --level 3 --json");
    let (world, region) = (flat(""), Region::from_block(3, Block::new(-4001, 77), 300, 270));
    let (mut ids, mut heat) = (vec![0_u8; region.samples()], vec![0_i32; region.samples()]);
    world.fill("biome", region, &mut ids).unwrap();
    world.fill("temperature", region, &mut heat).unwrap();
    for biome in world.biomes() {
        let share = ids.iter().filter(|id| **id == biome.id).count() as f64 / ids.len() as f64;
        assert!((stats["shares"][&biome.name].as_f64().unwrap() - share).abs() < 1e-12);
    }
    let histogram = &stats["histograms"]["temperature"];
    for bin in 0..32 {
        let count = heat.iter().filter(|it| **it / 2048 == bin).count();
        assert_eq!(histogram["counts"][bin as usize], count);
    }
    assert_eq!((&histogram["edges"][16], &stats["plants"]["sampled"]), (&0.5.into(), &true.into()));
}

#[test]
fn stats_counts_the_plants_that_the_cap_trims() {
    let line = "stats --set plants.max_per_chunk=9 --from -1,0 --size 130x64";
    let plants = |world: World| -> usize {
        let coords = (-1..5).flat_map(|x| [0, 1].map(|z| ChunkCoord::new(x, z)));
        coords.map(|at| world.chunk(at).unwrap().plants().len()).sum()
    };
    let [kept, all] = [9, 65536].map(|cap| plants(flat(&format!("plants.max_per_chunk = {cap}"))));
    let counted = &Shell::new().json(&format!("{line} --json"))["plants"];
    assert!(all > kept && counted["sampled"] == false);
    assert_eq!([&counted["kept"], &counted["trimmed"], &counted["chunks"]], [kept, all - kept, 12]);
    assert!(Shell::new().run(line).out.contains(&format!("trims {} of {all} plants", all - kept)));
}

#[test]
fn stats_serves_every_kind_up_to_the_edge_and_refuses_what_lies_past_it() {
    let shell = Shell::new();
    let corner = "--from 4611686018427387904,-4611686018427387904";
    let side = shell.json(&format!("stats side {corner} --size 1x9 --json"));
    assert!(side["plants"].is_null() && side["histograms"]["block"]["shares"]["air"].is_number());
    let terrain = shell.json(&format!("stats terrain {corner} --size 1x2 --level 1 --json"));
    assert_eq!(terrain["histograms"]["height"]["unit"], "m");
    shell.fails(2, &format!("stats {corner} --size 2x1"), "outside the world");
}

#[test]
fn check_warns_on_standard_error_and_in_json_and_still_succeeds() {
    let printed = Shell::new().run("check --set rules.0.temperature.below=1 --json");
    let warning = "`rules.1` (volcano) can never match: earlier rules take all that it would";
    assert!(printed.err.contains(&format!("warning: {warning}")) && printed.out.contains(warning));
}

#[test]
fn stats_of_a_vast_area_counts_plants_in_a_small_sample_whatever_the_chunk_size() {
    for (size, chunks) in [(32, 256), (256, 4)] {
        let line =
            format!("stats terrain --set chunks.size={size} --from 0,0 --size 2x2 --level 16");
        let plants = &Shell::new().json(&format!("{line} --json"))["plants"];
        assert!(plants["chunks"] == chunks && plants["sampled"] == true, "{plants}");
    }
}
