//! Each mode of `bench` runs and reports. No figure is compared with a limit.

use super::Shell;
use serde_json::Value;
use vastmap::internals::{viewer::bench::drag::first_slider, world::kinds::KINDS};

#[test]
fn bench_gives_a_figure_for_each_backend_and_kernel() {
    let figures = Shell::new().json("bench flat --json --levels 0");
    let figures = figures.as_array().unwrap();
    for figure in figures {
        let keys: Vec<_> = figure.as_object().unwrap().keys().collect();
        assert_eq!(keys, ["world", "backend", "kernel", "level", "threads", "tiles_per_second"]);
        assert!(figure["world"] == "flat" && figure["level"] == 0);
        assert!(figure["threads"].as_u64() >= Some(1));
        assert!(figure["tiles_per_second"].as_f64() > Some(0.0));
    }
    for backend in ["gpu", "cpu"] {
        for kernel in ["reference", "tuned"] {
            let is_it = |it: &Value| it["backend"] == backend && it["kernel"] == kernel;
            assert!(figures.iter().any(is_it), "{backend} {kernel}");
        }
    }
}

#[test]
fn without_a_key_a_drag_moves_one_that_changes_the_land() {
    let keys = Vec::from_iter(KINDS.iter().map(|kind| first_slider(kind.keys).join(".")));
    assert_eq!(keys, ["cells.site_jitter", "continents.period", "cells.site_jitter"]);
    let report = Shell::new().json("bench flat --drag --json");
    assert_eq!(report["key"], keys[0]);
    assert!(report["worlds"].as_u64() > Some(0) && report["tiles_made"].as_u64() > Some(0));
}

#[test]
fn a_flight_reports_the_map_and_the_tilted_view() {
    let report = Shell::new().json("bench flat --flight --json");
    for part in [&report, &report["tilted"]] {
        assert!(part["frames"].as_u64() > Some(0), "{part}");
        assert_eq!(part["frame_ms"].as_array().unwrap().len(), 3);
        assert_eq!(part["peak_memory_mib_by_lap"].as_array().unwrap().len(), 1);
    }
}
