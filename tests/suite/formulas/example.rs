//! The first example of the manual does what it says.

use super::{at, id_of, values};
use crate::generator::page;
use vastmap::internals::formula::syntax::functions::{FUNCTIONS, signature};
use vastmap::{Block, ChunkCoord, Region, World};

#[test]
fn the_manuals_worlds_load_without_a_warning() {
    let page = page::read("docs/reference/formulas.md");
    for (name, text) in page::worlds(&page) {
        let world = World::from_bytes(name, text.as_bytes()).unwrap_or_else(|why| panic!("{why}"));
        let warnings = vastmap::internals::world::warnings::warnings(&world);
        assert!(warnings.is_empty(), "{name}: {warnings:?}");
    }
}

#[test]
fn the_first_example_has_a_safe_dry_start_and_blight_further_out() {
    let page = page::read("docs/reference/formulas.md");
    let example = World::from_toml(page::worlds(&page)[0].1).unwrap();
    for world in [1, 2, 3, 42].map(|seed| example.with_seed(seed)) {
        let plain = World::preset("terrain").unwrap().with_seed(world.seed());
        assert_eq!(world.start(), Ok(Block::new(0, 0)));
        assert!(at(&world, "height", 0, 0) > 20.0 && at(&world, "danger", 1400, 0) == 0.0);
        assert!(
            (at(&world, "danger", 0, -6750) - 0.5).abs() < 1e-4
                && at(&world, "danger", 1 << 62, 0) == 1.0
        );

        let region = Region::new(7, -150, -150, 300, 300);
        let [biome, blight, slope, height] =
            ["biome", "blight", "slope", "height"].map(|it| values(&world, it, region));
        let [swamps, city] = ["swamps", "city"].map(|it| id_of(&world, it));
        for n in (0..region.samples()).filter(|n| height[*n] > 0.1 && biome[*n] != city) {
            assert_eq!(biome[n] == swamps, blight[n] > 19661.0 / 65536.0 && slope[n] < 20.0);
        }
        let colder = (at(&plain, "temperature", 40_000, 0) - 0.3).max(0.0);
        assert!(
            at(&plain, "height", 40_000, 0) < 0.0
                || (at(&world, "temperature", 40_000, 0) - colder).abs() < 0.02
        );
        assert!(!world.chunk(ChunkCoord::new(0, 0)).unwrap().plants().is_empty());
    }
    assert_eq!(example.layer("iron").unwrap().unit(), "t/m²");
}

#[test]
fn the_manual_lists_every_function_with_its_help() {
    const START: &str =
        "<!-- Generated from the functions by tests/suite/formulas/example.rs -->\n";
    let (page, end) =
        (page::read("docs/reference/formulas.md"), "<!-- End of the generated part -->");
    let rows = FUNCTIONS.iter().map(|it| {
        format!("| `{}` | {} |\n", signature(it.name, it.arguments, it.required), it.help)
    });
    let table = format!("\n| Function | Gives |\n|---|---|\n{}\n", String::from_iter(rows));
    let (before, after) = (page.split_once(START).unwrap().0, page.split_once(end).unwrap().1);
    let current = format!("{before}{START}{table}{end}{after}");
    if page != current && std::env::var_os("VASTMAP_UPDATE_DOCS").is_some() {
        // The other tests may be reading the page.
        std::fs::write("docs/reference/formulas.md.new", current).unwrap();
        return std::fs::rename("docs/reference/formulas.md.new", "docs/reference/formulas.md")
            .unwrap();
    }
    assert!(
        page == current,
        "docs/reference/formulas.md is stale; run this test with VASTMAP_UPDATE_DOCS=1"
    );
}
