//! Formulas against the built-in fractal, against `quick-noise`, and against a shader of their own.
//!
//! `cargo bench --bench formulas`; with `--no-default-features` it leaves out the GPU. Rivals take
//! turns within each round and keep their best round, so a ratio holds up on a machine whose speed drifts.

#[cfg(feature = "app")]
#[path = "formulas/generated.rs"]
mod generated;
#[path = "formulas/quick.rs"]
mod quick;

use std::{hint::black_box, time::Instant};
use vastmap::internals::math::{hash::Key, vectors::Vectors};
use vastmap::internals::noise::fractal::{Fractal, Spectrum};
use vastmap::internals::noise::octave::{Points, Row};
use vastmap::internals::{evaluator, formulas, graph::stage::Kernel, request};
use vastmap::{Region, World};

const SIDE: usize = 256;
const TILES: usize = 4;
const ROUNDS: usize = 150;

/// No tile lies where `away` is constant, so no step of `typical` is skipped.
const WORLD: &str = r#"
format = 1
kind = "terrain"

[fields]
octaves = "noise(period = 256, octaves = 8)"
land = "noise(period = 2048, octaves = 4)"
hills = "noise(period = 512, octaves = 3)"
crests = "1 - 2 * abs(noise(period = 256, octaves = 3))"
away = "ramp(distance_km(0, 0), -1, 7)"
mask = "smoothstep(land, 0.05, 0.45)"
typical = """
max(mix(200 * land + 40 * hills, 300 + 600 * crests * crests, mask * away), -50)
+ noise(period = 32, octaves = 2) * if(hills > 0.2, 3, 1) * (1 - mask)"""
"#;

/// Fills the tile with this index.
type Rival<'a> = (&'a str, &'a mut dyn FnMut(usize));

fn main() {
    if cfg!(debug_assertions) {
        println!("This is a debug build, so its figures mean nothing.");
    }
    let world = World::from_toml(WORLD).expect("the world is valid");
    let fractal = Fractal::new(Key::new(1, "bench"), Spectrum::new(256.0, 8));
    let [mut ours, mut built_in] = [(); 2].map(|()| vec![0; SIDE * SIDE]);
    race(
        "Eight octaves",
        &mut [
            ("formula", &mut |tile| fill_field(&world, "octaves", tile, &mut ours)),
            ("built-in fractal", &mut |tile| {
                for (line, z) in black_box(&mut built_in).chunks_mut(SIDE).zip(0..) {
                    let row = Row::of_samples(0, (tile * SIDE) as i64, z);
                    fractal.fill_at(Points::Row(row), 0, None, Vectors::Widest, line);
                }
            }),
        ],
    );

    let typical = formulas(&world).fields.iter().find(|it| it.name == "typical");
    let tape = &typical.expect("the world has it").tape;
    let [mut built, mut fused] = [(); 2].map(|()| vec![0.0; SIDE * SIDE]);
    race(
        &format!("A formula of {} steps and 12 octaves", tape.steps.len()),
        &mut [
            ("formula", &mut |tile| fill_field(&world, "typical", tile, &mut ours)),
            ("quick-noise, builders", &mut |tile| quick::built(tile, black_box(&mut built))),
            ("quick-noise, fused by hand", &mut |tile| quick::fused(tile, black_box(&mut fused))),
        ],
    );
    // A rival that is set up wrongly can be fast because it makes nothing.
    for values in [built, fused] {
        assert!(values.iter().any(|it| (it - values[0]).abs() > 1.0));
    }
    #[cfg(feature = "app")]
    generated::compare(&world, "typical", tape);
}

fn fill_field(world: &World, name: &str, tile: usize, out: &mut [i32]) {
    let wanted =
        request(world.layer(name).expect("it is a field"), Region::tile(0, tile as i64, 0));
    evaluator(world).fill_here(wanted, Kernel::Tuned, bytemuck::cast_slice_mut(black_box(out)));
}

fn race(title: &str, rivals: &mut [Rival]) {
    let mut best = vec![f64::INFINITY; rivals.len()];
    for _ in 0..ROUNDS {
        for ((_, fill), seconds) in rivals.iter_mut().zip(&mut best) {
            let start = Instant::now();
            (0..TILES).for_each(|tile| fill(black_box(tile)));
            *seconds = seconds.min(start.elapsed().as_secs_f64());
        }
    }
    println!("\n{title}, over {TILES} tiles on one thread, best of {ROUNDS} rounds");
    println!("{:<28}{:>12}{:>16}", "", "Msamples/s", "formula / this");
    for ((name, _), seconds) in rivals.iter().zip(&best) {
        let rate = (TILES * SIDE * SIDE) as f64 / seconds / 1e6;
        println!("{name:<28}{rate:>12.1}{:>15.2}x", seconds / best[0]);
    }
}
