//! What a fill costs through the C interface, against the same call in Rust. The target is 1.1×.

#![allow(unsafe_code, reason = "the interface takes raw pointers")]

use criterion::{Criterion, Throughput};
use std::ffi::{CStr, c_char};
use std::hint::black_box;
use std::time::{Duration, Instant};
use vastmap::internals::ffi::*;
use vastmap::{PlantStyle, Region, Sample, World};

const ROUNDS: usize = 301;
const SHORTEST_TURN: Duration = Duration::from_micros(500);

type CFill<S> = unsafe extern "C" fn(
    Option<&VastmapWorld>,
    *const c_char,
    VastmapRegion,
    *mut S,
    usize,
) -> VastmapStatus;

#[derive(Clone, Copy)]
enum Route {
    Rust,
    C,
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let world = World::preset("flat").unwrap();
    let handle = VastmapWorld::from(world.clone());
    let worlds = (&world, &handle);

    let mut ratios = Vec::new();
    for side in [256, 32] {
        let region = Region::new(0, 1 << 60, -(1 << 50), side, side);
        let mut measure = |name: &str, fill: &mut dyn FnMut(Route)| {
            let name = format!("c_interface/{name}/{side}x{side}");
            let mut group = criterion.benchmark_group(&name);
            group.throughput(Throughput::Elements(region.samples() as u64));
            group.bench_function("rust", |bencher| bencher.iter(|| fill(Route::Rust)));
            group.bench_function("c", |bencher| bencher.iter(|| fill(Route::C)));
            group.finish();
            ratios.push((name, interleaved_ratio(fill)));
        };
        measure("ids", &mut samples(worlds, c"biome", region, vastmap_world_fill_ids));
        measure("fixed", &mut samples(worlds, c"humidity", region, vastmap_world_fill_fixed));
        measure("rgba", &mut colors(worlds, region));
    }
    criterion.final_summary();

    println!("\nC over Rust, the median of {ROUNDS} interleaved rounds (target: at most 1.1)");
    for (name, ratio) in ratios {
        println!("{name:<28}{ratio:.3}");
    }
}

/// Both routes take turns in each round, so that a change of clock speed or load hits them alike.
fn interleaved_ratio(fill: &mut dyn FnMut(Route)) -> f64 {
    let mut time = |route: Route, calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| fill(route));
        start.elapsed()
    };
    let mut calls = 1;
    while time(Route::Rust, calls) < SHORTEST_TURN {
        calls *= 2;
    }
    let mut round = || {
        let [rust, c, c_again, rust_again] =
            [Route::Rust, Route::C, Route::C, Route::Rust].map(|route| time(route, calls));
        (c + c_again).div_duration_f64(rust + rust_again)
    };
    let mut ratios: Vec<f64> = (0..ROUNDS).map(|_| round()).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[ROUNDS / 2]
}

fn to_c(Region { x, z, width, height, level }: Region) -> VastmapRegion {
    VastmapRegion { x, z, width, height, level: u32::from(level) }
}

fn samples<S: Sample + Default>(
    (world, handle): (&World, &VastmapWorld),
    layer: &CStr,
    region: Region,
    c_fill: CFill<S>,
) -> impl FnMut(Route) {
    let (name, mut out) = (layer.to_str().unwrap(), vec![S::default(); region.samples()]);
    move |route| match route {
        Route::Rust => world.fill(name, black_box(region), black_box(&mut out)).unwrap(),
        Route::C => {
            // The pointer is hidden from the optimiser, as one into a shared library would be.
            let (c_fill, region) = (black_box(c_fill), to_c(region));
            // SAFETY: the name ends in NUL, and the capacity is the buffer's.
            let status = unsafe {
                c_fill(Some(handle), layer.as_ptr(), region, out.as_mut_ptr(), out.len())
            };
            assert_eq!(status, VastmapStatus::Ok);
        }
    }
}

fn colors((world, handle): (&World, &VastmapWorld), region: Region) -> impl FnMut(Route) {
    let mut out = vec![0; 4 * region.samples()];
    move |route| match route {
        Route::Rust => {
            let out = black_box(&mut out);
            world.fill_rgba("biome", black_box(region), PlantStyle::Tint, out).unwrap();
        }
        Route::C => {
            let c_fill: unsafe extern "C" fn(_, _, _, _, _, _) -> _ = vastmap_world_fill_rgba;
            let (layer, region, style) = (c"biome".as_ptr(), to_c(region), VASTMAP_PLANTS_TINT);
            // SAFETY: the name ends in NUL, and the capacity is the buffer's.
            let status = unsafe {
                black_box(c_fill)(Some(handle), layer, region, style, out.as_mut_ptr(), out.len())
            };
            assert_eq!(status, VastmapStatus::Ok);
        }
    }
}
