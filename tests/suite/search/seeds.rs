use super::{id_of, rare_oases, scan, squared};
use crate::worlds::{flat, preset, random_cells};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use vastmap::internals::gpu::GpuError;
use vastmap::internals::sampler::Sampler;
use vastmap::internals::search::condition::{Condition, Wish};
use vastmap::internals::search::seeds::{SeedResults, SeedSearch};
use vastmap::internals::tiles::engine::Monitor;
use vastmap::{Block, Seed, World};

/// Words such as `+swamp:500`, `-desert:100` and `forest:30%:500`.
pub fn conditions(text: &str) -> Vec<Condition> {
    let parse = |word: &str| match word.split_at(1) {
        ("+", rest) => Condition::parse(Wish::Near, rest),
        ("-", rest) => Condition::parse(Wish::Without, rest),
        _ => Condition::parse_share(word),
    };
    text.split(' ').map(|word| parse(word).unwrap()).collect()
}

/// It crosses from the last seed to the first.
pub fn seed_search(world: &World, text: &str, tries: u64) -> SeedSearch {
    let mut seed_search =
        SeedSearch::new(world, &conditions(text), Default::default(), usize::MAX).unwrap();
    (seed_search.first, seed_search.tries) = ((u64::MAX - 4).into(), tries);
    seed_search
}

pub fn run(sampler: &mut Sampler, seed_search: &SeedSearch) -> SeedResults {
    let mut results = SeedResults::default();
    seed_search.run(sampler, &mut results, &mut |_| ()).unwrap();
    results
}

/// A condition as docs/how-to/search.md defines it.
fn holds(world: &World, Condition { wish, name, radius }: &Condition) -> bool {
    let (origin, radius) = (Block::default(), *radius);
    let finest = |steps: u64| (0..).find(|level| radius <= steps << level).unwrap();
    if let Wish::Share([min, max]) = *wish {
        let ids: Vec<u8> = scan(world, origin, radius, finest(32)).map(|it| it.1).collect();
        let id = id_of(world, name);
        let (count, all) = (ids.iter().filter(|it| **it == id).count() as f64, ids.len() as f64);
        return min * all <= 100.0 * count && 100.0 * count <= max * all;
    }
    let is_near = if world.marker_names().contains(&&**name) {
        let corner = |sign: i64| Block::new(sign * radius as i64, sign * radius as i64);
        let markers = world.markers(corner(-1), corner(1)).unwrap();
        markers.iter().any(|it| it.name == name && squared(origin, it.at) <= radius.pow(2).into())
    } else {
        let (exact, steps) = if world.kind() == "terrain" { (512, 256) } else { (4096, 512) };
        let (level, id) = (if radius <= exact { 0 } else { finest(steps) }, id_of(world, name));
        scan(world, origin, radius, level)
            .any(|it| it.1 == id && world.biome_at(it.0).unwrap().id == id)
    };
    is_near == (*wish == Wish::Near)
}

/// Says whether there were both hits and misses.
fn agrees_with_a_scan(world: &World, text: &str, tries: u64) -> bool {
    let (seed_search, conditions) = (seed_search(world, text, tries), conditions(text));
    let meets = |seed: &Seed| conditions.iter().all(|it| holds(&world.with_seed(*seed), it));
    let seeds: Vec<Seed> = (0..tries).map(|index| seed_search.seed(index)).filter(meets).collect();
    let is_mixed = (1..tries as usize).contains(&seeds.len());
    assert_eq!(
        run(&mut Sampler::cpu(), &seed_search),
        SeedResults { seeds, tried: tries },
        "{text}"
    );
    is_mixed
}

#[test]
fn flat_seeds_are_those_of_a_plain_scan() {
    for (text, tries) in [
        ("+volcano:500 +swamp:500", 120),
        ("+desert:0", 300),
        ("+desert:37 -forest:90", 600),
        ("-grassland:70", 600),
        ("forest:20-45%:700 +snowfield:200", 200),
        ("swamp:0-0%:31", 100),
        ("desert:7%:20000", 100),
    ] {
        assert!(agrees_with_a_scan(&preset(), text, tries), "{text}");
    }
    let world = rare_oases("size = 512", 0.9);
    assert!(agrees_with_a_scan(&world, "+oasis:8200", 16));
    assert!(agrees_with_a_scan(&world, "-oasis:9000", 16));
}

#[test]
fn no_allowed_cells_make_a_search_miss_a_seed_or_invent_one() {
    let mixed = (0..36).filter(|case| {
        let (world, radius) = (flat(&random_cells(*case)), [3, 20, 70][*case as usize / 12]);
        let common = world.biome_at(Block::new(1 << 40, 0)).unwrap().name.clone();
        agrees_with_a_scan(&world, &format!("-{common}:{radius}"), 40);
        agrees_with_a_scan(&world, &format!("+{common}:{radius}"), 120)
    });
    assert!(mixed.count() > 12);
}

#[test]
fn a_biome_is_near_from_the_very_block_at_which_it_begins() {
    let wildest = "[cells]\nsite_jitter = 0.5\nborder_jitter = 64\nclimate_period = 1";
    for world in [preset(), flat(wildest)] {
        for seed in 0..300 {
            let found =
                world.with_seed(seed).find("desert", Block::default(), 4096).unwrap().unwrap();
            let enough = found.distance.ceil() as u64;
            for radius in [enough, enough.saturating_sub(1)] {
                let mut seed_search = seed_search(&world, &format!("+desert:{radius}"), 1);
                seed_search.first = seed.into();
                assert_eq!(
                    run(&mut Sampler::cpu(), &seed_search).seeds.len(),
                    usize::from(radius == enough)
                );
            }
        }
    }
}

#[test]
fn seeds_of_other_kinds_are_those_of_a_plain_scan() {
    for (preset, text, tries) in [
        ("side", "+forest:400 -ocean:300", 40),
        ("side", "+four_fort:2500 sky:5%:2000", 40),
        ("terrain", "+ocean:90", 12),
        ("terrain", "+green_plains:1100 -city:1500", 12),
        ("terrain", "+city:4000 ocean:0-20%:3000", 20),
    ] {
        assert!(agrees_with_a_scan(&World::preset(preset).unwrap(), text, tries), "{text}");
    }
}

#[test]
fn the_list_is_the_same_with_any_number_of_threads_and_ends_at_the_count() {
    let mut seed_search = seed_search(&preset(), "+desert:200 +swamp:200", 20_000);
    let all = run(&mut Sampler::cpu(), &seed_search).seeds;
    seed_search.count = 25;
    for threads in [1, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let results = pool.install(|| run(&mut Sampler::cpu(), &seed_search));
        assert_eq!(
            (&results.seeds[..], seed_search.seed(results.tried - 1)),
            (&all[..25], all[24])
        );
    }
}

#[test]
fn a_stopped_search_keeps_its_hits_and_can_go_on() {
    let seed_search = seed_search(&preset(), "+volcano:200", 5000);
    let goes_on = Arc::new(AtomicBool::new(true));
    let shared = goes_on.clone();
    let mut sampler = Sampler::cpu().monitored(Monitor::new(move |_| shared.load(Relaxed)));
    let mut results = SeedResults::default();
    let ended = seed_search
        .run(&mut sampler, &mut results, &mut |it| goes_on.store(it.seeds.is_empty(), Relaxed));
    assert!(
        matches!(ended, Err(GpuError::Stopped))
            && !results.seeds.is_empty()
            && results.tried < 5000
    );
    seed_search.run(&mut Sampler::cpu(), &mut results, &mut |_| ()).unwrap();
    assert_eq!(results, run(&mut Sampler::cpu(), &seed_search));
}
